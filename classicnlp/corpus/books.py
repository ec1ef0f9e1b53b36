"""The catalogue's novels."""

import re
from pathlib import Path

from classicnlp.corpus.plain import read_text

_START = re.compile(r"^\*\*\* ?START OF .*\n", re.MULTILINE)
_END = re.compile(r"^(\*\*\* ?END OF |End of (the )?Project Gutenberg)", re.MULTILINE)


def load_book(paths: list[Path]) -> str:
    """A novel's text, without Project Gutenberg's English header and licence."""
    text = read_text(paths[0])
    start, end = _START.search(text), _END.search(text)
    return text[start.end() if start else 0 : end.start() if end else None].strip()
