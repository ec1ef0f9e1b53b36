"""The few slips that turn the word that was meant into the one that was typed."""

from collections.abc import Iterator
from typing import NamedTuple


class Edit(NamedTuple):
    """`meant` was typed as `typed`, between two letters of the right word. `#` is its edge.

    A deletion has nothing typed, an insertion nothing meant, and a swap two letters of each.
    """

    before: str
    meant: str
    typed: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}[{self.meant}→{self.typed}]{self.after}"


def fewest_edits(meant: str, typed: str, most: int = 2) -> list[tuple[Edit, ...]]:
    """Each shortest way from `meant` to `typed`; none if it takes over `most` edits.

    >>> [str(edit) for (edit,) in fewest_edits("acres", "acress")]
    ['e[→s]s', 's[→s]#']
    """
    for n in range(abs(len(meant) - len(typed)), most + 1):
        if ways := list(_ways(f"#{meant}#", f"#{typed}#", 1, 1, n)):
            return ways
    return []


def _ways(a: str, b: str, i: int, j: int, n: int) -> Iterator[tuple[Edit, ...]]:
    """From `a[i:]` to `b[j:]` by `n` edits, the first of which comes after some equal letters."""
    if n == 0:
        yield from [()] if a[i:] == b[j:] else []
        return
    longer = (len(a) - i) - (len(b) - j)
    moves = [(x, y) for x, y in ((1, 0), (0, 1), (1, 1), (2, 2)) if abs(longer - x + y) < n]
    while moves and i < len(a) and j < len(b):
        for x, y in moves:
            meant, typed = a[i : i + x], b[j : j + y]
            fits = i + x < len(a) and j + y < len(b)
            if fits and meant != typed and (x < 2 or meant == typed[::-1]):
                for rest in _ways(a, b, i + x, j + y, n - 1):
                    yield (Edit(a[i - 1], meant, typed, a[i + x]), *rest)
        if a[i] != b[j]:
            return
        i, j = i + 1, j + 1
