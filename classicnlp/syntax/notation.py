"""Grammars as text, in NLTK's notation: `GN -> DÉT NOM [0.8] | 'il' [0.2]`.

What a word processor or a French keyboard makes of it is read too: →, « la », ’la’, [0,8], [4/5].
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from classicnlp.corpus import parse_number
from classicnlp.errors import InputError, listing, remark, warn
from classicnlp.report import number, tr
from classicnlp.syntax.rules import Rule, is_terminal, terminal
from classicnlp.text import normalize

_SLACK = 0.011  # Three rules of 0.33 are meant to sum to 1.
_TOKEN = re.compile(
    r"""(?P<arrow>[-–—]+>|[→⟶\uf0e0])
      | (?:['‘’](?P<single>\S.*?)['‘’] | ["“”](?P<double>\S.*?)["“”] | «\s*(?P<french>.+?)\s*»)
        (?=[\s\[|#]|$)
      | \[(?P<probability>[^\[\]]*)\]
      | (?P<bar>\|)
      | (?P<comment>\#.*)
      | (?P<symbol>[^\s\[\]|'‘’"“”«»](?:(?![-–—]+>)[^\s\[\]|→⟶\uf0e0])*)
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_PROBABILITY = re.compile(r"[({]?[01]?[.,]\d+[)}]?")
_UNSET = -1.0


def read_rules(text: str) -> tuple[list[Rule], str]:
    """The rules, and the start symbol: the first, unless a line says `%start S`."""
    rules: dict[tuple[str, tuple[str, ...]], Rule] = {}
    start = lhs = ""
    for line_number, line in _lines(text):
        tokens = [(m.lastgroup, m[m.lastgroup or 0]) for m in _TOKEN.finditer(line)]
        try:
            match [token for token in tokens if token[0] != "comment"]:
                case []:
                    continue
                case [("symbol", "%start"), ("symbol", start)]:
                    continue
                case [("symbol", lhs), ("arrow", _), *rest]:
                    pass
                case [("bar", _), *rest] if lhs:
                    pass
                case _:
                    raise InputError(tr("a rule is one symbol, an arrow, then what it becomes"))
            for rule in _alternatives(lhs, rest):
                if rule[:2] in rules:
                    raise InputError(tr("{rule} is given twice", rule=str(rule)))
                rules[rule[:2]] = rule
        except InputError as error:
            raise InputError(
                tr(
                    "Line {line} of the grammar: {fault}. "
                    "Write it like GN -> DET NOM [0.8] | 'il' [0.2].",
                    line=str(line_number),
                    fault=error,
                )
            ) from None
    if not rules:
        raise InputError(tr("The grammar has no rule. Write one a line, like P -> GN GV [1.0]."))
    found = _with_probabilities(list(rules.values()))
    _check_symbols(found, start := start or found[0].lhs)
    return found, start


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """With their numbers. A backslash at the end joins a line to the next."""
    joined = ""
    for k, line in enumerate([*unicodedata.normalize("NFC", text).splitlines(), ""], 1):
        joined += " " + line.strip().lstrip("\ufeff")
        if joined.endswith("\\"):
            joined = joined[:-1]
        else:
            yield k, joined
            joined = ""


def _alternatives(lhs: str, tokens: list[tuple[str | None, str]]) -> Iterator[Rule]:
    rhs: list[str] = []
    probability = _UNSET
    for kind, text in [*tokens, ("bar", "|")]:
        if kind == "bar":
            if rhs in ([], ["ε"]):
                raise InputError(tr("a rule has nothing on its right, which CKY cannot use"))
            yield Rule(lhs, tuple(rhs), probability)
            rhs, probability = [], _UNSET
        elif kind in ("arrow", "stray") or probability != _UNSET:
            raise InputError(tr("{text} is out of place", text=repr(text)))
        elif kind == "probability":
            if (value := parse_number(text)) is None or not 0 <= value <= 1:
                raise InputError(tr("[{text}] is not a probability from 0 to 1", text=text))
            probability = value
        else:
            rhs.append(text if kind == "symbol" else terminal(normalize(text)))


def _with_probabilities(rules: list[Rule]) -> list[Rule]:
    """A symbol that has none shares them evenly. Those that are given are never changed."""
    groups: dict[str, list[float]] = {}
    for rule in rules:
        groups.setdefault(rule.lhs, []).append(rule.probability)
    for A, given in groups.items():
        if min(given) == _UNSET < max(given):
            raise InputError(
                tr("Give a probability to every rule of {symbol}, or to none.", symbol=A)
            )
        if sum(given) > 1 + _SLACK:
            raise InputError(
                tr(
                    "The rules of {symbol} sum to {total}. They must sum to 1: lower one of them.",
                    symbol=A,
                    total=number(sum(given)),
                )
            )
    if even := [A for A, given in groups.items() if given[0] == _UNSET and len(given) > 1]:
        remark(
            tr(
                "With no probabilities given, the rules of {symbols} are equally likely.",
                symbols=listing(even),
            )
        )
    if short := [f"{A} ({number(sum(p))})" for A, p in groups.items() if 0 <= sum(p) < 1 - _SLACK]:
        warn(
            tr(
                "Rules that sum to less than 1 are used as they are: {symbols}.",
                symbols=listing(short),
            )
        )
    return [
        r._replace(probability=1 / len(groups[r.lhs])) if r.probability == _UNSET else r
        for r in rules
    ]


def _check_symbols(rules: list[Rule], start: str) -> None:
    below: dict[str, list[str]] = {}
    for lhs, rhs, _ in rules:
        below.setdefault(lhs, []).extend(symbol for symbol in rhs if not is_terminal(symbol))
    if start not in below:
        raise InputError(tr("The start symbol {symbol} has no rule.", symbol=start))
    if undefined := sorted({B for used in below.values() for B in used} - below.keys()):
        if stray := next(filter(_PROBABILITY.fullmatch, undefined), None):
            raise InputError(
                tr("{text} is no symbol. A probability goes in square brackets: [0.8].", text=stray)
            )
        warn(
            tr(
                "No rule rewrites {symbols}, so only a given tag can match. A word goes in quotes.",
                symbols=listing(undefined),
            )
        )
    reached = [start]
    for A in reached:
        reached += below.pop(A, ())
    if below:
        warn(
            tr(
                "No tree of {start} can use {symbols}. The first rule gives the start symbol.",
                start=start,
                symbols=listing(below),
            )
        )


def write_rules(rules: Iterable[Rule], start: str) -> str:
    """The text that `read_rules` reads."""
    lines = [f"%start {start}"]
    for lhs, group in groupby(rules, key=lambda rule: rule.lhs):
        choices = (f"{' '.join(rhs)} [{probability!r}]" for _, rhs, probability in group)
        lines.append(f"{lhs} -> " + f"\n{' ' * len(lhs)}  | ".join(choices))
    return "\n".join(lines) + "\n"
