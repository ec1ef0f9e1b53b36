"""Tagged sentences, which remember the text they came from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self, TypeAlias

from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.report import Explained, Report, Table, percent, tr

Pairs: TypeAlias = Sequence[tuple[str, str]]

LAYERS = ("lemmas", "heads", "relations", "entities")
MISSING = "_"


class Contraction(NamedTuple):
    """One written token that stands for the words `start` to `stop - 1`: `au` for `à le`."""

    start: int
    stop: int
    token: str


class TaggedSentence(list[tuple[str, str]]):
    """A list of (word, tag), with its raw `text` when that is known, and its `contractions`.

    `lemmas`, `heads` (from 1; 0 is the root), `relations` and `entities` (in BIO) have one item a
    word, or are None. A single missing lemma or relation is `_`.
    """

    def __init__(
        self,
        pairs: Iterable[tuple[str, str]] = (),
        text: str | None = None,
        contractions: Iterable[Contraction] = (),
        *,
        lemmas: Iterable[str] | None = None,
        heads: Iterable[int] | None = None,
        relations: Iterable[str] | None = None,
        entities: Iterable[str] | None = None,
    ) -> None:
        super().__init__(pairs)
        self.text = text
        self.contractions = tuple(contractions)
        self.lemmas = None if lemmas is None else list(lemmas)
        self.heads = None if heads is None else list(heads)
        self.relations = None if relations is None else list(relations)
        self.entities = None if entities is None else list(entities)
        for name in LAYERS:
            if (layer := getattr(self, name)) is not None and len(layer) != len(self):
                raise InputError(
                    tr(
                        "The sentence {start} has {n} words, but {other} in {name}.",
                        start=f"{' '.join(self.words)!r:.60}",
                        n=len(self),
                        other=len(layer),
                        name=name,
                    )
                )

    def replace(self, *, tags: Iterable[str] | None = None, **layers: Any) -> "TaggedSentence":
        """A copy with other `tags`, `lemmas`, `heads`, `relations` or `entities`."""
        pairs = self if tags is None else zip(self.words, tags, strict=True)
        kept = {name: getattr(self, name) for name in LAYERS}
        return TaggedSentence(pairs, self.text, self.contractions, **kept | layers)

    @property
    def words(self) -> list[str]:
        return [word for word, _ in self]

    @property
    def tags(self) -> list[str]:
        return [tag for _, tag in self]

    def as_written(self) -> list[tuple[str, str]]:
        """(token, tag) for the tokens as they are written: `au` is one, tagged `ADP+DET`."""
        pairs = list(self)
        for start, stop, token in reversed(self.contractions):
            pairs[start:stop] = [(token, "+".join(tag for _, tag in self[start:stop]))]
        return pairs


class TaggedCorpus(list[TaggedSentence], Explained):
    """A list of tagged sentences."""

    @property
    def words(self) -> list[list[str]]:
        """The sentences without their tags, ready for a tagger."""
        return [sentence.words for sentence in self]

    @property
    def texts(self) -> list[str]:
        """Each sentence's raw text; failing that, its tokens with spaces between them."""
        return [s.text or " ".join(token for token, _ in s.as_written()) for s in self]

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        """What `combine` gives, with a warning if the parts do not seem to share a tag set."""
        known: set[str] = set()
        for name, part in parts.items():
            tags = {tag for sentence in part for _, tag in sentence}
            if 2 * len(tags & known) <= min(len(tags), len(known)) > 0:
                warn(
                    tr(
                        "{name} seems to use another tag set ({tags}). These stay separate tags: "
                        "rename them if they mean the same as the others.",
                        name=name,
                        tags=listing(sorted(tags - known), 6),
                    )
                )
            known |= tags
        return cls(sentence for part in parts.values() for sentence in part)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return TaggedCorpus(found) if isinstance(index, slice) else found

    def __repr__(self) -> str:
        return f"<TaggedCorpus of {len(self):,} sentences, {sum(map(len, self)):,} words>"

    def explain(self) -> Report:
        """The corpus's size, and each tag's share and commonest words."""
        words: dict[str, Counter[str]] = {}
        for sentence in self:
            for word, tag in sentence:
                words.setdefault(tag, Counter())[word] += 1
        total = sum(map(len, self))
        rows = [
            [tag, n.total(), percent(n.total() / total), " ".join(w for w, _ in n.most_common(5))]
            for tag, n in sorted(words.items(), key=lambda item: (-item[1].total(), item[0]))
        ]
        return Report(
            tr("Sentences: {n}. Words: {words}.", n=len(self), words=total),
            Table([tr("tag"), tr("words"), tr("share"), tr("commonest words")], rows),
        )


def as_tagged(sentences: Iterable[Any], tags: Iterable[Any] | None = None) -> TaggedCorpus:
    """Check training data and give it one shape.

    Each sentence is a list of (word, tag), or a tuple of two lists (words, tags). The tags may
    also come apart, in `tags`.
    """
    given = check_many(tr("A tagged corpus"), sentences)
    if tags is not None:
        rows = check_many("tags", tags)
        if len(rows) != len(given):
            raise InputError(
                tr(
                    "There are {n} sentences but {other} lists of tags.",
                    n=len(given),
                    other=len(rows),
                )
            )
        sentence, its_tags = tr("A sentence"), tr("A sentence's tags")
        given = [
            (check_many(sentence, words), check_many(its_tags, row))
            for words, row in zip(given, rows, strict=True)
        ]
    return TaggedCorpus(_sentence(sentence, number) for number, sentence in enumerate(given, 1))


def _sentence(given: Any, number: int) -> TaggedSentence:
    if isinstance(given, TaggedSentence):
        return given
    items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    two_lists = len(items) == 2 and all(isinstance(item, list) for item in items)
    if two_lists and (isinstance(given, tuple) or {len(items[0]), len(items[1])} != {2}):
        _check_numbered(number, *items)
        items = list(zip(*items, strict=True))
    pairs = [tuple(item) if isinstance(item, tuple | list) else (item,) for item in items]
    tagged = [pair for pair in pairs if len(pair) == 2 and pair[1]]
    if tagged:
        _check_numbered(number, [pair[0] for pair in pairs if pair], tagged)
    for item, pair in zip(items, pairs, strict=True):
        if len(pair) != 2 or not all(isinstance(part, str) and part for part in pair):
            raise InputError(
                tr(
                    "Sentence {number}: {item} is not a (word, tag) pair of strings. A corpus is a "
                    'list of sentences: [[("le", "DET"), ("chat", "NOUN")], ...].',
                    number=str(number),
                    item=repr(item)[:60],
                )
            )
    return TaggedSentence(pairs)


def _check_numbered(number: int, words: Sequence[object], tags: Sequence[object]) -> None:
    if len(words) != len(tags):  # Spares every sound sentence a translation.
        check_lengths(tr("Sentence {number}", number=str(number)), words, tags)


def check_lengths(where: str, words: Sequence[object], tags: Sequence[object]) -> None:
    """Refuse a sentence whose words and tags differ in number."""
    if len(words) != len(tags):
        start = " ".join(map(str, words[:8])) + (" …" if len(words) > 8 else "")
        raise InputError(
            tr(
                "{where} ({start}) has {n} words but {other} tags. Give each word one tag.",
                where=where,
                start=start,
                n=len(words),
                other=len(tags),
            )
        )
