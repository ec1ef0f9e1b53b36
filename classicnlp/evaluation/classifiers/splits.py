"""Seeded, stratified splits: each part keeps the classes' proportions, and groups stay whole."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from classicnlp.corpus import LabelledCorpus, as_labelled
from classicnlp.errors import InputError, check_integer, check_number, warn
from classicnlp.evaluation.classifiers.groups import (
    can_hold_out,
    class_shares,
    group_folds,
    groups_to_test,
    numbered_groups,
)
from classicnlp.report import in_python, tr

Round = tuple[LabelledCorpus, LabelledCorpus]

FOLDS = 5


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
    examples: Any,
    labels: Iterable[Any] | None = None,
    test_share: float = 0.25,
    *,
    groups: Iterable[Any] | None = None,
    seed: int = 0,
) -> Round:
    """A training part and a test part. Every class keeps an example for training.

    `examples` may be a whole corpus, whose own groups stand in for `groups`.

    >>> train, test = stratified_split(range(12), "a a a a a a a a b b b b".split())
    >>> len(train), test.labels
    (9, ['a', 'a', 'b'])
    """
    data = as_corpus(examples, labels)
    held = round(check_number("test_share", test_share, 0, 1) * len(data))
    if not 1 <= held <= len(data) - len(set(data.labels)):
        raise InputError(
            tr(
                "A test share of {share} holds out {held} of {n} examples. Hold out at least "
                "one, and keep one for each of the {classes} classes.",
                share=test_share,
                held=held,
                n=len(data),
                classes=len(set(data.labels)),
            )
        )
    if grouping := _grouping(data, groups):
        group, shares = grouping
        rng = np.random.default_rng(check_integer("seed", seed))
        kept = np.flatnonzero(~groups_to_test(shares, test_share, rng)[group]).tolist()
    else:
        kept = stratified_sample(data.labels, len(data) - held, seed)
    return data.select(kept), data.select(sorted(set(range(len(data))) - set(kept)))


def stratified_folds(labels: list[Any], folds: int, seed: int) -> np.ndarray:
    """Each example's fold, from 0: the examples are dealt like cards, class after class."""
    if check_integer("folds", folds, 2) > len(labels):
        raise InputError(
            tr(
                "There are {folds} folds but only {n} examples. Use fewer.",
                folds=folds,
                n=len(labels),
            )
        )
    fold = np.empty(len(labels), dtype=int)
    fold[np.concatenate(shuffled_classes(labels, seed))] = np.arange(len(labels)) % folds
    return fold


@dataclass(frozen=True, eq=False)
class Rounds:
    """(training, held-out) parts: one pair if there is a `test`, or else one for each fold."""

    data: LabelledCorpus
    test: LabelledCorpus | None
    fold: np.ndarray  # Of each held-out example.
    groups: int = 0  # How many were kept whole.

    def __len__(self) -> int:
        return int(self.fold.max()) + 1

    def __iter__(self) -> Iterator[Round]:
        if self.test is not None:
            yield self.data, self.test
            return
        for held in (self.fold == f for f in range(len(self))):
            yield self.data.select(np.flatnonzero(~held)), self.data.select(np.flatnonzero(held))


def plan_rounds(
    data: LabelledCorpus, groups: Iterable[Any] | None, test: Any, folds: int, seed: int
) -> Rounds:
    """The split is drawn once, so that every model meets the same one."""
    if test is not None:
        if not isinstance(test, LabelledCorpus) and not (
            isinstance(test, tuple | list) and len(test) == 2
        ):
            raise InputError(tr("test takes a labelled corpus, or a pair: (examples, labels)."))
        if in_python() and (groups is not None or folds != FOLDS):  # Commands say it themselves.
            warn(tr("With test, there is no cross-validation: folds and groups have no effect."))
        held = as_labelled(*test)
        return Rounds(data, held, np.zeros(len(held), int))
    if not (grouping := _grouping(data, groups)):
        return Rounds(data, None, stratified_folds(data.labels, folds, seed))
    group, shares = grouping
    if check_integer("folds", folds, 2) > (n := len(shares)):
        warn(
            tr(
                "There are only {n} groups for {folds} folds, so each group is one fold.",
                n=n,
                folds=folds,
            )
        )
    rng = np.random.default_rng(check_integer("seed", seed))
    return Rounds(data, None, group_folds(shares, min(folds, n), rng)[group], n)


def as_corpus(examples: Any, labels: Iterable[Any] | None) -> LabelledCorpus:
    """Checked examples and labels, or a whole corpus with its ids and groups."""
    if labels is not None:
        groups = getattr(labels, "groups", None) if isinstance(labels, list) else None
        return replace(as_labelled(examples, labels), groups=groups)
    if not isinstance(examples, LabelledCorpus):
        raise InputError(tr("Give the examples and their labels, or one labelled corpus."))
    checked = as_labelled(*examples)
    return replace(examples, examples=checked.examples, labels=checked.labels)


def _grouping(
    data: LabelledCorpus, groups: Iterable[Any] | None
) -> tuple[np.ndarray, np.ndarray] | None:
    """Each example's group and the groups' class shares, unless examples are split one by one."""
    names = data.groups if groups is None else groups
    if names is None:
        return None
    group = numbered_groups(names, len(data))
    if group.max() + 1 == len(data):
        return None
    shares = class_shares(group, data.labels)
    return (group, shares) if can_hold_out(shares, data.labels, groups is not None) else None
