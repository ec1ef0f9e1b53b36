"""The measures of one ranked list, given which documents are relevant.

A grade above 0 is relevant, and is also the document's gain. An unjudged document is not relevant.
R is the number of relevant documents in the collection, found or not.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, sections 8.3, 8.4.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer, check_many, check_number
from classicnlp.evaluation.confusion import f_score
from classicnlp.report import Explained, Formula, Mark, Report, Table, fixed, number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_RANKS, _MOST_FRACTIONS = 25, 10
DISCOUNTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "trec": lambda rank: np.log2(rank + 1),
    "original": lambda rank: np.maximum(1, np.log2(rank)),  # Järvelin and Kekäläinen (2002).
}


@dataclass(frozen=True, eq=False, repr=False)
class RankingScores(Explained):
    """The ranked `ids` with their `gains`, and the `ideal` gains of all the relevant documents."""

    ids: tuple[str, ...]
    gains: np.ndarray
    ideal: np.ndarray

    @property
    def total_relevant(self) -> int:
        return len(self.ideal)

    @cached_property
    def relevant_ranks(self) -> np.ndarray:
        """The ranks of the relevant documents that were found, from 1."""
        return np.flatnonzero(self.gains > 0) + 1

    @cached_property
    def precisions(self) -> np.ndarray:
        """The precision at each of those ranks."""
        return np.asarray(np.arange(1, len(self.relevant_ranks) + 1) / self.relevant_ranks)

    def found(self, k: int) -> int:
        """How many of the first k documents are relevant."""
        return int((self.gains[: check_integer("k", k)] > 0).sum())

    def precision_at(self, k: int) -> float:
        """Divided by k even if the list is shorter."""
        return self.found(k) / max(1, k)

    def recall_at(self, k: int) -> float:
        return self.found(k) / max(1, self.total_relevant)

    @property
    def precision(self) -> float:
        return self.precision_at(len(self.ids))

    @property
    def recall(self) -> float:
        return self.recall_at(len(self.ids))

    def f_score(self, beta: float = 1.0) -> float:
        """F of the whole list; a β above 1 favours recall."""
        return f_score(self.precision, self.recall, beta)

    @property
    def r_precision(self) -> float:
        return self.precision_at(self.total_relevant)

    @property
    def break_even(self) -> float:
        """Where precision equals recall. That is at rank R, so it is the R-precision."""
        return self.r_precision

    @property
    def average_precision(self) -> float:
        """A relevant document that was not found counts as a precision of 0."""
        return float(self.precisions.sum()) / max(1, self.total_relevant)

    @property
    def reciprocal_rank(self) -> float:
        return 1 / int(self.relevant_ranks[0]) if len(self.relevant_ranks) else 0.0

    def interpolated_precision(self, recall: float) -> float:
        """The best precision at this recall or beyond."""
        needed = check_number("recall", recall, 0, 1) * self.total_relevant
        reached = np.arange(1, len(self.precisions) + 1) >= needed - 1e-9
        return float(self.precisions[reached].max(initial=0))

    @cached_property
    def eleven_point(self) -> np.ndarray:
        """The interpolated precision at recall 0, 0.1 … 1."""
        return np.array([self.interpolated_precision(tenth / 10) for tenth in range(11)])

    def dcg(self, k: int | None = None, discount: str = "trec", *, ideal: bool = False) -> float:
        """Σ gain / log₂(rank + 1); the "original" discount is max(1, log₂ rank)."""
        divisor = DISCOUNTS[check_choice("discount", discount, DISCOUNTS)]
        gains = (self.ideal if ideal else self.gains)[: k if k is None else check_integer("k", k)]
        return float((gains / divisor(np.arange(1, len(gains) + 1))).sum())

    def ndcg(self, k: int | None = None, discount: str = "trec") -> float:
        """The DCG, as a share of the best possible."""
        best = self.dcg(k, discount, ideal=True)
        return self.dcg(k, discount) / best if best else 0.0

    def explain(self) -> Report:
        """Precision and recall rank by rank, then each measure with its arithmetic."""
        n, R, ranks = len(self.ids), self.total_relevant, self.relevant_ranks.tolist()
        shown = range(1, n + 1) if n <= _MOST_RANKS else ranks[:_MOST_RANKS]
        rows = [
            [
                k,
                Mark(self.ids[k - 1]) if self.gains[k - 1] else self.ids[k - 1],
                self.gains[k - 1] or "·",
                f"{self.found(k)}/{k} = {fixed(self.precision_at(k))}",
                f"{self.found(k)}/{R} = {fixed(self.recall_at(k))}" if R else "—",
                fixed(self.dcg(k)),
            ]
            for k in shown
        ]
        header = [tr("rank"), tr("document"), "gain", tr("precision"), tr("recall"), "DCG"]
        note = tr("Only the first relevant results are shown, of {n} results.", n=n)
        table = Table(header, rows, note=note if n > _MOST_RANKS else "")
        if not R:
            return Report(table, tr("No document is relevant, so every measure is 0."))
        fractions = [f"{i}/{rank}" for i, rank in enumerate(ranks[:_MOST_FRACTIONS], 1)]
        total = " + ".join(fractions + ["…"] * (len(ranks) > _MOST_FRACTIONS)) or "0"
        dcgs = f"{number(self.dcg())} / {number(self.dcg(ideal=True))}"
        measures = [
            (tr("precision"), f"{len(ranks)}/{n}" if n else "", self.precision),
            (tr("recall"), f"{len(ranks)}/{R}", self.recall),
            ("F1", "2 P R / (P + R)", self.f_score()),
            (tr("R-precision, break-even point"), f"{self.found(R)}/{R}", self.r_precision),
            (tr("reciprocal rank"), f"1/{ranks[0]}" if ranks else "", self.reciprocal_rank),
            (tr("average precision"), f"({total}) / {R}", self.average_precision),
            ("nDCG", dcgs, self.ndcg()),
        ]
        return Report(
            tr("Relevant documents in the collection: {R}. Found: {n}.", R=R, n=len(ranks)),
            table,
            Formula(f"DCG = Σ gain / log_{{2}}({tr('rank')} + 1)"),
            Table(
                [tr("measure"), tr("working"), tr("value")],
                [[*m[:2], fixed(m[2])] for m in measures],
            ),
            eleven_point_table({tr("precision"): self.eleven_point}),
        )

    def plot(self) -> "Figure":
        """The precision-recall curve, raw and interpolated."""
        from classicnlp.evaluation.plots import plot_ranking

        R = max(1, self.total_relevant)
        best = [self.interpolated_precision(k / R) for k in range(len(self.precisions) + 1)]
        title = f"{tr('average precision')} = {fixed(self.average_precision)}"
        return plot_ranking(self.gains > 0, R, best, title)

    def __repr__(self) -> str:
        found = f"{len(self.relevant_ranks)} of {self.total_relevant} relevant"
        return f"<RankingScores: {found}, average precision {self.average_precision:.4f}>"


def evaluate_ranking(
    ranking: Any,
    relevant: Mapping[str, float] | Iterable[str] | None = None,
    *,
    total_relevant: int | None = None,
) -> RankingScores:
    """Measure ids in order, {id: score} or search hits against grades by id, or relevant ids.

    Without `relevant`, the ranking is a textbook pattern of R (or P) and N.

    >>> evaluate_ranking("RNRNNNNNRR", total_relevant=4).average_precision
    0.6
    """
    if relevant is None:
        return _from_pattern(ranking, total_relevant)
    if total_relevant is not None:
        raise InputError(tr("Give relevant or total_relevant, not both."))
    return score_ids(ranked_ids(ranking), checked_grades(relevant))


def eleven_point_table(curves: dict[str, np.ndarray]) -> Table:
    """One row of interpolated precisions for each named curve."""
    header = [tr("recall"), *(number(tenth / 10) for tenth in range(11))]
    rows = [[name, *(fixed(p, 2) for p in curve)] for name, curve in curves.items()]
    return Table(
        header, rows, caption=tr("Interpolated precision: the best at this recall or beyond")
    )


def score_ids(ids: list[str], grades: Mapping[str, float]) -> RankingScores:
    """`evaluate_ranking` for arguments that are already checked."""
    gains = np.maximum(0.0, [grades.get(id, 0) for id in ids])
    ideal = sorted((grade for grade in grades.values() if grade > 0), reverse=True)
    return RankingScores(tuple(ids), gains, np.array(ideal, dtype=float))


def ranked_ids(ranking: Any) -> list[str]:
    """Ids, best first. Equal scores are in reverse order of id, as in search and in trec_eval."""
    if isinstance(ranking, Mapping):
        scores = list(ranking.values())
        if set(map(type, scores)) - {float} or not np.isfinite(scores).all():
            scores = [
                s if _is_plain(s) else check_number(tr("The score of {id}", id=repr(d)), s, -np.inf)
                for d, s in ranking.items()
            ]
        ids = [id for _, id in sorted(zip(scores, map(str, ranking), strict=True), reverse=True)]
    else:
        ids = [str(getattr(item, "id", item)) for item in check_many(tr("A ranking"), ranking)]
    if len(set(ids)) < len(ids):
        repeated = Counter(ids).most_common(1)[0][0]
        raise InputError(
            tr("The document {id} is ranked twice. List each one once.", id=repr(repeated))
        )
    return ids


def checked_grades(relevant: Mapping[str, float] | Iterable[str]) -> dict[str, float]:
    """Grades by id; a plain list of ids gives each the grade 1."""
    if not isinstance(relevant, Mapping):
        return dict.fromkeys(map(str, check_many("relevant", relevant)), 1)
    for id, grade in relevant.items():
        if not (isinstance(grade, bool) or _is_plain(grade)):
            check_number(tr("The grade of {id}", id=repr(id)), grade, -np.inf)
    return {str(id): grade for id, grade in relevant.items()}


def _is_plain(value: Any) -> bool:
    """A number that needs no check, and so no message to be worded for it."""
    return (type(value) is int or isinstance(value, float)) and abs(value) < 1e308


def _from_pattern(pattern: Any, total: int | None) -> RankingScores:
    letters = (
        "".join(pattern.upper().replace(",", " ").split()) if isinstance(pattern, str) else "?"
    )
    if set(letters) - set("RPN"):
        raise InputError(tr("Give the relevant documents too, or a pattern such as 'RNNR'."))
    gains = np.array([letter != "N" for letter in letters], dtype=float)
    found = int(gains.sum())
    R = found if total is None else check_integer("total_relevant", total, found, 10**7)
    return RankingScores(tuple(f"d{n}" for n in range(1, len(gains) + 1)), gains, np.ones(R))
