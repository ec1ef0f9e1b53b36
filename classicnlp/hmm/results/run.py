"""The history of a Baum-Welch run."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.hmm.model import HMM
from classicnlp.report import Cell, Explained, Heading, Report, Table, fixed, from_log, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_ITERATIONS = 25


@dataclass(frozen=True, eq=False, repr=False)
class BaumWelchRun(Explained):
    """A training run. Its lists begin with the starting model, then have one item per iteration.

    `models` is empty where they are too large to keep, and `accuracies` without held-out text.
    `converged` says that the last iteration gained less than the tolerance (by default 10⁻⁶).
    """

    model: HMM
    log_likelihoods: list[float]
    models: list[HMM]
    accuracies: list[float]
    converged: bool

    @property
    def iterations(self) -> int:
        return len(self.log_likelihoods) - 1

    def __repr__(self) -> str:
        return f"<BaumWelchRun of {self.iterations} iterations, converged={self.converged}>"

    def explain(self) -> Report:
        logs, last = self.log_likelihoods, self.iterations
        shown = np.unique(np.linspace(0, last, min(last + 1, _MOST_ITERATIONS)).round().astype(int))
        header = [tr("iteration"), "P(corpus)", "ln P", tr("gain")]
        rows: list[list[Cell]] = [
            [i, from_log(logs[i]), fixed(logs[i]), fixed(logs[i] - logs[i - 1]) if i else None]
            for i in shown
        ]
        if self.accuracies:
            header.append(tr("held-out accuracy"))
            rows = [[*row, percent(self.accuracies[i])] for row, i in zip(rows, shown, strict=True)]
        note = tr("Only {n} of {all} iterations are shown.", n=len(shown), all=last + 1)
        return Report(
            Heading("Baum-Welch"),
            Table(header, rows, note=note * (len(shown) <= last)),
            tr("It has converged: the last iteration gained next to nothing.")
            if self.converged
            else tr("It ran out of iterations before converging."),
            self.model.explain(),
        )

    def plot(self) -> "Figure":
        """The likelihood by iteration, beside the held-out accuracy if it was measured."""
        from classicnlp.hmm.results.plots import plot_run

        return plot_run(self.log_likelihoods, self.accuracies)
