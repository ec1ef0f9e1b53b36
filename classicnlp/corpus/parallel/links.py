"""Links between the words of sentence pairs, in Pharaoh and NAACL forms."""

import operator
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from classicnlp.corpus.files.notices import at_line
from classicnlp.corpus.files.plain import read_lines
from classicnlp.errors import InputError, check_limit, check_many
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file

Link: TypeAlias = tuple[int, int]

MAX_SENTENCE_NUMBER = 1_000_000
_PHARAOH = re.compile(r"([0-9]{1,9})([-?pP])([0-9]{1,9})")
_NAACL = re.compile(
    r"([0-9]{1,9})\s+([0-9]{1,9})\s+([0-9]{1,9})(?:\s+([SPsp]))?(?:\s+[01](?:[.,][0-9]*)?)?"
)


class GoldLinks(NamedTuple):
    """The reference links of one pair, as (f index, e index) from 0. Sure ones are possible too."""

    sure: frozenset[Link]
    possible: frozenset[Link]


def read_links(
    path: FilePath, *, swap: bool = False, encoding: str | None = None
) -> list[GoldLinks]:
    """The links of each pair in a file.

    Pharaoh form has one line for each pair: `i-j` is sure and `i?j` possible, f first, from 0.
    NAACL form has one line for each link: pair, e position, f position, all from 1, then S or P;
    position 0 is NULL, and such a link is dropped. `swap` exchanges the two sides.
    """
    lines = [line.strip() for line in read_lines(path, encoding)]
    is_naacl = _NAACL.fullmatch(next(filter(None, lines), ""))
    rows = _naacl(lines, path) if is_naacl else _pharaoh(lines, path)
    links = [
        GoldLinks(frozenset(link for link, sure in row if sure), frozenset(link for link, _ in row))
        for row in rows
    ]
    return list(map(swapped_links, links)) if swap else links


def as_links(links: Iterable[Link] | GoldLinks) -> set[Link]:
    """One pair's links as a set, once checked. Of gold links it gives the possible ones."""
    try:
        given = links.possible if isinstance(links, GoldLinks) else links
        return {(operator.index(j), operator.index(i)) for j, i in given}
    except (TypeError, ValueError) as error:
        raise InputError(
            tr(
                "{links} is not a set of links. One pair's links look like {(0, 0), (1, 2)}.",
                links=repr(links)[:60],
            )
        ) from error


def swapped_links(links: GoldLinks) -> GoldLinks:
    return GoldLinks(*(frozenset((i, j) for j, i in kind) for kind in links))


def _pharaoh(lines: list[str], path: FilePath) -> list[list[tuple[Link, bool]]]:
    rows: list[list[tuple[Link, bool]]] = [[] for _ in lines]
    for number, line in enumerate(lines, 1):
        for item in line.split():
            if not (found := _PHARAOH.fullmatch(item)):
                raise InputError(
                    tr(
                        "{path}, line {line}: {item} is not a link. Write 0-1 for a sure link and "
                        "0?1 for a possible one, with spaces between.",
                        path=path,
                        line=str(number),
                        item=repr(item)[:40],
                    )
                )
            rows[number - 1].append(((int(found[1]), int(found[3])), found[2] == "-"))
    return rows


def _naacl(lines: list[str], path: FilePath) -> list[list[tuple[Link, bool]]]:
    rows: list[list[tuple[Link, bool]]] = []
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        found = _NAACL.fullmatch(line)
        if not found or not int(found[1]):
            raise InputError(
                tr(
                    "{path}, line {line}: {text} is not a NAACL link. Write the pair's number, the "
                    "e position and the f position, from 1, then S or P.",
                    path=path,
                    line=str(number),
                    text=repr(line)[:40],
                )
            )
        pair, i, j = map(int, found.groups()[:3])
        if pair > MAX_SENTENCE_NUMBER:
            what = tr("{where}, pair number", where=at_line(path, number))
            check_limit(what, pair, MAX_SENTENCE_NUMBER, tr("Renumber."))
        rows += ([] for _ in range(pair - len(rows)))
        if i and j:
            rows[pair - 1].append(((j - 1, i - 1), found[4] not in ("P", "p")))
    return rows


def format_links(links: Iterable[Link] | GoldLinks) -> str:
    """One pair's links as a Pharaoh line.

    >>> format_links({(1, 2), (0, 0)})
    '0-0 1-2'
    """
    sure, possible = links if isinstance(links, GoldLinks) else [frozenset(as_links(links))] * 2
    return " ".join(f"{j}{'-' if (j, i) in sure else '?'}{i}" for j, i in sorted(sure | possible))


def write_links(path: FilePath, links: Iterable[Iterable[Link] | GoldLinks]) -> None:
    """Write one Pharaoh line for each pair."""
    write_file(path, "".join(f"{format_links(row)}\n" for row in check_many("write_links", links)))
