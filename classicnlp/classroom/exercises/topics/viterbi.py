"""Fill in a Viterbi trellis, read off the best tags, and compare them with the greedy ones."""

from collections.abc import Mapping, Sequence
from random import Random

from classicnlp.classroom.exercises.conventions import MARKS
from classicnlp.classroom.exercises.problem import LEAST_LEAD, Problem, Work
from classicnlp.classroom.exercises.rules import (
    Rule,
    best,
    lead,
    product,
    written,
)
from classicnlp.classroom.exercises.topics._shared import models, trellis as _trellis
from classicnlp.classroom.exercises.topics._shared.models import Data, canonical, read, vary
from classicnlp.hmm import HMM
from classicnlp.report import Report, Table, number, quoted, tr

__all__ = ["CREDIT", "canonical", "draw", "point", "read", "solve", "vary"]

CREDIT = "Christian Jauvin, TÉLUQ, INF1901"
TAKES_READINGS = True


def point() -> str:
    return tr("greedy tagging fails where Viterbi succeeds")


def draw(random: Random, *, marks: Sequence[str] = MARKS) -> Data | None:
    data = models.draw(random)
    model, words = models.drawn_model(data, marks), data["words"]
    trellis = model.viterbi(words)
    is_fit = " ".join(trellis.tags) in models.READINGS and model.greedy(words).tags != trellis.tags
    return data if is_fit and not models.has_tied_pointers(model, trellis) else None


def solve(
    data: Data,
    *,
    marks: Sequence[str] = MARKS,
    tags: Mapping[str, str] | None = None,
    pointers: bool = True,
) -> Problem:
    data, work = models.adapted(data, marks, tags), Work()
    tables, words = data["tables"], data["words"]
    model = HMM.from_tables(**tables, sentence=" ".join(words))
    trellis, greedy = model.viterbi(words), model.greedy(words)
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
    paths = _trellis.ask_best_reading(work, data, model, cells)
    path, hasty = " ".join(trellis.tags), " ".join(greedy.tags)
    choices = _greedy_choices(tables, words, greedy.tags)
    is_asked = all(lead(best(scores.items()), {}) >= LEAST_LEAD for scores in choices)
    if is_asked:
        _ask_greedy(work, words, choices, hasty, paths)
    if pointers:  # Last, so that the other blanks keep the numbers that they were released with.
        _trellis.ask_pointers(work, data, model, cells)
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
        tr("The Viterbi algorithm"), statement, lesson * (is_asked and hasty != path), model=model
    )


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
