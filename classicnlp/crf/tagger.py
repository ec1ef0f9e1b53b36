"""Taggers that weigh features: the conditional random field, and maximum entropy beside it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from classicnlp.corpus import Lexicon, Pairs, as_tagged
from classicnlp.crf import feature_sets
from classicnlp.crf.decoding import decide
from classicnlp.crf.entities import Entities, find_entities
from classicnlp.crf.features import Feature, exact_word
from classicnlp.crf.field import Field
from classicnlp.crf.fitting import fit_field, strict_bio
from classicnlp.crf.hand_set import Row, hand_set_field
from classicnlp.crf.lexicon_features import lexicon_features
from classicnlp.crf.results.labelling import Labelling
from classicnlp.crf.results.model_report import (
    model_report,
    strongest,
    tags_left_out,
    transition_table,
)
from classicnlp.errors import InputError, check_integer, check_number
from classicnlp.evaluation import evaluate_entities, evaluate_tagger, scheme_of
from classicnlp.hmm import HMM, Force, TrainedTagger, forced_tags, tag_named
from classicnlp.report import Report, tr
from classicnlp.storage import State
from classicnlp.text import Text

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class FeatureTagger(TrainedTagger[Field]):
    """What the two taggers share, which is everything but the transitions."""

    chained: ClassVar[bool]

    def __init__(
        self,
        features: Sequence[Feature | str] | None = None,
        *,
        l2: float = 0.1,
        iterations: int = 60,
        language: str = "fr",
        lexicon: Lexicon | None = None,
    ) -> None:
        self.features = features
        self.l2 = l2
        self.iterations = iterations
        self.language = language
        self.lexicon = lexicon

    def fit(self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None = None) -> Self:
        """Learn from sentences of (word, tag), or lists of words with their `tags` apart."""
        l2 = check_number("l2", self.l2, 0, 1e9)
        iterations = check_integer("iterations", self.iterations, 1, 100_000)
        given = self._training_set(tagged, tags)
        scheme = scheme_of(sentence.tags for sentence in given)
        features = feature_sets.features_for(self.features, scheme)
        bio = scheme == "BIO"
        words = [strict_bio(sentence) if bio else sentence for sentence in given if sentence]
        train = partial(fit_field, chained=self.chained, bio=bio, l2=l2, iterations=iterations)
        with self._refitting() as model:
            views = model._views(words, contracts=not scheme)
            read = feature_sets.check_features([*features, *lexicon_features(self.lexicon)])
            model._keep(features, [train(view, read) for view in views], scheme)
        return self

    def _keep(self, features: list[Feature], fields: list[State], scheme: str | None) -> Self:
        self.features_, self.fields_, self.scheme_ = features, fields, scheme
        self.tags_: list[str] = fields[0]["tags"]
        self.losses_: list[float] = fields[0]["losses"]
        self.converged_: bool = fields[0]["converged"]
        return self

    def tag(self, sentence: Text) -> Labelling:
        """The best tags of one sentence, with their working. It iterates as (word, tag)."""
        return self.viterbi(sentence)

    def viterbi(self, sentence: Text, force: Force | None = None) -> Labelling:
        """The same, where `force` may impose tags, by position (from 0) or by word."""
        words, field = self._read(sentence)
        forced = forced_tags(force, words, field.tags)
        return decide(field, words, forced, self.chained, self.scheme_)

    def entities(self, text: str, *, lines: bool = False) -> Entities:
        """The entities of a raw text, with their offsets. With `lines`, a line is a sentence."""
        self._check_fitted()
        if self.scheme_ is None:
            raise InputError(
                tr(
                    "This tagger gives tags such as {tag}, not entities. "
                    "Train one on BIO or IO tags, like those of the corpus 'entites'.",
                    tag=self.tags_[0],
                )
            )
        return find_entities(self, text, self.language, lines=lines)

    def score(self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None = None) -> float:
        """F₁ on whole entities for an entity tagger; otherwise the share of right tags."""
        self._check_fitted()
        gold = as_tagged(tagged, tags)
        if self.scheme_:
            return evaluate_entities(self, gold).f1
        return evaluate_tagger(self, gold).accuracy

    def strongest(self, tag: str, n: int = 10) -> dict[str, float]:
        """The `n` clues with the highest weights for a tag, best first."""
        field = self._decoders[0]
        k = field.tags.index(tag_named(tag, field.tags))
        return strongest(field, k, check_integer("n", n, 1))

    @cached_property
    def _decoders(self) -> list[Field]:
        self._check_fitted()
        features = [*self.features_, *lexicon_features(self.lexicon_)]
        return [Field(features, state, self.scheme_) for state in self.fields_]

    def explain(self) -> Report:
        """The features, each tag's strongest clues, the transitions, and how training ended."""
        return model_report(self._decoders[0], self.chained, self.losses_, self.converged_)

    def plot(self) -> "Figure":
        """The weights of the transitions, and the loss during training."""
        from classicnlp.crf.results.plots import plot_model

        field = self._decoders[0]
        return plot_model(
            *transition_table(field), tags_left_out(field), self.chained, self.losses_
        )

    def to_state(self) -> State:
        state = super().to_state()
        state["learned"]["features_"] = feature_sets.encode(self.features_)
        if self.features is not None:
            state["options"]["features"] = feature_sets.encode(self.features)
        return state

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = super().from_state(state)
        model.features_ = feature_sets.decode(model.features_)
        if model.features is not None:
            model.features = feature_sets.decode(list(model.features))
        model._decoders  # noqa: B018  A damaged file fails now, not at its first use.
        return model

    def __repr__(self) -> str:
        text = super().__repr__()
        if isinstance(self.features, list | tuple):
            names = ", ".join(getattr(x, "__name__", repr(x)) for x in self.features)
            text = text.replace(repr(self.features), f"[{names}]")
        return text


class CRFTagger(FeatureTagger):
    """A linear-chain conditional random field, for parts of speech or entities.

    Parameters
    ----------
    features : named functions of (words, i). By default `ENTITY_FEATURES` if the tags are BIO or
        IO, and otherwise `TAG_FEATURES`.
    l2 : the loss is −Σ log P(tags | words) + (l2 / 2) ‖weights‖².
    iterations : the most steps of L-BFGS.
    language : of raw text. In French, `au` in a string is tagged `ADP+DET`.
    lexicon : adds features, the categories of each word and of its neighbours.

    >>> tagged = [[("M.", "O"), ("Roux", "B-PER"), ("dort", "O")]]
    >>> CRFTagger().fit(tagged).tag("M. Blanc rit").tags
    ['O', 'B-PER', 'O']
    """

    chained = True

    @classmethod
    def from_weights(
        cls,
        features: Iterable[Feature | str],
        weights: Mapping[str, Row],
        transitions: Mapping[str, Row] | None = None,
        start: Row | None = None,
        stop: Row | None = None,
    ) -> Self:
        """A model set by hand. `weights` maps each clue to a weight by tag; the others are 0.

        >>> weights = {"capital": {"PER": 2}, "word=voit": {"O": 1}}
        >>> CRFTagger.from_weights(["capital", "word"], weights).tag(["voit", "Léa"]).score
        3.0
        """
        checked = feature_sets.check_features(features)
        field, scheme = hand_set_field(checked, weights, transitions or {}, start or {}, stop or {})
        model = cls(checked)
        model.contractions_ = frozenset()
        return model._keep(checked, [field], scheme)

    @classmethod
    def from_hmm(cls, model: HMM) -> Self:
        """The CRF whose weights are an HMM's log-probabilities. It tags as that HMM does."""
        if not isinstance(model, HMM):
            raise InputError(tr("from_hmm takes an HMM, not {value}.", value=f"{model!r:.60}"))

        def logs(probabilities: np.ndarray) -> Row:
            with np.errstate(divide="ignore"):
                return dict(zip(model.states, np.log(probabilities).tolist(), strict=True))

        clues = [f"{exact_word.__name__}={symbol}" for symbol in model.symbols]
        return cls.from_weights(
            [exact_word],
            dict(zip(clues, map(logs, model.emissions.T), strict=True)),
            dict(zip(model.states, map(logs, model.transitions), strict=True)),
            logs(model.start),
            None if model.stop is None else logs(model.stop),
        )


class MaxEntTagger(FeatureTagger):
    """A CRF with no transitions: each word's tag is a maximum-entropy classifier's choice.

    The options are those of `CRFTagger`. With BIO tags, it gives the best sequence that BIO allows.
    """

    chained = False
