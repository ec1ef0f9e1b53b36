"""How one answer follows from earlier ones.

The key's values come from the library. A rule is the one line of arithmetic between them: it is
printed in the key, and replayed on a student's own values to credit a right step from a wrong
start. It is plain data, so that a saved exercise can be marked without being generated again.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

from classicnlp.report import get_locale, number

Value: TypeAlias = float | str
Values: TypeAlias = Mapping[int, Value]
Term: TypeAlias = "Rule | float | str"

_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: math.fsum(terms),
    "×": lambda *factors: math.prod(factors),
    "−": operator.sub,
    "/": operator.truediv,
    "^": math.pow,
    "max": lambda *terms: max(terms),
    "min": lambda *terms: min(terms),
    "ln": math.log,
    "log": math.log,
    "√": math.sqrt,
    "abs": abs,
    "in a row": lambda *words: " ".join(words),
}
_PRECEDENCE = {"+": 1, "−": 1, "×": 2, "/": 2}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Rule:
    """An operation on numbers, words and other rules. `Rule("step", (3,))` is answer 3."""

    operation: str
    terms: tuple[Any, ...]

    def __add__(self, other: Term) -> "Rule":
        return total([self, other])

    def __sub__(self, other: Term) -> "Rule":
        return Rule("−", (self, other))

    def __mul__(self, other: Term) -> "Rule":
        return product([self, other])

    def __truediv__(self, other: Term) -> "Rule":
        return ratio(self, other)

    def __pow__(self, other: Term) -> "Rule":
        return Rule("^", (self, other))


def total(terms: Iterable[Term]) -> Rule:
    return Rule("+", tuple(terms) or (0,))


def product(factors: Iterable[Term]) -> Rule:
    return Rule("×", tuple(factors))


def ratio(top: Term, bottom: Term) -> Rule:
    return Rule("/", (top, bottom))


def maximum(terms: Iterable[Term]) -> Rule:
    return Rule("max", tuple(terms))


def minimum(terms: Iterable[Term]) -> Rule:
    return Rule("min", tuple(terms))


def apply(function: str, term: Term) -> Rule:
    """The function, "ln", "abs" or "√", of a term."""
    return Rule(function, (term,))


def logarithm(term: Term, base: float) -> Rule:
    return apply("ln", term) if base == math.e else Rule("log", (term, base))


def log_name(base: float) -> str:
    return "ln" if base == math.e else f"log{lowered(int(base))}"


def lowered(n: int) -> str:
    return str(n).translate(_SUBSCRIPTS)


def in_a_row(choices: Iterable[Rule]) -> Rule:
    """The outcomes of several choices, as one answer."""
    return Rule("in a row", tuple(choices))


def smallest(k: int, options: Iterable[tuple[str, Term]]) -> Rule:
    """Of (name, value) pairs, the `k` names with the smallest values, in their own order."""
    return Rule("smallest", (k, *(Rule("pair", pair) for pair in options)))


def best(options: Iterable[tuple[Term, Term]]) -> Rule:
    """Of (outcome, score) pairs, the outcome with the highest score."""
    return Rule("best", tuple(Rule("pair", pair) for pair in options))


def look_up(keys: Rule, table: Mapping[str, Value]) -> Rule:
    """The commonest value that `table` gives to the words of an earlier answer."""
    return Rule("look up", (keys, *(Rule("pair", pair) for pair in table.items())))


def evaluate(term: Term, values: Values) -> Value | None:
    """The term's value; None after a tie, a division by 0 or the like."""
    try:
        value: Value = _value(term, values)
        return value
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None


def _value(term: Term, values: Values) -> Any:
    if not isinstance(term, Rule):
        return term
    match term.operation:
        case "step":
            return values[term.terms[0]]
        case "best":
            return _value(_winner(_scores(term, values)), values)
        case "smallest":
            kept = dict(_smallest(term, values))
            return " ".join(pair.terms[0] for pair in term.terms[1:] if pair.terms[0] in kept)
        case "look up":
            keys, *pairs = term.terms
            table, given = dict(pair.terms for pair in pairs), _value(keys, values)
            found = Counter(table[key] for key in ([given] if given in table else given.split()))
            return _winner(found.most_common())
    return _ARITHMETIC[term.operation](*(_value(inner, values) for inner in term.terms))


def _scores(rule: Rule, values: Values) -> list[tuple[Any, float]]:
    scored = [(pair.terms[0], _value(pair.terms[1], values)) for pair in rule.terms]
    return sorted(scored, key=lambda pair: -pair[1])


def _smallest(rule: Rule, values: Values) -> list[tuple[Any, float]]:
    return _scores(Rule("best", rule.terms[1:]), values)[::-1][: rule.terms[0]]


def _winner(ranked: list[tuple[Any, Any]]) -> Any:
    if len(ranked) > 1 and math.isclose(ranked[0][1], ranked[1][1]):
        raise ValueError("a tie")
    return ranked[0][0]


def lead(term: Term, values: Values) -> float:
    """The winner's narrowest lead in the choices that `term` makes, as a share of its score."""
    if isinstance(term, Rule) and term.operation == "in a row":
        return min(lead(choice, values) for choice in term.terms)
    if not isinstance(term, Rule) or term.operation != "best":
        return 1.0
    (winner, first), *others = _scores(term, values)
    second = others[0][1] if others else 0
    return min((first - second) / first if first else 0.0, lead(winner, values))


def written(term: Term, values: Values, within: float = 0) -> str:
    """The arithmetic with its numbers, as a key prints it. `within` is the outer precedence."""
    if not isinstance(term, Rule):
        text = term if isinstance(term, str) else number(term)
        return f"({text})" if within > 2 and {"×", "−"} & set(text) else text
    operation, terms = term.operation, term.terms
    if operation == "step":
        return written(values[terms[0]], values, within)
    if operation == "best":
        return _comparison(_scores(term, values))
    if operation == "in a row":
        return " ; ".join(written(choice, values) for choice in terms)
    if operation == "smallest":
        return " ≤ ".join(f"{number(x)} ({name})" for name, x in _smallest(term, values))
    if operation == "log":
        return f"{log_name(terms[1])}({written(terms[0], values)})"
    if operation == "abs":
        return f"|{written(terms[0], values)}|"
    if operation == "look up":
        return written(_value(term, values), values) if within else ""
    if len(terms) == 1 and operation in ("+", "×", "max"):
        return written(terms[0], values, within)
    if operation == "^":
        power = written(terms[1], values, 4)
        raised = power.translate(_SUPERSCRIPTS) if power.isdigit() else f"^{power}"
        return written(terms[0], values, 4) + raised
    if operation not in _PRECEDENCE:
        comma = " ; " if get_locale() == "fr" else ", "
        return f"{operation}({comma.join(written(inner, values) for inner in terms)})"
    level = _PRECEDENCE[operation]
    later = level + 0.5 * (operation in "−/")
    parts = [written(inner, values, later if i else level) for i, inner in enumerate(terms)]
    text = f" {operation} ".join(parts)
    return f"({text})" if level < within or (operation == "/" and within == 2) else text


def _comparison(ranked: list[tuple[Any, float]]) -> str:
    """`0.3 (a) > 0.2 (b)`; nothing where the outcomes are further choices."""
    if not all(isinstance(outcome, str) for outcome, _ in ranked):
        return ""
    scores = [number(score) for _, score in ranked]
    signs = ["", *(" = " if a == b else " > " for a, b in pairwise(scores))]
    parts = zip(signs, scores, ranked, strict=True)
    return "".join(f"{sign}{score} ({outcome})" for sign, score, (outcome, _) in parts)


def to_data(term: "Term | None") -> Any:
    """A term as JSON: a rule is the list of its operation and its terms."""
    return [term.operation, *map(to_data, term.terms)] if isinstance(term, Rule) else term


def from_data(data: Any) -> Any:
    return Rule(data[0], tuple(map(from_data, data[1:]))) if isinstance(data, list) else data
