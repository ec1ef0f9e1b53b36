"""From what users give (lists, mappings, corpora, data frames, matrices) to ids and rows."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from classicnlp.corpus import LabelledCorpus
from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.report import in_python, tr
from classicnlp.vectors.weighting import Sparse

_SAMPLE = 1000  # This many ids show what the others look like.


def ids_of(data: Any) -> list[str] | None:
    """The names that `data` gives its rows, if it does."""
    data = getattr(data, "documents", data)  # A corpus.Collection.
    if isinstance(data, Mapping):
        return distinct_ids(data)
    if isinstance(data, LabelledCorpus):
        return _usable(data.ids or ())
    if hasattr(data, "iloc"):  # pandas numbers the rows from 0 when nobody has named them.
        return None if list(data.index) == list(range(len(data))) else _usable(data.index)
    return None


def named_rows(data: Any) -> tuple[list[str] | None, Any]:
    """The ids, if `data` has any, and its rows: a list of texts, or a sparse matrix of numbers."""
    pairs, rows = _unpacked(data)
    return ids_of(data) or pairs, rows


def rows_of(data: Any) -> Any:
    """The rows alone."""
    return _unpacked(data)[1]


def column_names(data: Any) -> list[str] | None:
    """The headers of a data frame, if they are distinct words."""
    names = list(getattr(data, "columns", ()))
    named = all(isinstance(name, str) for name in names) and len(set(names)) == len(names)
    return names if names and named else None


def in_order(data: Any, names: Sequence[str]) -> Any:
    """A data frame that has exactly these columns, with them in this order; else `data` itself."""
    given = column_names(data)
    return data[list(names)] if given and sorted(given) == sorted(names) else data


def distinct_ids(names: Iterable[object], what: str | None = None) -> list[str]:
    """Names as strings; a repeated one is an error. `what` they name is a document by default."""
    ids = [str(name) for name in names]
    if len(set(ids)) < len(ids):
        what, name = what or tr("document id"), repr(Counter(ids).most_common(1)[0][0])
        raise InputError(
            tr("The {what} {name} is used twice. Give each its own.", what=what, name=name)
        )
    return ids


def values_by_id(values: Any, ids: Sequence[str]) -> dict[str, str]:
    """A variable that was given by id or in the documents' order. A missing value is `?`."""
    if names := ids_of(values):
        given = dict(zip(names, (value for _, value in values.items()), strict=True))
    elif len(listed := check_many("by", values)) == len(ids):
        given = dict(zip(ids, listed, strict=True))
    else:
        raise InputError(tr("There are {N} documents but {n} values.", N=len(ids), n=len(listed)))
    if missing := [id for id in ids if id not in given]:
        warn(
            tr("These documents have no value, and are shown as ?: {ids}.", ids=listing(missing, 6))
        )
    return {id: str(given.get(id, "?")) for id in ids}


def resembles_an_id(text: str, ids: Sequence[str]) -> bool:
    """Whether a string is nearly one of the ids, or is written like one.

    >>> [resembles_an_id(text, ["verne#1", "proust#1"]) for text in ("Sand", "la mer")]
    [True, False]
    """
    sample = {part for id in ids[:_SAMPLE] for part in (id, id.partition("#")[0])}
    return _shape(text) in map(_shape, sample) or _nearest_id(text, sample) is not None


def no_such_id(text: str, ids: Sequence[str]) -> str:
    """The message for a string that is none of the ids."""
    return tr(
        "There is no document {id}. The ids are: {ids}.[[ Did you mean {near}?]]",
        id=f"{text!r:.60}",
        ids=listing(ids, 6),
        near=_nearest_id(text, ids),
    )


def warn_of_text(text: str, ids: Sequence[str]) -> None:
    """Say that a string which may have been meant as an id is scored as a text."""
    tokens = f"{text.split()!r:.80}" if in_python() else None
    taken = tr("It is taken as a text.[[ If it is one, write {tokens}.]]", tokens=tokens)
    warn(f"{no_such_id(text, ids)} {taken}")


def _nearest_id(text: str, ids: Iterable[str]) -> str | None:
    """The id that a slip of the keyboard may have turned into `text`, in quotation marks."""
    spellings = {id.casefold(): id for id in ids}
    near = difflib.get_close_matches(text.strip().casefold(), spellings, n=1, cutoff=0.8)
    return repr(spellings[near[0]]) if near else None


def _shape(text: str) -> str:
    """Runs of letters become a, and of digits 0. Capitals tell a name from a phrase."""
    text = " ".join(text.split())
    words = re.sub(r"[^\W\d_]+", lambda run: "aA"[" " in text and run[0][0].isupper()], text)
    return re.sub(r"\d+", "0", words)


def _usable(names: Iterable[object]) -> list[str] | None:
    try:
        return distinct_ids(names) or None
    except InputError as error:  # Tables that were put end to end repeat their numbers.
        warn(tr("{reason} The rows are numbered instead.", reason=error))
        return None


def _unpacked(data: Any) -> tuple[list[str] | None, Any]:
    """The ids if the rows are (id, text) pairs, and the rows."""
    data = data.examples if isinstance(data, LabelledCorpus) else getattr(data, "documents", data)
    if sparse.issparse(data):
        return None, _numbers(data)
    if hasattr(data, "columns") or getattr(data, "ndim", 0) == 2:
        data = _table(data)
    listed = data.values() if isinstance(data, Mapping) else data
    rows = check_many(tr("A list of documents"), listed)
    first = rows[0] if rows else None
    if rows and all(map(_is_pair, rows)) and any(" " in text for _, text in rows):
        return distinct_ids(id for id, _ in rows), [text for _, text in rows]
    if isinstance(first, Collection) and isinstance(next(iter(first), None), Real | np.bool_):
        return None, _numbers(rows)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Iterable) or isinstance(row, bytes | Mapping):
            raise InputError(
                tr(
                    "Document {number} is {row}. Give strings, token lists or rows of counts.",
                    number=str(number),
                    row=f"{row!r:.60}",
                )
            )
    return None, rows


def _table(data: Any) -> np.ndarray:
    """A lone column of texts holds whole texts, where a row of a matrix would hold tokens."""
    cells = np.asarray(data)
    if cells.dtype.kind in "biuf" or all(isinstance(x, Real | np.bool_) for x in cells.flat):
        return cells
    if cells.shape[1] == 1:
        return cells[:, 0].astype(object)
    if hasattr(data, "columns"):
        raise InputError(
            tr(
                "This table has the columns {names}. Give its column of texts alone, with any ids "
                "as the index, or only columns of numbers.",
                names=listing(data.columns),
            )
        )
    return cells


def _is_pair(row: object) -> bool:
    """Could it be (id, text)? A space in some text tells such pairs from lists of two tokens."""
    return isinstance(row, tuple) and len(row) == 2 and isinstance(row[1], str)


def _numbers(rows: Any) -> Sparse:
    try:
        given: Any = rows if sparse.issparse(rows) else np.array(rows, dtype=float)
        matrix = sparse.csr_array(given, dtype=float, copy=True)
    except (TypeError, ValueError) as error:
        raise InputError(tr("A matrix needs rows of numbers, all of the same length.")) from error
    if matrix.ndim != 2 or not (np.abs(matrix.data) < 1e100).all():
        raise InputError(tr("A matrix needs two axes, documents by terms, and finite numbers."))
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix
