"""Does feedback help? A simulated user marks the first results, and the rest is measured.

Measured on the whole collection, feedback gets credit for ranking the very documents that it was
given. Two protocols avoid that: remove the documents that were seen (the residual collection), or
take the feedback from one half of the documents and measure on the other.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 9.1.5.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer, listing, warn
from classicnlp.evaluation import (
    Judgments,
    RunComparison,
    checked_judgments,
    compare_runs,
    residual_collection,
)
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.retrieval.feedback import rocchio
from classicnlp.retrieval.index import Index
from classicnlp.retrieval.probabilistic import probabilistic_feedback
from classicnlp.retrieval.query import AnyQuery

Method: TypeAlias = Callable[[Index, AnyQuery, Sequence[str], Sequence[str]], AnyQuery]
Scores: TypeAlias = dict[str, dict[str, float]]

PROTOCOLS = ("residual", "halves", "naive")
FEEDBACK_METHODS: dict[str, Method] = {
    "rocchio": rocchio,
    "top-nonrelevant": lambda index, query, good, bad: rocchio(
        index, query, good, bad, top_nonrelevant_only=True
    ),
    "probabilistic": lambda index, query, good, bad: probabilistic_feedback(index, query, good),
}


def evaluate_feedback(
    index: Index,
    queries: Mapping[str, AnyQuery],
    judgments: Judgments,
    method: str | Method = "rocchio",
    *,
    protocol: str = "residual",
    judged: int = 10,
    k: int = 1000,
    measure: str = "map",
    test: str = "randomisation",
    seed: int = 0,
) -> RunComparison:
    """Compare the searches "before" and "after" the first `judged` results are marked.

    `method` is "rocchio", "top-nonrelevant", "probabilistic", or a function of (index, query,
    relevant ids, nonrelevant ids). `protocol` is "residual", "halves" (split with `seed`; the idf
    stays that of the whole index), or "naive", which removes nothing and flatters feedback. A query
    with no relevant document left is dropped from both sides.
    """
    improve = (
        method
        if callable(method)
        else FEEDBACK_METHODS[check_choice("method", method, FEEDBACK_METHODS)]
    )
    check_choice("protocol", protocol, PROTOCOLS)
    check_integer("judged", judged, 1)
    if not isinstance(queries, Mapping):
        raise InputError(tr("queries must map each query's id to its text."))
    grades = checked_judgments(judgments)
    asked = {str(name): query for name, query in queries.items() if str(name) in grades}
    first_half: set[str] = set()
    if protocol == "halves":
        ids = sorted(index.ids)
        order = np.random.default_rng(check_integer("seed", seed)).permutation(len(ids))
        first_half = {ids[i] for i in order[: len(ids) // 2]}
    depth = check_integer("k", k, 1) + (len(index.ids) if first_half else judged)
    before: Scores = {}
    after: Scores = {}
    kept: Scores = {}
    for name, query in progress(asked.items(), tr("Feedback"), len(asked)):
        first = index.search_many({name: query}, depth)
        shown = [id for id in first[name] if id in first_half or not first_half][:judged]
        good = [id for id in shown if grades[name].get(id, 0) > 0]
        better = improve(index, query, good, [id for id in shown if id not in good])
        second = index.search_many({name: better}, depth)
        removed = {name: () if protocol == "naive" else first_half or shown}
        for side, run in ((before, first), (after, second)):
            rest, left = residual_collection(run, {name: grades[name]}, removed)
            side |= {q: dict(list(scores.items())[:k]) for q, scores in rest.items()}
        kept |= left
    if not kept:
        raise InputError(
            tr(
                "No judged query has a relevant document left to find. Check that the queries "
                "and the judgments use the same ids, or mark fewer results."
            )
        )
    if unjudged := [name for name in queries if str(name) not in grades]:
        warn(tr("These queries have no judgments, and are left out: {ids}.", ids=listing(unjudged)))
    return compare_runs(
        {"before": before, "after": after}, kept, measure=measure, test=test, seed=seed
    )
