"""Every alignment model by its name, and their scores on the same pairs."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from classicnlp.corpus import GoldLinks, Link
from classicnlp.errors import InputError
from classicnlp.estimator import clone
from classicnlp.evaluation import AlignmentScores, evaluate_alignment
from classicnlp.report import Explained, Mark, Report, Table, fixed, percent, to_frame, tr
from classicnlp.translation.aligners.base import Aligner
from classicnlp.translation.aligners.by_distortions import IBMModel3, IBMModel4, IBMModel5
from classicnlp.translation.aligners.by_jumps import HMMAligner
from classicnlp.translation.aligners.by_positions import IBMModel2
from classicnlp.translation.aligners.by_words import IBMModel1
from classicnlp.translation.indexing.bitext import Pairs, check_pairs

if TYPE_CHECKING:
    from matplotlib.figure import Figure

METHODS: dict[str, Any] = {
    "ibm1": IBMModel1,
    "ibm2": IBMModel2,
    "hmm": HMMAligner,
    "ibm3": IBMModel3,
    "ibm4": IBMModel4,
    "ibm5": IBMModel5,
}
_MEASURES = ("precision", "recall", "aer")


@dataclass(frozen=True, repr=False)
class AlignerComparison(Explained):
    """By each model's name: its scores, its seconds of training, and the trained model."""

    scores: dict[str, AlignmentScores]
    seconds: dict[str, float]
    models: dict[str, Aligner]

    def to_frame(self) -> Any:
        measures = {name: [getattr(s, name) for s in self.scores.values()] for name in _MEASURES}
        return to_frame({"model": self.scores, **measures, "seconds": self.seconds.values()})

    def explain(self) -> Report:
        best = min(s.aer for s in self.scores.values())
        rows = [
            [
                Mark(name) if s.aer == best else name,
                *(percent(getattr(s, measure)) for measure in _MEASURES),
                fixed(self.seconds[name], 1),
            ]
            for name, s in self.scores.items()
        ]
        header = [tr("model"), tr("precision"), tr("recall"), "AER", tr("training (s)")]
        return Report(Table(header, rows, note=tr("The lower the AER, the better the links.")))

    def plot(self) -> "Figure":
        """Each model's AER."""
        from classicnlp.translation.aligners.plots import plot_bars

        return plot_bars({name: 100 * s.aer for name, s in self.scores.items()}, "AER (%)")

    def __repr__(self) -> str:
        return f"<AER {', '.join(f'{name} {s.aer:.3f}' for name, s in self.scores.items())}>"


def compare_aligners(
    test: Pairs,
    train: Pairs = (),
    *,
    links: Iterable[GoldLinks | set[Link]] | None = None,
    models: Mapping[str, Aligner] | None = None,
) -> AlignerComparison:
    """Train a copy of each model on `test` and `train`, then score it on the links of `test`.

    By default the `models` are the five of IBM and the HMM aligner, all in one direction.
    """
    gold = getattr(test, "links", None) if links is None else list(links)
    pairs = check_pairs("compare_aligners", test)
    training = pairs + check_pairs("compare_aligners", train)
    if gold is None:
        raise InputError(tr("These pairs have no gold links. Give links=, one set for each pair."))
    evaluate_alignment([set() for _ in pairs], gold)  # Refuses wrong links before any training.
    if models is None:
        models = {name: kind() for name, kind in METHODS.items()}
        models["hmm"].set_params(agreement=False)
    if not (isinstance(models, Mapping) and models):
        raise InputError(tr("models maps names to aligners: {'ibm1': IBMModel1()}."))
    scores, seconds, trained = {}, {}, {}
    for name, model in models.items():
        start = time.perf_counter()
        trained[name] = clone(model).fit(training)
        seconds[name] = time.perf_counter() - start
        scores[name] = evaluate_alignment(trained[name].align_many(pairs), gold)
    return AlignerComparison(scores, seconds, trained)
