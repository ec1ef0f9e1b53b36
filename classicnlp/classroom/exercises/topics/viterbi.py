"""Fill in a Viterbi trellis, read off the best tags, and compare them with the greedy ones."""

from random import Random

import numpy as np

from classicnlp.classroom.exercises.problem import LEAST_LEAD, Problem, Work
from classicnlp.classroom.exercises.rules import (
    Rule,
    Term,
    best,
    lead,
    maximum,
    product,
    total,
    written,
)
from classicnlp.classroom.exercises.topics._shared import trellis as _trellis
from classicnlp.classroom.exercises.topics._shared.trellis import Cells, Data, canonical, read, vary
from classicnlp.hmm import HMM
from classicnlp.report import Report, Table, number, quoted, tr

__all__ = ["CREDIT", "canonical", "draw", "point", "read", "solve", "vary"]

CREDIT = "Christian Jauvin, TÉLUQ, INF1901"


def point() -> str:
    return tr("greedy tagging fails where Viterbi succeeds")


def draw(random: Random) -> Data | None:
    data = _trellis.draw(random)
    model, words = HMM.from_tables(**data["tables"]), data["words"]
    greedy, trellis = model.greedy(words), model.viterbi(words)
    if " ".join(trellis.tags) not in _trellis.READINGS or greedy.tags == trellis.tags:
        return None
    # The key draws every back-pointer, so not even those off the best path may hang on a tie.
    for k, t in np.argwhere(trellis.back_pointers >= 0):
        second, first = np.sort(trellis.delta[:, t - 1] * model.transitions[:, k])[-2:]
        if second > 0.95 * first:
            return None
    return data


def solve(data: Data) -> Problem:
    tables, words, work = data["tables"], data["words"], Work()
    model = HMM.from_tables(**tables)
    trellis, greedy, readings = model.viterbi(words), model.greedy(words), model.readings(words, 5)
    cells, empty = _trellis.fill(work, data, model, trellis.delta, "δ")
    work.ask(
        tr("The trellis"),
        tr(
            "Fill in δ column by column, and draw an arrow from each cell back to the one that "
            "gave its maximum. The first column uses the row {start}.",
            start=quoted(tr("start")),
        ),
        empty,
        working=Report(trellis.explain().tables[0]),
    )

    last = len(words) - 1
    ends = _trellis.endings(tables, cells, last)
    path, hasty = " ".join(trellis.tags), " ".join(greedy.tags)
    paths = [*(" ".join(reading.tags) for reading in readings), hasty]
    column_tops = " ".join(model.states[k] for k in trellis.delta.argmax(axis=0))
    work.choice(
        tr("best tags, in order"),
        path,
        paths,
        best((_back(tables, cells, last, [tag]), end) for tag, end in ends.items()),
        {
            tr("This is the greedy reading. Start from the end and follow the arrows."): hasty,
            tr("You took each column's largest cell. Follow the arrows instead."): column_tops,
        },
        tags=tuple(tables["emissions"]),
    )
    mistakes: dict[str, Term] = {
        tr("You forgot the last factor, P(stop | tag)."): cells[last, trellis.tags[-1]],
        tr("You added the paths. Viterbi keeps only the best one: take the maximum."): total(
            ends.values()
        ),
        tr("This is the sum over all readings, not the best one's probability."): (
            model.forward_backward(words).probability
        ),
    }
    if len(readings) > 1:
        mistakes[tr("This is the probability of the second best reading.")] = readings[
            1
        ].probability
    work.number(tr("their probability"), trellis.probability, maximum(ends.values()), mistakes)
    stop = tr("Multiply the last column by P(stop | tag).") if tables["stop"] else ""
    work.ask(
        tr("The best reading"),
        f"{stop} {tr('Follow the arrows back from the best cell of the last column.')}".strip(),
    )

    choices = _greedy_choices(tables, words, greedy.tags)
    is_asked = all(lead(best(scores.items()), {}) >= LEAST_LEAD for scores in choices)
    if is_asked:
        _ask_greedy(work, words, choices, hasty, paths)
    lesson = tr(
        "The greedy reading has probability {greedy}, against {best} for Viterbi's. The tag that "
        "looks best at one word can lead to a poor continuation, so Viterbi keeps one path for "
        "each tag and decides only at the end.",
        greedy=number(greedy.probability),
        best=number(trellis.probability),
    )
    formula = "δ_{t}(j) = max_{i} [δ_{t−1}(i) × P(j | i)] × P(w_{t} | j)"
    statement = _trellis.statement(model, words, formula)
    return work.problem(
        tr("The Viterbi algorithm"), statement, lesson * (is_asked and hasty != path)
    )


def _back(tables: Data, cells: Cells, t: int, tags: list[str]) -> Term:
    """The path that the arrows give from `tags[0]` at word t, whatever values the cells hold."""
    if t == 0:
        return " ".join(tags)
    ways = _trellis.arrivals(tables, cells, t, tags[0])
    return best((_back(tables, cells, t - 1, [i, *tags]), way) for i, way in ways.items())


def _greedy_choices(tables: Data, words: list[str], tags: list[str]) -> list[dict[str, Rule]]:
    """The scores among which the greedy tagger chose, word by word."""
    rows = [tables["start"], *(tables["transitions"][tag] for tag in tags[:-1])]
    choices = [
        {
            tag: product([row.get(tag, 0), b[word]])
            for tag, b in tables["emissions"].items()
            if word in b
        }
        for word, row in zip(words, rows, strict=True)
    ]
    if tables["stop"]:
        choices[-1] = {
            tag: score * tables["stop"].get(tag, 0) for tag, score in choices[-1].items()
        }
    return choices


def _ask_greedy(
    work: Work, words: list[str], choices: list[dict[str, Rule]], hasty: str, paths: list[str]
) -> None:
    rows = [
        [w, written(best(scores.items()), {})] for w, scores in zip(words, choices, strict=True)
    ]
    work.choice(
        tr("greedy tags, in order"),
        hasty,
        paths,
        None,
        {tr("This is Viterbi's reading. The greedy tagger never goes back on a choice."): paths[0]},
        tags=tuple(dict.fromkeys(tag for scores in choices for tag in scores)),
    )
    work.ask(
        tr("A greedy tagger"),
        tr(
            "It goes from left to right, and keeps for each word the tag with the largest "
            "transition × emission (× stop at the last word, if there is one). What does it find?"
        ),
        working=Report(Table([tr("word"), tr("calculation")], rows)),
    )
