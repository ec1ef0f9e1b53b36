"""Boolean search: a document matches or it does not, and the answer comes from merging postings.

    a AND b    the documents that are in both lists
    a OR b     those that are in either
    a NOT b    those of the first list that are not in the second

The lists are sorted, so one walk along the two does it: at most len(a) + len(b) comparisons.
A phrase takes the documents that hold all its words, then checks the words' positions.

Reference: Manning, Raghavan and Schütze, Introduction to Information Retrieval, 1.3 and 2.4.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple

from classicnlp.errors import InputError
from classicnlp.report import quoted, tr
from classicnlp.retrieval.engine.expressions import AND, NOT, OR, Expression
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.retrieval.shortcuts import column

KEEPS: dict[str, Callable[[bool, bool], bool]] = {
    AND: lambda in_a, in_b: in_a and in_b,
    OR: lambda in_a, in_b: in_a or in_b,
    NOT: lambda in_a, in_b: in_a and not in_b,
}


def walk(a: Sequence[int], b: Sequence[int]) -> Iterator[tuple[int, bool, bool]]:
    """Each number of two sorted lists, in order, with whether it is in a and whether in b."""
    i = j = 0
    while i < len(a) and j < len(b):
        smaller = min(a[i], b[j])
        in_a, in_b = a[i] == smaller, b[j] == smaller
        yield smaller, in_a, in_b
        i, j = i + in_a, j + in_b
    yield from ((n, True, False) for n in a[i:])
    yield from ((n, False, True) for n in b[j:])


def merge(a: Sequence[int], b: Sequence[int], operator: str) -> list[int]:
    """Combine two posting lists.

    >>> [merge([1, 2, 4], [2, 3], operator) for operator in ("AND", "OR", "NOT")]
    [[2], [1, 2, 3, 4], [1, 4]]
    """
    return [n for n, in_a, in_b in walk(a, b) if KEEPS[operator](in_a, in_b)]


def phrase_starts(phrase: Sequence[str], words: Sequence[str]) -> list[int]:
    """Where a phrase starts: the k-th word's positions, less k, are merged like postings.

    >>> phrase_starts(["to", "be"], "to be or not to be".split())
    [0, 4]
    """
    shifted = [[at - k for at, word in enumerate(words) if word == w] for k, w in enumerate(phrase)]
    return reduce(lambda a, b: merge(a, b, AND), shifted)


class Step(NamedTuple):
    """A sorted list of `documents`, by position in the collection, and where it came from.

    `operator` is "term", "all", "phrase", "AND", "OR" or "NOT"; `inputs` are earlier steps, by
    their position; `text` is the term or the phrase.
    """

    operator: str
    inputs: tuple[int, ...]
    text: str
    documents: list[int]


@dataclass
class Plan:
    """The steps that answer a query. Each method adds some, and returns its last one's position."""

    scorer: Scorer
    steps: list[Step] = field(default_factory=list)

    def run(self, query: Expression) -> int:
        if isinstance(query, str):
            return self._words(query)
        operator, operands = query
        if operator == OR:
            return reduce(lambda a, b: self._merge(a, b, OR), [self.run(q) for q in operands])
        operands = [query] if operator == NOT else operands
        negated = [q for q in operands if not isinstance(q, str) and q.operator == NOT]
        wanted = [self.run(q) for q in operands if q not in negated]
        unwanted = [self.run(q.operands[0]) for q in negated]
        return reduce(lambda a, b: self._merge(a, b, NOT), unwanted, self._intersect(wanted))

    def _intersect(self, lists: list[int]) -> int:
        """The shortest lists first, so that every later merge is short too."""
        if not lists:
            return self._add("all", (), "", list(range(len(self.scorer.tfidf.documents_))))
        lists = sorted(lists, key=lambda step: len(self.steps[step].documents))
        return reduce(lambda a, b: self._merge(a, b, AND), lists)

    def _merge(self, a: int, b: int, operator: str) -> int:
        found = merge(self.steps[a].documents, self.steps[b].documents, operator)
        return self._add(operator, (a, b), "", found)

    def _words(self, text: str) -> int:
        """A word or a phrase. Stop words have no postings, so the texts are read to find them."""
        analyzer, texts = self.scorer.tfidf.analyzer_, self.scorer.texts
        every_word = replace(analyzer, stop_words=False)
        terms, phrase = analyzer(text), every_word(text)
        if not phrase:
            raise InputError(tr("{text} holds no word to search for.", text=quoted(text)))
        candidates = self._intersect([self._term(term) for term in dict.fromkeys(terms)])
        if len(phrase) == len(terms) == 1:
            return candidates
        if not texts:
            raise InputError(tr("A phrase needs texts: counts do not say where the words stand."))
        rows = self.steps[candidates].documents
        found = [row for row in rows if phrase_starts(phrase, every_word(texts[row]))]
        return self._add("phrase", (candidates,), text, found)

    def _term(self, term: str) -> int:
        at = self.scorer.tfidf.vocabulary_.ids.get(term)
        rows = [] if at is None else column(self.scorer.posting_counts, at)[0].tolist()
        return self._add("term", (), term, rows)

    def _add(self, operator: str, inputs: tuple[int, ...], text: str, rows: list[int]) -> int:
        self.steps.append(Step(operator, inputs, text, rows))
        return len(self.steps) - 1
