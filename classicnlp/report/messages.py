"""The wording of reports.

Messages are written in English in the code. Their French is in `locales/fr/`, one file per topic,
and a test fails on any message that lacks it.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from classicnlp.report.locale import NO_BREAK_SPACE, get_locale
from classicnlp.report.numbers import number

FIELD = re.compile(r"\{(?P<name>\w+)(?::(?P<one>[^|{}]*)\|(?P<many>[^|{}]*))?\}")


def tr(message: str, /, **values: object) -> str:
    """`message` in the current locale, with its `{names}` filled in.

    `{n} {n:word|words}` agrees with the number: French keeps the singular for 0, English does not.
    Integers get their thousands separator; format other numbers before passing them.
    """
    french = get_locale() == "fr"

    def fill(field: re.Match[str]) -> str:
        value = values[field["name"]]
        if field["one"] is not None:
            return field["one"] if value == 1 or (french and value == 0) else field["many"]
        return value if isinstance(value, str) else number(value)  # type: ignore[arg-type]

    return FIELD.sub(fill, french_messages().get(message, message) if french else message)


def quoted(text: str) -> str:
    """`text` between the locale's quotation marks."""
    return f"«{NO_BREAK_SPACE}{text}{NO_BREAK_SPACE}»" if get_locale() == "fr" else f"“{text}”"


@cache
def french_messages() -> dict[str, str]:
    """Every translation. The files are typed with plain spaces; French typography is added here."""
    messages: dict[str, str] = {}
    for path in sorted((Path(__file__).parent / "locales" / "fr").glob("*.toml")):
        messages |= tomllib.loads(path.read_text(encoding="utf-8"))
    loose_space = re.compile(r" (?=[:;!?»%])|(?<=«) ")
    return {key: loose_space.sub(NO_BREAK_SPACE, text) for key, text in messages.items()}
