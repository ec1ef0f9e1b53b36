"""A course's conventions: the logarithm's base, the weighting, the names of tags and so on.

A topic follows those that its `solve` names as keyword-only arguments, whose defaults are the
topic's own. Its `draw`, `read` and `vary` may name some of them too. Values are plain data, since
a folder keeps them.
"""

import math
import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from classicnlp.classroom.exercises.material import read_toml
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.corpus import parse_number, read_text
from classicnlp.errors import InputError, check_choice, check_integer, check_number, listing
from classicnlp.report import tr
from classicnlp.storage import FilePath

Conventions: TypeAlias = Mapping[str, Any]
StopWords: TypeAlias = bool | list[str]

# What the first release did otherwise. Its folders keep to it: a late sheet is like the rest.
RELEASED = {"pointers": False}
MARKS = ["<s>", "</s>"]
_ALIASES = {"α": "alpha", "β": "beta", "γ": "gamma", "smoothing": "add_k", "log": "base"}
_YES = dict.fromkeys(("true", "yes", "oui", "vrai"), True)
_SWITCH = _YES | dict.fromkeys(("false", "no", "non", "faux", "none", "aucun", "aucune"), False)
_FRENCH_TAGS = {"DET": "DÉT", "NOUN": "NOM", "VERB": "VERBE", "ADP": "PRÉP", "PUNCT": "PONCT"}


def following(function: Callable[..., Any], conventions: Conventions) -> Callable[..., Any]:
    """`function`, given the conventions that it names."""
    names = getattr(function, "__kwdefaults__", None) or {}
    return partial(function, **{name: conventions[name] for name in names if name in conventions})


def defaults(solve: Callable[..., Any]) -> dict[str, Any]:
    """The conventions that a topic follows, with its own values. Any can hide its formulas."""
    return (solve.__kwdefaults__ or {}) | {"formulas": True}


def in_force(solve: Callable[..., Any], conventions: Conventions) -> dict[str, Any]:
    """Those of `conventions` that change this topic."""
    usual = defaults(solve)
    return {n: conventions[n] for n in usual if conventions.get(n, usual[n]) != usual[n]}


def read_conventions(given: Conventions | FilePath | None, folder: FilePath = "") -> dict[str, Any]:
    """Checked values, from a mapping or a TOML file. A value may be text, as a command gives it.

    A file of stop words is looked for in `folder`.
    """
    if isinstance(given, str | os.PathLike):
        content = read_toml(given)
        try:
            return read_conventions(content.get("conventions", content), Path(given).parent)
        except InputError as error:
            raise InputError(tr("{path}: {error}", path=given, error=error)) from error
    if not isinstance(given or {}, Mapping):
        raise InputError(tr("Conventions are names with values, such as base = 10."))
    readers = READERS | {"stop_words": partial(_stop_words, folder=folder)}
    named = {convention_named(name): value for name, value in (given or {}).items()}
    return {
        check_choice(tr("convention"), name, readers): readers[name](name, value)
        for name, value in named.items()
    }


def convention_named(name: str) -> str:
    name = str(name).strip().lower().replace("-", "_")
    return _ALIASES.get(name, name)


def _numeric(value: Any) -> Any:
    found = parse_number(value) if isinstance(value, str) else None
    value = value if found is None else found
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _number(name: str, value: Any) -> float:
    return check_number(name, _numeric(value), 0, 100)


def _base(name: str, value: Any) -> float:
    return math.e if value in ("e", "ln", math.e) else check_integer(name, _numeric(value), 2, 100)


def _switch(name: str, value: Any) -> bool:
    return _SWITCH[check_choice(name, str(value).lower(), _SWITCH)]


def _weighting(name: str, value: Any) -> str:
    if not re.fullmatch(r"[nlabL][ntps][nc](\.[nlabL][ntps][nc])?", str(value)):
        raise InputError(
            tr(
                "Unknown weighting {weighting}. Give SMART letters such as ltc or ltc.lnn: the "
                "count (n, l, a, b, L), the idf (n, t, p, s), the length (n, c).",
                weighting=repr(value),
            )
        )
    return str(value)


def _distance(name: str, value: Any) -> str:
    french = {"euclidienne": "euclidean", "cosinus": "cosine"}
    text = str(value).lower()
    return check_choice(name, french.get(text, text), ("euclidean", "manhattan", "cosine"))


def _words(value: Any) -> list[str]:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple | set) else str(value)
    return re.findall(r"[^\s,;]+", text)


def _stop_words(name: str, value: Any, folder: FilePath = "") -> StopWords:
    """The toolkit's French list, none, the words of a file, or the words given."""
    if str(value).lower() in _SWITCH:
        return _switch(name, value)
    if isinstance(value, str | os.PathLike) and re.search(r"\.\w{2,4}$", str(value)):
        value = read_text(Path(folder, value))
    return sorted({word.lower() for word in _words(value)}) or False


def _marks(name: str, value: Any) -> list[str]:
    """The start mark and the end mark, only the first, or none."""
    if str(value).lower() in _SWITCH:
        return MARKS * _switch(name, value)
    if len(marks := _words(value)) > 2 or any(len(mark) > 12 for mark in marks):
        raise InputError(
            tr("marks takes a start mark and an end mark (<s> </s>), a start mark alone, or none.")
        )
    return marks


def _tags(name: str, value: Any) -> dict[str, str]:
    """New names by old: a mapping, `DÉT:D, NOM:N`, or `fr` or `ud` for the usual ones."""
    if value in ("fr", "ud"):
        return _FRENCH_TAGS if value == "fr" else {new: old for old, new in _FRENCH_TAGS.items()}
    given = value.items() if isinstance(value, Mapping) else ()
    pairs = [[str(old), str(new)] for old, new in given] or [
        re.split("[:=]", pair)
        for pair in _words(re.sub(r"\s*([:=])\s*", r"\1", " ".join(_words(value))))
    ]
    if not all(
        len(p) == 2 and all(len(tag.split()) == 1 and folded(tag) for tag in p) for p in pairs
    ):
        raise InputError(
            tr("tags takes fr, ud, or new names of one word each, such as DÉT:D, NOM:N.")
        )
    return {pair[0]: pair[1] for pair in pairs}


def check_smooths(add_k: float) -> None:
    if not add_k:
        raise InputError(tr("This topic is about smoothing: add_k must be more than 0."))


def renamed(tags: Any, names: Mapping[str, str] | None) -> dict[str, str]:
    """What the course calls each of `tags`. The old names are found in any case and accents."""
    new = {tuple(folded(old)): name for old, name in (names or {}).items()}
    found = {tag: new.get(tuple(folded(tag)), tag) for tag in tags}
    if names and len({tuple(folded(name)) for name in found.values()}) < len(found):
        raise InputError(
            tr("Two tags would have the same name: {tags}.", tags=listing(found.values()))
        )
    return found


READERS: dict[str, Callable[[str, Any], Any]] = {
    "base": _base,
    "weighting": _weighting,
    "alpha": _number,
    "beta": _number,
    "gamma": _number,
    "k": lambda name, value: check_integer(name, _numeric(value), 1, 15),
    "distance": _distance,
    "add_k": _number,
    "stop_words": _stop_words,
    "marks": _marks,
    "tags": _tags,
    "pointers": _switch,
    "formulas": _switch,
}
