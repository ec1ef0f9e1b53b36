"""What every trained tagger does alike, whether it counts or weighs features.

A French treebank splits `au` into `à le`, and raw text does not. So a tagger learns from two
*views* of its corpus where they differ, words and written tokens, and has a decoder for each.
"""

from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, Self, TypeVar

from classicnlp.corpus import (
    Lexicon,
    Pairs,
    TaggedCorpus,
    TaggedSentence,
    as_tagged,
    check_lexicon,
    contract,
    is_written,
    never_words,
)
from classicnlp.errors import InputError, check_choice, check_many
from classicnlp.estimator import Estimator
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.storage import State
from classicnlp.text import LANGUAGES, Text, as_tokens

_GROUP = 4000  # Sentences tagged at a time, which bounds the memory.


class Decodes(Protocol):
    def decode(self, sentences: list[list[str]]) -> Iterable[list[str]]:
        """The best tags of each non-empty sentence."""


D = TypeVar("D", bound=Decodes)


class TrainedTagger(Estimator, Generic[D]):
    """A subclass trains on `_views`, and gives a decoder for each in `_decoders`."""

    language: str
    lexicon: Lexicon | None
    lexicon_: Lexicon | None = None

    @property
    def _decoders(self) -> Sequence[D]:
        raise NotImplementedError

    def _training_set(
        self, tagged: Iterable[Pairs], tags: Iterable[Iterable[str]] | None
    ) -> TaggedCorpus:
        check_choice("language", self.language, LANGUAGES)
        check_lexicon(self.lexicon)
        given = as_tagged(tagged, tags)
        if not any(given):
            raise InputError(tr("There is no tagged sentence to train on."))
        return given

    def _views(self, words: list[Pairs], contracts: bool = True) -> list[list[Pairs]]:
        """The one or two corpora to learn from. It notes the forms that tell them apart."""
        contracts = contracts and self.language == "fr"
        written: list[Pairs] = [contract(s) for s in words] if contracts else words
        self.contractions_, self.lexicon_ = never_words(words, written), self.lexicon
        return [words] if written == words else [words, written]

    def _read(self, sentence: Text) -> tuple[list[str], D]:
        """The tokens, and the decoder for them: of written tokens, or of a treebank's words."""
        decoders = self._decoders
        words = as_tokens(sentence, self.language)
        return words, decoders[-1 if is_written(sentence, words, self.contractions_) else 0]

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
        for decoder in self._decoders:
            mine = [n for n, (words, chosen) in enumerate(read) if chosen is decoder and words]
            words = [read[n][0] for n in mine]
            for n, *pair in zip(mine, words, decoder.decode(words) if mine else (), strict=True):
                found[n].extend(zip(*pair, strict=True))
        return found

    def to_state(self) -> State:
        """The lexicon is saved once. A model without one is saved as before there were any."""
        state = super().to_state()
        del state["options"]["lexicon"]
        if lexicon := state["learned"].pop("lexicon_", None):
            state["options"]["lexicon"] = lexicon
        return state

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = super().from_state(state)
        model.lexicon_ = check_lexicon(model.lexicon)
        return model
