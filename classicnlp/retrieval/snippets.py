"""Two ways to present a document: its opening, and the passage that best matches a query.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, section 8.7.
"""

from collections import Counter
from collections.abc import Mapping

from classicnlp.errors import check_integer
from classicnlp.report import Line, Mark, Span
from classicnlp.text import Analyzer, tokenize_with_offsets


def opening(text: str, words: int) -> str:
    """The first words of a text.

    >>> opening("Il pleut sur la ville.", 2)
    'Il pleut …'
    """
    chunks = text.split(None, check_integer("words", words, 1))
    return " ".join(chunks[:words]) + " …" * (len(chunks) > words)


def keyword_in_context(
    text: str, worth: Mapping[str, float], analyzer: Analyzer, words: int
) -> Line:
    """The first stretch of `words` words whose distinct terms are worth most, highlighted."""
    check_integer("words", words, 1)
    chunks = analyzer.chunks(text)
    matching = {c: worth.keys() & analyzer.remembered_terms(c) for c in set(chunks)}
    found = [(i, term) for i, chunk in enumerate(chunks) for term in sorted(matching[chunk])]
    first, last = _richest(found, worth, words)
    start = max(0, min(first - (words - (last - first + 1)) // 2, len(chunks) - words))
    passage = " ".join(chunks[start : start + words])
    passage = "… " * (start > 0) + passage + " …" * (start + words < len(chunks))
    spans: list[Span] = []
    done = 0
    for token in tokenize_with_offsets(passage, analyzer.language):
        if worth.keys() & analyzer([token.text]):
            spans += [passage[done : token.start], Mark(passage[token.start : token.end])]
            done = token.end
    return tuple(span for span in (*spans, passage[done:]) if span)


def _richest(
    found: list[tuple[int, str]], worth: Mapping[str, float], words: int
) -> tuple[int, int]:
    """The first and last matching positions of the best window."""
    inside: Counter[str] = Counter()
    best, span, left = 0.0, (0, 0), 0
    for position, term in found:
        inside[term] += 1
        while found[left][0] <= position - words:
            inside[found[left][1]] -= 1
            left += 1
        value = sum(worth[t] for t, n in inside.items() if n)
        if value > best + 1e-9:
            best, span = value, (found[left][0], position)
    return span
