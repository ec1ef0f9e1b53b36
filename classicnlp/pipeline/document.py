"""A text with layers of analysis, all tied to its offsets so that any two can be compared."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from classicnlp.corpus import CONTRACTIONS, LAYERS, UPOS, TaggedCorpus, TaggedSentence, expand
from classicnlp.crf import Entities, entities_at
from classicnlp.errors import InputError, check_choice
from classicnlp.evaluation import OUTSIDE, scheme_of, tags_to_spans
from classicnlp.report import Explained, Heading, Report, Table, to_frame, tr
from classicnlp.text import Token

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SENTENCES, TOKENS = "sentences", "tokens"
SYNTAX = "syntax"  # The step that makes two layers, "heads" and "relations".
Unit: TypeAlias = tuple[int, int, str]

_MOST_ROWS = 40
_MOST_COLUMNS = 14


class Word(str):
    """A token that carries what the earlier steps said of it: `word.labels["tags"]`.

    Labels are strings, even "heads". It stands at `document.text[word.start : word.end]`.
    """

    labels: Mapping[str, str]
    start: int
    end: int

    @classmethod
    def of(cls, text: str, labels: Mapping[str, str], start: int = 0, end: int = 0) -> Self:
        word = cls(text)
        word.labels, word.start, word.end = labels, start, end
        return word


@dataclass(frozen=True, eq=False, repr=False)
class Document(Explained):
    """What a pipeline makes of a text, or what it should make.

    Attributes
    ----------
    text : in NFC, with straight apostrophes. Offsets are into this.
    sentences : the (start, end) of each.
    tokens : each sentence's `Token`s.
    labels : for each later step, each sentence's labels, one a token.
    """

    text: str
    sentences: list[tuple[int, int]] = field(default_factory=list)
    tokens: list[list[Token]] = field(default_factory=list)
    labels: dict[str, list[list[str]]] = field(default_factory=dict)

    @property
    def layers(self) -> list[str]:
        return [SENTENCES, TOKENS, *self.labels]

    def words(self, before: str | None = None) -> list[list[Word]]:
        """Each sentence's tokens, carrying their labels: all, or those `before` a step."""
        names = list(self.labels)
        names = names[: names.index(self._layer(before))] if before else names
        return [
            [
                Word.of(text, {name: self.labels[name][s][t] for name in names}, start, end)
                for t, (text, start, end) in enumerate(tokens)
            ]
            for s, tokens in enumerate(self.tokens)
        ]

    def tagged(self, step: str) -> TaggedCorpus:
        """Sentences of (word, label), to train that step. Words carry the earlier labels."""
        rows = zip(self.words(step), self.labels[self._layer(step)], self.sentences, strict=True)
        return TaggedCorpus(
            TaggedSentence(zip(words, labels, strict=True), self.text[start:end])
            for words, labels, (start, end) in rows
        )

    def treebank(self) -> TaggedCorpus:
        """The sentences as a treebank has them: `au` is two words, and heads are numbers.

        They hold the "tags", and any "lemmas", "heads", "relations" and "entities".
        """
        found = TaggedCorpus()
        rows = zip(self.tokens, self.labels[self._layer("tags")], self.sentences, strict=True)
        for s, (tokens, tags, (start, end)) in enumerate(rows):
            layers: dict[str, Any] = {x: self.labels[x][s] for x in LAYERS if x in self.labels}
            if "heads" in layers:
                layers["heads"] = map(int, layers["heads"])
            pairs = [(t.text, _plain(t.text, tag)) for t, tag in zip(tokens, tags, strict=True)]
            found.append(expand(TaggedSentence(pairs, self.text[start:end], **layers)))
        return found

    def to_frame(self) -> Any:
        """One row a token: its sentence's number from 1, its offsets, and its labels."""
        tokens = list(chain.from_iterable(self.tokens))
        columns: dict[str, Any] = {
            "sentence": [s for s, row in enumerate(self.tokens, 1) for _ in row],
            "token": [token.text for token in tokens],
            "start": [token.start for token in tokens],
            "end": [token.end for token in tokens],
        }
        return to_frame(columns | {x: chain.from_iterable(rows) for x, rows in self.labels.items()})

    def has(self, step: str) -> bool:
        """Whether it holds what a step of this name makes."""
        return step in self.layers or self.is_tree(step)

    def is_tree(self, step: str) -> bool:
        """Whether a step's output is the two layers "heads" and "relations"."""
        return step == SYNTAX and step not in self.labels and "heads" in self.labels

    def holds_entities(self, step: str) -> bool:
        """Whether a step's labels are BIO or IO tags."""
        rows = self.labels.get(step, [])
        return any(rows) and scheme_of(rows) is not None

    def entities(self, step: str = "entities") -> Entities:
        """The entities that a step's BIO or IO tags describe."""
        rows = self.labels[self._layer(step)]
        if any(rows) and not any(OUTSIDE in row for row in rows) and not self.holds_entities(step):
            raise InputError(
                tr("The labels of the step {step} are not BIO or IO tags.", step=repr(step))
            )
        return entities_at(self.text, self.sentences, self.units(step, as_entities=True))

    def units(self, step: str, as_entities: bool = False) -> Iterator[Unit]:
        """What a step is scored on, as (start, end, label): its pieces, words or entities.

        An arc's label is its head's offset and its relation without the subtype, as in LAS.
        """
        if self.is_tree(step):
            for row, *arcs in zip(
                self.tokens, self.labels["heads"], self.labels["relations"], strict=True
            ):
                for token, head, relation in zip(row, *arcs, strict=True):
                    place = row[int(head) - 1].start if int(head) else "root"
                    yield token.start, token.end, f"{place} {relation.partition(':')[0]}"
        elif check_choice(tr("step"), step, self.layers) == SENTENCES:
            yield from ((start, end, "") for start, end in self.sentences)
        elif step == TOKENS:
            yield from ((token.start, token.end, "") for row in self.tokens for token in row)
        else:
            for row, labels in zip(self.tokens, self.labels[step], strict=True):
                each_word = ((i, i + 1, label) for i, label in enumerate(labels))
                spans = tags_to_spans(labels) if as_entities else each_word
                yield from ((row[a].start, row[b - 1].end, label) for a, b, label in spans)

    def _layer(self, step: str) -> str:
        return check_choice(tr("labelling step"), step, self.labels)

    def __repr__(self) -> str:
        return f"<Document of {len(self.sentences):,} sentences: {', '.join(self.layers)}>"

    def explain(self) -> Report:
        """Each token with what every step made of it, then any entities in their text."""
        total = sum(map(len, self.tokens))
        rows = [
            [word, None if t else s + 1, *word.labels.values()]
            for s, words in enumerate(self.head(_MOST_ROWS).words())
            for t, word in enumerate(words)
        ]
        header = [tr("token"), tr("sentence"), *self.labels]
        return Report(
            tr("Sentences: {n}. Words: {words}.", n=len(self.sentences), words=total),
            Table(header, rows[:_MOST_ROWS], note=self._cut(_MOST_ROWS)),
            *(
                Report(Heading(name), self.entities(name).highlighted(10))
                for name in self.labels
                if self.holds_entities(name)
            ),
        )

    def _cut(self, shown: int) -> str:
        total = sum(map(len, self.tokens))
        return tr("Only the first {n} of {all} words are shown.", n=shown, all=total) * (
            total > shown
        )

    def head(self, n: int) -> "Document":
        """The first `n` sentences."""
        labels = {name: rows[:n] for name, rows in self.labels.items()}
        return Document(self.text, self.sentences[:n], self.tokens[:n], labels)

    def plot(self) -> "Figure":
        """The first tokens, with one row of boxes for each step."""
        from classicnlp.pipeline.plots import plot_document

        sentences = enumerate(self.head(_MOST_COLUMNS).words())
        words = [(s, word) for s, row in sentences for word in row][:_MOST_COLUMNS]
        cells = [[word, *word.labels.values()] for _, word in words]
        return plot_document(self.layers, [s for s, _ in words], cells, self._cut(len(words)))


def _plain(token: str, tag: str) -> str:
    """A tagger may give `ADP+DET` to a word that cannot be split. It keeps the first tag."""
    first = tag.partition("+")[0]
    return first if first in UPOS and token.lower() not in CONTRACTIONS else tag
