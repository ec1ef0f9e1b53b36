"""A sentence as the chain leaves it: words with their tags, heads and entities."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from classicnlp.corpus import Written
from classicnlp.errors import check_limit
from classicnlp.evaluation import tags_to_spans
from classicnlp.pipeline import Pipeline, Word
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.text import Analyzer, Token

CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "NUM", "ADV", "X", "SYM"})
ANALYZER = Analyzer(stem=True, stop_words=True, fold_accents=True, split_hyphens=True)
LONGEST_WHOLE, MAX_WORDS = 500, 2000
_BATCH = 1000
_ROOT_LETTERS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Sentence:
    """Positions count from 0, and a root's head is −1. Offsets are into `paragraph`."""

    paragraph: str
    tokens: list[Token]
    tags: list[str]
    lemmas: list[str]
    heads: list[int]
    relations: list[str]
    entities: dict[tuple[int, int], str]

    def __len__(self) -> int:
        return len(self.tokens)

    def text(self, start: int = 0, stop: int = 0) -> str:
        """These words, or all of them, as the paragraph writes them."""
        return self.paragraph[self.tokens[start].start : self.tokens[stop - 1].end]

    @cached_property
    def words(self) -> list[str]:
        return [token.text.lower() for token in self.tokens]

    @cached_property
    def terms(self) -> list[frozenset[str]]:
        """What each word is matched by. A function word has nothing."""
        return [
            _terms(word) | _terms(lemma) if tag in CONTENT else frozenset()
            for word, lemma, tag in zip(self.words, self.lemmas, self.tags, strict=True)
        ]

    @cached_property
    def children(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.heads]
        for child, head in enumerate(self.heads):
            if head >= 0:
                found[head].append(child)
        return found

    @cached_property
    def ancestors(self) -> list[list[int]]:
        """For each word: itself, its head, that one's head, and so on up to the root."""
        lines = [[i] for i in range(len(self))]
        for line in lines:
            while (head := self.heads[line[-1]]) >= 0 and head not in line:
                line.append(head)
        return lines

    @cached_property
    def subtrees(self) -> list[tuple[int, int]]:
        """The (start, stop) of each word with all that depends on it."""
        spans = [(i, i + 1) for i in range(len(self))]
        for i, line in enumerate(self.ancestors):
            for head in line:
                spans[head] = min(spans[head][0], i), max(spans[head][1], i + 1)
        return spans

    def path(self, i: int, j: int) -> tuple[list[int], list[int]]:
        """The words whose arcs lead up from i, then those whose arcs lead down to j."""
        up, down = self.ancestors[i], self.ancestors[j]
        return [k for k in up if k not in down], [k for k in reversed(down) if k not in up]


class Reader(dict[str, list[Sentence]]):
    """The sentences of any text. It remembers them, since questions share their paragraphs."""

    def __init__(self, chain: Pipeline) -> None:
        self.chain, self.cutter = chain, chain.without(*list(chain.steps)[2:])

    def __missing__(self, text: str) -> list[Sentence]:
        advice = tr("Cut it into sentences and paragraphs.")
        check_limit(tr("Words in a passage"), len(text.split()), MAX_WORDS, advice)
        self.prepare([text], MAX_WORDS)
        return self[text]

    def prepare(self, texts: Iterable[object], longest: int = LONGEST_WHOLE) -> None:
        """Read the short texts in one go: the chain is much quicker on many sentences at once."""
        short = (t for t in texts if isinstance(t, str) and len(t.split()) <= longest)
        cut = {text: self.cutter.run(text) for text in dict.fromkeys(short) if text not in self}
        rows = [Written(t.text for t in row) for d in cut.values() for row in d.tokens if row]
        labelled = iter(self.chain.run_sents(rows) if rows else ())
        for text, document in cut.items():
            # The chain straightens apostrophes, and a quotation should not.
            quoted = text if len(text) == len(document.text) else document.text
            self[text] = [_sentence(quoted, row, next(labelled)) for row in document.tokens if row]

    def ahead(self, rows: Sequence[Any], doing: str) -> Iterator[Any]:
        """Each (question, paragraph, …) in turn, prepared by batches."""
        for n, row in enumerate(progress(rows, doing)):
            if n % _BATCH == 0:
                if len(self) > 10 * _BATCH:
                    self.clear()
                self.prepare(text for coming in rows[n : n + _BATCH] for text in coming[:2])
            yield row


def _sentence(paragraph: str, tokens: list[Token], words: list[Word]) -> Sentence:
    """Tags are needed; without another layer, its clues just say nothing.

    A contraction such as `au`, which is tagged `ADP+DET`, counts as its preposition.
    """
    entities = tags_to_spans([word.labels.get("entities", "O") for word in words])
    return Sentence(
        paragraph,
        tokens,
        [word.labels["tags"].partition("+")[0] for word in words],
        [word.labels.get("lemmas", word).lower().partition("+")[0] for word in words],
        [int(word.labels.get("heads", 0)) - 1 for word in words],
        [word.labels.get("relations", "dep").partition("+")[0] for word in words],
        {(start, stop): kind for start, stop, kind in entities},
    )


@cache
def _terms(word: str) -> frozenset[str]:
    """Stems are cut short, so that `découvrir` meets `découverte`. Numbers stay whole."""
    return frozenset(t[:_ROOT_LETTERS] if t.isalpha() else t for t in ANALYZER([word]))
