"""What the topics on hidden Markov models share: the trellis to fill in, and its arrows.

The tables hold numbers, or the steps in which the student has worked them out.
"""

from itertools import islice, product as combinations
from typing import Any

import numpy as np

from classicnlp.classroom.exercises.problem import Blank, Work
from classicnlp.classroom.exercises.rules import (
    Rule,
    Term,
    best,
    in_a_row,
    lowered,
    maximum,
    product,
    total,
)
from classicnlp.hmm import HMM
from classicnlp.report import Formula, Report, Table, quoted, tr

Data = dict[str, Any]
Cells = dict[tuple[int, str], Rule]

_MENU = 16


def statement(model: HMM, words: list[str], formula: str) -> Report:
    return Report(
        tr(
            "This hidden Markov model tags the sentence {sentence}. The tables are an excerpt, "
            "and a dot stands for 0.",
            sentence=quoted(" ".join(words)),
        ),
        *model.explain().tables,
        Formula(formula),
    )


def arrivals(tables: Data, cells: Cells, t: int, tag: str) -> dict[str, Rule]:
    """Each way into a cell, by the tag it comes from: that cell times the transition."""
    into = {before: row.get(tag, 0) for before, row in tables["transitions"].items()}
    return {i: cells[t - 1, i] * a for i, a in into.items() if a and (t - 1, i) in cells}


def endings(tables: Data, cells: Cells, last: int) -> dict[str, Rule]:
    """Each cell of the last column, times its stop if the model has one."""
    stop, column = tables["stop"], {tag: cell for (t, tag), cell in cells.items() if t == last}
    return {tag: c * stop[tag] for tag, c in column.items() if stop.get(tag)} if stop else column


def fill(
    work: Work, data: Data, model: HMM, values: np.ndarray, letter: str
) -> tuple[Cells, Table]:
    """A step for each live cell of δ or α, and the empty trellis."""
    tables, words = data["tables"], data["words"]
    combine, other = (maximum, total) if letter == "δ" else (total, maximum)
    mixed_up = (
        tr("You added the paths. Viterbi keeps only the best one: take the maximum.")
        if letter == "δ"
        else tr("You kept only the best path. The forward algorithm adds them all.")
    )
    no_emission = tr("You forgot the emission, P(word | tag).")
    no_transition = tr("You forgot the transition, P(tag | previous tag).")
    cells: Cells = {}
    for t, k in np.argwhere(values.T > 0).tolist():
        tag = model.states[k]
        b = tables["emissions"][tag][words[t]]
        mistakes: dict[str, Term]
        if t == 0:
            rule = product([tables["start"][tag], b])
            mistakes = {no_emission: tables["start"][tag], no_transition: b}
        else:
            ways = arrivals(tables, cells, t, tag)
            rule = combine(ways.values()) * b
            backwards = (cells[t - 1, i] * tables["transitions"][tag].get(i, 0) for i in ways)
            mistakes = {
                mixed_up: other(ways.values()) * b,
                no_emission: combine(ways.values()),
                no_transition: combine(cells[t - 1, i] for i in ways) * b,
                tr("You read the transitions backwards: they go from row to column."): (
                    combine(backwards) * b
                ),
            }
        label = f"{letter}{lowered(t + 1)}({tag}), {words[t]}"
        cells[t, tag] = work.number(label, values[k, t], rule, mistakes)
    rows = [
        [tag, *(Blank(cells[t, tag]) if (t, tag) in cells else "·" for t in range(len(words)))]
        for tag in model.states
    ]
    return cells, Table(["", *words], rows)


def ask_best_reading(work: Work, data: Data, model: HMM, cells: Cells) -> list[str]:
    """Ask for the best tags and their probability. The likely answers, the right one first."""
    tables, words = data["tables"], data["words"]
    trellis, readings, last = model.viterbi(words), model.readings(words, 5), len(words) - 1
    ends = endings(tables, cells, last)
    path, hasty = " ".join(trellis.tags), " ".join(model.greedy(words).tags)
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
    return paths


def _back(tables: Data, cells: Cells, t: int, tags: list[str]) -> Term:
    """The path that the arrows give from `tags[0]` at word t, whatever values the cells hold."""
    if t == 0:
        return " ".join(tags)
    ways = arrivals(tables, cells, t, tags[0])
    return best((_back(tables, cells, t - 1, [i, *tags]), way) for i, way in ways.items())


def ask_pointers(work: Work, data: Data, model: HMM, cells: Cells) -> None:
    """One blank for each word whose cells have a choice: one for each cell would reward a guess."""
    tables, words, asked = data["tables"], data["words"], False
    pointers = model.viterbi(words).back_pointers
    for t, word in enumerate(words):
        ways = {tag: arrivals(tables, cells, t, tag) for at, tag in cells if at == t}
        if not (ways := {tag: into for tag, into in ways.items() if len(into) > 1}):
            continue
        largest = (best((i, cells[t - 1, i]) for i in into) for into in ways.values())
        asked |= work.side_choice(
            f"{word} ({', '.join(ways)})",
            " ".join(model.states[pointers[model.states.index(tag), t]] for tag in ways),
            map(" ".join, islice(combinations(*ways.values()), _MENU)),
            in_a_row(best(into.items()) for into in ways.values()),
            {tr("Compare δ × transition, not δ alone."): in_a_row(largest)},
            tags=tuple(tables["emissions"]),
        )
    if asked:
        work.ask(
            tr("The arrows"),
            tr("For each cell named, in order, give the tag that its arrow points back to."),
        )
