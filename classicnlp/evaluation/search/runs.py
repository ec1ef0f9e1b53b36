"""The measures of a run, which holds one ranking for each query, under trec_eval's names.

Means are over the judged queries. One that the run lacks counts as 0 (trec_eval's -c), so that a
system gains nothing by keeping silent.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from classicnlp.errors import InputError, listing
from classicnlp.evaluation.ranking import (
    RankingScores,
    checked_grades,
    eleven_point_table,
    ranked_ids,
    score_ids,
)
from classicnlp.report import Explained, Report, Table, fixed, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Run: TypeAlias = Mapping[str, Any]
Judgments: TypeAlias = Mapping[str, Any]

MEASURES: dict[str, Callable[[RankingScores], float]] = {
    "map": attrgetter("average_precision"),
    "P_5": lambda scores: scores.precision_at(5),
    "P_10": lambda scores: scores.precision_at(10),
    "Rprec": attrgetter("r_precision"),
    "recip_rank": attrgetter("reciprocal_rank"),
    "ndcg": RankingScores.ndcg,
    "ndcg_cut_10": lambda scores: scores.ndcg(10),
    "11pt_avg": lambda scores: float(scores.eleven_point.mean()),
    "set_P": attrgetter("precision"),
    "set_recall": attrgetter("recall"),
    "set_F": RankingScores.f_score,
}
_NAMES = {name.lower(): name for name in MEASURES} | {
    "mrr": "recip_rank",
    "reciprocal_rank": "recip_rank",
    "r_precision": "Rprec",
    "break_even": "Rprec",
    "precision": "set_P",
    "recall": "set_recall",
    "f1": "set_F",
}
_AT_K = {"p": RankingScores.precision_at, "recall": RankingScores.recall_at}
_CUT = re.compile(r"(p|recall|ndcg)(?:@|_|_cut_)([1-9][0-9]{0,8})")


class UnknownMeasure(InputError, KeyError):
    """Also a KeyError, so that `in` and `get` work on results."""

    __str__ = InputError.__str__


def measure_named(name: str) -> Callable[[RankingScores], float]:
    """A measure of `MEASURES`, or one with any cut-off: "P@20", "recall@100", "ndcg@5"."""
    key = str(name).lower()
    if cut := _CUT.fullmatch(key):
        return lambda scores: _AT_K.get(cut[1], RankingScores.ndcg)(scores, int(cut[2]))
    if key not in _NAMES:
        known = listing([*MEASURES, "P@k", "recall@k", "ndcg@k"], 20)
        raise UnknownMeasure(
            tr("Unknown measure {name}. Choose from: {known}.", name=repr(name), known=known)
        )
    return MEASURES[_NAMES[key]]


def measure_label(name: str) -> str:
    """What reports call a measure."""
    labels = {
        "map": "MAP",
        "Rprec": tr("R-precision"),
        "recip_rank": "MRR",
        "ndcg": "nDCG",
        "11pt_avg": tr("11-point mean"),
        "set_P": tr("precision"),
        "set_recall": tr("recall"),
        "set_F": "F1",
    }
    if cut := _CUT.fullmatch(name.lower()):
        return {"p": "P", "recall": tr("recall"), "ndcg": "nDCG"}[cut[1]] + f"@{cut[2]}"
    return labels[_NAMES[name.lower()]]


@dataclass(frozen=True, eq=False, repr=False)
class RunScores(Mapping[str, float], Explained):
    """Maps a measure's name to its mean. `queries` holds each judged query's working."""

    queries: dict[str, RankingScores]
    unjudged: tuple[str, ...] = ()

    def per_query(self, measure: str = "map") -> dict[str, float]:
        """One measure, by query id."""
        compute = measure_named(measure)
        return {query: compute(scores) for query, scores in self.queries.items()}

    def __getitem__(self, measure: str) -> float:
        return float(np.mean(list(self.per_query(measure).values())))

    def __iter__(self) -> Iterator[str]:
        return iter(MEASURES)

    def __len__(self) -> int:
        return len(MEASURES)

    @property
    def eleven_point(self) -> np.ndarray:
        """The mean interpolated precision at recall 0, 0.1 … 1."""
        return np.mean([scores.eleven_point for scores in self.queries.values()], axis=0)  # type: ignore[no-any-return]

    def notes(self) -> Report:
        """The queries that count as 0, and those that do not count."""
        silent = [query for query, scores in self.queries.items() if not scores.ids]
        hopeless = [query for query, scores in self.queries.items() if not scores.total_relevant]
        return Report(
            tr("No result, counted as 0: {ids}.", ids=_some(silent)) if silent else None,
            tr("No relevant document, counted as 0: {ids}.", ids=_some(hopeless))
            if hopeless
            else None,
            tr("Not judged, left out: {ids}.", ids=_some(self.unjudged)) if self.unjudged else None,
        )

    def explain(self) -> Report:
        rows = [[measure_label(name), fixed(mean)] for name, mean in self.items()]
        caption = tr("Means over {n} {n:query|queries}", n=len(self.queries))
        return Report(
            Table([tr("measure"), tr("value")], rows, caption=caption),
            eleven_point_table({tr("precision"): self.eleven_point}),
            self.notes(),
        )

    def plot(self) -> "Figure":
        """The 11-point precision-recall curve."""
        from classicnlp.evaluation.plots import plot_curves

        return plot_curves({f"MAP = {fixed(self['map'])}": self.eleven_point})

    def __repr__(self) -> str:
        return f"<RunScores of {len(self.queries):,} queries, MAP {self['map']:.4f}>"


def _some(ids: Collection[str]) -> str:
    return ", ".join(list(ids)[:10]) + f" … ({len(ids)})" * (len(ids) > 10)


def evaluate_run(run: Run, judgments: Judgments) -> RunScores:
    """Measure {query id: {document id: score}} against {query id: {document id: grade}}.

    A query's results may also be ids in order, or the hits of a search.

    >>> evaluate_run({"q": {"d1": 2.0, "d2": 1.0}}, {"q": {"d2": 1, "d3": 1}})["map"]
    0.25
    """
    grades = checked_judgments(judgments)
    rankings = _by_query(tr("A run"), run, ranked_ids)
    if rankings and not rankings.keys() & grades.keys():
        raise InputError(
            tr(
                "The run's queries ({run}) and the judged ones ({judged}) have no id in common. "
                "Use the same ids in both.",
                run=listing(rankings, 4),
                judged=listing(grades, 4),
            )
        )
    scores = {query: score_ids(rankings.get(query, []), found) for query, found in grades.items()}
    return RunScores(scores, tuple(query for query in rankings if query not in grades))


def checked_judgments(judgments: Judgments) -> dict[str, dict[str, float]]:
    """Grades by query and document, with strings for ids."""
    grades = _by_query(
        tr("The judgments"), getattr(judgments, "judgments", judgments), checked_grades
    )
    if not grades:
        raise InputError(tr("There are no judgments. Give the relevant documents of some queries."))
    return grades


def _by_query(what: str, given: Any, check: Callable[[Any], Any]) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise InputError(
            tr(
                "{what} must map each query id to its documents, not be {given}.",
                what=what,
                given=f"{given!r:.60}",
            )
        )
    checked = {}
    for query, documents in given.items():
        try:
            checked[str(query)] = check(documents)
        except InputError as error:
            raise InputError(
                tr("{what}, query {query}: {error}", what=what, query=repr(query), error=error)
            ) from error
    return checked


def residual_collection(
    run: Mapping[str, Mapping[str, float]], judgments: Judgments, seen: Mapping[str, Any]
) -> tuple[dict[str, dict[str, float]], dict[str, dict[str, float]]]:
    """The run and the judgments without each query's `seen` documents.

    A query with no relevant document left is dropped from both.
    """
    removed = _by_query("seen", seen, lambda ids: set(ranked_ids(ids)))
    scores = _by_query(tr("A run"), run, _as_scores)
    rest, grades = {}, {}
    for query, judged in checked_judgments(judgments).items():
        gone = removed.get(query, set())
        left = {id: grade for id, grade in judged.items() if id not in gone}
        if any(grade > 0 for grade in left.values()):
            grades[query] = left
            rest[query] = {id: s for id, s in scores.get(query, {}).items() if id not in gone}
    return rest, grades


def _as_scores(ranking: Any) -> dict[str, float]:
    if isinstance(ranking, Mapping):
        return {str(id): score for id, score in ranking.items()}
    return {id: 1 / rank for rank, id in enumerate(ranked_ids(ranking), 1)}
