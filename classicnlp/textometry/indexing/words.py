"""The words of a corpus in a row, as numbers: what every count starts from."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from classicnlp.text import Concordancer


@dataclass(frozen=True, eq=False)
class Words:
    """Word i, the concordancer's token `positions[i]`, is `terms[ids[i]]`, in `documents[i]`.

    Punctuation is no word: `follows[i]` says that nothing parts word i from the one before.
    `counted[i]` is false where a filter leaves the word out.
    """

    terms: list[str]
    ids: np.ndarray
    positions: np.ndarray
    documents: np.ndarray
    follows: np.ndarray
    counted: np.ndarray

    @classmethod
    def of(cls, texts: Concordancer, unit: str, tags: list[str], stop: frozenset[str]) -> Self:
        terms, ids = texts.layer(unit)
        positions = np.flatnonzero(texts.is_word).astype(np.int32)
        sizes = np.diff(positions.searchsorted(texts.edges))
        documents = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        follows = (np.diff(positions, prepend=0) == 1) & (np.diff(documents, prepend=-1) == 0)
        counted = np.ones(len(positions), bool)
        for name in {"form", unit} if stop else ():
            names, numbers = texts.layer(name)
            counted &= np.array([word not in stop for word in names], bool)[numbers[positions]]
        if tags:
            wanted = np.any([texts.accepted("tag", tag) for tag in tags], axis=0)
            counted &= wanted[texts.layer("tag").ids[positions]]
        return cls(terms, ids[positions], positions, documents, follows, counted)

    def counts(self, among: np.ndarray | bool = True) -> np.ndarray:
        """Each term's count, `among` some of the words."""
        return np.bincount(self.ids[self.counted & among], minlength=len(self.terms))

    def table(self, groups: np.ndarray, n: int) -> sparse.csr_array:
        """The counts of terms in n groups, a row for each. `groups` gives each word's."""
        cells = groups[self.counted], self.ids[self.counted]
        return sparse.csr_array((np.ones(len(cells[0]), np.int32), cells), (n, len(self.terms)))

    def commonest(self, counts: np.ndarray, least: int = 1) -> np.ndarray:
        """The terms counted at `least` so often, commonest first, ties in alphabetical order."""
        return np.argsort(-counts, kind="stable")[: (counts >= least).sum()]

    def named(self, terms: np.ndarray) -> list[str]:
        return [self.terms[j] for j in terms.tolist()]
