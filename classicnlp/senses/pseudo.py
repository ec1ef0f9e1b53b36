"""Pseudo-words: merge two words into one, and the original text says which sense is right.

Passages are tested whole, by cross-validation, so no line is on both sides. Induced senses have no
names of their own: each answers with the word that it covers most in the training part.

References: Gale, Church and Yarowsky 1992; Schütze 1992.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.errors import InputError, check_integer, warn
from classicnlp.progress import progress
from classicnlp.report import Explained, Report, Table, fixed, number, percent, quoted, tr
from classicnlp.senses.clues import clue_weights, sense_scores
from classicnlp.senses.concordance import Concordance
from classicnlp.senses.induction import NoClusterError, SenseInducer
from classicnlp.senses.merging import merge_words
from classicnlp.senses.supervised import SenseClassifier
from classicnlp.text import Analyzer

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class PseudoWordScores(Explained):
    """`accuracy` by method, over all occurrences, each tested once.

    The methods are "supervised", "induced" and three controls: "most_frequent", over the whole
    corpus; "shuffled", where
    the occurrences are dealt to the clusters at random; and "random_words", where the clustered
    words are. `concordance` holds the merged word, with the original ones as senses.
    """

    accuracy: dict[str, float]
    counts: dict[str, int]
    overlap: float  # Share of the rarer word's contexts that held the other word.
    concordance: Concordance
    predictions: dict[str, tuple[str, ...]]
    folds: tuple[int, ...]  # The fold in which each occurrence was tested.

    def explain(self) -> Report:
        floor = self.accuracy["most_frequent"]
        rows = [
            [
                name,
                percent(self.accuracy[method]),
                fixed(100 * (self.accuracy[method] - floor), 1),
            ]
            for method, name in _method_names().items()
        ]
        return Report(
            tr(
                "{word} stands for {counts}. Each passage is tested once, in {folds} folds.",
                word=quoted(self.concordance.word),
                counts=", ".join(f"{word} ({number(n)})" for word, n in self.counts.items()),
                folds=len(set(self.folds)),
            ),
            Table([tr("method"), tr("accuracy"), tr("points gained")], rows),
            tr(
                "Share of the rarer word's contexts that held the other: {share}.",
                share=percent(self.overlap),
            ),
        )

    def plot(self) -> "Figure":
        """Each method's accuracy beside the most frequent sense."""
        from classicnlp.senses.views.plots import plot_accuracies

        named = {name: self.accuracy[method] for method, name in _method_names().items()}
        return plot_accuracies(named, self.concordance.word)

    def __repr__(self) -> str:
        scores = ", ".join(f"{name} {value:.3f}" for name, value in self.accuracy.items())
        return f"<PseudoWordScores of {self.concordance.word!r}: {scores}>"


def evaluate_pseudo_word(
    first: str,
    second: str,
    corpus: Any,
    *,
    window: int = 2,
    passage: int = 50,
    folds: int = 5,
    classifier: Any = None,
    analyzer: Analyzer | None = None,
    seed: int = 0,
    **induction: Any,
) -> PseudoWordScores:
    """Cross-validate both kinds of disambiguation on passages of at most `passage` lines.

    `classifier` goes to `SenseClassifier`, and further options to `SenseInducer`.
    """
    size, k = check_integer("passage", passage, 1), check_integer("folds", folds, 2, 20)
    random = np.random.default_rng(check_integer("seed", seed))
    inducer = SenseInducer([first, second], analyzer=analyzer).set_params(**induction)
    analyzer = inducer.analyzer  # With any analyzer__ options.
    supervised = SenseClassifier([first, second], classifier, analyzer=analyzer)
    found, overlap = merge_words(first, second, corpus, window, size, analyzer)
    fold = _deal(found, k, random)
    predictions: dict[str, np.ndarray] = {}
    for tested in progress(np.unique(fold), tr("Folds")):
        train, test = _part(found, fold != tested), _part(found, fold == tested)
        answers = {
            "supervised": supervised.fit(train).concordance(test).senses,
            **_induced(inducer, train, test, random),
            "most_frequent": [_commonest(found.senses)] * len(test),
        }
        for method, senses in answers.items():
            predictions.setdefault(method, np.empty(len(found), object))[fold == tested] = senses
    gold = np.array(found.senses, dtype=object)
    return PseudoWordScores(
        accuracy={method: float(np.mean(senses == gold)) for method, senses in predictions.items()},
        counts={word: found.senses.count(word) for word in (first, second)},
        overlap=overlap,
        concordance=found,
        predictions={method: tuple(senses) for method, senses in predictions.items()},
        folds=tuple(fold.tolist()),
    )


def _method_names() -> dict[str, str]:
    return {
        "supervised": tr("supervised"),
        "induced": tr("induced senses"),
        "random_words": tr("clusters of random words"),
        "shuffled": tr("shuffled clusters"),
        "most_frequent": tr("most frequent sense"),
    }


def _deal(found: Concordance, k: int, random: np.random.Generator) -> np.ndarray:
    """Each occurrence's fold. Passages are dealt in turn, grouped by the words that they hold."""
    held: dict[int, set[str]] = {}
    for occurrence in found.occurrences:
        held.setdefault(occurrence.passage, set()).add(occurrence.sense)
    order = sorted(random.permutation(list(held)).tolist(), key=lambda p: sorted(held[p]))
    fold = {passage: turn % k for turn, passage in enumerate(order)}
    for word in sorted(set(found.senses)):
        if len({fold[passage] for passage in held if word in held[passage]}) < 2:
            raise InputError(
                tr(
                    "{word} is in too few passages to be both learned and tested. Choose a "
                    "commoner word, or shorter passages.",
                    word=repr(word),
                )
            )
    return np.array([fold[occurrence.passage] for occurrence in found.occurrences])


def _part(found: Concordance, chosen: np.ndarray) -> Concordance:
    return replace(found, occurrences=tuple(found.occurrences[i] for i in np.flatnonzero(chosen)))


def _induced(
    model: SenseInducer, train: Concordance, test: Concordance, random: np.random.Generator
) -> dict[str, list[str]]:
    """The answers of the induced senses and of their two controls."""
    try:
        model.fit(train)
    except NoClusterError:  # A result in itself, and no reason to lose the supervised score.
        warn(tr("A fold gave no cluster, so its induced sense is just the commoner word."))
        guess = [_commonest(train.senses)] * len(test)
        return dict.fromkeys(("induced", "random_words", "shuffled"), guess)
    known, asked = model.concordance(train).senses, model.concordance(test).senses
    clusters = list(model.senses_.values())
    words = iter(random.permutation([word for cluster in clusters for word in cluster]).tolist())
    dealt = [[next(words) for _ in cluster] for cluster in clusters]
    contexts = [[o.terms for o in part.occurrences] for part in (train, test)]
    weights = clue_weights(dealt, contexts[0], model.refine)
    by_chance = [sense_scores(part, *weights).argmax(axis=1).tolist() for part in contexts]
    shuffled = [random.permutation(part).tolist() for part in (known, asked)]
    return {
        "induced": _mapped(train.senses, known, asked),
        "random_words": _mapped(train.senses, *by_chance),
        "shuffled": _mapped(train.senses, *shuffled),
    }


def _mapped(gold: list[str], known: Sequence[Any], asked: Sequence[Any]) -> list[str]:
    """For each cluster in `asked`, the word that it stands for most often in the training part."""
    words: dict[Any, list[str]] = {}
    for cluster, word in zip(known, gold, strict=True):
        words.setdefault(cluster, []).append(word)
    meaning = {cluster: _commonest(words.get(cluster, gold)) for cluster in set(asked)}
    return [meaning[cluster] for cluster in asked]


def _commonest(words: list[str]) -> str:
    counts = Counter(words)
    return max(sorted(counts), key=counts.__getitem__)
