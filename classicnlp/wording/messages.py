"""The wording of reports, errors and warnings.

Messages are written in English in the code. Their French is in `fr/`, one file per topic,
and a test fails on any message that lacks it.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from numbers import Real
from os.path import commonprefix
from pathlib import Path

from classicnlp.wording.locale import NO_BREAK_SPACE, get_locale
from classicnlp.wording.numbers import number

FIELD = re.compile(r"\{(?P<name>\w+)(?::(?P<one>[^|{}]*)\|(?P<many>[^|{}]*))?\}")
_ADVICE = re.compile(r"\[\[(.*?)\]\]")


def tr(message: str, /, **values: object) -> str:
    """`message` in the current locale, with its `{names}` filled in.

    `{n} {n:word|words}` agrees with the number: French keeps the singular for 0, English does not.
    Integers get their thousands separator; format other numbers before passing them.
    `[[ Advice with {a_field}.]]` is left out if a field in it is None, as `option` is where the
    user cannot set it.
    """
    french = get_locale() == "fr"

    def fill(field: re.Match[str]) -> str:
        value = values[field["name"]]
        if field["one"] is not None:
            return field["one"] if value == 1 or (french and value == 0) else field["many"]
        return number(value) if isinstance(value, Real) else str(value)

    def advice(clause: re.Match[str]) -> str:
        fields = FIELD.finditer(clause[1])
        return "" if any(values[field["name"]] is None for field in fields) else clause[1]

    text = french_messages().get(message, message) if french else message
    return FIELD.sub(fill, _ADVICE.sub(advice, text) if "[[" in text else text)


def quoted(text: str) -> str:
    """`text` between the locale's quotation marks."""
    return f"«{NO_BREAK_SPACE}{text}{NO_BREAK_SPACE}»" if get_locale() == "fr" else f"“{text}”"


def shortened(text: str, width: int) -> str:
    """`text` on one line of at most `width` characters."""
    line = " ".join(text[: 4 * width].split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def short_names(names: Iterable[str], width: int) -> list[str]:
    """Each name `shortened`, and still unlike the others: what several share gives way first.

    >>> short_names(["Les Rougon-Macquart, tome 1", "Les Rougon-Macquart, tome 2", "Lélia"], 16)
    ['Les Rou…1', 'Les Rou…2', 'Lélia']
    """
    names = list(names)
    alike: dict[str, set[str]] = {}
    for name in names:
        alike.setdefault(shortened(name, width), set()).add(name)
    short: dict[str, str] = {}
    for cut, group in alike.items():
        shared = commonprefix([*group]) if len(group) > 1 else ""  # noqa: RUF071 (no paths)
        start = len(shared) - len(re.split(r"[\W_]", shared[-width // 4 :])[-1])
        head = shortened(f"{shared[:start]}…", width // 2 if len(alike) > 1 else 1)
        if start and width > len(head) + 1:
            ends = short_names((name[start:] for name in group), width - len(head))
            short |= {name: head + end for name, end in zip(group, ends, strict=True)}
        else:
            short |= {name: cut if len(group) == 1 else name for name in group}
    return [short[name] for name in names] if len({*short.values()}) == len(short) else names


@cache
def french_messages() -> dict[str, str]:
    """Every translation. The files are typed with plain spaces; French typography is added here."""
    messages: dict[str, str] = {}
    for path in sorted((Path(__file__).parent / "fr").glob("*.toml")):
        messages |= tomllib.loads(path.read_text(encoding="utf-8"))
    loose_space = re.compile(r" (?=[:;!?»%])|(?<=«) ")
    return {key: loose_space.sub(NO_BREAK_SPACE, text) for key, text in messages.items()}
