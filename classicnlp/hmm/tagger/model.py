"""The part-of-speech tagger: an HMM whose tables are counted in a tagged corpus."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Self

from classicnlp.corpus import Lexicon, Pairs, as_tagged
from classicnlp.errors import InputError, check_integer, check_number
from classicnlp.hmm.model import HMM
from classicnlp.hmm.results.naming import Force, forced_tags
from classicnlp.hmm.results.tables_report import MOST_STATES
from classicnlp.hmm.results.trellis import Trellis
from classicnlp.hmm.tagger import working
from classicnlp.hmm.tagger.base import TrainedTagger
from classicnlp.hmm.tagger.chain import Chain
from classicnlp.hmm.tagger.counting import Counts, count
from classicnlp.hmm.tagger.likes import is_mark
from classicnlp.hmm.tagger.report import counts_report, tag_pairs
from classicnlp.report import Report, tr
from classicnlp.text import Text, normalize

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class HMMTagger(TrainedTagger[Chain]):
    """Tag words with the likeliest path of a bigram or trigram HMM.

    Parameters
    ----------
    order : 3 for P(tag | two tags before), 2 for P(tag | the tag before).
    smoothing : Witten-Bell's k. The higher, the more a history leans on the shorter one.
    suffix_length : the most letters that guess an unknown word; 0 turns suffix and shape off.
    own_states : how many of the commonest words get states of their own, so that `DET:la` has
        its own transitions. 0 is the textbook's model.
    language : of raw text. In French, `au` in a string is tagged `ADP+DET`.
    lexicon : whose categories guess rare and unknown words, in place of their endings.

    >>> tagged = [[("le", "DET"), ("chat", "NOUN"), ("dort", "VERB")]]
    >>> HMMTagger().fit(tagged).tag("le hibou dort").tags
    ['DET', 'NOUN', 'VERB']
    """

    counts_: list[Counts]
    options_: tuple[int, float, int]
    tags_: list[str]

    def __init__(
        self,
        order: int = 3,
        *,
        smoothing: float = 6.0,
        suffix_length: int = 5,
        own_states: int = 200,
        language: str = "fr",
        lexicon: Lexicon | None = None,
    ) -> None:
        self.order = order
        self.smoothing = smoothing
        self.suffix_length = suffix_length
        self.own_states = own_states
        self.language = language
        self.lexicon = lexicon

    def fit(self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None = None) -> Self:
        """Count sentences of (word, tag), or lists of words with their `tags` apart."""
        own_states = check_integer("own_states", self.own_states)
        options = (
            check_integer("order", self.order, 2, 3),
            check_number("smoothing", self.smoothing, 1e-6, 1e6),
            check_integer("suffix_length", self.suffix_length, 0, 20),
        )
        words: list[Pairs] = [sentence for sentence in self._training_set(tagged, tags) if sentence]
        with self._refitting() as model:
            model.counts_ = [count(view, own_states) for view in model._views(words)]
            model.options_ = options
            model.tags_ = model._decoders[0].tags
        return self

    def tag(self, sentence: Text) -> Trellis:
        """The best reading of one sentence. It iterates as (word, tag)."""
        return self.viterbi(sentence)

    def viterbi(self, sentence: Text, force: Force | None = None) -> Trellis:
        """The same, where `force` may impose tags, by position (from 0) or by word."""
        words, chain = self._read(sentence)
        return working.trellis(chain, words, forced_tags(force, words, chain.tags))

    def score(self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None = None) -> float:
        """The share of words that get their gold tag."""
        from classicnlp.evaluation import evaluate_tagger

        return evaluate_tagger(self, as_tagged(tagged, tags)).accuracy

    def excerpt(self, sentence: Text) -> HMM:
        """The part of a bigram tagger that one sentence needs, as a model to print or edit."""
        words, chain = self._read(sentence)
        if chain.order != 2 or not words:
            raise InputError(tr("An excerpt needs a bigram tagger (order 2) and a sentence."))
        return working.excerpt(chain, words)

    def guess(self, word: str) -> dict[str, float]:
        """P(tag) that a word's shape, entry or ending suggest, or a mark's like. Best first."""
        word, emissions = normalize(word), self._decoders[0].emissions
        if is_mark(word) and (like := emissions.likes.nearest(word)):
            seen = self.counts_[0]["emissions"][emissions.words.ids[like]]
            shares = (seen / seen.sum()).tolist()
        else:
            shares = emissions.guesser.guesses[emissions.guesser.row(word, False)].tolist()
        return dict(Counter(dict(zip(self.tags_, shares, strict=True))).most_common())

    @cached_property
    def _decoders(self) -> list[Chain]:
        self._check_fitted()
        return [Chain(counts, *self.options_, self.lexicon_) for counts in self.counts_]

    def explain(self) -> Report:
        return counts_report(self._decoders[0], self.counts_[0])

    def plot(self) -> "Figure":
        """How often each tag follows each other in the training corpus."""
        from classicnlp.hmm.results.plots import plot_tag_pairs

        pairs = tag_pairs(self._decoders[0], self.counts_[0])
        return plot_tag_pairs(pairs, self.tags_, MOST_STATES)
