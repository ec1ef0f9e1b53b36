"""From a table of probabilities typed by hand to a tree of n-grams."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from classicnlp.errors import InputError, check_number
from classicnlp.ngram.counts import END, START, UNKNOWN, Ngrams, grow_tree
from classicnlp.report import number, tr
from classicnlp.text import Vocabulary, as_tokens, normalize


def check_probability_table(table: Any, shape: str) -> dict[Any, dict[str, float]]:
    """A table of conditional probabilities, in lower case. A row may leave out some of its mass."""
    rows = table.values() if isinstance(table, Mapping) else [None]
    if not all(isinstance(row, Mapping) for row in rows) or not any(rows):
        raise InputError(
            tr("The table must have the form {shape}, with at least one entry.", shape=shape)
        )
    checked: dict[Any, dict[str, float]] = {}
    for given, row in table.items():
        words = [normalize(word).lower() for word in as_tokens(list(row))]
        values = [check_number(f"P({w} | {given})", p, 0, 1) for w, p in row.items()]
        if sum(values) > 1 + 1e-6:
            raise InputError(
                tr(
                    "The probabilities given {given} sum to {total}, over 1.",
                    given=repr(given),
                    total=number(sum(values), 6),
                )
            )
        if len(set(words)) < len(words) or "" in words:
            raise InputError(
                tr("The row {given} has an empty word, or the same word twice.", given=repr(given))
            )
        checked[given] = dict(zip(words, values, strict=True))
    return checked


def read_table(table: Any) -> tuple[Vocabulary, Ngrams, np.ndarray]:
    """The vocabulary, the tree and each node's probability."""
    entries: dict[tuple[str, ...], float] = {}
    for given, row in check_probability_table(table, tr("{history: {word: probability}}")).items():
        history = given.split() if isinstance(given, str) else as_tokens(given)
        entries |= {(*(normalize(h).lower() for h in history), w): p for w, p in row.items()}
    orders = {len(ngram) for ngram in entries}
    if len(orders) > 1:
        raise InputError(
            tr("Give every history the same number of words; pad with {start}.", start=START)
        )
    (order,) = orders
    vocabulary = Vocabulary([START, END, UNKNOWN, *sorted({w for key in entries for w in key})])
    text, _ = vocabulary.encode_many(list(entries))
    place = np.arange(len(text)) % order
    ngrams = grow_tree(text, place, place < 0, order, len(vocabulary))
    own = np.zeros(len(ngrams.word))
    for words, probability in zip(text.reshape(-1, order), entries.values(), strict=True):
        own[ngrams.find(words.tolist())] = probability
    return vocabulary, ngrams, own
