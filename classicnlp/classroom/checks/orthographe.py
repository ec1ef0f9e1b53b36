"""Checks for the chapter on edit distance and spelling."""

from itertools import zip_longest

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr
from classicnlp.spelling import edit_distance


def exercises() -> dict[str, Exercise]:
    return {
        "case": Exercise(
            lambda above, left, diagonal, same: min(above + 1, left + 1, diagonal + (not same)),
            {
                tr("Between equal letters, the diagonal costs nothing."): (
                    lambda above, left, diagonal, same: min(above, left, diagonal) + 1
                ),
                tr("The diagonal is a third way into the cell."): (
                    lambda above, left, diagonal, same: min(above, left) + 1
                ),
            },
            cases=[(2, 2, 1, True), (2, 2, 1, False), (1, 3, 2, False), (4, 2, 3, False)],
        ),
        "distance": Exercise(
            lambda a, b: edit_distance(a, b).distance,
            {
                tr("This compares letter by letter: an insertion shifts all that follows."): (
                    lambda a, b: sum(x != y for x, y in zip_longest(a, b))
                ),
                tr("Here a substitution costs 1, not a deletion and an insertion."): (
                    lambda a, b: edit_distance(a, b, substitution=2).distance
                ),
            },
            cases=[("chien", "niche"), ("plage", "page"), ("", "mer"), ("vert", "verre")],
        ),
        "choisir": Exercise(
            lambda prior, channel: max(prior, key=lambda w: prior[w] * channel[w]),
            {
                tr("This is the commonest word, whatever was typed."): (
                    lambda prior, channel: max(prior, key=prior.get)
                ),
                tr("This is the likeliest slip, however rare the word."): (
                    lambda prior, channel: max(channel, key=channel.get)
                ),
            },
            cases=[
                (
                    {"pour": 0.6, "peur": 0.1, "peul": 0.001},
                    {"pour": 0.001, "peur": 0.02, "peul": 0.05},
                ),
                ({"mer": 0.3, "mère": 0.2}, {"mer": 0.01, "mère": 0.1}),
            ],
        ),
        "lire": Exercise(
            "b",
            {
                tr("Look at the column P(word): the winner is not the commonest."): "a",
                tr("Several candidates are one edit away: the distance cannot part them."): "c",
            },
        ),
    }
