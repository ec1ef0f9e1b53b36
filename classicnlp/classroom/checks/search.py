"""Checks for the chapter on search and its evaluation."""

import numpy as np

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.evaluation import RankingScores, evaluate_ranking
from classicnlp.report import tr

Postings = dict[str, dict[str, float]]

_POSTINGS = {"chat": {"d1": 0.8, "d2": 0.5}, "noir": {"d2": 0.5, "d3": 0.9}, "os": {"d4": 1.0}}


def _scores(query: dict[str, float], postings: Postings) -> dict[str, float]:
    lists = [(q, postings.get(term, {})) for term, q in query.items()]
    return {d: sum(q * w.get(d, 0) for q, w in lists) for _, found in lists for d in found}


def _measured(pattern: str, total: int) -> RankingScores:
    return evaluate_ranking(pattern, total_relevant=total)


def exercises() -> dict[str, Exercise]:
    return {
        "scores": Exercise(
            _scores,
            {
                tr("Each term overwrites the score: add to it instead."): lambda query, postings: {
                    d: q * w for term, q in query.items() for d, w in postings.get(term, {}).items()
                },
                tr("Multiply by the term's weight in the query."): (
                    lambda query, postings: _scores(dict.fromkeys(query, 1), postings)
                ),
            },
            cases=[({"chat": 2, "noir": 1}, _POSTINGS), ({"os": 0.5, "loup": 1}, _POSTINGS)],
        ),
        "average_precision": Exercise(
            lambda pattern, total: _measured(pattern, total).average_precision,
            {
                tr("Divide by all the relevant documents, including those never found."): (
                    lambda pattern, total: _measured(pattern, total).precisions.mean()
                ),
                tr("Count the precision only at the ranks of relevant documents."): (
                    lambda pattern, total: (
                        np.sum(
                            [*map(_measured(pattern, total).precision_at, range(len(pattern) + 1))]
                        )
                        / total
                    )
                ),
            },
            cases=[("RNRNN", 2), ("NRNNR", 4), ("RRR", 3)],
        ),
        "p_value": Exercise(
            "b",
            {
                tr("A difference this small often arises by chance: look at p."): "a",
                tr("Finding no difference on 20 queries does not prove that there is none."): "c",
            },
        ),
    }
