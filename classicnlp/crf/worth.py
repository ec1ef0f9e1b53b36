"""Ablation: what each family of features is worth, alone and to the others."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from classicnlp.corpus import Pairs, as_tagged
from classicnlp.crf.feature_sets import check_features, features_for
from classicnlp.crf.features import Feature, bias
from classicnlp.crf.tagger import FeatureTagger
from classicnlp.errors import InputError
from classicnlp.estimator import clone
from classicnlp.evaluation import scheme_of
from classicnlp.progress import progress
from classicnlp.report import Explained, Report, Table, fixed, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Ablation(Explained):
    """Scores with every family, with none, with each `alone`, and `without` each.

    The score is F₁ on whole entities if `entities` is true, and otherwise accuracy.
    """

    score: float
    baseline: float
    alone: dict[str, float]
    without: dict[str, float]
    entities: bool

    @property
    def losses(self) -> dict[str, float]:
        """What is lost without each family, the greatest first and ties in alphabetical order."""
        ranked = sorted(self.without, key=lambda name: (self.without[name], name))
        return {name: self.score - self.without[name] for name in ranked}

    def __repr__(self) -> str:
        return f"<Ablation of {len(self.alone)} families, score {self.score:.4f}>"

    def explain(self) -> Report:
        summary = tr(
            "{measure}: {score} with every family, {baseline} with none.",
            measure=tr("F on whole entities") if self.entities else tr("Accuracy on words"),
            score=percent(self.score),
            baseline=percent(self.baseline),
        )
        rows = [
            [name, percent(self.alone[name]), percent(self.without[name]), fixed(100 * loss, 1)]
            for name, loss in self.losses.items()
        ]
        note = tr("A family that is good alone but not missed says what the others say too.")
        header = [tr("family"), tr("alone"), tr("without it"), tr("points lost")]
        return Report(summary, Table(header, rows, note=note))

    def plot(self) -> "Figure":
        """Each family's score alone, and the points lost without it."""
        from classicnlp.crf.results.plots import plot_ablation

        return plot_ablation(self.score, self.alone, self.losses)


def ablation(
    tagger: FeatureTagger,
    train: Iterable[Pairs],
    test: Iterable[Pairs],
    families: Mapping[str, Iterable[Feature | str]] | None = None,
) -> Ablation:
    """Retrain a tagger with each family of features alone, and without each, and score it.

    Each of the tagger's functions is a family, unless `families` names groups of features to use
    in their place. Every model keeps `bias`. The tagger given is left as it is.
    """
    if not isinstance(tagger, FeatureTagger) or not isinstance(families, Mapping | None):
        raise InputError(
            tr(
                "ablation takes a CRFTagger or a MaxEntTagger, and families as a dictionary: "
                "{example}.",
                example='{"context": [previous_word, next_word]}',
            )
        )
    train, test = as_tagged(train), as_tagged(test)
    # The test is on gold words, so the field for French written tokens would go unused.
    model = clone(tagger, language="en")
    if families is None:
        chosen = features_for(tagger.features, scheme_of(s.tags for s in train))
        families = {feature.__name__: [feature] for feature in chosen if feature is not bias}
    groups = {name: check_features(group) for name, group in families.items()}
    every = frozenset(groups)
    trials = [every, frozenset[str](), *(frozenset([n]) for n in groups)]
    trials += [every - {name} for name in groups]
    scores = {}
    for trial in progress(list(dict.fromkeys(trials)), tr("Training")):
        features = [bias, *(f for name, group in groups.items() if name in trial for f in group)]
        scores[trial] = model.set_params(features=features).fit(train).score(test)
    return Ablation(
        score=scores[every],
        baseline=scores[frozenset()],
        alone={name: scores[frozenset([name])] for name in groups},
        without={name: scores[every - {name}] for name in groups},
        entities=model.scheme_ is not None,
    )
