"""Variables such as author or year: finding one by its name, grouping and matching its values."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeAlias

from classicnlp.corpus.files.numbers import parse_decimal
from classicnlp.corpus.files.tables import column_key, first_word
from classicnlp.errors import InputError, check_choice, listing, remark
from classicnlp.report import option, tr
from classicnlp.text import unaccented

Variables: TypeAlias = dict[str, str]

# The readers name their variables in English; people ask for them in either language.
_TWINS = {"auteur": "author", "titre": "title", "annee": "year", "dossier": "folder"}
_TWINS |= {english: french for french, english in _TWINS.items()}
_GROUPED = re.compile(r"(.+):\s*([1-9][0-9]{0,8})")
_RANGE = re.compile(r"([0-9]+)\s*(?:-|–|\.\.)\s*([0-9]+)")
_DOUBTFUL = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_WHOLE = re.compile(r"([0-9]+)[.,]0{1,2}")
YEAR = re.compile(r"(?<![0-9])[12][0-9]{3}(?![0-9])")


def as_variables(given: Mapping[Any, Any]) -> Variables:
    """Names and values as strings, without the missing ones. pandas' 1830.0 is `1830`."""
    cells = ((as_cell(name), as_cell(value)) for name, value in given.items())
    return {name: value for name, value in cells if name and value}


def as_cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.15g}"
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    return unicodedata.normalize("NFC", str(value).encode(errors="replace").decode()).strip()


def find_variable(name: str, known: Collection[str]) -> str:
    """The variable so named, in any case or accents, or the only one whose name starts so."""
    if name in known:
        return name
    keys = {column_key(variable): variable for variable in known}
    key = column_key(str(name))
    if found := keys.get(key) or keys.get(_TWINS.get(key, "")):
        return found
    if len(longer := [v for v in known if first_word(v) in (key, _TWINS.get(key))]) == 1:
        return longer[0]
    if set(known) <= {"document"}:
        raise InputError(
            tr(
                "There is no variable {name}: these documents have none. Put them in sub-folders, "
                "or describe them in a table[[ given with {option}]].",
                name=repr(name),
                option=option("metadata"),
            )
        )
    return check_choice(tr("variable"), name, known)


def is_title(name: str) -> bool:
    return first_word(name).startswith(("titre", "title"))


def split_grouping(by: str, known: Collection[str]) -> tuple[str, int]:
    """`year:10` is the variable `year` in steps of 10. The step is 0 if there is none."""
    grouped = None if by in known else _GROUPED.fullmatch(str(by))
    return (grouped[1], int(grouped[2])) if grouped else (by, 0)


def number_in(value: str) -> float | None:
    """The value as a number, or the year of a date. `1,862` could be two numbers, so is none."""
    found = None if _DOUBTFUL.fullmatch(value) else parse_decimal(value)
    return float(year[0]) if found is None and (year := YEAR.search(value)) else found


def grouped(name: str, values: Mapping[str, str], step: int) -> dict[str, str]:
    """Each value's range: 1642 is in `1640-1649` for a step of 10."""
    ranges = {}
    for id, value in values.items():
        if (found := number_in(value)) is None:
            raise InputError(
                tr(
                    "{name} cannot be grouped: for {id} it is {value}. Write a date, or a number "
                    "with no thousands mark, or leave the cell empty.",
                    name=repr(name),
                    id=id,
                    value=repr(value),
                )
            )
        low = int(found // step) * step
        ranges[id] = f"{low}-{low + step - 1}" if step > 1 else str(low)
    return ranges


def harmonised(name: str, values: Mapping[str, str], told: set[str]) -> dict[str, str]:
    """`zola` and `Zola` are one value, spelled the commoner way. `told` holds those remarked on."""
    usual: dict[str, str] = {}
    for value, _ in Counter(values.values()).most_common():
        if (first := usual.setdefault(_loose(value), value)) != value and value not in told:
            told.add(value)
            remark(
                tr("{name}: {a} is read as {b}.", name=name, a=repr(value), b=repr(first)),
            )
    return {id: usual[_loose(value)] for id, value in values.items()}


def matching(name: str, values: Collection[str], wanted: Any) -> set[str]:
    """The values that `wanted` names: one value, a range such as `1650-1659`, or a list."""
    several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
    found: set[str] = set()
    for one in map(as_cell, wanted if several else [wanted]):
        same = {value for value in values if _loose(value) == _loose(one)}
        if not same and (ends := _RANGE.fullmatch(one)):
            numbers = ((value, number_in(value)) for value in values)
            same = {v for v, x in numbers if x is not None and int(ends[1]) <= x <= int(ends[2])}
        if not same and not isinstance(wanted, range):
            raise InputError(
                tr(
                    "No document has {name} = {value}. The values are: {values}.",
                    name=name,
                    value=repr(one),
                    values=listing(sorted(values, key=alphabetical)),
                )
            )
        found |= same
    return found


def _loose(value: str) -> str:
    """Without case, accents, spacing or final period, or the decimals that a year was given."""
    if whole := _WHOLE.fullmatch(value):
        return whole[1]
    words = " ".join(unicodedata.normalize("NFKC", value).casefold().split()).removesuffix(".")
    # Accents do tell short values apart: the classes E and É, the words ou and où.
    return unaccented(words) if len(words) > 3 else words


def alphabetical(value: str) -> list[str]:
    """A key that sorts as a dictionary does, with numbers by their value."""
    return natural(unaccented(value.casefold()))


def natural(name: str) -> list[str]:
    """A key that sorts d2 before d10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", name)]
