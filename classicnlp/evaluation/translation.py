"""BLEU and chrF, computed by sacreBLEU so that scores compare with published ones.

References: Papineni, Roukos, Ward and Zhu (2002); Popović (2015); Post (2018).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from classicnlp.errors import InputError, check_many, warn
from classicnlp.report import Explained, Formula, Report, Table, fixed, percent, tr
from classicnlp.text import Text, as_tokens, normalize

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class TranslationScores(Explained):
    """`bleu` and `chrf` go from 0 to 100. `matches` of `totals` n-grams are in the references."""

    bleu: float
    chrf: float
    matches: tuple[int, ...]
    totals: tuple[int, ...]
    brevity_penalty: float
    length: int
    reference_length: int
    empty: int
    signature: str

    @property
    def precisions(self) -> list[float]:
        return [m / max(total, 1) for m, total in zip(self.matches, self.totals, strict=True)]

    def explain(self) -> Report:
        shares = map(percent, self.precisions)
        rows = zip(range(1, 5), self.matches, self.totals, shares, strict=True)
        smoothed = tr("An order with no match gets a small precision in place of 0.")
        return Report(
            f"BLEU = {fixed(self.bleu, 1)}    chrF = {fixed(self.chrf, 1)}",
            Formula("BLEU = 100 × BP × (p_{1} p_{2} p_{3} p_{4})^{1/4}"),
            Table(
                ["n", tr("in the reference"), tr("n-grams"), tr("precision")],
                rows,
                note=smoothed if 0 in self.matches and all(self.totals) else "",
            ),
            tr(
                "Brevity penalty: BP = {penalty}, for {length} tokens against {reference}.",
                penalty=self.brevity_penalty,
                length=self.length,
                reference=self.reference_length,
            ),
            tr("Empty translations: {n}.", n=self.empty) if self.empty else None,
            f"sacreBLEU {self.signature}",
        )

    def plot(self) -> "Figure":
        """The precision of each order."""
        from classicnlp.evaluation.plots import plot_shares

        shares = {f"n = {n}": share for n, share in enumerate(self.precisions, 1)}
        return plot_shares(shares, tr("Precision of n-grams (BLEU {x})", x=fixed(self.bleu, 1)))

    def __repr__(self) -> str:
        return f"<TranslationScores BLEU {self.bleu:.1f}, chrF {self.chrf:.1f}>"


def evaluate_translation(
    translations: Iterable[Text], references: Iterable[Text], *, lowercase: bool = True
) -> TranslationScores:
    """Score a corpus of translations against one reference each. `’` and `'` are the same.

    >>> round(evaluate_translation(["The house is small."], ["the house is small."]).bleu)
    100
    """
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF

    found = list(map(_plain, check_many("translations", translations)))
    wanted = list(map(_plain, check_many("references", references)))
    if len(found) != len(wanted) or not found:
        raise InputError(
            tr(
                "There are {n} translations and {references} references. Give one reference for "
                "each translation, and at least one.",
                n=len(found),
                references=len(wanted),
            )
        )
    measure = BLEU(lowercase=lowercase, force=True)
    bleu = measure.corpus_score(found, [wanted])
    chrf = CHRF(lowercase=lowercase).corpus_score(found, [wanted])
    counts = tuple(bleu.counts), tuple(bleu.totals), bleu.bp, bleu.sys_len, bleu.ref_len
    empty = found.count("")
    return TranslationScores(bleu.score, chrf.score, *counts, empty, str(measure.get_signature()))


def _plain(text: Text) -> str:
    words = [text] if isinstance(text, str) else as_tokens(text)
    if len(words) > 1 and all(" " in word for word in words):
        warn(
            tr(
                "A list of sentences was read as the words of one. "
                "Give one reference for each translation."
            )
        )
    return normalize(" ".join(words)).strip()
