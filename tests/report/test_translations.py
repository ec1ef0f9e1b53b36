"""Every message has its French, once, with the same fields."""

import ast
import re
import tomllib
from collections import defaultdict
from pathlib import Path

import classicnlp
from classicnlp.wording.messages import FIELD

PACKAGE = Path(classicnlp.__file__).parent
FILES = {
    path.name: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((PACKAGE / "wording/fr").glob("*.toml"))
}
FRENCH = {english: french for file in FILES.values() for english, french in file.items()}
NODES = {
    path.relative_to(PACKAGE): list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    for path in PACKAGE.rglob("*.py")
}
CALLS = [
    (f"{path}:{node.lineno}", node)
    for path, nodes in NODES.items()
    for node in nodes
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
]
LITERAL = [(where, call) for where, call in CALLS if isinstance(call.args[0], ast.Constant)]


def fields(message):
    return {match["name"] for match in FIELD.finditer(message)}


def test_messages_are_literals_so_that_they_can_be_found():
    assert [where for where, call in CALLS if not isinstance(call.args[0], ast.Constant)] == []


def test_every_message_is_translated():
    assert [(w, c.args[0].value) for w, c in LITERAL if c.args[0].value not in FRENCH] == []


def test_every_translation_is_used():
    used = {call.args[0].value for _, call in LITERAL}
    assert [(name, key) for name, file in FILES.items() for key in file if key not in used] == []


def test_a_message_has_one_translation():
    differing = [(n, key) for n, file in FILES.items() for key in file if file[key] != FRENCH[key]]
    assert differing == []


def test_translations_keep_their_fields():
    def shape(message):
        return fields(message), message.count("[["), message.count("]]")

    assert [english for english, french in FRENCH.items() if shape(english) != shape(french)] == []


def test_calls_fill_their_fields():
    given = [(w, c.args[0].value, {k.arg for k in c.keywords}) for w, c in LITERAL]
    assert [
        w for w, message, names in given if None not in names and fields(message) != names
    ] == []


# Where words for the user go in: the function, and which of its arguments.
TELLING = {
    **dict.fromkeys(["InputError", "warn", "remark", "note", "note_error"], (0,)),
    "check_limit": (0, 3),
    **dict.fromkeys(["only_with", "not_with"], (0,)),
}
PROSE = re.compile(r"(?<![-\w{])[A-Za-z][a-z]+[,.:]? [a-z]{2,}\b|^[A-Z][a-z]+$")


def untranslated(node, assigned, seen=()):
    """The strings that `node` is made of outside `tr`, following the variables of its file."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Name) and node.id not in seen:
        for value in assigned.get(node.id, ()):
            yield from untranslated(value, assigned, (*seen, node.id))
    elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
        for keyword in node.keywords:
            yield from untranslated(keyword.value, assigned, seen)
    elif isinstance(node, ast.JoinedStr | ast.FormattedValue | ast.BinOp | ast.IfExp | ast.BoolOp):
        for child in ast.iter_child_nodes(node):
            yield from untranslated(child, assigned, seen)


def test_every_error_warning_and_remark_goes_through_the_catalogue():
    missed = []
    for path, nodes in NODES.items():
        assigned = defaultdict(list)
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AugAssign):
                assigned[ast.unparse(getattr(node, "targets", [node])[0]).split()[0]] += [
                    node.value
                ]
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            name = getattr(call.func, "id", getattr(call.func, "attr", ""))
            given = [call.args[i] for i in TELLING.get(name, ()) if i < len(call.args)]
            texts = [text for argument in given for text in untranslated(argument, assigned)]
            missed += [(f"{path}:{call.lineno}", text) for text in texts if PROSE.search(text)]
    assert missed == []
