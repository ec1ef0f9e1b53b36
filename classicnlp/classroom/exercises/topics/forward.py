"""Sum over every reading with the forward algorithm, and weigh the best reading against the sum."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from classicnlp.classroom.exercises.conventions import MARKS
from classicnlp.classroom.exercises.problem import Problem, Work
from classicnlp.classroom.exercises.rules import maximum, product, total
from classicnlp.classroom.exercises.topics._shared import models, trellis as _trellis
from classicnlp.classroom.exercises.topics._shared.models import Data, canonical, read, vary
from classicnlp.hmm import HMM
from classicnlp.report import Report, percent, quoted, tr

__all__ = ["CREDIT", "canonical", "draw", "point", "read", "solve", "vary"]

CREDIT = "Christian Jauvin, TÉLUQ, INF1901"
TAKES_READINGS = True
_MOST_OF_THE_SUM = 0.8


def point() -> str:
    return tr("the best reading is only a part of the sentence's probability")


def draw(random: Random, *, marks: Sequence[str] = MARKS) -> Data | None:
    data = models.draw(random)
    first, second = models.drawn_model(data, marks).readings(data["words"], 2)
    is_clear = second.probability < 0.9 * first.probability
    return data if is_clear and " ".join(first.tags) in models.READINGS else None


def solve(
    data: Data, *, marks: Sequence[str] = MARKS, tags: Mapping[str, str] | None = None
) -> Problem:
    data, work = models.adapted(data, marks, tags), Work()
    tables, words = data["tables"], data["words"]
    model = HMM.from_tables(**tables, sentence=" ".join(words))
    summed, reading = model.forward_backward(words), model.viterbi(words)
    cells, empty = _trellis.fill(work, data, model, np.exp(summed.log_alpha), "α")
    work.ask(
        tr("The trellis"),
        tr(
            "Fill in α column by column. The first column uses the row {start}.",
            start=quoted(tr("start")),
        ),
        empty,
        working=Report(summed.explain().tables[0]),
    )

    last = len(words) - 1
    ends = _trellis.endings(tables, cells, last)
    only_best = tr("You kept only the best path. The forward algorithm adds them all.")
    no_stop = tr("You forgot the last factor, P(stop | tag).")
    whole = work.number(
        tr("P(sentence)"),
        summed.probability,
        total(ends.values()),
        {
            only_best: maximum(ends.values()),
            no_stop: total(cell for (t, _), cell in cells.items() if t == last),
            tr(
                "This is the best reading's probability, not the sum over all."
            ): reading.probability,
        },
    )
    stop = tr("Multiply the last column by P(stop | tag).") if tables["stop"] else ""
    work.ask(tr("The sentence"), f"{stop} {tr('Add up the last column.')}".strip())

    factors = [p for factor in reading.factors for p in (factor.transition, factor.emission)]
    ending = [] if reading.stop is None else [reading.stop]
    one = work.number(
        tr("P(sentence, reading)"),
        reading.probability,
        product(factors + ending),
        {
            no_stop: product(factors),
            tr("You forgot the emission, P(word | tag)."): product(factors[::2] + ending),
        },
    )
    share = reading.probability / summed.probability
    upside_down = tr("The fraction is upside down.")
    work.number(tr("P(reading | sentence)"), share, one / whole, {upside_down: whole / one})
    work.ask(
        tr("One reading"),
        tr(
            "The best reading is {tags}. Multiply its transitions and emissions, then work out "
            "its share of the sentence's probability.",
            tags=" ".join(reading.tags),
        ),
    )
    lesson = tr(
        "The best reading holds only {share} of the sentence's probability. The forward algorithm "
        "adds up all the readings without listing them: it is Viterbi with a sum in place of the "
        "maximum.",
        share=percent(share, 0),
    )
    formula = "α_{t}(j) = Σ_{i} [α_{t−1}(i) × P(j | i)] × P(w_{t} | j)"
    statement = _trellis.statement(model, words, formula)
    return work.problem(
        tr("The forward algorithm"), statement, lesson * (share < _MOST_OF_THE_SUM), model=model
    )
