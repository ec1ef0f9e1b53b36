"""Sentence pairs, and the words that their links count."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from classicnlp.corpus.parallel.links import GoldLinks, swapped_links
from classicnlp.errors import listing, warn
from classicnlp.report import Explained, Report, Table, tr
from classicnlp.text import Text, as_tokens

Pair = tuple[str, str]

_MOST_SHOWN = 8


class Tokenized(str):
    """A sentence that is cut already: its words are what lies between its spaces."""

    __slots__ = ()


def words_of(text: Text, language: str, lowercase: bool = False) -> list[str]:
    """The words that links count: the tokenizer's, unless the sentence is cut already."""
    if isinstance(text, Tokenized):
        return (text.lower() if lowercase else text).split()
    words = as_tokens(text, language)
    return list(map(str.lower, words)) if lowercase else words


class ParallelCorpus(list[Pair], Explained):
    """A list of (f, e) strings.

    `links` has one `GoldLinks` for each pair, or is None. `skipped` lists the positions, from 1, of
    the pairs that were left out for an empty side.
    """

    def __init__(
        self,
        pairs: Iterable[Pair] = (),
        links: Iterable[GoldLinks] | None = None,
        skipped: Iterable[int] = (),
    ) -> None:
        super().__init__(pairs)
        self.links = None if links is None else list(links)
        self.skipped = tuple(skipped)

    @property
    def sources(self) -> list[str]:
        return [f for f, _ in self]

    @property
    def targets(self) -> list[str]:
        return [e for _, e in self]

    def swapped(self) -> "ParallelCorpus":
        """The same corpus in the other direction."""
        links = None if self.links is None else map(swapped_links, self.links)
        return ParallelCorpus(((e, f) for f, e in self), links, self.skipped)

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        """What `combine` gives. It has gold links only if every part has them."""
        linked = [name for name, part in parts.items() if part.links is not None]
        if 0 < len(linked) < len(parts):
            warn(
                tr(
                    "The gold links of {names} are not used, since the other pairs have none.",
                    names=listing(linked),
                )
            )
        pairs: list[Pair] = []
        skipped: list[int] = []
        for part in parts.values():
            skipped += [len(pairs) + len(skipped) + position for position in part.skipped]
            pairs += part
        links = [gold for part in parts.values() for gold in part.links or ()]
        return cls(pairs, links if len(linked) == len(parts) else None, skipped)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if not isinstance(index, slice):
            return found
        return ParallelCorpus(found, None if self.links is None else self.links[index])

    def __repr__(self) -> str:
        skipped = f", {len(self.skipped):,} skipped" if self.skipped else ""
        return f"<ParallelCorpus of {len(self):,} pairs{skipped}>"

    def explain(self) -> Report:
        """The corpus's size and its first pairs."""
        note = tr("The first {n} of {total} are shown.", n=_MOST_SHOWN, total=len(self))
        skipped = tr("Pairs skipped for an empty side: {n}.", n=len(self.skipped))
        return Report(
            tr("Sentence pairs: {n}.", n=len(self)),
            skipped if self.skipped else None,
            Table(["f", "e"], self[:_MOST_SHOWN], note=note if len(self) > _MOST_SHOWN else ""),
        )


def without_empty(
    pairs: Sequence[Pair], links: Sequence[GoldLinks] | None = None
) -> ParallelCorpus:
    """Skip and count the pairs with an empty side, and their links with them."""
    kept = [number for number, (f, e) in enumerate(pairs) if f and e]
    skipped = (number for number, (f, e) in enumerate(pairs, 1) if not (f and e))
    kept_links = None if links is None else (links[number] for number in kept)
    return ParallelCorpus((pairs[number] for number in kept), kept_links, skipped)
