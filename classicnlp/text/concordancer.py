"""The concordancer: every token of some texts as a number, with its place in its text.

A query is tried once on the vocabulary, and the answer is looked up for all the tokens at once.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from classicnlp.errors import InputError, listing
from classicnlp.report import option, tr
from classicnlp.text.analyzer import Analyzer
from classicnlp.text.mending import Mended
from classicnlp.text.query import Conditions, as_regex, parse_query, term_of
from classicnlp.text.tokenizer import Text, chunks, cut


class Layer(NamedTuple):
    """Forms, lemmas or tags: token i is `names[ids[i]]`. Names are in alphabetical order."""

    names: list[str]
    ids: np.ndarray


class Annotated(NamedTuple):
    """A text that is cut already. Token i is `text[starts[i]:ends[i]]`, and `layers["form"][i]`."""

    text: str
    starts: Sequence[int] | np.ndarray
    ends: Sequence[int] | np.ndarray
    layers: dict[str, Sequence[str]]  # Also "lemma" and "tag", if they are known.


class _Numbering(dict[str, int]):
    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return len(self) - 1

    def of(self, names: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, names), np.int32)


class Concordancer:
    """Finds words and phrases in texts: strings, lists of tokens, or `Annotated` texts.

    Positions count tokens, punctuation included, through all the texts; text d holds those from
    `edges[d]` to `edges[d + 1]`.

    >>> texts = Concordancer(["Il pleut.", "L’amour de l’art, les amours."])
    >>> texts.around(*texts.find("amour*"), 8)
    [('L’', 'amour', ' de l’ar'), ('rt, les ', 'amours', '.')]
    """

    def __init__(self, texts: Iterable[Text | Annotated], analyzer: Analyzer | None = None) -> None:
        self.analyzer = analyzer or Analyzer()
        self.texts: list[str] = []
        numbers = {name: _Numbering() for name in ("form", "lemma", "tag")}
        rows: list[dict[str, np.ndarray]] = []
        for text in texts:
            if isinstance(text, str):
                rows.append(_cut(text, self.analyzer.language, numbers["form"]))
            else:
                text = text if isinstance(text, Annotated) else _spaced(text)
                rows.append({name: numbers[name].of(row) for name, row in text.layers.items()})
                rows[-1] |= {
                    "start": np.array(text.starts, np.int32),
                    "end": np.array(text.ends, np.int32),
                }
            self.texts.append(text if isinstance(text, str) else text.text)

        def joined(name: str) -> np.ndarray:
            return np.concatenate([np.zeros(0, np.int32), *(row[name] for row in rows)])

        self.starts, self.ends = joined("start"), joined("end")
        self.edges = np.cumsum([0, *(len(row["form"]) for row in rows)])
        self.layers = {
            name: self._layer(name, list(written), joined(name))
            for name, written in numbers.items()
            if all(name in row for row in rows)
        }

    def _layer(self, name: str, written: list[str], ids: np.ndarray) -> Layer:
        terms = written if name == "tag" else [term_of(token, self.analyzer) for token in written]
        number = {term: i for i, term in enumerate(sorted(set(terms)))}
        return Layer(list(number), np.array([number[term] for term in terms], np.int32)[ids])

    @cached_property
    def is_word(self) -> np.ndarray:
        """For each token, whether it is something other than punctuation."""
        names, ids = self.layers["form"]
        return np.array([any(map(str.isalnum, name)) for name in names], bool).take(ids)

    def layer(self, name: str) -> Layer:
        """The layer "form", "lemma" or "tag", or an error that says how to get it."""
        if name not in self.layers:
            raise InputError(
                tr(
                    "These texts have no lemmas or no tags. Read annotated files[[, or annotate "
                    "them with {option}]].",
                    option=option("chain"),
                )
            )
        return self.layers[name]

    def accepted(self, layer: str, pattern: str) -> np.ndarray:
        """For each name of a layer, whether it fits. The tag `VER` covers `VER:pres`."""
        names, fits = self.layer(layer).names, as_regex(pattern).match
        if layer != "tag":
            return np.array([fits(name) is not None for name in names], bool)
        found = np.array([bool(fits(tag) or fits(tag.partition(":")[0])) for tag in names], bool)
        if not found.any():
            raise InputError(
                tr(
                    "No word is tagged {tag}. The tags are: {tags}.",
                    tag=pattern,
                    tags=listing(names, 40),
                )
            )
        return found

    def find(self, query: str, unit: str = "form") -> tuple[np.ndarray, int]:
        """Where each match of a query starts, and how many tokens long it is."""
        tags = self.layers["tag"].names if "tag" in self.layers else []
        words = parse_query(query, self.analyzer, unit, [tag.partition(":")[0] for tag in tags])
        positions = np.flatnonzero(self._meet(words[0], slice(None)))
        positions = positions[positions + len(words) <= self.edges[self.text_of(positions) + 1]]
        for offset, conditions in enumerate(words[1:], 1):
            positions = positions[self._meet(conditions, positions + offset)]
        return positions, len(words)

    def positions(self, forms: Collection[str]) -> np.ndarray:
        """Where these terms are, taken as they are spelled."""
        names, ids = self.layers["form"]
        return np.flatnonzero(np.array([name in forms for name in names], bool)[ids])

    def _meet(self, conditions: Conditions, at: np.ndarray | slice) -> np.ndarray:
        needs_word = all(pattern == "*" for _, pattern in conditions)
        met: np.ndarray = self.is_word[at] | (not needs_word)
        for layer, pattern in conditions:
            met &= self.accepted(layer, pattern)[self.layers[layer].ids[at]]
        return met

    def text_of(self, positions: np.ndarray) -> np.ndarray:
        """The number of the text that each position is in."""
        return np.searchsorted(self.edges, positions, side="right") - 1

    def around(self, positions: np.ndarray, length: int, width: int) -> list[tuple[str, str, str]]:
        """`length` tokens from each position, as written, between `width` characters a side."""
        places = self.text_of(positions), self.starts[positions], self.ends[positions + length - 1]
        return [
            ((text := self.texts[d])[max(0, a - width) : a], text[a:b], text[b : b + width])
            for d, a, b in zip(*(column.tolist() for column in places), strict=True)
        ]

    @cached_property
    def lines(self) -> np.ndarray:
        """For each token, its line in its text, from 1."""
        found = np.empty(len(self.starts), np.int32)
        for text, (a, b) in zip(self.texts, pairwise(self.edges), strict=True):
            ends = np.cumsum([len(line) + 1 for line in text.split("\n")])
            found[a:b] = ends.searchsorted(self.starts[a:b], "right") + 1
        return found


def _cut(original: str, language: str, numbers: _Numbering) -> dict[str, np.ndarray]:
    """The tokenizer as arrays. Each distinct chunk is cut once, and its tokens are copied."""
    mended = Mended(original, language)
    pieces, distinct = chunks(mended.text, language), _Numbering()
    which = distinct.of(pieces)
    cuts = [cut(piece, language) for piece in distinct]
    forms, starts, ends = list(zip(*chain.from_iterable(cuts), strict=True)) or ((), (), ())
    sizes = np.array([len(tokens) for tokens in cuts], int)
    # Token k of a piece is row k of its chunk's rows.
    shift = np.cumsum(sizes)[which] - np.cumsum(sizes[which])
    rows = np.repeat(shift, sizes[which]) + np.arange(sizes[which].sum())
    origins = np.repeat(_offsets(mended.text, pieces), sizes[which])
    spans = np.array([starts, ends], np.int32)[:, rows] + origins
    if mended.is_changed:
        spans = np.array(list(map(mended.span, *spans.tolist())), np.int32).reshape(-1, 2).T
    return {"form": numbers.of(forms)[rows], "start": spans[0], "end": spans[1]}


def _offsets(text: str, pieces: list[str]) -> np.ndarray:
    found, end = [], 0
    for piece in pieces:
        found.append(start := text.find(piece, end))
        end = start + len(piece)
    return np.array(found, np.int32)


def _spaced(tokens: Sequence[str]) -> Annotated:
    starts = list(accumulate((len(token) + 1 for token in tokens), initial=0))
    return Annotated(" ".join(tokens), starts[:-1], [s - 1 for s in starts[1:]], {"form": tokens})


def in_context(left: str, word: str, right: str, width: int) -> tuple[str, str, str]:
    """The three on one line. A side longer than `width` is cut at a space."""
    left, word, right = " ".join(left.split()), " ".join(word.split()), " ".join(right.split())
    return (
        left if len(left) <= width else "…" + left[-width:].split(" ", 1)[-1],
        word,
        right if len(right) <= width else right[:width].rsplit(" ", 1)[0] + "…",
    )
