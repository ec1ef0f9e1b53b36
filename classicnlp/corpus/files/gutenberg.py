"""Project Gutenberg's English header and licence, which are no part of a book."""

import re
from collections.abc import Mapping

from classicnlp.errors import listing, warn
from classicnlp.report import tr

_BOILERPLATE = re.compile(
    r"\A.{0,5000}?^\*\*\* ?START OF [^\n]*GUTENBERG[^\n]*"
    r"|^(\*\*\* ?END OF TH\w+|End of( the)?) (PROJECT GUTENBERG|Project Gutenberg).*",
    re.DOTALL | re.MULTILINE,
)


def book_only(text: str) -> str:
    """Spaces take their place, so that lines and offsets stay those of the file."""
    if "GUTENBERG" not in text:
        return text
    return _BOILERPLATE.sub(lambda found: re.sub(r"\S", " ", found[0]), text)


def without_licences(texts: Mapping[str, str]) -> dict[str, str]:
    """`book_only` of each text, with a warning that names those that it changed."""
    books = {id: book_only(text) for id, text in texts.items()}
    if ids := listing((id for id in texts if books[id] != texts[id]), 6):
        warn(tr("Project Gutenberg's header and licence are not counted in: {ids}.", ids=ids))
    return books
