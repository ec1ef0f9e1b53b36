"""Reports as LaTeX that pdfLaTeX compiles: mathematical characters become commands."""

import re
import unicodedata
from collections.abc import Iterable
from functools import partial

from classicnlp.report.blocks import (
    Block,
    Bullets,
    Code,
    Formula,
    Heading,
    Line,
    Paragraph,
    Table,
    plain,
)

_MATH = {
    "×": r"\times",
    "−": "-",
    "·": r"\cdot",
    "÷": r"\div",
    "±": r"\pm",
    "∞": r"\infty",
    "≈": r"\approx",
    "≠": r"\neq",
    "≤": r"\leq",
    "≥": r"\geq",
    "∝": r"\propto",
    "∈": r"\in",
    "→": r"\rightarrow",
    "←": r"\leftarrow",
    "↖": r"\nwarrow",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
    "↔": r"\leftrightarrow",
    "∑": r"\sum",
    "∏": r"\prod",
    "√": r"\surd",
    "‖": r"\|",
    "∩": r"\cap",
    "∪": r"\cup",
    "∧": r"\wedge",
    "¬": r"\neg",
    "′": "'",
    "∅": r"\emptyset",
    "⟨": r"\langle",
    "⟩": r"\rangle",
    "●": r"\bullet",
    "○": r"\circ",
    "ᵀ": r"{}^{T}",
    **{
        letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        for letter in "αβγδεζηθικλμνξπρστυφχψω"
    },
    "Σ": r"\Sigma",
    "Π": r"\Pi",
    "Δ": r"\Delta",
}
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # They would extend a \\ or \item.
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {"\u00a0": "~", "\u202f": r"\,", "\n": " ", "\r": " "}
    | {character: f"\\ensuremath{{{command}}}" for character, command in _MATH.items()}
)
_RAISED = re.compile("[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = re.compile("[₋₊₀-₉ᵢⱼₖₜ]+")
_SCRIPTS = {"": "{}", "_": r"\textsubscript{{{}}}", "^": r"\textsuperscript{{{}}}"}
_LONG_CELL = 40


def escape(text: str) -> str:
    """`text` as LaTeX that prints it unchanged."""
    text = re.sub("-(?=-)", "-{}", text.translate(_ESCAPES))
    return _LOWERED.sub(partial(_script, "_"), _RAISED.sub(partial(_script, "^"), text))


def _script(at: str, run: re.Match[str]) -> str:
    return _SCRIPTS[at].format(unicodedata.normalize("NFKC", run[0]).translate(_ESCAPES))


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"\\subsection*{{{escape(block.text)}}}"
        case Paragraph():
            return _line(block.spans)
        case Bullets():
            items = "\n".join(f"\\item {_line(item)}" for item in block.items)
            return _environment("itemize", items) if items else ""
        case Formula():
            text = "".join(_SCRIPTS[at].format(escape(text)) for at, text in block.pieces())
            return _environment("center", text)
        case Code():
            # Not verbatim, which a user's own \end{verbatim} would close.
            rows = (escape(row).replace(" ", "~") + r"\mbox{}" for row in block.text.splitlines())
            return _environment("flushleft", "\\ttfamily\n" + "\\\\\n".join(rows))
        case Table():
            return _table(block)


def _environment(name: str, body: str) -> str:
    return f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"


def _line(spans: Line) -> str:
    return "".join(
        escape(span)
        if isinstance(span, str)
        else f"\\textbf{{{escape(span.text)}}}" + (f" ({escape(span.label)})" if span.label else "")
        for span in spans
    )


def _table(table: Table) -> str:
    columns = ""
    for j, numeric in enumerate(table.numeric()):
        long = any(len(plain(row[j])) > _LONG_CELL for row in table.rows)
        columns += "r" if numeric else r"p{0.5\linewidth}" if long else "l"
    rows = [map(escape, table.header), *(map(_line, row) for row in table.rows)]
    head, *body = (" & ".join(cells) + r" \\" for cells in rows)
    tabular = "\n".join(
        [f"\\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    )
    # Shrunk only when it is wider than the page.
    fitted = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
    parts = [
        table.caption and f"\\textbf{{{escape(table.caption)}}}",
        f"{fitted}{{%\n{tabular}\n\\end{{tabular}}}}",
        table.note and f"\\emph{{{escape(table.note)}}}",
    ]
    return _environment("center", "\\\\[0.5ex]\n".join(filter(None, parts)))
