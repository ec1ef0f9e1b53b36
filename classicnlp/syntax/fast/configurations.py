"""The configurations of many sentences, moved in step: `transitions.py` and `clues.py` on arrays.

All the words lie end to end, each sentence after a root of its own, and position 0 is no word. A
stack is a chain of `below` links. The sentences being parsed are the *lanes*: when one ends, the
next takes its place.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from classicnlp.corpus import TaggedSentence
from classicnlp.syntax.clues import FAR, ROLES, VERBS, Template, properties, role
from classicnlp.syntax.fast.keys import code, combine, layout

SHIFT, LEFT, RIGHT = range(3)
_ROLES = sorted(set(ROLES.values()))


class Configurations:
    """`relations` are the names that `apply` takes by number."""

    def __init__(self, sentences: Sequence[TaggedSentence], relations: Sequence[str]) -> None:
        self.lengths = np.array([len(sentence) for sentence in sentences])
        self.ends = 1 + np.cumsum(self.lengths + 1)
        self.roots = self.ends - self.lengths - 1
        self.root_of = np.append(0, np.repeat(self.roots, self.lengths + 1))
        self.position = position = np.arange(self.ends[-1])
        self.is_word = position != self.root_of
        described = list(map(properties, sentences))
        self.values = {
            name: np.array([0, *(code(value) for found in described for value in found[name])])
            for name in described[0]
        }
        end_of = np.append(0, np.repeat(self.ends, self.lengths + 1))
        verbs = np.append(np.flatnonzero(np.isin(self.values["tag"], list(map(code, VERBS)))), 0)
        verb = verbs[np.searchsorted(verbs[:-1], position, side="right")]
        self.links = {
            "before": (position - 1) * self.is_word,
            "after": (position + 1) * (self.is_word & (position + 1 < end_of)),
            "verb": verb * (self.is_word & (verb < end_of)),
        }
        self.codes = np.array([code(relation) for relation in relations])
        self.roles = np.array([[role(r) == name for r in relations] for name in _ROLES])

    def run(self, order: np.ndarray, lanes: int) -> Iterator[None]:
        """Start afresh, and pause for an `apply` until the sentences in `order` are parsed."""
        blank = np.zeros_like(self.position)
        self.below, self.heads, self.relations = blank.copy(), blank.copy(), blank.copy()
        self.stacked = ~self.is_word
        self.links |= {name: blank.copy() for name in ("left", "right", *_ROLES)}
        self.values |= {name: blank.copy() for name in ("relation", "lefts", "rights")}
        waiting = self.roots[order[self.lengths[order] > 0]]
        self.s0 = self.b0 = waiting[:0]
        while len(waiting) or len(self.s0):
            new, waiting = waiting[: lanes - len(self.s0)], waiting[lanes - len(self.s0) :]
            self.s0, self.b0 = np.append(self.s0, new), np.append(self.b0, new + 1)
            yield
            busy = self.is_word[self.s0] | (self.b0 > 0)
            self.s0, self.b0 = self.s0[busy], self.b0[busy]

    def legal(self) -> np.ndarray:
        """Shape (lanes, moves)."""
        waiting, deep = self.b0 > 0, self.is_word[self.below[self.s0]]
        return np.column_stack([waiting, waiting & self.is_word[self.s0], deep | ~waiting])

    def head(self, moves: np.ndarray) -> np.ndarray:
        heads: np.ndarray = np.where(moves == LEFT, self.b0, self.below[self.s0])
        return heads

    def apply(self, moves: np.ndarray, relations: np.ndarray) -> None:
        """`relations` has one number for each move that is not a shift."""
        shift = moves == SHIFT
        word, head, pushed = self.s0[~shift], self.head(moves)[~shift], self.b0[shift]
        self.heads[word], self.relations[word] = head, relations
        self.values["relation"][word] = self.codes[relations]
        for side, here in ("left", word < head), ("right", word > head):
            self.links[side][head[here]] = word[here]
            self.values[side + "s"][head[here]] += self.codes[relations[here]]
        for name, here in zip(_ROLES, self.roles[:, relations], strict=True):
            self.links[name][head[here]] = word[here]
        self.below[pushed] = self.s0[shift]
        self.stacked[pushed], self.stacked[word] = True, False
        self.s0 = np.where(shift, self.b0, self.below[self.s0])
        self.b0 = np.where(shift, self.links["after"][self.b0], self.b0)

    def keys(self, templates: Sequence[Template], moves: np.ndarray | None = None) -> np.ndarray:
        """Shape (lanes, templates). Given the `moves`, it is for the lanes that make an arc."""
        places = {"s0": self.s0, "b0": self.b0}
        if moves is not None:
            places["head"] = self.head(moves)
            places = {name: words[moves != SHIFT] for name, words in places.items()}
        for k in 1, 2, 3:
            places[f"s{k}"] = self.below[places[f"s{k - 1}"]]
            places[f"b{k}"] = self.links["after"][places[f"b{k - 1}"]]
        paths, slots, names = layout(tuple(templates))
        values = np.array([self._value(path, places) for path in paths])
        return combine(names[:, None], values[slots]).T

    def _value(self, path: str, places: dict[str, np.ndarray]) -> np.ndarray:
        if "-" in path:
            a, b = (self._words(place, places) for place in path.split("-"))
            distance = np.maximum(np.minimum(b - a, FAR), -FAR)
            return np.where(self.is_word[a] & self.is_word[b], distance, 0)
        place, name = _last_step(path)
        return self.values[name].take(self._words(place, places))

    def _words(self, place: str, places: dict[str, np.ndarray]) -> np.ndarray:
        if place not in places:
            origin, link = _last_step(place)
            places[place] = self.links[link].take(self._words(origin, places))
        return places[place]

    def split(self, values: np.ndarray) -> list[list[int]]:
        """From one value for each position to a list for each sentence's words."""
        flat = values.tolist()
        return [flat[root + 1 : end] for root, end in zip(self.roots, self.ends, strict=True)]


@cache
def _last_step(path: str) -> tuple[str, str]:
    origin, _, step = path.rpartition(".")
    return origin, step


class Oracle:
    """The gold trees of those sentences, and what each move would cost them."""

    def __init__(self, c: Configurations, sentences: Sequence[TaggedSentence]) -> None:
        self.c = c
        self.heads = c.root_of.copy()
        self.heads[c.is_word] += [head for sentence in sentences for head in sentence.heads or ()]
        words = np.flatnonzero(c.is_word)
        # Each word's dependents, in order, as ranges of one sorted array.
        self.arcs = np.sort(self.heads[words] * len(self.heads) + words)

    def costs(self) -> np.ndarray:
        """Shape (lanes, moves): `transitions.cost`, for the legal moves."""
        c, gold, size = self.c, self.heads, len(self.heads)
        s0, b0, s1 = c.s0, c.b0, c.below[c.s0]
        first, last = np.searchsorted(self.arcs, [s0 * size + b0, (s0 + 1) * size])
        orphans = (last - first) * (b0 > 0)
        shift = ((gold[b0] != s0) & c.stacked[gold[b0]]).astype(int)
        word = s0
        while c.is_word[word].any():
            shift += c.is_word[word] & (gold[word] == b0)
            word = c.below[word]
        left = orphans + ((gold[s0] == s1) | (gold[s0] > b0))
        right = orphans + ((gold[s0] >= b0) & (b0 > 0))
        return np.column_stack([shift, left, right])
