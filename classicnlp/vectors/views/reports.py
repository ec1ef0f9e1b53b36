"""The working of TF-IDF and LSA, as reports."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from classicnlp.report import Formula, Report, Table, fixed, number, percent, shortened, tr
from classicnlp.vectors.ordering import best_first
from classicnlp.vectors.views.excerpts import FEW_DOCUMENTS, FEW_TERMS, Excerpt
from classicnlp.vectors.weighting import PIVOT_SLOPE, Sparse

_AXES = 10


def weight_formula(letters: str, base: float, name: str = "w") -> Formula:
    """The formula that three SMART letters stand for."""
    log = "ln" if math.isclose(base, math.e) else f"log_{{{number(base)}}}"
    half, slope = number(0.5), number(PIVOT_SLOPE)
    tf = {
        "n": "tf",
        "l": f"(1 + {log} tf)",
        "a": f"({half} + {half} tf / max tf)",
        "b": "min(tf, 1)",
        "L": f"(1 + {log} tf) / (1 + {log} {tr('mean tf')})",
    }
    idf = {
        "n": "",
        "t": f" × {log}(N / df)",
        "p": f" × max(0, {log}((N − df) / df))",
        "s": f" × (1 + {log}((1 + N) / (1 + df)))",
    }
    length = {
        "n": "",
        "c": ", " + tr("divided by the vector's length"),
        "u": ", "
        + tr(
            "divided by {rest} × the mean number of distinct terms + {slope} × its own",
            rest=number(1 - PIVOT_SLOPE),
            slope=slope,
        ),
    }
    return Formula(f"{name} = {tf[letters[0]]}{idf[letters[1]]}{length[letters[2]]}")


def matrix_size(counts: Sparse) -> str:
    N, M = counts.shape
    return tr(
        "N = {N} {N:document|documents} and {M} {M:term|terms}; {zeros} of the counts are 0.",
        N=N,
        M=M,
        zeros=percent(1 - counts.nnz / (N * M)),
    )


def weights_table(part: Excerpt) -> Table:
    """Each term's counts, then its df and idf, then its weights."""
    ids = [shortened(name, 16) for name in part.ids]
    header = [tr("term"), *(f"tf {d}" for d in ids), "df", "idf", *(f"w {d}" for d in ids)]
    rows = [
        [
            term,
            *(count or "·" for count in tf),
            df,
            fixed(idf),
            *(fixed(w) if count else "·" for w, count in zip(weights, tf, strict=True)),
        ]
        for term, tf, weights, df, idf in zip(
            part.terms, part.counts, part.weights, part.df, part.idf, strict=True
        )
    ]
    return Table(header, rows, note=part.note)


def explain_axes(words: list[str], U: np.ndarray, s: np.ndarray, shares: np.ndarray) -> Report:
    """The strongest axes, with the words at either end."""
    k = len(s)
    axes = [
        [j + 1, fixed(s[j]), percent(shares[j]), _pole(words, U[:, j]), _pole(words, -U[:, j])]
        for j in range(min(k, _AXES))
    ]
    header = [tr("axis"), "σ", tr("share"), tr("positive side"), tr("negative side")]
    return Report(
        Formula("A ≈ A_{k} = U Σ V^{T}"),
        tr(
            "With k = {k}, the axes keep {share} of the sum of the squared weights.",
            k=k,
            share=percent(shares.sum()),
        ),
        Table(header, axes, note=tr("Axes not shown: {n}.", n=k - _AXES) if k > _AXES else ""),
    )


def explain_vectors(
    words: list[str], ids: Sequence[str], U: np.ndarray, s: np.ndarray, V: np.ndarray
) -> Report:
    """The vectors and the rank-k matrix, if they fit on a page."""
    if len(ids) > FEW_DOCUMENTS or len(words) > FEW_TERMS:
        return Report(tr("The vectors and the rank-k matrix are too large to show."))
    axes = axis_names(len(s))
    return Report(
        _matrix(tr("Words: the rows of U Σ"), words, axes, U * s),
        _matrix(tr("Documents: the rows of V Σ"), ids, axes, V * s),
        _matrix(tr("The matrix of rank {k}", k=len(s)), words, ids, (V * s @ U.T).T, 2),
    )


def axis_names(k: int) -> tuple[str, ...]:
    return tuple(tr("axis {n}", n=n) for n in range(1, k + 1))


def _pole(words: list[str], coordinates: np.ndarray) -> str:
    floor = 0.1 * np.abs(coordinates).max()
    return ", ".join(word for word, x in best_first(words, coordinates, 4) if x > floor)


def _matrix(
    caption: str, rows: Sequence[str], columns: Sequence[str], values: Any, decimals: int = 3
) -> Table:
    body = [
        [name, *(fixed(x, decimals) for x in row)] for name, row in zip(rows, values, strict=True)
    ]
    return Table(["", *columns], body, caption=caption)
