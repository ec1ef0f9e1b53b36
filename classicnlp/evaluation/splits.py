"""Seeded, stratified splits: each part keeps the classes' proportions."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from classicnlp.corpus import LabelledCorpus, as_labelled
from classicnlp.errors import InputError, check_integer, check_number

Round = tuple[LabelledCorpus, LabelledCorpus]


def shuffled_classes(labels: list[Any], seed: int) -> list[np.ndarray]:
    """The positions of each class's examples, in a seeded random order."""
    rng = np.random.default_rng(check_integer("seed", seed))
    positions: dict[Any, list[int]] = {}
    for i, label in enumerate(labels):
        positions.setdefault(label, []).append(i)
    return [rng.permutation(found) for found in positions.values()]


def stratified_sample(labels: list[Any], n: int, seed: int) -> list[int]:
    """`n` positions, with every class if `n` allows. A larger sample holds the smaller ones."""
    classes = shuffled_classes(labels, seed)
    # An example's turn is its place within its class, from 0 to 1; each class's first goes first.
    turns = [np.append(0, (np.arange(1, len(c)) + 0.5) / len(c)) for c in classes]
    order = np.concatenate(classes)[np.argsort(np.concatenate(turns), kind="stable")]
    return sorted(order[:n].tolist())


def stratified_split(
    examples: Any, labels: Iterable[Any], test_share: float = 0.25, *, seed: int = 0
) -> Round:
    """A training part and a test part. Every class keeps an example for training.

    >>> train, test = stratified_split(range(12), "a a a a a a a a b b b b".split())
    >>> len(train), test.labels
    (9, ['a', 'a', 'b'])
    """
    data = as_labelled(examples, labels)
    held = round(check_number("test_share", test_share, 0, 1) * len(data))
    if not 1 <= held <= len(data) - len(set(data.labels)):
        raise InputError(
            f"A test share of {test_share:g} holds out {held} of {len(data)} examples. Hold out "
            f"at least one, and keep one for each of the {len(set(data.labels))} classes."
        )
    kept = stratified_sample(data.labels, len(data) - held, seed)
    return data.select(kept), data.select(sorted(set(range(len(data))) - set(kept)))


def stratified_folds(labels: list[Any], folds: int, seed: int) -> np.ndarray:
    """Each example's fold, from 0: the examples are dealt like cards, class after class."""
    if check_integer("folds", folds, 2) > len(labels):
        raise InputError(f"There are {folds} folds but only {len(labels)} examples. Use fewer.")
    fold = np.empty(len(labels), dtype=int)
    fold[np.concatenate(shuffled_classes(labels, seed))] = np.arange(len(labels)) % folds
    return fold


def rounds(data: LabelledCorpus, test: Any, folds: int, seed: int) -> Iterator[Round]:
    """(training, held-out) parts: one pair if there is a `test`, or else one for each fold."""
    if test is not None:
        if not isinstance(test, LabelledCorpus) and not (
            isinstance(test, tuple | list) and len(test) == 2
        ):
            raise InputError("test takes a labelled corpus, or a pair: (examples, labels).")
        yield data, as_labelled(*test)
        return
    fold = stratified_folds(data.labels, folds, seed)
    for f in range(folds):
        yield data.select(np.flatnonzero(fold != f)), data.select(np.flatnonzero(fold == f))
