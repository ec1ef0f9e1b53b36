"""The part-of-speech tagger: an HMM whose tables are counted in a tagged corpus."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Self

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
from classicnlp.errors import InputError, check_choice, check_integer, check_many, check_number
from classicnlp.estimator import Estimator
from classicnlp.hmm import chain_working, explain_models
from classicnlp.hmm.batch import split
from classicnlp.hmm.chain import Chain
from classicnlp.hmm.counting import count
from classicnlp.hmm.likes import is_mark
from classicnlp.hmm.model import HMM
from classicnlp.hmm.results import Force, Trellis, forced_tags
from classicnlp.progress import progress
from classicnlp.report import Report, tr
from classicnlp.text import LANGUAGES, Text, as_tokens, normalize

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GROUP = 4000  # Sentences tagged at a time, which bounds the memory.


class HMMTagger(Estimator):
    """Tag words with the likeliest path of a bigram or trigram HMM.

    Parameters
    ----------
    order : 3 for P(tag | two tags before), 2 for P(tag | the tag before).
    smoothing : Witten-Bell's k. The higher, the more a history leans on the shorter one.
    suffix_length : the most letters that guess an unknown word; 0 turns suffix and shape off.
    own_states : how many of the commonest words get states of their own, so that `DET:la` has
        its own transitions. 0 is the textbook's model.
    language : of raw text. In French, `au` in a string is tagged `ADP+DET`.

    >>> tagged = [[("le", "DET"), ("chat", "NOUN"), ("dort", "VERB")]]
    >>> HMMTagger().fit(tagged).tag("le hibou dort").tags
    ['DET', 'NOUN', 'VERB']
    """

    def __init__(
        self,
        order: int = 3,
        *,
        smoothing: float = 6.0,
        suffix_length: int = 5,
        own_states: int = 200,
        language: str = "fr",
    ) -> None:
        self.order = order
        self.smoothing = smoothing
        self.suffix_length = suffix_length
        self.own_states = own_states
        self.language = language

    def fit(self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None = None) -> Self:
        """Count sentences of (word, tag), or lists of words with their `tags` apart."""
        check_choice("language", self.language, LANGUAGES)
        own_states = check_integer("own_states", self.own_states)
        options = (
            check_integer("order", self.order, 2, 3),
            check_number("smoothing", self.smoothing, 1e-6, 1e6),
            check_integer("suffix_length", self.suffix_length, 0, 20),
        )
        words: list[Pairs] = [sentence for sentence in as_tagged(tagged, tags) if sentence]
        if not words:
            raise InputError("There is no tagged sentence to train on.")
        written = [contract(s) for s in words] if self.language == "fr" else words
        # Two sets of counts, where they differ: of words (à le), and of written tokens (au).
        views = [words] if written == words else [words, written]
        self.counts_ = [count(view, own_states) for view in views]
        self.options_ = options
        self.contractions_ = never_words(words, written)
        vars(self).pop("_chains", None)
        self.tags_ = self._chains[0].tags
        return self

    def tag(self, sentence: Text) -> Trellis:
        """The best reading of one sentence. It iterates as (word, tag)."""
        return self.viterbi(sentence)

    def viterbi(self, sentence: Text, force: Force | None = None) -> Trellis:
        """The same, where `force` may impose tags, by position (from 0) or by word."""
        words, chain = self._read(sentence)
        return chain_working.trellis(chain, words, forced_tags(force, words, chain.tags))

    def tag_sents(self, sentences: Iterable[Text]) -> TaggedCorpus:
        """Each sentence as a list of (word, tag), with no working kept."""
        self._check_fitted()
        texts = check_many("tag_sents", sentences)
        groups = (texts[i : i + _GROUP] for i in range(0, len(texts), _GROUP))
        done = progress(map(self._tag_group, groups), tr("Tagging"), -(-len(texts) // _GROUP))
        return TaggedCorpus(sentence for group in done for sentence in group)

    def _tag_group(self, texts: list[Text]) -> list[TaggedSentence]:
        read = [self._read(text) for text in texts]
        found = [TaggedSentence(text=t if isinstance(t, str) else None) for t in texts]
        for chain in self._chains:
            mine = [n for n, (words, chosen) in enumerate(read) if chosen is chain and words]
            words = [read[n][0] for n in mine]
            tags = split(chain.decode(words), np.array([len(w) for w in words])) if mine else []
            for n, *pair in zip(mine, words, tags, strict=True):
                found[n].extend(zip(*pair, strict=True))
        return found

    def score(self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None = None) -> float:
        """The share of words that get their gold tag."""
        from classicnlp.evaluation import evaluate_tagger

        return evaluate_tagger(self, as_tagged(tagged, tags)).accuracy

    def excerpt(self, sentence: Text) -> HMM:
        """The part of a bigram tagger that one sentence needs, as a model to print or edit."""
        words, chain = self._read(sentence)
        if chain.order != 2 or not words:
            raise InputError("An excerpt needs a bigram tagger (order 2) and a sentence.")
        return chain_working.excerpt(chain, words)

    def guess(self, word: str) -> dict[str, float]:
        """P(tag) that a word's shape and ending suggest, or a mark's like. Best first."""
        word, emissions = normalize(word), self._chains[0].emissions
        if is_mark(word) and (like := emissions.likes.nearest(word)):
            seen = self.counts_[0]["emissions"][emissions.words.ids[like]]
            shares = (seen / seen.sum()).tolist()
        else:
            shares = emissions.guesser.guesses[emissions.guesser.row(word, False)].tolist()
        return dict(Counter(dict(zip(self.tags_, shares, strict=True))).most_common())

    def _read(self, sentence: Text) -> tuple[list[str], Chain]:
        """The tokens, and the chain for them: written tokens, or a treebank's words."""
        chains = self._chains
        words = as_tokens(sentence, self.language)
        return words, chains[-1 if is_written(sentence, words, self.contractions_) else 0]

    @cached_property
    def _chains(self) -> list[Chain]:
        self._check_fitted()
        return [Chain(counts, *self.options_) for counts in self.counts_]

    def explain(self) -> Report:
        return explain_models.tagger(self._chains[0], self.counts_[0])

    def plot(self) -> "Figure":
        """How often each tag follows each other in the training corpus."""
        from classicnlp.hmm.model_plots import plot_tagger

        return plot_tagger(self._chains[0], self.counts_[0])
