"""Taggers that weigh features: the conditional random field, and maximum entropy beside it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np

from classicnlp.corpus import (
    Pairs,
    TaggedCorpus,
    TaggedSentence,
    as_tagged,
    contract,
    is_written,
    never_words,
)
from classicnlp.crf import explain_model, feature_sets
from classicnlp.crf.decisions import Labelling, decide
from classicnlp.crf.entities import Entities, find_entities
from classicnlp.crf.features import Feature, exact_word
from classicnlp.crf.field import Field
from classicnlp.crf.fitting import fit_field, strict_bio
from classicnlp.crf.hand_set import Row, hand_set_field
from classicnlp.errors import InputError, check_choice, check_integer, check_many, check_number
from classicnlp.estimator import Estimator
from classicnlp.evaluation import evaluate_tagger, scheme_of
from classicnlp.evaluation.entities import evaluate_entities
from classicnlp.hmm import HMM, Force, forced_tags, tag_named
from classicnlp.report import Report
from classicnlp.storage import State
from classicnlp.text import LANGUAGES, Text, as_tokens

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class FeatureTagger(Estimator):
    """What the two taggers share, which is everything but the transitions."""

    chained: ClassVar[bool]

    def __init__(
        self,
        features: Sequence[Feature | str] | None = None,
        *,
        l2: float = 0.1,
        iterations: int = 60,
        language: str = "fr",
    ) -> None:
        self.features = features
        self.l2 = l2
        self.iterations = iterations
        self.language = language

    def fit(self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None = None) -> Self:
        """Learn from sentences of (word, tag), or lists of words with their `tags` apart."""
        check_choice("language", self.language, LANGUAGES)
        l2 = check_number("l2", self.l2, 0, 1e9)
        iterations = check_integer("iterations", self.iterations, 1, 100_000)
        given = as_tagged(tagged, tags)
        if not any(given):
            raise InputError("There is no tagged sentence to train on.")
        scheme = scheme_of(sentence.tags for sentence in given)
        features = feature_sets.features_for(self.features, scheme)
        bio = scheme == "BIO"
        words = [strict_bio(sentence) if bio else sentence for sentence in given if sentence]
        written = [contract(s) for s in words] if self.language == "fr" and not scheme else words
        # Two fields, where they differ: for words (à le), and for written tokens (au).
        fields = [
            fit_field(view, features, chained=self.chained, bio=bio, l2=l2, iterations=iterations)
            for view in ([words] if written == words else [words, written])
        ]
        return self._keep(features, fields, scheme, never_words(words, written))

    def _keep(
        self,
        features: list[Feature],
        fields: list[State],
        scheme: str | None,
        contractions: frozenset[str] = frozenset(),
    ) -> Self:
        self.features_, self.fields_ = features, fields
        self.scheme_, self.contractions_ = scheme, contractions
        self.tags_: list[str] = fields[0]["tags"]
        self.losses_: list[float] = fields[0]["losses"]
        self.converged_: bool = fields[0]["converged"]
        vars(self).pop("_fields", None)
        return self

    def tag(self, sentence: Text) -> Labelling:
        """The best tags of one sentence, with their working. It iterates as (word, tag)."""
        return self.viterbi(sentence)

    def viterbi(self, sentence: Text, force: Force | None = None) -> Labelling:
        """The same, where `force` may impose tags, by position (from 0) or by word."""
        words, field = self._read(sentence)
        forced = forced_tags(force, words, field.tags)
        return decide(field, words, forced, self.chained, self.scheme_)

    def tag_sents(self, sentences: Iterable[Text]) -> TaggedCorpus:
        """Each sentence as a list of (word, tag), with no working kept."""
        fields = self._fields
        texts = check_many("tag_sents", sentences)
        read = [self._read(text) for text in texts]
        found = TaggedCorpus(TaggedSentence(text=t if isinstance(t, str) else None) for t in texts)
        for field in fields:
            mine = [n for n, (_, chosen) in enumerate(read) if chosen is field]
            words = [read[n][0] for n in mine]
            for n, *pair in zip(mine, words, field.decode(words), strict=True):
                found[n].extend(zip(*pair, strict=True))
        return found

    def entities(self, text: str, *, lines: bool = False) -> Entities:
        """The entities of a raw text, with their offsets. With `lines`, a line is a sentence."""
        self._check_fitted()
        if self.scheme_ is None:
            raise InputError(
                f"This tagger gives tags such as {self.tags_[0]}, not entities. "
                "Train one on BIO or IO tags, like those of the corpus 'entites'."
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
        field = self._fields[0]
        k = field.tags.index(tag_named(tag, field.tags))
        return explain_model.strongest(field, k, check_integer("n", n, 1))

    def _read(self, sentence: Text) -> tuple[list[str], Field]:
        """The tokens, and the field for them: written tokens, or a treebank's words."""
        fields = self._fields
        words = as_tokens(sentence, self.language)
        return words, fields[-1 if is_written(sentence, words, self.contractions_) else 0]

    @cached_property
    def _fields(self) -> list[Field]:
        self._check_fitted()
        return [Field(self.features_, state, self.scheme_) for state in self.fields_]

    def explain(self) -> Report:
        """The features, each tag's strongest clues, the transitions, and how training ended."""
        return explain_model.model(self._fields[0], self.chained, self.losses_, self.converged_)

    def plot(self) -> "Figure":
        """The weights of the transitions, and the loss during training."""
        from classicnlp.crf.plots import plot_model

        return plot_model(self._fields[0], self.chained, self.losses_)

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
        model._fields  # noqa: B018  A damaged file fails now, not at its first use.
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
        return cls(checked)._keep(checked, [field], scheme)

    @classmethod
    def from_hmm(cls, model: HMM) -> Self:
        """The CRF whose weights are an HMM's log-probabilities. It tags as that HMM does."""
        if not isinstance(model, HMM):
            raise InputError(f"from_hmm takes an HMM, not {model!r:.60}.")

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
