"""Layouts that show the four cases of the nearest-neighbour lesson.

Random layouts almost never do. So each new point is placed first with the three neighbours that it
needs, the disc around them is closed, and the other examples go where they disturb nothing.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import product
from random import Random
from typing import Any

Cell = tuple[int, int]


# Each case's true class. A sheet has the club, which three neighbours get wrong, or the cousin,
# which one does.
CASES = {
    "friend": "normal",
    "advert": "spam",
    "club": "normal",
    "cousin": "normal",
    "grandfather": "normal",
}
_EACH_CLASS = 9
_GAP = 0.3  # Centimetres between two distances that a pupil has to tell apart.
_REACH = 5.0
_ZONES: dict[str, Callable[[int, int], bool]] = {
    "normal": lambda x, y: x <= 4 and y <= 4 and x + y <= 6,
    "spam": lambda x, y: x >= 4 and y >= 3 and x + y >= 11,
    "newsletter": lambda x, y: x >= 7 and y <= 1,
    "misfiled": lambda x, y: x <= 6 and y <= 3 and 4 <= x + y <= 7,
}
_CELLS = {
    zone: [cell for cell in product(range(11), repeat=2) if inside(cell[0], cell[1])]
    for zone, inside in _ZONES.items()
}
# Where each case may lie, and its neighbours' zones.
_PLANS = {
    "club": (range(6, 11), range(3), ("newsletter", "spam", "spam")),
    "cousin": (range(3, 8), range(3), ("misfiled", "normal", "normal")),
    "grandfather": (range(3), range(8, 11), ("spam", "spam", "spam")),
    "advert": (range(6, 10), range(6, 10), ("spam", "spam", "spam")),
    "friend": (range(4), range(4), ("normal", "normal", "normal")),
}
_NEAR = (1, 1), (1.4, 1.5), (2, 2.3), (2.8, 2.9)
_FAR = (3, 3.2), (3.6, 3.7), (4, 4.3)


def draw(random: Random) -> dict[str, Any] | None:
    # Cases and distances are settled first, or those easiest to place would be on most sheets.
    left_out = random.choice(("club", "cousin"))
    reach = {case: random.choice(_FAR if case == "grandfather" else _NEAR) for case in _PLANS}
    del reach[left_out]
    return next(filter(None, (placed(random, reach) for _ in range(200))), None)


def placed(random: Random, reach: Mapping[str, tuple[float, float]]) -> dict[str, Any] | None:
    """Eighteen examples and four new points, or None if this attempt ran out of room.

    `reach` says how near and how far each case's nearest example may be.
    """
    examples: dict[Any, str] = {}
    new: dict[str, Cell] = {}
    closed: list[tuple[Cell, float]] = []

    def free(among: Iterable[Any]) -> list[Any]:
        cells = (cell for cell in among if cell not in examples)
        return [c for c in cells if all(math.dist(c, q) >= radius for q, radius in closed)]

    for case, (nearest, farthest) in reach.items():
        xs, ys, zones = _PLANS[case]
        q = new[case] = random.choice(xs), random.choice(ys)
        room = min([_REACH, *(math.dist(q, cell) - _GAP for cell in examples)])
        least: float = nearest
        for rank, zone in enumerate(zones):
            most = room if rank else min(room, farthest)
            cells = free(cell for cell in _CELLS[zone] if least <= math.dist(q, cell) <= most)
            if not cells:
                return None
            # Among the nearest few, so that room is left for the next neighbour.
            cell = random.choice(sorted(cells, key=lambda cell: math.dist(q, cell))[:6])
            examples[cell] = "spam" if zone in ("spam", "misfiled") else "normal"
            least = math.dist(q, cell) + (0 if rank == 1 else _GAP)
        closed.append((q, least))
    for label in ("normal", "spam"):
        missing, cells = _EACH_CLASS - list(examples.values()).count(label), free(_CELLS[label])
        if len(cells) < missing:
            return None
        examples |= dict.fromkeys(random.sample(cells, missing), label)
    points, cases = (
        random.sample(list(examples), len(examples)),
        random.sample([case for case in CASES if case in reach], 4),
    )
    return {
        "points": [list(point) for point in points],
        "labels": [examples[point] for point in points],
        "new": [list(new[case]) for case in cases],
        "cases": cases,
    }
