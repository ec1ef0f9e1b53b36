"""From a PDF's pages to its running text, without what the printer put around each page."""

import re
from collections import Counter

from classicnlp.corpus.files.notices import note
from classicnlp.errors import listing
from classicnlp.report import shortened, tr
from classicnlp.storage import FilePath
from classicnlp.text import mend

_FOLIO = re.compile(r"(?<=[^\W\d][-\u00ad\u2010])\s*\n\d{1,4}\Z")  # A page number inside a word.
_INSIDE_A_SENTENCE = re.compile(r"(?<=[\w,;’'])\f(?=[a-zà-öø-ÿœ])")
_EDGE = 2  # Lines at the top and at the bottom of a page.
_LEAST_PAGES, _LEAST_SHARE = 3, 0.4  # Left and right pages may each have their own head.


def running_text(path: FilePath, pages: list[str]) -> list[str]:
    """A part for each page, or for several where a word or a sentence runs on."""
    text = "\f".join(_FOLIO.sub("", page) for page in _without_heads(path, pages))
    # A PDF holds only what is drawn, so a soft hyphen there is one that the reader sees.
    return _INSIDE_A_SENTENCE.sub(" ", mend(text.replace("\u00ad", "-"))).split("\f")


def _without_heads(path: FilePath, pages: list[str]) -> list[str]:
    """Less the lines that come back at the edge of many pages, whatever their numbers."""
    lines = [[line.strip() for line in page.split("\n") if line.strip()] for page in pages]
    full = [page for page in lines if len(page) > 3 * _EDGE]
    edges = Counter(x for page in full for x in {*map(_shape, page[:_EDGE] + page[-_EDGE:])})
    # A refrain comes back too, but anywhere on the page.
    edges.subtract(line for page in full for line in page[_EDGE:-_EDGE])
    least = max(_LEAST_PAGES, _LEAST_SHARE * len(pages))
    dropped: dict[str, str] = {}
    for page in lines:
        for end in (0, -1) * _EDGE:
            if len(page) > 1 and edges[shape := _shape(page[end])] >= least:
                dropped.setdefault(shape, page.pop(end))
    if heads := listing((repr(shortened(line, 40)) for line in dropped.values()), 4):
        note(tr("{path}: running heads and page numbers are not read: {x}.", path=path, x=heads))
    return ["\n".join(page) for page in lines]


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line)
