"""Checks for the chapter on word senses."""

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr

Neighbours = dict[str, set[str]]


def _shared(neighbours: Neighbours, u: str, v: str) -> int:
    return len(neighbours[u] & neighbours[v])


def _votes(context: list[str], clusters: dict[str, list[str]]) -> dict[str, int]:
    return {sense: len(set(words) & set(context)) for sense, words in clusters.items()}


def exercises() -> dict[str, Exercise]:
    neighbours = {"a": set("bcd"), "b": set("acd"), "c": set("ab"), "d": set("abe"), "e": {"d"}}
    clusters = {"juge": ["juge", "procès"], "sel": ["sel", "citron", "huile"]}
    return {
        "zeugma": Exercise(
            "b",
            {
                tr("Both verbs speak of the same person: that is one sense."): "a",
                tr("Two things are said of the same fruit: that is one sense."): "c",
            },
        ),
        "shared": Exercise(
            _shared,
            {
                tr("That is the union. Count only the neighbours of both."): lambda n, u, v: len(
                    n[u] | n[v]
                ),
                tr("Return how many they are, not the set."): lambda n, u, v: n[u] & n[v],
                tr("The two ends are not their own neighbours."): lambda n, u, v: (
                    _shared(n, u, v) + 2
                ),
            },
            cases=[(neighbours, "a", "b"), (neighbours, "a", "c"), (neighbours, "d", "e")],
        ),
        "votes": Exercise(
            _votes,
            {
                tr("A repeated word votes only once."): lambda context, groups: {
                    sense: sum(word in words for word in context) for sense, words in groups.items()
                },
                tr("A sense with no vote must appear too, with 0."): lambda context, groups: {
                    sense: n for sense, n in _votes(context, groups).items() if n
                },
            },
            cases=[(["sel", "juge", "sel", "citron"], clusters), (["procès", "long"], clusters)],
        ),
        "baseline": Exercise(
            "c",
            {
                tr("Always answering the commoner word already scores 90 %."): "a",
                tr("Chance is not 50 % when one word is nine times as common."): "b",
            },
        ),
    }
