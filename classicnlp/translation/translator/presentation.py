"""From the search's numbers to the results that a user reads, for one source sentence."""

from collections import ChainMap
from collections.abc import Mapping, Sequence

from classicnlp.translation.decoder import Hypothesis
from classicnlp.translation.translator.candidate import Candidate
from classicnlp.translation.translator.channels import WordChannel
from classicnlp.translation.translator.nbest import path_to, words_on
from classicnlp.translation.translator.results import StackEntry, Translation
from classicnlp.translation.translator.search import Scored, Searcher
from classicnlp.translation.translator.writing import without_full_stop, write_sentence


class Presenter:
    """`tokens` are the source as it was typed, and `source` is what the models see."""

    def __init__(
        self, tokens: list[str], searcher: Searcher, spellings: Mapping[str, str], language: str
    ) -> None:
        self.tokens, self.searcher, self.language = tokens, searcher, language
        self.source = [token.lower() for token in without_full_stop(tokens)]
        # A copied word keeps the spelling it came with.
        self.copied = {
            t.lower(): t for t in without_full_stop(tokens) if searcher.copies(t.lower())
        }
        self.spellings = ChainMap(self.copied, spellings)  # type: ignore[arg-type]

    def text(self, words: Sequence[str]) -> str:
        return write_sentence(words, self.tokens, self.spellings, self.language)

    def translation(self, found: list[Scored], stacks: list[list[Hypothesis]]) -> Translation:
        path = found[0].path
        copied = self.copied if path is None else {o.words[0] for o in path if o.copied}
        unknown = [token for word, token in self.copied.items() if word in copied]
        entries = [list(map(self._entry, stack)) for stack in stacks]
        return Translation(list(map(self._candidate, found)), unknown, entries)

    def _candidate(self, scored: Scored) -> Candidate:
        channel, words = self.searcher.channel, scored.words
        if isinstance(channel, WordChannel):
            pieces, links = channel.working(self.source, words)
        else:
            pieces, links = channel.working(self.source, scored.path or ())
        fluency = self.searcher.language_model.sentence(words)
        scores = scored.features, dict(self.searcher.weights), scored.score
        return Candidate(
            self.text(words), self.source, list(words), links, fluency, pieces, *scores
        )

    def _entry(self, h: Hypothesis) -> StackEntry:
        covered = tuple(j for j in range(len(self.source)) if h.covered >> j & 1)
        return StackEntry(words_on(path_to(h)), covered, h.score, h.future, len(h.recombined))
