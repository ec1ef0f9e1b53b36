"""Checks for the chapter on Models 2 to 5."""

from random import Random

from classicnlp.classroom.checks._exercise import Exercise
from classicnlp.report import tr
from classicnlp.translation.climbing import neighbours


def _alignment(random: Random) -> tuple[tuple[int, ...], int]:
    l = random.randint(2, 4)
    return tuple(random.randint(0, l) for _ in range(random.randint(3, 5))), l


def exercises() -> dict[str, Exercise]:
    return {
        "fertilites": Exercise(
            lambda a, l: [a.count(i) for i in range(l + 1)],
            {
                tr("Start with NULL: its fertility is the first of the list."): (
                    lambda a, l: [a.count(i) for i in range(1, l + 1)]
                ),
                tr("The last English word has position l: range(l) stops before it."): (
                    lambda a, l: [a.count(i) for i in range(l)]
                ),
            },
            draw=_alignment,
        ),
        "voisins": Exercise(
            lambda a, l: list(neighbours(a, l)),
            {
                tr("Those are the moves. Add the swaps."): (
                    lambda a, l: list(neighbours(a, l))[: len(a) * l]
                ),
                tr("An alignment is not its own neighbour: pass over what changes nothing."): (
                    lambda a, l: [a, *neighbours(a, l)]
                ),
            },
            draw=_alignment,
            view=lambda found: sorted(set(map(tuple, found))),
        ),
        "deficience": Exercise(
            0.8 * 0.3 + 0.2 * 0.7,
            {
                tr("That is the chance of a real sentence. What is left?"): 0.8 * 0.7 + 0.2 * 0.3,
                tr("The two words may also meet in the second position."): 0.8 * 0.3,
            },
            tolerance=0.01,
        ),
        "interpreter": Exercise(
            "c",
            {
                tr("Both runs are Model 3: each can give a word a fertility of 2."): "a",
                tr("Both runs learnt from the same pairs."): "b",
            },
        ),
    }
