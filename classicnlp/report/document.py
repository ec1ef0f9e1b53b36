"""`Report`, which every `explain()` returns."""

from collections.abc import Iterator
from typing import Any

from classicnlp.report import html, latex, markdown
from classicnlp.report.blocks import Block, Paragraph, Table


class Report:
    """A sequence of blocks that prints, displays in a notebook, and exports.

    A string is a paragraph, another report is spliced in, and None is left out.

    >>> print(Report("Two words.", Table(["word", "count"], [["la", 2]])).to_markdown())
    Two words.
    <BLANKLINE>
    | word | count |
    |---|--:|
    | la | 2 |
    """

    def __init__(self, *parts: "Block | Report | str | None") -> None:
        blocks: list[Block] = []
        for part in parts:
            if isinstance(part, Report):
                blocks += part.blocks
            elif part:
                blocks.append(Paragraph(part) if isinstance(part, str) else part)
        self.blocks: tuple[Block, ...] = tuple(blocks)

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)

    @property
    def tables(self) -> list[Table]:
        """The report's tables, in order."""
        return [block for block in self.blocks if isinstance(block, Table)]

    def to_text(self, width: int = 100) -> str:
        """Plain text. A table wider than `width` continues below rather than being cut."""
        from classicnlp.report import terminal

        return terminal.render(self.blocks, width)

    def to_html(self) -> str:
        """An HTML fragment that carries its own style."""
        return html.render(self.blocks)

    def to_markdown(self) -> str:
        """GitHub-flavoured Markdown."""
        return markdown.render(self.blocks)

    def to_latex(self) -> str:
        """A LaTeX fragment, which needs only `graphicx` and T1 font encoding."""
        return latex.render(self.blocks)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return self.to_html()

    def __rich_console__(self, console: Any, options: Any) -> Iterator[Any]:
        from classicnlp.report import terminal

        yield from terminal.renderables(self.blocks, options.max_width, console.is_terminal)


class Explained:
    """A result or model that displays its `explain()` in a notebook."""

    def explain(self) -> Report:
        """The working, in the current locale."""
        raise NotImplementedError

    def _repr_html_(self) -> str | None:
        return self.explain().to_html()
