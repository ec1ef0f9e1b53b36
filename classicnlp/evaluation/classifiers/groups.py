"""Splits that keep each group whole.

Passages of one book share its names and its subject. If some are learnt and others tested, the
classifier is rewarded for knowing the book, and its score says little about the next one.

Groups are numbered from 0, and `shares[g, c]` is the part of class c that group g holds.
"""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.report import tr

_MOST_EXCHANGED = 300  # With more groups than this, dealing alone leaves the folds even.
_NOISE = 1e-12


def numbered_groups(groups: Iterable[Any], n: int) -> np.ndarray:
    """The number of each example's group."""
    names = check_many("groups", groups)
    if len(names) != n:
        raise InputError(
            tr(
                "There are {n} examples and {groups} names of groups. Give each example its group.",
                n=n,
                groups=len(names),
            )
        )
    for number, name in enumerate(names, 1):
        # The forms that an empty cell takes would otherwise pass for one group, or for many.
        if not isinstance(name, Hashable) or str(name) in ("", "None", "nan", "<NA>"):
            raise InputError(
                tr(
                    "Example {number} has the group {name}. Give each a name or a number.",
                    number=str(number),
                    name=f"{name!r:.60}",
                )
            )
    return _numbered(names)


def class_shares(group: np.ndarray, labels: list[Any]) -> np.ndarray:
    """`shares`, with the classes in their order of appearance."""
    label = _numbered(labels)
    counts = np.zeros((group.max() + 1, label.max() + 1))
    np.add.at(counts, (group, label), 1)
    shares: np.ndarray = counts / counts.sum(axis=0)
    return shares


def can_hold_out(shares: np.ndarray, labels: list[Any], required: bool) -> bool:
    """Whether two classes remain to learn from whichever group is held out. Says what is amiss."""
    alone = [
        c for c, n in zip(dict.fromkeys(labels), (shares > 0).sum(axis=0), strict=True) if n < 2
    ]
    if not alone:
        return True
    problem = tr(
        "A class with a single group cannot be both learnt and tested: {classes}.",
        classes=listing(map(repr, alone)),
    )
    advice = tr("Give each class at least two groups, such as two books.")
    if shares.shape[1] - len(alone) >= 2:
        warn(f"{problem} {advice}")
        return True
    if required:
        raise InputError(f"{problem} {advice}")
    flatters = tr("So passages of one text are on both sides, and the scores flatter.")
    warn(f"{problem} {flatters} {advice}")
    return False


def group_folds(shares: np.ndarray, folds: int, rng: np.random.Generator) -> np.ndarray:
    """Each group's fold. The largest go first, each to the fold that has least of its classes."""
    fold, load = np.empty(len(shares), int), np.zeros((folds, shares.shape[1]))
    for g in sorted(rng.permutation(len(shares)), key=lambda g: -shares[g].max()):
        fold[g] = np.lexsort((load.sum(axis=1), (load @ shares[g]).round(12)))[0]
        load[fold[g]] += shares[g]
    return _evened(shares, fold, load) if len(shares) <= _MOST_EXCHANGED else fold


def _evened(shares: np.ndarray, fold: np.ndarray, load: np.ndarray) -> np.ndarray:
    """Exchange two groups while that lowers Σ load². An empty group in each fold allows moves."""
    S, fold = np.vstack([shares, np.zeros_like(load)]), np.r_[fold, : len(load)]
    products = S @ S.T
    while True:
        cost = (S @ load.T)[:, fold] - products  # Of putting g in the place of h.
        change = cost - cost.diagonal()
        change += change.T
        change[fold[:, None] == fold] = 0
        g, h = np.unravel_index(change.round(12).argmin(), change.shape)
        if change[g, h] > -_NOISE:
            return np.asarray(fold[: len(shares)])
        load[fold[g]] += S[h] - S[g]
        load[fold[h]] += S[g] - S[h]
        fold[[g, h]] = fold[[h, g]]
        fold[len(shares) :] = range(len(load))


def groups_to_test(shares: np.ndarray, test_share: float, rng: np.random.Generator) -> np.ndarray:
    """Whether each group is held out: about `test_share` of each class, and never all of it."""
    held, load = np.zeros(len(shares), bool), np.zeros(shares.shape[1])
    order = rng.permutation(len(shares))
    for g in order:  # First at random, those that fit.
        if (load + shares[g] <= test_share + _NOISE).all():
            held[g], load = True, load + shares[g]
    for g in sorted(order[~held[order]], key=lambda g: shares[g].max()):
        after = load + shares[g]
        nearer = np.abs(after - test_share).sum() < np.abs(load - test_share).sum() - _NOISE
        if (nearer or shares[g, load == 0].any()) and (after < 1 - 1e-9).all():
            held[g], load = True, after
    return held


def _numbered(names: list[Any]) -> np.ndarray:
    numbers: dict[Any, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])
