"""Reading the user's sentence pairs: two files, `f ||| e` lines, a table, or TMX."""

import re
from collections.abc import Sequence
from pathlib import Path

from classicnlp.corpus.files.notices import at_line, note, reading
from classicnlp.corpus.files.plain import read_bytes, read_lines
from classicnlp.corpus.files.tables import TABLE_SUFFIXES, read_table
from classicnlp.corpus.parallel.header import named_sides
from classicnlp.corpus.parallel.lengths import warn_if_unrelated
from classicnlp.corpus.parallel.links import GoldLinks, read_links
from classicnlp.corpus.parallel.pairs import Pair, ParallelCorpus, Tokenized, without_empty
from classicnlp.corpus.parallel.tmx import tmx_pairs
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath

_HEADER_WITHIN = 5
_LONE_RETURN = re.compile(rb"\r(?!\0?\n)")  # In UTF-16 too.


@reading()
def read_parallel(
    source: FilePath,
    target: FilePath | None = None,
    swap: bool = False,
    *,
    tokenized: bool = False,
    links: FilePath | None = None,
    encoding: str | None = None,
) -> ParallelCorpus:
    """Pairs (f, e) from two line-parallel files, or one of `f ||| e` lines, columns or TMX.

    A pair with an empty side is skipped and counted. `tokenized` says that the words are already
    between spaces; a file of `links` implies it. `swap` exchanges the sides, and the links too.
    """
    if target is not None:
        pairs = line_pairs(source, target, encoding)
    elif Path(source).suffix.lower() == ".tmx":
        pairs = tmx_pairs(source, encoding)
    elif Path(source).suffix.lower() in TABLE_SUFFIXES:
        pairs = _table_pairs(source, encoding)
    else:
        pairs = _separated_pairs(source, encoding)
    if tokenized or links is not None:
        pairs = [(Tokenized(f), Tokenized(e)) for f, e in pairs]
    corpus = without_empty(pairs, None if links is None else _links_for(pairs, links, encoding))
    if not corpus:
        raise InputError(tr("{source} holds no pair with both its sides.", source=source))
    warn_if_unrelated(source, pairs)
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
                tr(
                    "{path}, line {line} has {found}: {text}. Put one ||| or one tab between the "
                    "two sentences, or give two files, or a .csv.",
                    path=path,
                    line=str(number),
                    found=tr("{n} separators", n=len(sides) - 1)
                    if sides[1:]
                    else tr("no separators"),
                    text=repr(line)[:60],
                )
                + _stray_return(path)
            )
        pairs.append((sides[0], sides[1]))
    named = _below_header(path, pairs, 1) if mark == "\t" else None
    return pairs if named is None else named


def _below_header(path: FilePath, rows: Sequence[Sequence[str]], within: int) -> list[Pair] | None:
    """The pairs in the columns that one of the first rows names, if one does."""
    for number, row in enumerate(rows[:within], 1):
        if sides := named_sides(row):
            f, e = sides
            note(
                tr(
                    "{path}: f is read from the column {f}, and e from the column {e}.",
                    path=path,
                    f=repr(row[f]),
                    e=repr(row[e]),
                )
            )
            return [(cells[f], cells[e]) for cells in rows[number:]]
    return None


def _table_pairs(path: FilePath, encoding: str | None) -> list[Pair]:
    rows = [row.cells for row in read_table(path, header=False, encoding=encoding).rows]
    if (pairs := _below_header(path, rows, _HEADER_WITHIN)) is not None:
        return pairs
    if len(rows[0]) != 2:
        raise InputError(
            tr(
                "{path} has {n} columns. Keep two, or name those of the sentences 'source' and "
                "'target' in a header. Quote a sentence that holds the separator.",
                path=path,
                n=len(rows[0]),
            )
        )
    return [(f, e) for f, e in rows]


def _links_for(pairs: list[Pair], path: FilePath, encoding: str | None) -> list[GoldLinks]:
    links = read_links(path, encoding=encoding)
    if len(links) < len(pairs) or any(gold.possible for gold in links[len(pairs) :]):
        raise InputError(
            tr(
                "There are {n} pairs, but {path} has links for {other}.",
                n=len(pairs),
                path=path,
                other=len(links),
            )
        )
    for number, ((f, e), gold) in enumerate(zip(pairs, links, strict=False), 1):
        m, l = len(f.split()), len(e.split())
        for j, i in sorted(gold.possible):
            if j >= m or i >= l:
                raise InputError(
                    tr(
                        "{path}, pair {number}: the link {j}-{i} is outside sentences of {m} and "
                        "{l} words. Words lie between spaces, and count from 0, the left side "
                        "first.",
                        path=path,
                        number=str(number),
                        j=j,
                        i=i,
                        m=m,
                        l=l,
                    )
                )
    return links


@reading()
def line_pairs(source: FilePath, target: FilePath, encoding: str | None = None) -> list[Pair]:
    """The lines of two files, side by side. Blank lines at the end of one file do not count."""
    f, e = ([line.strip() for line in read_lines(path, encoding)] for path in (source, target))
    if any(f[len(e) :]) or any(e[len(f) :]):
        raise InputError(
            tr(
                "{source} has {n} lines but {target} has {other}. Line n of one must translate "
                "line n of the other.",
                source=source,
                n=len(f),
                target=target,
                other=len(e),
            )
            + _stray_return(source)
            + _stray_return(target)
        )
    return list(zip(f, e, strict=False))


def _stray_return(path: FilePath) -> str:
    """For a message: a carriage return ends a line here, but many editors do not show it."""
    data = read_bytes(path)
    if b"\n" not in data or not (found := _LONE_RETURN.search(data)):
        return ""
    where = at_line(path, data.count(b"\n", 0, found.start()) + 1)
    return " " + tr(
        "{where} holds a stray carriage return (\\r), which cuts it in two. Remove it.", where=where
    )
