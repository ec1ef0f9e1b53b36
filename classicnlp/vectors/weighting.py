"""Term weights: a function of the count, times a function of rarity, divided by a length.

    weight(t, d) = f(tf(t, d)) × g(df(t), N) / length(d)

tf is the term's count in the document, df the number of documents that hold it, and N the number
of documents. Three SMART letters choose f, g and the length, so "ntn" is tf × log(N / df).
Matrices are sparse, documents by terms, and an absent term always weighs 0.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 6.4.
"""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from classicnlp.errors import InputError
from classicnlp.report import tr

Sparse: TypeAlias = Any  # A SciPy CSR array, or CSC where it says so.
Log: TypeAlias = Callable[[Any], Any]

PIVOT_SLOPE = 0.2
_LETTERS = re.compile(r"[nlabL][ntps][ncu](\.[nlabL][ntps][ncu])?")


def idf(df: np.ndarray, N: int, letter: str = "t", base: float = np.e) -> np.ndarray:
    """Each term's rarity, (terms,). A term that is in no document weighs 0."""
    log, seen, df = logarithm(base), df > 0, np.maximum(df, 1)
    if letter == "t":
        return np.where(seen, log(N / df), 0.0)
    rarity = OTHER_IDF[letter](df, N, log)
    return rarity if letter in "ns" else np.where(seen, rarity, 0.0)


def tf_idf(counts: Sparse, rarity: np.ndarray, letter: str = "n", base: float = np.e) -> Sparse:
    """f(tf) × idf for each term of each document, (documents, terms)."""
    tf = TERM_FREQUENCY[letter](counts, logarithm(base))
    return with_values(counts, tf * rarity[counts.indices])


TERM_FREQUENCY: dict[str, Callable[[Sparse, Log], np.ndarray]] = {
    "n": lambda tf, log: tf.data,
    "l": lambda tf, log: 1 + log(tf.data),
    "a": lambda tf, log: 0.5 + 0.5 * tf.data / per_entry(tf, tf.max(axis=1).toarray()),
    "b": lambda tf, log: np.ones(tf.nnz),
    "L": lambda tf, log: (1 + log(tf.data)) / (1 + log(per_entry(tf, _mean_count(tf)))),
}
OTHER_IDF: dict[str, Callable[[np.ndarray, int, Log], np.ndarray]] = {
    "n": lambda df, N, log: np.ones(len(df)),
    "p": lambda df, N, log: log(np.maximum(1, (N - df) / df)),
    "s": lambda df, N, log: log((1 + N) / (1 + df)) + 1,  # scikit-learn's; not a SMART letter.
}


def smart_letters(weighting: str) -> tuple[str, str]:
    """The letters for documents and for queries.

    >>> smart_letters("lnc.ltc"), smart_letters("sklearn")
    (('lnc', 'ltc'), ('nsc', 'nsc'))
    """
    letters = "nsc" if weighting == "sklearn" else weighting
    if not isinstance(letters, str) or not _LETTERS.fullmatch(letters):
        raise InputError(
            tr(
                "Unknown weighting {weighting}. Give 'sklearn', or SMART letters such as 'ntn' "
                "or 'lnc.ltc': the count (n, l, a, b, L), the idf (n, t, p, s), the length (n, "
                "c, u).",
                weighting=repr(weighting),
            )
        )
    return letters[:3], letters[-3:]


def logarithm(base: float) -> Log:
    """The logarithm in this base."""
    return lambda x: np.log(x) / np.log(base)


def lengths(weights: Sparse, letter: str = "c", pivot: float = 1.0) -> np.ndarray:
    """What each row is divided by. `pivot` is the mean number of distinct terms in a document."""
    if letter == "c":
        return np.sqrt(np.asarray(with_values(weights, weights.data**2).sum(axis=1)))  # type: ignore[no-any-return]
    if letter == "u":
        return (1 - PIVOT_SLOPE) * pivot + PIVOT_SLOPE * np.diff(weights.indptr)  # type: ignore[no-any-return]
    return np.ones(weights.shape[0])


def normalise(weights: Sparse, letter: str = "c", pivot: float = 1.0) -> Sparse:
    """Each row divided by its length. A row of zeros stays so."""
    if letter == "n":
        return weights
    length = lengths(weights, letter, pivot)
    return with_values(weights, weights.data / per_entry(weights, np.where(length, length, 1)))


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Dense vectors scaled to length 1, so that their dot products are cosines."""
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(length, length, 1)  # type: ignore[no-any-return]


def per_entry(matrix: Sparse, by_row: np.ndarray) -> np.ndarray:
    """A value of each row, repeated for each of the row's stored entries."""
    return np.repeat(by_row, np.diff(matrix.indptr))


def with_values(matrix: Sparse, values: np.ndarray) -> Sparse:
    """The same cells with other values. The two matrices share their index arrays."""
    return type(matrix)((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def _mean_count(counts: Sparse) -> np.ndarray:
    return counts.sum(axis=1) / np.maximum(np.diff(counts.indptr), 1)  # type: ignore[no-any-return]
