"""SMART's letters, as rules and as formulas. `vectors/weighting.py` computes the same values."""

import math
from collections.abc import Callable, Iterator, Sequence

from classicnlp.classroom.exercises.rules import (
    Rule,
    Term,
    log_name,
    logarithm,
    maximum,
    product,
    ratio,
    total,
)
from classicnlp.report import Formula, number, tr


def tf(letter: str, count: int, counts: Sequence[int], base: float) -> Term:
    """The first factor of a weight. `counts` are those of the whole document."""
    damped, mean = total([1, logarithm(count, base)]), ratio(sum(counts), sum(map(bool, counts)))
    rules: dict[str, Term] = {
        "n": count,
        "l": damped,
        "a": total([0.5, product([0.5, ratio(count, max(counts))])]),
        "b": 1,
        "L": damped / total([1, logarithm(mean, base)]),
    }
    return rules[letter]


def idf(letter: str, N: int, df: int, base: float) -> Rule:
    return {
        "t": logarithm(ratio(N, df), base),
        "p": logarithm(maximum([1, ratio(N - df, df)]), base),
        "s": logarithm(ratio(1 + N, 1 + df), base) + 1,
    }[letter]


def idf_mistakes(letter: str, N: int, df: int, occurrences: int, base: float) -> dict[str, Term]:
    return other_bases(lambda other: idf(letter, N, df, other), base) | {
        tr("You forgot the logarithm."): N / df,
        tr("The fraction is upside down."): math.log(df / N, base),
        tr("df counts documents, not occurrences."): idf(letter, N, occurrences, base),
    }


def other_bases(rule: Callable[[float], Rule], base: float) -> dict[str, Term]:
    """The mistakes of taking another of the calculator's logarithms."""
    if base == math.e:
        return {
            tr("You used the base-10 logarithm. Use the natural one, ln."): rule(10),
            tr("You used the base-2 logarithm. Use the natural one, ln."): rule(2),
        }
    return {
        tr("You used {wrong}. Use {right}.", wrong=log_name(other), right=log_name(base)): rule(
            other
        )
        for other in (math.e, 10, 2)
    }


def formulas(letters: Sequence[str], base: float) -> Iterator[Formula]:
    """The weight of a document's term, and of a query's if it differs."""
    log, half = log_name(base), number(0.5)
    first = {
        "n": "tf",
        "l": f"(1 + {log} tf)",
        "a": f"({half} + {half} × tf / max tf)",
        "b": "1",
        "L": f"(1 + {log} tf) / (1 + {log}({tr('mean tf of the terms present')}))",
    }
    second = {
        "t": f"{log}(N / df)",
        "p": f"max(0 ; {log}((N − df) / df))",
        "s": f"({log}((1 + N) / (1 + df)) + 1)",
    }
    kinds = list(dict.fromkeys(three[:2] for three in letters))
    names = [f"w_{{{tr('document')}}}", f"w_{{{tr('query')}}}"] if kinds[1:] else ["w"]
    for name, kind in zip(names, kinds, strict=True):
        count, rarity = first[kind[0]], second.get(kind[1])
        yield Formula(f"{name} = {count}" + (f" × idf = {count} × {rarity}" if rarity else ""))
