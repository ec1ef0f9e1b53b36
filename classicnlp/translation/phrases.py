"""Phrase extraction: every pair of spans that the links tie to each other and to nothing else.

A pair of spans is consistent if it holds at least one link, and no link leaves it. So a source
span's target runs from its leftmost link to its rightmost, both spans hold the same number of
links, and the target may then take in unlinked neighbours. All the spans of one length are tested
at once, on the corpus laid end to end: j and i are positions in `bitext.f.words` and `.e.words`.

Reference: Koehn, Och and Marcu (2003), Statistical phrase-based translation.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from classicnlp.corpus import Link, as_links
from classicnlp.errors import InputError, check_integer
from classicnlp.report import tr
from classicnlp.text import Text
from classicnlp.translation.indexing.bitext import Bitext, encode

MAX_PHRASE_LENGTH = 7


class Spans(NamedTuple):
    """One entry for each occurrence of a phrase pair."""

    f_start: np.ndarray
    f_length: np.ndarray
    e_start: np.ndarray
    e_length: np.ndarray


def consistent_spans(f: np.ndarray, e: np.ndarray, j: np.ndarray, i: np.ndarray, L: int) -> Spans:
    """The phrase pairs of up to L words a side, given the links (j, i). Word 0 parts sentences."""
    leftmost, rightmost = np.full(len(f), len(e)), np.full(len(f), -1)
    np.minimum.at(leftmost, j, i)
    np.maximum.at(rightmost, j, i)
    f_links, e_links = np.bincount(j, minlength=len(f)), np.bincount(i, minlength=len(e))
    f_before, e_before = np.r_[0, np.cumsum(f_links)], np.r_[0, np.cumsum(e_links)]
    free = np.append((e_links == 0) & (e > 0), False)

    found = []
    start = np.flatnonzero(f)
    low, high = leftmost[start], rightmost[start]
    for n in range(1, L + 1):
        links = f_before[start + n] - f_before[start]
        ok = (links > 0) & (high - low < L) & (links == e_before[high + 1] - e_before[low])
        spans = np.stack([start[ok], np.full(ok.sum(), n), low[ok], high[ok] - low[ok] + 1])
        found.append(_widened(spans.astype(np.int32), free, L))
        longer = np.append(f, 0)[start + n] > 0
        start = start[longer]
        low = np.minimum(low[longer], leftmost[start + n])
        high = np.maximum(high[longer], rightmost[start + n])
    return Spans(*np.hstack(found))


def _widened(spans: np.ndarray, free: np.ndarray, L: int) -> np.ndarray:
    """The spans, and all that they become as their targets take in free words on either side."""
    for left in (1, 0):
        grown = [spans]
        while grown[-1].size:
            _, _, start, length = last = grown[-1]
            wider = last[:, free[start - 1 if left else start + length] & (length < L)]
            grown.append(wider + np.array([[0], [0], [-left], [1]], np.int32))
        spans = np.hstack(grown)
    return spans


def log_lexical_weights(f: np.ndarray, e: np.ndarray, j: np.ndarray, i: np.ndarray) -> np.ndarray:
    """For each position of f, the log of the mean w(f | e) over its links, or of w(f | NULL).

    w is the links' relative frequency. A phrase's lexical weight is the product over its words.
    """
    unlinked = np.flatnonzero((np.bincount(j, minlength=len(f)) == 0) & (f > 0))
    j, given = np.r_[j, unlinked], np.r_[e[i], np.zeros_like(unlinked)]
    _, pair, counts = np.unique(given * (f.max() + 1) + f[j], False, True, True)
    w = counts[pair] / np.bincount(given)[given]
    mean = np.bincount(j, w, len(f)) / np.maximum(np.bincount(j, minlength=len(f)), 1)
    return np.log(np.where(f > 0, mean, 1))


def link_positions(bitext: Bitext, links: list[set[Link]]) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's links as positions (j, i) in the whole corpus."""
    pair = np.repeat(np.arange(len(links)), list(map(len, links)))
    flat = np.fromiter(chain.from_iterable(chain.from_iterable(links)), np.intp)
    j, i = flat[::2], flat[1::2]
    if np.any((flat < 0).any() | (j >= bitext.f.lengths[pair]) | (i >= bitext.e.lengths[pair])):
        raise InputError(
            tr("A link is outside its sentences. Links are (f index, e index), from 0.")
        )
    return j + bitext.f.starts[pair] + 1, i + bitext.e.starts[pair] + 1


def extract_phrases(
    f: Text,
    e: Text,
    links: Iterable[Link],
    max_length: int = 5,
    *,
    source_language: str = "fr",
    target_language: str = "en",
) -> list[tuple[str, str]]:
    """The phrase pairs of one linked sentence pair, in the order of their source spans.

    >>> extract_phrases("chat noir", "black cat", {(0, 1), (1, 0)})
    [('chat', 'cat'), ('chat noir', 'black cat'), ('noir', 'black')]
    """
    L = check_integer("max_length", max_length, 1, 100)
    bitext = encode([(f, e)], (source_language, target_language), lowercase=False)
    j, i = link_positions(bitext, [as_links(links)])
    source, target = (side.vocabulary.decode(side.words) for side in (bitext.f, bitext.e))
    spans = sorted(zip(*consistent_spans(bitext.f.words, bitext.e.words, j, i, L), strict=True))
    return [(" ".join(source[a : a + m]), " ".join(target[b : b + l])) for a, m, b, l in spans]
