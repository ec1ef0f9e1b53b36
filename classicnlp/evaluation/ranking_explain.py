"""The working of the measures of one ranked list."""

from typing import TYPE_CHECKING

import numpy as np

from classicnlp.report import Formula, Mark, Report, Table, fixed, number, tr

if TYPE_CHECKING:
    from classicnlp.evaluation.ranking import RankingScores

_MOST_RANKS, _MOST_FRACTIONS = 25, 10


def eleven_point_table(curves: dict[str, np.ndarray]) -> Table:
    """One row of interpolated precisions for each named curve."""
    header = [tr("recall"), *(number(tenth / 10) for tenth in range(11))]
    rows = [[name, *(fixed(p, 2) for p in curve)] for name, curve in curves.items()]
    return Table(
        header, rows, caption=tr("Interpolated precision: the best at this recall or beyond")
    )


def explain_ranking(scores: "RankingScores") -> Report:
    """Precision and recall rank by rank, then each measure with its arithmetic."""
    n, R, ranks = len(scores.ids), scores.total_relevant, scores.relevant_ranks.tolist()
    shown = range(1, n + 1) if n <= _MOST_RANKS else ranks[:_MOST_RANKS]
    rows = [
        [
            k,
            Mark(scores.ids[k - 1]) if scores.gains[k - 1] else scores.ids[k - 1],
            scores.gains[k - 1] or "·",
            f"{scores.found(k)}/{k} = {fixed(scores.precision_at(k))}",
            f"{scores.found(k)}/{R} = {fixed(scores.recall_at(k))}" if R else "—",
            fixed(scores.dcg(k)),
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
    dcgs = f"{number(scores.dcg())} / {number(scores.dcg(ideal=True))}"
    measures = [
        (tr("precision"), f"{len(ranks)}/{n}" if n else "", scores.precision),
        (tr("recall"), f"{len(ranks)}/{R}", scores.recall),
        ("F1", "2 P R / (P + R)", scores.f_score()),
        (tr("R-precision, break-even point"), f"{scores.found(R)}/{R}", scores.r_precision),
        (tr("reciprocal rank"), f"1/{ranks[0]}" if ranks else "", scores.reciprocal_rank),
        (tr("average precision"), f"({total}) / {R}", scores.average_precision),
        ("nDCG", dcgs, scores.ndcg()),
    ]
    return Report(
        tr("Relevant documents in the collection: {R}. Found: {n}.", R=R, n=len(ranks)),
        table,
        Formula(f"DCG = Σ gain / log_{{2}}({tr('rank')} + 1)"),
        Table(
            [tr("measure"), tr("working"), tr("value")], [[*m[:2], fixed(m[2])] for m in measures]
        ),
        eleven_point_table({tr("precision"): scores.eleven_point}),
    )
