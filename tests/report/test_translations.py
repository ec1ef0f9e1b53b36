"""Every message has its French, once, with the same fields."""

import ast
import tomllib
from pathlib import Path

import classicnlp
from classicnlp.wording.messages import FIELD

PACKAGE = Path(classicnlp.__file__).parent
FILES = {
    path.name: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((PACKAGE / "wording/fr").glob("*.toml"))
}
FRENCH = {english: french for file in FILES.values() for english, french in file.items()}
CALLS = [
    (f"{path.relative_to(PACKAGE)}:{node.lineno}", node)
    for path in PACKAGE.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
]
LITERAL = [(where, call) for where, call in CALLS if isinstance(call.args[0], ast.Constant)]


def fields(message):
    return {match["name"] for match in FIELD.finditer(message)}


def test_messages_are_literals_so_that_they_can_be_found():
    assert [where for where, call in CALLS if (where, call) not in LITERAL] == []


def test_every_message_is_translated():
    assert [(w, c.args[0].value) for w, c in LITERAL if c.args[0].value not in FRENCH] == []


def test_every_translation_is_used():
    used = {call.args[0].value for _, call in LITERAL}
    assert [(name, key) for name, file in FILES.items() for key in file if key not in used] == []


def test_a_message_has_one_translation():
    differing = [(n, key) for n, file in FILES.items() for key in file if file[key] != FRENCH[key]]
    assert differing == []


def test_translations_keep_their_fields():
    assert [
        english for english, french in FRENCH.items() if fields(english) != fields(french)
    ] == []


def test_calls_fill_their_fields():
    given = [(w, c.args[0].value, {k.arg for k in c.keywords}) for w, c in LITERAL]
    assert [
        w for w, message, names in given if None not in names and fields(message) != names
    ] == []
