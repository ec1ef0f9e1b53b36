"""Reports as HTML, for notebooks and demos."""

from collections.abc import Iterable
from html import escape

from classicnlp.report.blocks import Block, Bullets, Code, Formula, Heading, Line, Paragraph, Table

# Text colours are inherited, so reports suit light and dark notebook themes. The doubled class
# outweighs Jupyter's own rules, which right-align cells and set source in the text's font.
_STYLE = (
    ".cnlp table{border-collapse:collapse;margin:.5em 0;font-size:1em;table-layout:auto}"
    ".cnlp caption{caption-side:top;text-align:left;font-weight:bold;padding:.2em 0;"
    "white-space:nowrap}"
    ".cnlp.cnlp table :is(th,td){padding:.25em .7em;border-bottom:1px solid #8886;text-align:left}"
    ".cnlp.cnlp pre{font-family:ui-monospace,Menlo,Consolas,monospace}"
    ".cnlp.cnlp table .n{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}"
    ".cnlp mark{background:#ffe9a8;color:#000;font-weight:bold;padding:0 .15em}"
    ".cnlp mark small{font-weight:normal;margin-left:.3em}"
    ".cnlp .formula{font-family:serif;font-size:1.15em;margin-left:2em}"
    ".cnlp .wide{overflow-x:auto}.cnlp .note{font-style:italic}"
)
_SCRIPTS = {"": "{}", "_": "<sub>{}</sub>", "^": "<sup>{}</sup>"}


def render(blocks: Iterable[Block]) -> str:
    body = "\n".join(map(_block, blocks))
    # The two ignore classes stop MathJax from reading users' dollar signs as formulas.
    return (
        f'<div class="cnlp tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>\n{body}\n</div>'
    )


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"<h4>{escape(block.text)}</h4>"
        case Paragraph():
            return f"<p>{_line(block.spans)}</p>"
        case Bullets():
            return "<ul>" + "".join(f"<li>{_line(item)}</li>" for item in block.items) + "</ul>"
        case Formula():
            text = "".join(_SCRIPTS[at].format(escape(text)) for at, text in block.pieces())
            return f'<p class="formula">{text}</p>'
        case Code():
            return _code(block)
        case Table():
            return _table(block)


def _line(spans: Line) -> str:
    parts = []
    for span in spans:
        if isinstance(span, str):
            parts.append(escape(span))
        else:
            label = f"<small>{escape(span.label)}</small>" if span.label else ""
            parts.append(f"<mark>{escape(span.text)}{label}</mark>")
    return "".join(parts)


def _code(block: Code) -> str:
    if block.language == "text":
        return f"<pre>{escape(block.text)}</pre>"
    from pygments import formatters, highlight, lexers  # Comes with Rich.

    # A fixed pale background, because the colours of the tokens assume one.
    formatter = formatters.HtmlFormatter(
        noclasses=True, prestyles="background:#f8f8f8;color:#000;padding:.6em;margin:0"
    )
    return highlight(block.text, lexers.get_lexer_by_name(block.language), formatter)


def _table(table: Table) -> str:
    classes = [' class="n"' if numeric else "" for numeric in table.numeric()]

    def row(tag: str, cells: Iterable[str]) -> str:
        pairs = zip(classes, cells, strict=True)
        return "<tr>" + "".join(f"<{tag}{kind}>{cell}</{tag}>" for kind, cell in pairs) + "</tr>"

    caption = f"<caption>{escape(table.caption)}</caption>" if table.caption else ""
    head = row("th", map(escape, table.header))
    body = "\n".join(row("td", map(_line, cells)) for cells in table.rows)
    note = f'<p class="note">{escape(table.note)}</p>' if table.note else ""
    return (
        f'<div class="wide"><table>{caption}<thead>{head}</thead>\n'
        f"<tbody>{body}</tbody></table></div>{note}"
    )
