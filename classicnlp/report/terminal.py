"""Reports as terminal text, through Rich. No number is ever cropped to fit."""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from classicnlp.report.blocks import Block, Bullets, Code, Formula, Heading, Line, Paragraph, Table

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # Users' text must not drive the terminal.
_GAP = 3
_WRAPPED_WIDTH = 24
_SCRIPTS = {
    "_": dict(
        zip("0123456789+−-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
    ),
    "^": dict(zip("0123456789+−-niT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿⁱᵀ", strict=True)),
}


def render(blocks: Iterable[Block], width: int) -> str:
    output = io.StringIO()
    console = Console(file=output, width=width, color_system=None, force_jupyter=False)
    for part in renderables(blocks, width, styled=False):
        console.print(part)
    return "\n".join(row.rstrip() for row in output.getvalue().splitlines())


def renderables(blocks: Iterable[Block], width: int, styled: bool) -> Iterator[RenderableType]:
    """Rich's objects for the blocks. Without styles, highlights are put between brackets."""
    for index, block in enumerate(blocks):
        if index:
            yield Text()
        match block:
            case Heading():
                yield Text(_clean(block.text), style="bold underline")
            case Paragraph():
                yield _wrap(_line(block.spans, styled), width)
            case Bullets():
                for item in block.items:
                    yield _wrap(Text("• ") + _line(item, styled), width)
            case Formula():
                yield Text("    " + "".join(_script(*piece) for piece in block.pieces()))
            case Code():
                yield Text(_clean(block.text.rstrip()))
            case Table():
                yield from _table(block, width, styled)


def _clean(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def _wrap(text: Text, width: int) -> Text:
    """Break lines at plain spaces only: Rich would break `1,4 × 10⁻³` at its no-break ones."""
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    characters, end = list(text.plain), 0
    for row in wrapper.wrap(text.plain)[:-1]:
        start = text.plain.find(row, end)
        end = start + len(row)
        if start >= 0 and characters[end : end + 1] == [" "]:
            characters[end] = "\n"
    text.plain = "".join(characters)
    return text


def _line(spans: Line, styled: bool) -> Text:
    text = Text()
    for span in spans:
        if isinstance(span, str):
            text.append(_clean(span))
        elif styled:
            text.append(_clean(span.text), style="bold reverse")
            text.append(_clean(span.label and f" {span.label}"), style="italic reverse")
        else:
            text.append(_clean(f"[{span.text}{span.label and ' '}{span.label}]"))
    return text


def _script(position: str, text: str) -> str:
    if not position:
        return text
    small = _SCRIPTS[position]
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return f"{position}{text}" if len(text) == 1 else f"{position}({text})"


def _table(table: Table, width: int, styled: bool) -> Iterator[RenderableType]:
    if table.caption:
        yield _wrap(Text(_clean(table.caption), style="bold"), width)
    header = [Text(_clean(name)) for name in table.header]
    rows = [[_line(cell, styled) for cell in row] for row in table.rows]
    numeric = table.numeric()
    widths = [max(cell.cell_len for cell in column) for column in zip(header, *rows, strict=True)]
    least = [w if n else min(w, _WRAPPED_WIDTH) for w, n in zip(widths, numeric, strict=True)]
    for index, columns in enumerate(_column_groups(least, width)):
        if index:
            yield Text()
        grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for j in columns:
            grid.add_column(
                header[j],
                justify="right" if numeric[j] else "left",
                no_wrap=widths[j] == least[j],
                overflow="fold",
            )
        for row in rows:
            grid.add_row(*(row[j] for j in columns))
        yield grid
    if table.note:
        yield _wrap(Text(_clean(table.note), style="italic"), width)


def _column_groups(widths: list[int], available: int) -> list[list[int]]:
    """Columns in groups that fit the screen. Each group repeats the first, which names the rows."""
    groups = [[0]]
    for j in range(1, len(widths)):
        used = sum(widths[k] + _GAP for k in groups[-1])
        if len(groups[-1]) > 1 and used + widths[j] > available:
            groups.append([0])
        groups[-1].append(j)
    return groups
