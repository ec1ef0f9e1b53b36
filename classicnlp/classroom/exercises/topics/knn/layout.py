"""Layouts that show the four cases of the nearest-neighbour lesson.

Random layouts almost never do. So each new point is placed first with the three neighbours that it
needs, the disc around them is closed, and the other examples go where they disturb nothing.
"""

import math
from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any

Cell = tuple[int, int]

# Each case's true class, in the order of the canonical messages A to D.
CASES = {"friend": "normal", "advert": "spam", "club": "normal", "grandfather": "normal"}
_EACH_CLASS = 9
_GAP = 0.3  # Centimetres between two distances that a pupil has to tell apart.
_REACH = 5.0
_ZONES: dict[str, Callable[[int, int], bool]] = {
    "normal": lambda x, y: x <= 4 and y <= 4 and x + y <= 6,
    "spam": lambda x, y: x >= 4 and y >= 3 and x + y >= 11,
    "newsletter": lambda x, y: x >= 7 and y <= 1,
}
_CELLS = {
    zone: [cell for cell in product(range(11), repeat=2) if inside(cell[0], cell[1])]
    for zone, inside in _ZONES.items()
}
# Where each case may lie, how near and far its nearest example, and its neighbours' zones.
_PLANS = {
    "club": (range(6, 11), range(3), (1, 2), ("newsletter", "spam", "spam")),
    "grandfather": (range(3), range(8, 11), (3, 4), ("spam", "spam", "spam")),
    "advert": (range(6, 10), range(6, 10), (1, 2), ("spam", "spam", "spam")),
    "friend": (range(4), range(4), (1, 2), ("normal", "normal", "normal")),
}


def draw(random: Random) -> dict[str, Any] | None:
    """Eighteen examples and four new points, or None if this attempt ran out of room."""
    examples: dict[Any, str] = {}
    new: dict[str, Cell] = {}
    closed: list[tuple[Cell, float]] = []

    def free(zone: str) -> list[Any]:
        cells = (cell for cell in _CELLS[zone] if cell not in examples)
        return [c for c in cells if all(math.dist(c, q) >= radius for q, radius in closed)]

    for case, (xs, ys, (nearest, farthest), zones) in _PLANS.items():
        q = new[case] = random.choice(xs), random.choice(ys)
        room = min([_REACH, *(math.dist(q, cell) - _GAP for cell in examples)])
        least: float = nearest
        for rank, zone in enumerate(zones):
            most = room if rank else min(room, farthest)
            cells = [cell for cell in free(zone) if least <= math.dist(q, cell) <= most]
            if not cells:
                return None
            # Among the nearest few, so that room is left for the next neighbour.
            cell = random.choice(sorted(cells, key=lambda cell: math.dist(q, cell))[:6])
            examples[cell] = "spam" if zone == "spam" else "normal"
            least = math.dist(q, cell) + (0 if rank == 1 else _GAP)
        closed.append((q, least))
    for label in ("normal", "spam"):
        missing, cells = _EACH_CLASS - list(examples.values()).count(label), free(label)
        if len(cells) < missing:
            return None
        examples |= dict.fromkeys(random.sample(cells, missing), label)
    points, cases = random.sample(list(examples), len(examples)), random.sample(list(CASES), 4)
    return {
        "points": [list(point) for point in points],
        "labels": [examples[point] for point in points],
        "new": [list(new[case]) for case in cases],
        "cases": cases,
    }
