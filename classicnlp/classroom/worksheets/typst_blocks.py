"""Report blocks as typst. Every text is a string literal, so nothing in it is read as markup."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from classicnlp.classroom.exercises.pages import Lines, NewPage
from classicnlp.classroom.exercises.problem import Blank
from classicnlp.report import (
    Block,
    Bullets,
    Code,
    Formula,
    Heading,
    Line,
    Mark,
    Paragraph,
    Table,
    plain,
)

_SCRIPTS = {"": "{}", "_": "sub({})", "^": "super({})"}
_LONG_CELL = 40
_LETTERED = re.compile(r"[a-z]\) ")
_ARITHMETIC = re.compile(" [+×/>] ")
_RAISED = re.compile("([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+)")


def string(text: str) -> str:
    """`text` as a string literal."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", r"\n") + '"'


def content(text: str) -> str:
    """`text` as content. The font's own raised minus is too faint to survive a photocopy."""
    parts = _RAISED.split(re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text))
    raised = (f"super({string(unicodedata.normalize('NFKC', part))})" for part in parts[1::2])
    rest = (
        f" + {power} + {string(after)}" for power, after in zip(raised, parts[2::2], strict=True)
    )
    return string(parts[0]) + "".join(rest)


def render(blocks: Iterable[Block]) -> str:
    """Calls to the functions of `page.typ`. Neighbouring tables share a row where they fit."""
    calls = []
    for are_tables, run in groupby(blocks, lambda block: isinstance(block, Table)):
        found = list(map(_block, run))
        calls += [f"beside({', '.join(found)})"] if are_tables else found
    return "\n".join(f"#{call}" for call in calls)


def _block(block: Block) -> str:
    match block:
        case NewPage():
            return f"pagebreak(weak: true)\n#heading(level: 2, {content(block.text)})"
        case Lines():
            return f"ruled({block.count}, {content(block.label)})"
        case Heading():
            return f"heading(level: 2, {content(block.text)})"
        case Paragraph():
            # One that opens with a title introduces what follows, and stays on its page.
            opens = any(isinstance(span, Mark | Blank) for span in block.spans[:1])
            return f"{'prompt' if opens else 'par'}({_line(block.spans)})"
        case Bullets():
            lettered = all(_LETTERED.match(plain(item)) for item in block.items)
            items = ", ".join(map(_line, block.items))
            return f"choices({items})" if lettered else f"list({items})"
        case Formula():
            pieces = (_SCRIPTS[at].format(content(text)) for at, text in block.pieces())
            return f"formula({' + '.join(pieces)})"
        case Code():
            return f"raw(block: true, {string(block.text)})"
        case Table():
            return _table(block)


def _line(spans: Line, blank: str = "inline-blank") -> str:
    def pieces() -> Iterator[str]:
        for span in spans:
            if isinstance(span, Blank):
                yield f"{blank}({span.step})"
            elif isinstance(span, str):
                yield content(span)
            else:
                yield f"strong({content(span.text)})"
                if span.label:
                    yield content(f" ({span.label})")

    return " + ".join(pieces()) or "[]"


def _table(table: Table) -> str:
    columns, sides = [], []
    for j, numeric in enumerate(table.numeric()):
        cells = [row[j] for row in table.rows]
        has_blank = any(isinstance(span, Blank) for cell in cells for span in cell)
        columns.append("1fr" if has_blank else "auto")
        is_short = j and all(len(plain(cell)) < 3 for cell in cells)
        is_value = numeric and not any(_ARITHMETIC.search(plain(cell)) for cell in cells)
        sides.append("center" if has_blank or is_short else "right" if is_value else "left")
    header = ", ".join(map(content, table.header))
    body = ", ".join(_line(cell, "blank") for row in table.rows for cell in row)
    wraps = any(len(plain(cell)) > _LONG_CELL for row in table.rows for cell in row)
    caption, note = (content(text) if text else "none" for text in (table.caption, table.note))
    return (
        f"(columns: ({', '.join(columns)},), sides: ({', '.join(sides)},), header: ({header},), "
        f"cells: ({body}{',' * bool(body)}), caption: {caption}, note: {note}, "
        f"wraps: {str(wraps).lower()})"
    )
