"""The alignment half of the translation demo: Model 1 on a few pairs, iteration by iteration."""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from classicnlp.classroom.demos.base import Data
from classicnlp.classroom.demos.fields import Fields
from classicnlp.classroom.demos.pages.parts.shapes import (
    chance,
    heat_table,
    likelihood_curve,
    with_the_rest,
)
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.text import as_tokens
from classicnlp.translation import NULL, IBMModel1, model1

ITERATIONS, MAX_PAIRS, MAX_WORDS = 20, 200, 12
_WHOLE_TABLE = 12  # Words a side. Past that, the table keeps to the pair on show.

Words = tuple[str, ...]


def alignment_view(state: Fields, languages: tuple[str, str]) -> Data:
    pairs = read_pairs(state.lines("pairs", MAX_PAIRS), languages)
    null, now = state.flag("null"), state.integer("iteration", 0, ITERATIONS)
    model = trained(tuple(pairs.values()), null)
    number = state.integer("pair", 1, 100_000)
    number = number if number in pairs else next(iter(pairs))
    f, e = pairs[number]
    empty = [NULL] * null
    shares = model1.posteriors(model.table(f, [*empty, *e], iteration=now))
    sides = [
        list(dict.fromkeys(word for pair in pairs.values() for word in pair[side]))
        for side in (0, 1)
    ]
    uniform, note = 1 / len(sides[0]), tr("Each row sums to 1, before rounding.")
    if max(map(len, sides)) > _WHOLE_TABLE:
        sides = [list(dict.fromkeys(words)) for words in (f, e)]
        note = f"{tr('Only the words of the pair on show.')} {note}"
    given = [*empty, *sides[1]]
    t = model.table(sides[0], given, iteration=now).T
    if not now:  # The model stores only the words that meet; EM starts from all.
        t = np.full_like(t, uniform)
    write = partial(chance, decimals=3 if len(sides[0]) < 8 else 2)
    return {
        "iteration": now,
        "pair": number,
        "pairs": [[n, f"{n}. {' '.join(pair[0])}"] for n, pair in pairs.items()],
        "source": f,
        "target": [*empty, *e],
        "links": [[j, i, round(float(share), 3)] for (j, i), share in np.ndenumerate(shares)],
        "table": heat_table(given, *with_the_rest(sides[0], t), write),
        "note": note,
        "likelihood": likelihood_curve(model.log_likelihoods_, now),
    }


def sides_of(line: str) -> list[str]:
    """A tab separates too, since that is what two columns pasted from a spreadsheet give."""
    return line.split("|||" if "|||" in line else "\t")


def read_pairs(
    lines: Mapping[int, str], languages: tuple[str, str]
) -> dict[int, tuple[Words, Words]]:
    pairs = {}
    for n, line in lines.items():
        sides = sides_of(line.lower())
        words = [tuple(as_tokens(*side)) for side in zip(sides, languages, strict=False)]
        if len(sides) != 2 or not all(words):
            raise InputError(tr("Line {n} needs two sentences, with ||| between them.", n=n))
        if max(map(len, words)) > MAX_WORDS:
            raise InputError(tr("Line {n} has over {most} words on a side.", n=n, most=MAX_WORDS))
        pairs[n] = words[0], words[1]
    return pairs


@lru_cache(8)
def trained(pairs: tuple[tuple[Words, Words], ...], null: bool) -> IBMModel1:
    return IBMModel1(ITERATIONS, null=null).fit(pairs)
