"""One set of links from the two directions' sets.

Each direction gives a word at most one link. Their intersection is precise but sparse, and their
union is full but noisy. Grow-diag-final-and starts from the first and borrows from the second.

Reference: Koehn, Och and Marcu (2003), Statistical phrase-based translation.
"""

from collections.abc import Callable, Iterable
from itertools import product

from classicnlp.corpus import Link, as_links
from classicnlp.errors import check_choice


def grow_diag_final_and(forward: set[Link], backward: set[Link]) -> set[Link]:
    """Links are tried in the order of their positions, f first."""
    links = forward & backward
    linked_f, linked_e = {j for j, _ in links}, {i for _, i in links}

    def add(j: int, i: int) -> None:
        links.add((j, i))
        linked_f.add(j)
        linked_e.add(i)

    size = -1
    while size < len(links):  # Grow: a neighbour of a link, if one of its words is still free.
        size = len(links)
        for j, i in sorted((forward | backward) - links):
            is_free = j not in linked_f or i not in linked_e
            if is_free and not links.isdisjoint(product((j - 1, j, j + 1), (i - 1, i, i + 1))):
                add(j, i)
    for j, i in [*sorted(forward), *sorted(backward)]:  # Final-and: any, if both words are free.
        if j not in linked_f and i not in linked_e:
            add(j, i)
    return links


SYMMETRIZATIONS: dict[str, Callable[[set[Link], set[Link]], set[Link]]] = {
    "intersection": set.intersection,
    "union": set.union,
    "grow-diag-final-and": grow_diag_final_and,
}


def symmetrize(
    forward: Iterable[Link], backward: Iterable[Link], method: str = "grow-diag-final-and"
) -> set[Link]:
    """Combine one pair's links from a model of (f, e) with those from a model of (e, f).

    `backward` is as that second model gives it, (e index, f index). The result is (f, e).

    >>> symmetrize({(0, 1), (1, 0)}, {(1, 0)}, "intersection")
    {(0, 1)}
    """
    combine = SYMMETRIZATIONS[check_choice("method", method, SYMMETRIZATIONS)]
    return combine(as_links(forward), {(j, i) for i, j in as_links(backward)})
