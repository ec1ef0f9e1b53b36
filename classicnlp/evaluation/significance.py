"""Is one system really better, or luckier on these queries? Paired, two-sided tests.

If the systems were equally good, each query's difference could as well have had the other sign. The
randomisation test flips the signs, and counts how often the mean is as far from 0 as observed.

Reference: Smucker, Allan and Carterette (2007), A Comparison of Statistical Significance Tests for
Information Retrieval Evaluation.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.errors import InputError, check_choice, check_integer, check_many, check_number
from classicnlp.report import Explained, Report, number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TESTS = ("randomisation", "t", "sign")
_EXACT_UP_TO = 20
_DRAWS, _BATCH = 20_000, 500
_NOISE = 1e-12


def randomisation_p(differences: np.ndarray, seed: int) -> float:
    """Over every choice of signs for up to 20 nonzero differences, else over 20,000 drawn."""
    d = np.sort(differences[differences != 0])
    observed = abs(d.sum()) - _NOISE
    if len(d) <= _EXACT_UP_TO:
        sums = np.zeros(1)
        for difference in d:
            sums = np.concatenate([sums + difference, sums - difference])
        return float(np.mean(np.abs(sums) >= observed))
    rng = np.random.default_rng(seed)
    drawn = [rng.choice([-1.0, 1.0], (_BATCH, len(d))) @ d for _ in range(_DRAWS // _BATCH)]
    return float(1 + (np.abs(drawn) >= observed).sum()) / (1 + _DRAWS)


def student_p(differences: np.ndarray) -> float:
    """t = mean / (s / √n), with n − 1 degrees of freedom."""
    from scipy.special import stdtr

    n = len(differences)
    if n < 2 or not differences.any():
        return 1.0
    error = differences.std(ddof=1) / np.sqrt(n)
    return float(2 * stdtr(n - 1, -abs(differences.mean()) / error)) if error > _NOISE else 0.0


def sign_p(differences: np.ndarray) -> float:
    """Wins and losses as tosses of a fair coin; ties are left out."""
    from scipy.special import bdtr

    wins, losses = int((differences > 0).sum()), int((differences < 0).sum())
    return (
        min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5))) if wins + losses else 1.0
    )


@dataclass(frozen=True, eq=False, repr=False)
class PairedTest(Explained):
    """The `differences`, second minus first, and the `p_value` of their mean under `test`."""

    differences: np.ndarray
    test: str
    p_value: float

    @property
    def mean(self) -> float:
        return float(self.differences.mean())

    @property
    def wins(self) -> int:
        return int((self.differences > 0).sum())

    @property
    def losses(self) -> int:
        return int((self.differences < 0).sum())

    @property
    def ties(self) -> int:
        return len(self.differences) - self.wins - self.losses

    def meaning(self) -> str:
        """How to read a p-value of this test."""
        names = tr("Randomisation test"), tr("Student's t-test"), tr("Sign test")
        return tr(
            "{test}, paired and two-sided. p is the probability of a difference at least this "
            "large between two equally good systems; below {level}, it is called significant.",
            test=names[TESTS.index(self.test)],
            level=number(0.05),
        )

    def explain(self) -> Report:
        outcome = tr(
            "Mean difference: {mean}. Wins: {wins}; losses: {losses}; ties: {ties}. p = {p}.",
            mean=self.mean,
            wins=self.wins,
            losses=self.losses,
            ties=self.ties,
            p=number(self.p_value, 2),
        )
        return Report(outcome, self.meaning())

    def plot(self) -> "Figure":
        """The differences, from the largest gain to the largest loss."""
        from classicnlp.evaluation.plots import plot_differences

        return plot_differences({str(n): d for n, d in enumerate(self.differences, 1)})

    def __repr__(self) -> str:
        return f"<PairedTest: mean difference {self.mean:.4f}, p = {self.p_value:.3g}>"


def paired_test(
    first: Iterable[float], second: Iterable[float], test: str = "randomisation", *, seed: int = 0
) -> PairedTest:
    """Compare two systems' scores on the same items: "randomisation", "t" or "sign".

    >>> paired_test([0.1, 0.2, 0.3], [0.2, 0.4, 0.6]).p_value
    0.25
    """
    check_choice("test", test, TESTS)
    if isinstance(first, Mapping) or isinstance(second, Mapping):
        if not (isinstance(first, Mapping) and isinstance(second, Mapping)) or {*first} != {
            *second
        }:
            raise InputError(tr("Give scores for the same items on both sides, or two lists."))
        first, second = first.values(), [second[key] for key in first]
    one, every = tr("A score"), tr("The scores")
    a, b = (
        np.array([check_number(one, x, -np.inf) for x in check_many(every, scores)])
        for scores in (first, second)
    )
    if len(a) != len(b) or not len(a):
        raise InputError(
            tr(
                "A paired test needs as many scores on each side: {first} and {second}.",
                first=len(a),
                second=len(b),
            )
        )
    d = np.where(np.abs(b - a) > _NOISE, b - a, 0)
    if test == "randomisation":
        return PairedTest(d, test, randomisation_p(d, check_integer("seed", seed)))
    return PairedTest(d, test, student_p(d) if test == "t" else sign_p(d))
