"""Sentence pairs: their type, and the catalogue's loaders."""

import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from classicnlp.corpus.links import GoldLinks, read_links, swapped_links
from classicnlp.corpus.plain import read_lines
from classicnlp.errors import InputError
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


def line_pairs(source: Any, target: Any, encoding: str | None = None) -> list[Pair]:
    """The lines of two files, side by side. Blank lines at the end of one file do not count."""
    f, e = ([line.strip() for line in read_lines(path, encoding)] for path in (source, target))
    if any(f[len(e) :]) or any(e[len(f) :]):
        raise InputError(
            f"{source} has {len(f):,} lines but {target} has {len(e):,}. "
            "Line n of one must translate line n of the other."
        )
    return list(zip(f, e, strict=False))


def load_hansard(paths: Sequence[Path]) -> ParallelCorpus:
    links = [read_links(path) for path in paths if ".wa" in path.name]
    encoding = "utf-8" if links else "latin-1"
    pairs = [
        (Tokenized(f), Tokenized(e))
        for path in paths
        if path.suffix == ".f"
        for f, e in line_pairs(path, path.with_suffix(".e"), encoding)
    ]
    return without_empty(pairs, links[0] if links else None)


def load_tatoeba(paths: Sequence[Path], split: str) -> ParallelCorpus:
    """Split by a hash of the English side, so that no English test sentence is seen in training."""
    parts: dict[str, list[Pair]] = {"train": [], "dev": [], "test": []}
    for line in read_lines(paths[0], "utf-8"):
        e, f = line.split("\t")
        bucket = zlib.crc32(e.encode()) % 200
        parts["test" if bucket == 0 else "dev" if bucket <= 2 else "train"].append((f, e))
    test = {e: f for f, e in parts["test"]}
    if split == "test":
        return ParallelCorpus((f, e) for e, f in test.items())
    held_out = set(test.values()) if split == "train" else set()
    return ParallelCorpus(pair for pair in parts[split] if pair[0] not in held_out)


def load_bundled(paths: Sequence[Path]) -> ParallelCorpus:
    """Lines `f ||| e`, then perhaps a file of links between the tokenizer's words."""
    lines = (line.split(" ||| ") for line in read_lines(paths[0], "utf-8"))
    return ParallelCorpus(((f, e) for f, e in lines), read_links(paths[1]) if paths[1:] else None)
