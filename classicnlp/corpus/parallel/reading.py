"""Reading the user's sentence pairs: two files, `f ||| e` lines, or a table."""

from collections.abc import Sequence
from pathlib import Path

from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.files.tables import TABLE_SUFFIXES, column_key, read_table
from classicnlp.corpus.parallel.links import GoldLinks, read_links
from classicnlp.corpus.parallel.pairs import Pair, ParallelCorpus, Tokenized, without_empty
from classicnlp.errors import InputError
from classicnlp.storage import FilePath

_HEADER_WITHIN = 5
_SOURCE = ("source", "src", "f", "fr", "francais", "french", "original", "phrase")
_TARGET = ("target", "cible", "tgt", "traduction", "translation", "e", "en", "anglais", "english")


def read_parallel(
    source: FilePath,
    target: FilePath | None = None,
    swap: bool = False,
    *,
    tokenized: bool = False,
    links: FilePath | None = None,
    encoding: str | None = None,
) -> ParallelCorpus:
    """Pairs (f, e) from two line-parallel files, or from one of `f ||| e` lines or two columns.

    A pair with an empty side is skipped and counted. `tokenized` says that the words are already
    between spaces; a file of `links` implies it. `swap` exchanges the sides, and the links too.
    """
    if target is not None:
        pairs = line_pairs(source, target, encoding)
    elif Path(source).suffix.lower() in TABLE_SUFFIXES:
        pairs = _table_pairs(source, encoding)
    else:
        pairs = _separated_pairs(source, encoding)
    if tokenized or links is not None:
        pairs = [(Tokenized(f), Tokenized(e)) for f, e in pairs]
    corpus = without_empty(pairs, None if links is None else _links_for(pairs, links, encoding))
    if not corpus:
        raise InputError(f"{source} holds no pair with both its sides.")
    return corpus.swapped() if swap else corpus


def _separated_pairs(path: FilePath, encoding: str | None) -> list[Pair]:
    lines = read_lines(path, encoding)
    while lines and not lines[-1].strip():
        lines.pop()
    mark = "|||" if any("|||" in line for line in lines) else "\t"
    pairs = []
    for number, line in enumerate(lines, 1):
        sides = [side.strip() for side in line.split(mark)] if line.strip() else ["", ""]
        if len(sides) == 3 and sides[2].startswith("CC-BY"):  # Tatoeba's exports credit each line.
            sides.pop()
        if len(sides) != 2:
            raise InputError(
                f"{path}, line {number} has {len(sides) - 1 or 'no'} separators: {line!r:.60}. "
                "Put one ||| or one tab between the two sentences, or give two files, or a .csv."
            )
        pairs.append((sides[0], sides[1]))
    columns = _named_columns(pairs[0]) if pairs and mark == "\t" else None
    return pairs if columns is None else [(p[columns[0]], p[columns[1]]) for p in pairs[1:]]


def _table_pairs(path: FilePath, encoding: str | None) -> list[Pair]:
    rows = [row.cells for row in read_table(path, header=False, encoding=encoding).rows]
    for number, row in enumerate(rows[:_HEADER_WITHIN], 1):
        if columns := _named_columns(row):
            return [(cells[columns[0]], cells[columns[1]]) for cells in rows[number:]]
    if len(rows[0]) != 2:
        raise InputError(
            f"{path} has {len(rows[0])} columns. Keep two, or name those of the sentences "
            "'source' and 'target' in a header. Quote a sentence that holds the separator."
        )
    return [(f, e) for f, e in rows]


def _named_columns(row: Sequence[str]) -> tuple[int, int] | None:
    """A header names both sides. One name is not enough: a word list may well hold `source`."""
    keys = [column_key(cell[:40]) for cell in row]
    f, e = ([keys.index(name) for name in names if name in keys] for names in (_SOURCE, _TARGET))
    return (f[0], e[0]) if f and e else None


def _links_for(pairs: list[Pair], path: FilePath, encoding: str | None) -> list[GoldLinks]:
    links = read_links(path, encoding=encoding)
    if len(links) < len(pairs) or any(gold.possible for gold in links[len(pairs) :]):
        raise InputError(
            f"There are {len(pairs):,} pairs, but {path} has links for {len(links):,}."
        )
    for number, ((f, e), gold) in enumerate(zip(pairs, links, strict=False), 1):
        m, l = len(f.split()), len(e.split())
        for j, i in sorted(gold.possible):
            if j >= m or i >= l:
                raise InputError(
                    f"{path}, pair {number}: the link {j}-{i} is outside sentences of {m} and {l} "
                    "words. Words lie between spaces, and count from 0, the left side first."
                )
    return links


def line_pairs(source: FilePath, target: FilePath, encoding: str | None = None) -> list[Pair]:
    """The lines of two files, side by side. Blank lines at the end of one file do not count."""
    f, e = ([line.strip() for line in read_lines(path, encoding)] for path in (source, target))
    if any(f[len(e) :]) or any(e[len(f) :]):
        raise InputError(
            f"{source} has {len(f):,} lines but {target} has {len(e):,}. "
            "Line n of one must translate line n of the other."
        )
    return list(zip(f, e, strict=False))
