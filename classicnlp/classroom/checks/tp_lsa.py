"""Checks for the lab that builds TF-IDF, then LSA by power iteration. Documents are rows."""

from random import Random
from typing import Any

import numpy as np

from classicnlp.classroom.checks._exercise import Case, Exercise
from classicnlp.classroom.checks._lab import apart, step, texts
from classicnlp.report import tr

_WORDS = "vent mer pluie port ciel"


def _count(documents: list[list[str]], fault: str = "") -> Any:
    met = list(dict.fromkeys(word for document in documents for word in document))
    words = met if fault == "order" else sorted(met)
    counts = np.array([[document.count(word) for word in words] for document in documents])
    return words, counts.T if fault == "transposed" else counts.clip(
        0, 1 if fault == "once" else None
    )


def _weigh(C: Any, fault: str = "") -> Any:
    log = np.log10 if fault == "base" else np.log
    tf = C if fault == "tf" else (C > 0) * (1 + log(C.clip(1)))
    X = tf * log(len(C) / (C if fault == "df" else C > 0).sum(0))
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    return X if fault == "length" else X / np.where(lengths > 0, lengths, 1)


def _cosines(X: Any, i: int) -> Any:
    return X @ X[i] / np.linalg.norm(X, axis=1) / np.linalg.norm(X[i])


def _nearest(X: Any, i: int, n: int, fault: str = "") -> list[int]:
    scores = X @ X[i] if fault == "dot" else _cosines(X, i)
    order = np.argsort(scores if fault == "farthest" else -scores, kind="stable").tolist()
    return [j for j in order if j != i or fault == "itself"][:n]


def _axes(X: Any, k: int, fault: str = "") -> Any:
    U, sigma, V = np.linalg.svd(X, full_matrices=False)
    kept = [0] * k if fault == "same" else list(range(k))
    V = U.T if fault == "documents" else V
    return sigma[kept] ** (1 + (fault == "square")), V[kept].T if fault == "columns" else V[kept]


def _first_axis(X: Any, fault: str = "") -> Any:
    if fault == "once":
        v = X.T @ X.sum(1)
        return np.linalg.norm(X @ v) / np.linalg.norm(v), v / np.linalg.norm(v)
    sigma, V = _axes(X, 1, fault)
    return sigma[0], V[0]


def _lsa(documents: list[list[str]], k: int, fault: str = "") -> Any:
    X = _count(documents)[1]
    X = X if fault == "counts" else _weigh(X)
    sigma, V = _axes(X, k)
    return V.T * sigma if fault == "words" else X @ V.T / (sigma if fault == "sigma" else 1)


def _signed(rows: Any) -> Any:
    """An axis and its opposite are the same axis."""
    rows = np.array(rows, dtype=float)
    return rows * np.sign(rows[..., :1])


def _has_clear_axes(X: Any, k: int) -> bool:
    """Power iteration settles quickly on these, and no coordinate is mere rounding noise."""
    U, sigma, V = np.linalg.svd(X, full_matrices=False)
    if len(sigma) <= k or X.shape[0] == X.shape[1] or sigma[k - 1] < 0.1:
        return False
    clear = [abs(U[:, :k]).min(), abs(V[:k]).min(), abs(V[:k].sum(1)).min()]
    return bool(min(clear) > 1e-3 and all(sigma[1 : k + 1] < 0.85 * sigma[:k]))


def _matrix(random: Random, k: int) -> Any:
    while True:
        rows, columns = random.sample(range(k + 1, k + 4), 2)
        X = np.reshape(random.choices(range(6), k=rows * columns), (rows, columns)).astype(float)
        if _has_clear_axes(X, k):
            return X


def _counts(random: Random) -> Any:
    """Every row keeps some weight, so that no length is 0."""
    while True:
        C = _count(texts(random, _WORDS, most=5))[1]
        if _weigh(C).any(axis=1).all():
            return C.astype(float)


def _neighbourhood(random: Random) -> Case:
    while True:
        X, i = _matrix(random, 2), random.randrange(3)
        if apart(_cosines(X, i)):
            return X, i, random.randint(1, 2)


def _corpus(random: Random) -> Case:
    k = random.randint(1, 2)
    while True:
        documents = texts(random, _WORDS, most=5)
        if _has_clear_axes(_weigh(_count(documents)[1]), k):
            return documents, k


def exercises() -> dict[str, Exercise]:
    square = tr("That is σ²: σ is the length of X v, not of Xᵀ X v.")
    documents = tr("An axis has one coordinate for each word; yours has one for each document.")
    axes = {"tolerance": 1e-3, "view": lambda found: (found[0], _signed(found[1]))}
    return {
        "compter": step(
            _count,
            lambda random: texts(random, _WORDS),
            {
                "order": tr("Sort the vocabulary in alphabetical order."),
                "transposed": tr("Your matrix is transposed: one row for each document."),
                "once": tr("A word that comes twice in a document counts for 2."),
            },
        ),
        "ponderer": step(
            _weigh,
            _counts,
            {
                "tf": tr("You use the raw count: take 1 + ln(tf) where it is not 0."),
                "df": tr("df counts the documents that hold the word, not its occurrences."),
                "base": tr("Use the natural logarithm, math.log."),
                "length": tr("Divide each document's vector by its length."),
            },
        ),
        "voisins": step(
            _nearest,
            _neighbourhood,
            {
                "dot": tr("That is the dot product: divide it by the two lengths."),
                "itself": tr("A document is not its own neighbour: leave i out."),
                "farthest": tr("A large cosine means near: sort in decreasing order."),
            },
        ),
        "premier_axe": step(
            _first_axis,
            lambda random: _matrix(random, 1),
            {
                "square": square,
                "documents": documents,
                "once": tr("One round is not enough: each round starts from the last one's v."),
            },
            **axes,
        ),
        "axes": step(
            _axes,
            lambda random: (_matrix(random, k := random.randint(2, 3)), k),
            {
                "square": square,
                "same": tr("You find the same axis each time: take it out of X before the next."),
                "columns": tr("Put one axis in each row, not in each column."),
            },
            **axes,
        ),
        "lsa": step(
            _lsa,
            _corpus,
            {
                "counts": tr("Weigh the counts before you look for the axes."),
                "sigma": tr(
                    "Do not divide by σ: a coordinate is just the dot product with the axis."
                ),
                "words": tr("Those are the words' coordinates; return the documents'."),
            },
            tolerance=1e-3,
            view=lambda rows: _signed(np.transpose(rows)).T,
        ),
    }
