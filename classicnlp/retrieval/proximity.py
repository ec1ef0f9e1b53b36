"""Term proximity: prefer the documents where the query's terms stand close together.

A document holds m of the query's n terms, and the narrowest window with all m is ω terms wide:

    closeness = (m − 1) / (n − 1) × m / ω

It is 1 when all the terms are side by side. The score is multiplied by 1 + proximity × closeness.
The textbook (section 7.2.2) defines ω and leaves the function open; this one is our choice.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Window(NamedTuple):
    """The narrowest stretch of `width` terms that holds `found` of the `wanted` query terms."""

    found: int
    wanted: int
    width: int

    @property
    def closeness(self) -> float:
        if self.found < 2:
            return 0.0
        return (self.found - 1) / (self.wanted - 1) * self.found / self.width


def narrowest_window(terms: Sequence[str], wanted: Collection[str]) -> Window:
    """The window for a document's terms.

    >>> narrowest_window("a x b x x a b".split(), {"a", "b", "c"})
    Window(found=2, wanted=3, width=2)
    """
    latest: dict[str, int] = {}
    best = Window(0, len(wanted), 0)
    for position, term in enumerate(terms):
        if term in wanted:
            latest[term] = position
            width = position - min(latest.values()) + 1
            if len(latest) > best.found or width < best.width:
                best = Window(len(latest), len(wanted), width)
    return best
