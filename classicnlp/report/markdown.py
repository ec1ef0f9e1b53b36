"""Reports as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable

from classicnlp.report.blocks import Block, Bullets, Code, Formula, Heading, Line, Paragraph, Table

_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#]")
_LIST_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")
_SCRIPTS = {"": "{}", "_": "<sub>{}</sub>", "^": "<sup>{}</sup>"}


def escape(text: str) -> str:
    """`text` on one line, with nothing that Markdown would interpret."""
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"[ \t\r\n]+", " ", text))


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"### {escape(block.text)}"
        case Paragraph():
            return _prose(block.spans)
        case Bullets():
            return "\n".join(f"- {_prose(item)}" for item in block.items)
        case Formula():
            return "> " + "".join(_SCRIPTS[at].format(escape(text)) for at, text in block.pieces())
        case Code():
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
            return f"{fence}{block.language}\n{block.text.rstrip()}\n{fence}"
        case Table():
            return _table(block)


def _line(spans: Line) -> str:
    return "".join(
        escape(span)
        if isinstance(span, str)
        else f"**{escape(span.text)}**" + (f" ({escape(span.label)})" if span.label else "")
        for span in spans
    )


def _prose(spans: Line) -> str:
    return _LIST_START.sub(r"\1\\\2", _line(spans).strip(" "))


def _table(table: Table) -> str:
    rows = [map(escape, table.header), *(map(_line, row) for row in table.rows)]
    lines = ["| " + " | ".join(cells) + " |" for cells in rows]
    lines.insert(1, "|" + "".join("--:|" if right else "---|" for right in table.numeric()))
    caption = table.caption and f"**{escape(table.caption)}**"
    note = table.note and f"*{escape(table.note)}*"
    return "\n\n".join(filter(None, [caption, "\n".join(lines), note]))
