"""Pages as Markdown and LaTeX, for the instructor to edit."""

import hashlib
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from classicnlp.classroom.exercises.pages import NewPage, Page, rendered
from classicnlp.classroom.exercises.problem import Picture
from classicnlp.report import Block, Report

_PREAMBLE = r"""\documentclass[11pt,a4paper]{article}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\fi
\usepackage{graphicx}
\usepackage[margin=18mm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\pagestyle{empty}
\frenchspacing
"""


def _markdown(*parts: Block | str) -> str:
    return Report(*parts).to_markdown()


def _latex(*parts: Block | str) -> str:
    return Report(*parts).to_latex()


def picture_file(picture: Picture) -> str:
    """Named by its content, so that sheets which share a picture share its file."""
    return f"figures/{hashlib.sha256(picture.svg.encode()).hexdigest()[:10]}.png"


def to_markdown(pages: Sequence[Page]) -> str:
    def image(picture: Picture) -> str:
        return f"![{_markdown(picture.description)}]({picture_file(picture)})"

    def one(page: Page) -> str:
        head = [f"# {_markdown(page.title)}", _markdown(" · ".join(page.identity))]
        return "\n\n".join(
            filter(None, [*head, rendered(page.parts, lambda run: _markdown(*run), image)])
        )

    return "\n\n---\n\n".join(map(one, pages)) + "\n"


def to_latex(pages: Sequence[Page]) -> str:
    def image(picture: Picture) -> str:
        graphic = f"\\includegraphics[width={picture.width}cm]{{{picture_file(picture)}}}"
        return f"\\begin{{center}}\n{graphic}\n\\end{{center}}"

    def one(page: Page) -> str:
        identity = r" \hfill ".join(map(_latex, page.identity))
        title = f"\\section*{{{_latex(page.title)}}}"
        return "\n\n".join(filter(None, [identity, title, rendered(page.parts, paged, image)]))

    def paged(run: list[Block]) -> str:
        cuts = [i for i, block in enumerate(run) if isinstance(block, NewPage)]
        pieces = (_latex(*run[i:j]) for i, j in pairwise([0, *cuts, len(run)]))
        return "\n\n\\clearpage\n\n".join(pieces)

    back = r"\ifodd\value{page}\else\null\clearpage\fi" * pages[0].duplex
    body = f"\n\n\\clearpage{back}\n\n".join(map(one, pages))
    rows = f"\\renewcommand{{\\arraystretch}}{{{1.1 if pages[0].compact else 1.5}}}"
    return (
        f"{_PREAMBLE}{_stand_ins(body)}{rows}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
    )


def _stand_ins(text: str) -> str:
    """pdfLaTeX stops at a letter that it lacks, as in many names. Give it the bare one, or "?"."""
    lines = []
    for letter in sorted(c for c in set(text) if not c.encode("cp1252", "ignore")):
        bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        declared = f"\\DeclareUnicodeCharacter{{{ord(letter):04X}}}{{{_latex(bare) or '?'}}}"
        lacking = f"\\ifcsname u8:\\detokenize{{{letter}}}\\endcsname\\else"
        lines.append(f"\\ifPDFTeX{lacking}{declared}\\fi\\fi\n")
    return "".join(lines)
