"""Reading the user's sentence pairs: two files, `f ||| e` lines, or a table."""

from pathlib import Path

from classicnlp.corpus.links import GoldLinks, read_links
from classicnlp.corpus.parallel import Pair, ParallelCorpus, Tokenized, line_pairs, without_empty
from classicnlp.corpus.plain import read_lines
from classicnlp.corpus.tables import TABLE_SUFFIXES, read_table
from classicnlp.errors import InputError
from classicnlp.storage import FilePath

_SOURCE = ("source", "src", "f", "fr", "français", "french")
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
    has_header = mark == "\t" and pairs and set(map(str.lower, pairs[0])) <= {*_SOURCE, *_TARGET}
    return _table_pairs(path, encoding) if has_header and str(path) != "-" else pairs


def _table_pairs(path: FilePath, encoding: str | None) -> list[Pair]:
    table = read_table(path, (*_SOURCE, *_TARGET), encoding=encoding)
    f, e = table.find(*_SOURCE), table.find(*_TARGET)
    if f is None and e is None:
        table = read_table(path, header=False, encoding=encoding)
    if f is None or e is None:
        if len(table.header) != 2:
            raise InputError(
                f"{path} has {len(table.header)} columns. Keep two, or name those of the sentences "
                "'source' and 'target' in a header. Quote a sentence that holds the separator."
            )
        f, e = (1, 0) if f == 1 or e == 0 else (0, 1)
    return [(row.cells[f], row.cells[e]) for row in table.rows]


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
