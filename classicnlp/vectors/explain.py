"""The working of TF-IDF and LSA, as reports."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_limit, check_many
from classicnlp.report import Formula, Report, Table, fixed, number, percent, shortened, tr
from classicnlp.vectors.ordering import best_first
from classicnlp.vectors.weighting import PIVOT_SLOPE, Sparse

if TYPE_CHECKING:
    from classicnlp.vectors.lsa import LSA
    from classicnlp.vectors.tfidf import TfIdf

_DOCUMENTS, _TERMS, _AXES = 10, 24, 10
MAX_SHOWN = 60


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


def excerpt(
    model: "TfIdf", documents: Iterable[str | int] | None, words: Iterable[str] | None
) -> tuple[list[int], list[int]]:
    """The rows and columns to show: those asked for, or the first documents and their keywords."""
    model._check_fitted()
    N = len(model.documents_)
    rows = list(range(N if N <= _DOCUMENTS else 5))
    if documents is not None:
        rows = [model.row(document) for document in check_many("documents", documents)]
    counts = model.counts_[rows]
    columns = np.unique(counts.indices).tolist()
    if words is not None:
        columns = [model.column(word) for word in check_many("words", words)]
    elif len(columns) > _TERMS:
        # The commonest terms are there to show what the weighting does to them.
        common = np.argsort(-counts.sum(axis=0), kind="stable")[:3].tolist()
        each = max(1, (_TERMS - 3) // len(rows))
        heavy = [model.vocabulary_.ids[t] for row in rows for t, _ in model.keywords(row, each)]
        columns = list(dict.fromkeys(common + heavy))[:MAX_SHOWN]
    elif documents is None and not columns:
        columns = list(range(min(_TERMS, len(model.vocabulary_))))
    if not rows or not columns:
        raise InputError("There is nothing to show. Give at least one document and one word.")
    check_limit("Documents or words to show", max(len(rows), len(columns)), MAX_SHOWN, "Pick some.")
    return rows, columns


def left_out(model: "TfIdf", rows: Sequence[int], columns: Sequence[int]) -> str:
    """A note for an excerpt, or nothing if it is the whole matrix."""
    N, M = model.counts_.shape
    if len(rows) >= N and len(columns) >= M:
        return ""
    return tr(
        "Shown: {rows} of {N} documents, {columns} of {M} terms.",
        rows=len(rows),
        N=N,
        columns=len(columns),
        M=M,
    )


def cells(matrix: Sparse, columns: Sequence[int]) -> np.ndarray:
    """Some columns of a few rows, as the textbook prints them: terms by documents."""
    return matrix[:, columns].toarray().T  # type: ignore[no-any-return]


def _size(model: "TfIdf") -> str:
    N, M = model.counts_.shape
    return tr(
        "N = {N} {N:document|documents} and {M} {M:term|terms}; {zeros} of the counts are 0.",
        N=N,
        M=M,
        zeros=percent(1 - model.counts_.nnz / (N * M)),
    )


def explain_tfidf(model: "TfIdf", rows: list[int], columns: list[int]) -> Report:
    """One table: each term's counts, then its df and idf, then its weights."""
    counts, idf = model.counts_[rows], model.idf_
    tf, weights = cells(counts, columns), cells(model.weigh(counts), columns)
    ids = [shortened(name, 16) for name in model.documents_.decode(rows)]
    header = [tr("term"), *(f"tf {d}" for d in ids), "df", "idf", *(f"w {d}" for d in ids)]
    table = [
        [
            model.vocabulary_[j],
            *(count or "·" for count in tf[i]),
            model.df_[j],
            fixed(idf[j]),
            *(fixed(w) if count else "·" for w, count in zip(weights[i], tf[i], strict=True)),
        ]
        for i, j in enumerate(columns)
    ]
    return Report(
        _size(model),
        weight_formula(model.letters_[0], model.base_),
        tr("tf is a term's count in a document, and df the number of documents that hold it."),
        Table(header, table, note=left_out(model, rows, columns)),
    )


def explain_lsa(model: "LSA", brief: bool = False) -> Report:
    """The axes; then, if they fit on a page, the vectors and the rank-k matrix."""
    tfidf, k = model.tfidf_, len(model.singular_values_)
    words = list(map(tfidf.spelling, tfidf.vocabulary_))
    axes = [
        [
            j + 1,
            fixed(model.singular_values_[j]),
            percent(model.shares_[j]),
            *(_pole(words, sign * model.U_[:, j]) for sign in (1, -1)),
        ]
        for j in range(min(k, _AXES))
    ]
    header = [tr("axis"), "σ", tr("share"), tr("positive side"), tr("negative side")]
    rest = tr("Axes not shown: {n}.", n=k - _AXES) if k > _AXES else ""
    report = Report(
        _size(tfidf),
        weight_formula(tfidf.letters_[0], tfidf.base_, "A"),
        Formula("A ≈ A_{k} = U Σ V^{T}"),
        tr(
            "With k = {k}, the axes keep {share} of the sum of the squared weights.",
            k=k,
            share=percent(model.shares_.sum()),
        ),
        Table(header, axes, note=rest),
    )
    if brief:
        return report
    if len(tfidf.documents_) > _DOCUMENTS or len(words) > _TERMS:
        return Report(report, tr("The vectors and the rank-k matrix are too large to show."))
    numbers, ids = [tr("axis {n}", n=j + 1) for j in range(k)], tfidf.documents_.words
    return Report(
        report,
        _matrix(tr("Words: the rows of U Σ"), words, numbers, model.word_vectors_),
        _matrix(tr("Documents: the rows of V Σ"), ids, numbers, model.document_vectors_),
        _matrix(tr("The matrix of rank {k}", k=k), words, ids, model.approximation().T, 2),
    )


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
