"""From feature functions to the sparse matrix X, which has a row a word and a column a clue.

A *clue* is one value of one function: `suffixes = -ville`. Each function has a table from its
values to columns. A function answers alike for many words, so each answer is looked up once.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count, repeat
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse

from classicnlp.crf.features import Feature
from classicnlp.errors import InputError
from classicnlp.report import tr

FIRES = ""  # The value of a function that just answers True.
_READY = {str, bool, tuple, type(None)}


def learn_matrix(
    features: Sequence[Feature], sentences: list[list[str]]
) -> tuple[Any, list[dict[str, int]]]:
    """X for a training corpus, and each function's table of the values that it gave."""
    blocks, tables = [], []
    for feature in features:
        clues, rows = _clues(feature, sentences)
        tables.append(dict(zip(sorted(set(chain.from_iterable(clues))), count())))
        blocks.append(_block(clues, tables[-1])[rows])
    return sparse.hstack(blocks, format="csr"), tables


def block(feature: Feature, table: dict[str, int], sentences: list[list[str]]) -> Any:
    """One function's columns of X. A value never seen in training has none, and so no effect."""
    clues, rows = _clues(feature, sentences)
    return _block(clues, table)[rows]


def fired(feature: Feature, words: list[str]) -> list[tuple[str, ...]]:
    """The values of one function at each word of a sentence."""
    clues, rows = _clues(feature, [words])
    return [clues[row] for row in rows]


def _clues(
    feature: Feature, sentences: list[list[str]]
) -> tuple[list[tuple[str, ...]], np.ndarray]:
    """The function's distinct answers, and which one each word gets."""
    answers: list[Any] = []
    for given in sentences:
        words, done = list(given), len(answers)  # A copy, in case the function changes it.
        try:
            answers.extend(map(feature, repeat(words), range(len(words))))
        except Exception as error:
            i = len(answers) - done
            raise InputError(
                tr(
                    "The feature {name} fails on word {i} ({word}) of {sentence}: {kind}: {error}. "
                    "A feature takes (words, i), and must work at both ends of a sentence.",
                    name=feature.__name__,
                    i=str(i),
                    word=repr(given[i]),
                    sentence=f"{' '.join(given)!r:.80}",
                    kind=type(error).__name__,
                    error=error,
                )
            ) from error
    if not set(map(type, answers)) <= _READY:
        answers = [_hashable(feature, answer) for answer in answers]
    distinct: dict[Any, int] = defaultdict(count().__next__)
    try:
        rows = np.fromiter(map(distinct.__getitem__, answers), np.int32, len(answers))
    except TypeError:
        raise _bad_answer(feature, tr("a tuple that holds a list")) from None
    several = [answer for answer in distinct if isinstance(answer, tuple)]
    if not all(issubclass(kind, str) for kind in set(map(type, chain.from_iterable(several)))):
        odd = next(x for x in several if not all(isinstance(value, str) for value in x))
        raise _bad_answer(feature, repr(odd))
    return list(map(_values, distinct)), rows


def _hashable(feature: Feature, answer: Any) -> Hashable:
    if answer is None or isinstance(answer, str):
        return answer
    if isinstance(answer, bool | np.bool_ | re.Match):
        return bool(answer)
    if isinstance(answer, Integral):
        return str(answer)
    if isinstance(answer, Iterable) and not isinstance(answer, dict | bytes):
        return tuple(answer)
    raise _bad_answer(feature, repr(answer))


def _values(answer: Any) -> tuple[str, ...]:
    if not isinstance(answer, tuple):
        return () if not answer else (FIRES if answer is True else answer,)
    if "" in answer or len(set(answer)) < len(answer):
        return tuple(filter(None, dict.fromkeys(answer)))
    return answer


def _bad_answer(feature: Feature, answer: str) -> InputError:
    return InputError(
        tr(
            "The feature {name} returns {answer}. Return True or False, a string, "
            "a whole number, a list of strings, or None. Round a measure into a few classes.",
            name=feature.__name__,
            answer=answer[:60],
        )
    )


def _block(clues: list[tuple[str, ...]], table: dict[str, int]) -> Any:
    """A row for each distinct answer."""
    columns = np.fromiter(map(table.get, chain.from_iterable(clues), repeat(-1)), np.int32)
    indices, kept = columns[columns >= 0], np.append(0, np.cumsum(columns >= 0))
    bounds = kept[np.cumsum([0, *map(len, clues)])].astype(np.int32)
    ones = np.ones(len(indices), dtype=np.int8)
    return sparse.csr_array((ones, indices, bounds), shape=(len(clues), len(table)))
