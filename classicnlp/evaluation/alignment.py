"""Precision, recall and alignment error rate of predicted links A, against sure S and possible P.

Reference: Och and Ney (2003), A systematic comparison of various statistical alignment models.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from classicnlp.corpus import GoldLinks, Link, as_links
from classicnlp.errors import InputError, check_many
from classicnlp.report import Explained, Report, Table, number, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class AlignmentScores(Explained):
    """Counts over a whole corpus. A share of nothing is 0."""

    predicted: int  # |A|
    sure: int  # |S|
    sure_found: int  # |A ∩ S|
    possible_found: int  # |A ∩ P|

    @property
    def precision(self) -> float:
        return self.possible_found / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.sure_found / max(self.sure, 1)

    @property
    def aer(self) -> float:
        """From 0, the best, to 1."""
        total = self.predicted + self.sure
        return (total - self.sure_found - self.possible_found) / max(total, 1)

    def explain(self) -> Report:
        A, S, AS, AP = map(number, vars(self).values())
        rows = [
            [tr("precision"), "|A ∩ P| / |A|", f"{AP} / {A}", percent(self.precision)],
            [tr("recall"), "|A ∩ S| / |S|", f"{AS} / {S}", percent(self.recall)],
            [
                "AER",
                "1 − (|A ∩ S| + |A ∩ P|) / (|A| + |S|)",
                f"1 − ({AS} + {AP}) / ({A} + {S})",
                percent(self.aer),
            ],
        ]
        note = tr("A: predicted links. S: sure links. P: possible links, the sure ones included.")
        header = [tr("measure"), tr("formula"), tr("calculation"), tr("value")]
        return Report(Table(header, rows, note=note))

    def plot(self) -> "Figure":
        """The three measures."""
        from classicnlp.evaluation.plots import plot_shares

        shares = {tr("precision"): self.precision, tr("recall"): self.recall, "AER": self.aer}
        return plot_shares(shares, "")


def evaluate_alignment(
    predicted: Iterable[GoldLinks | Iterable[Link]], gold: Iterable[GoldLinks | Iterable[Link]]
) -> AlignmentScores:
    """Compare one set of links for each pair with its `GoldLinks`, or with a set of sure links.

    >>> evaluate_alignment([{(0, 0), (1, 1)}], [{(0, 0), (1, 2)}]).aer
    0.5
    """
    found, wanted = check_many("predicted", predicted), check_many("gold", gold)
    if len(found) != len(wanted) or not found:
        raise InputError(
            tr(
                "There are links for {n} pairs, and gold links for {gold}. Give both for the "
                "same pairs, and at least one.",
                n=len(found),
                gold=len(wanted),
            )
        )
    sizes = []
    for links, reference in zip(found, wanted, strict=True):
        A = as_links(links)
        S = as_links(reference.sure if isinstance(reference, GoldLinks) else reference)
        P = S | as_links(reference)
        sizes.append((len(A), len(S), len(A & S), len(A & P)))
    return AlignmentScores(*map(sum, zip(*sizes, strict=True)))
