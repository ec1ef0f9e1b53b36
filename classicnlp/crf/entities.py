"""Entities in raw text: sentences, tokens, tags, and back to offsets."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from classicnlp.evaluation import Tagger, tags_to_spans
from classicnlp.report import Explained, Mark, Paragraph, Report, Table, tr
from classicnlp.text import Token, normalize, sentence_tokens, tokenize_with_offsets

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_SENTENCES = 30
_MOST_NAMES = 8
_BREAKS = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
_LINE_END = re.compile(r"[\n\r\f\v\x85\u2028\u2029]")


class Entity(NamedTuple):
    """A name and its type. It stands at `original[start:end]`; `text` has it on one line."""

    text: str
    label: str
    start: int
    end: int


@dataclass(frozen=True, eq=False, repr=False)
class Entities(Explained):
    """The entities of `text`, in order. It iterates over them; `sentences` are (start, end)."""

    text: str
    sentences: tuple[tuple[int, int], ...]
    found: tuple[Entity, ...]

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)

    def __getitem__(self, index: int) -> Entity:
        return self.found[index]

    def __repr__(self) -> str:
        shown = " ".join(f"[{entity.text} {entity.label}]" for entity in self.found[:10])
        return f"<Entities {shown or 'none'}{' …' if len(self) > 10 else ''}>"

    def commonest(self) -> list[tuple[tuple[str, str], int]]:
        """Each (name, type) with its count, the commonest first and ties in alphabetical order."""
        counts = Counter((normalize(entity.text), entity.label) for entity in self.found)
        return sorted(counts.items(), key=lambda item: (-item[1], item[0]))

    def highlighted(self, sentences: int | None = None) -> Report:
        """The text with its entities marked, a paragraph a sentence: all, or the first few."""
        paragraphs, i = [], 0
        for start, end in self.sentences[:sentences]:
            parts: list[str | Mark] = []
            while i < len(self.found) and (entity := self.found[i]).start < end:
                parts += [_spaced(self.text[start : entity.start]), Mark(entity.text, entity.label)]
                start, i = entity.end, i + 1
            paragraphs.append(Paragraph(*parts, _spaced(self.text[start:end])))
        return Report(*paragraphs)

    def summary(self) -> Report:
        """The number of entities of each type, and the commonest."""
        names: dict[str, Counter[str]] = {}
        for (text, label), n in self.commonest():
            names.setdefault(label, Counter())[text] = n
        rows = [
            [label, c.total(), ", ".join(f"{x} ({n})" for x, n in c.most_common(_MOST_NAMES))]
            for label, c in sorted(names.items())
        ]
        table = Table([tr("type"), tr("mentions"), tr("commonest names")], rows)
        return Report(table if rows else tr("No entity was found."))

    def explain(self) -> Report:
        n = len(self.sentences)
        note = tr("Only the first {n} of {all} sentences are shown.", n=_MOST_SENTENCES, all=n)
        return Report(
            self.highlighted(_MOST_SENTENCES), note * (n > _MOST_SENTENCES), self.summary()
        )

    def plot(self) -> "Figure":
        """The commonest entities."""
        from classicnlp.crf.results.plots import plot_entities

        return plot_entities(self.commonest())


def find_entities(
    tagger: Tagger, text: str, language: str = "fr", *, lines: bool = False
) -> Entities:
    """Run any tagger of BIO or IO tags on raw text. With `lines`, each line is one sentence."""
    sentences = _line_tokens(text, language) if lines else sentence_tokens(text, language)
    tagged = tagger.tag_sents([[token.text for token in tokens] for tokens in sentences])
    places = [
        (tokens[start].start, tokens[stop - 1].end, label)
        for tokens, pairs in zip(sentences, tagged, strict=True)
        for start, stop, label in tags_to_spans(tag for _, tag in pairs)
    ]
    return entities_at(text, [(s[0].start, s[-1].end) for s in sentences], places)


def _line_tokens(text: str, language: str) -> list[list[Token]]:
    sentences: list[list[Token]] = []
    for token in tokenize_with_offsets(text, language):
        if not sentences or _LINE_END.search(text, sentences[-1][-1].end, token.start):
            sentences.append([])
        sentences[-1].append(token)
    return sentences


def entities_at(
    text: str, sentences: Iterable[tuple[int, int]], places: Iterable[tuple[int, int, str]]
) -> Entities:
    """The result for entities whose (start, end, type) are known."""
    found = (Entity(_spaced(text[start:end]), label, start, end) for start, end, label in places)
    return Entities(text, tuple(sentences), tuple(found))


def _spaced(text: str) -> str:
    """On one line: a hard-wrapped book breaks its lines inside sentences and names."""
    return _BREAKS.sub(" ", text)
