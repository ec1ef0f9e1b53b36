"""Finding where to look: the best passages of a collection, then their best sentences."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from classicnlp.answers.questions import Question
from classicnlp.answers.sentences import ANALYZER, LONGEST_WHOLE, Sentence
from classicnlp.corpus import cut_passages
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.retrieval import Index

PASSAGE_WORDS = 120


class Passage(NamedTuple):
    """A paragraph that was given, which has no `id`, or one that was found with this `score`.

    Its `lag` is how far that falls short of the best score, as a share of it.
    """

    id: str
    text: str
    score: float = 0.0
    lag: float = 0.0


class Match(NamedTuple):
    """A sentence beside the question.

    `asked[i]` is the position of the question's keyword that word i repeats, and `worth[i]` that
    keyword's share of the question. `overlap` is the share of the question that the sentence holds.
    """

    sentence: Sentence
    passage: Passage
    asked: dict[int, int]
    worth: dict[int, float]
    overlap: float
    overlap_before: float  # What the sentence before adds, for a pronoun may stand for it.

    @property
    def promise(self) -> float:
        """What sentences are chosen by."""
        return self.overlap + self.overlap_before / 2 - self.passage.lag


def index_passages(documents: Any) -> Index:
    """A BM25 index of texts by id, where the long ones are cut into passages `id#1`, `id#2`…"""
    documents = getattr(documents, "documents", documents)
    if not (isinstance(documents, Mapping) and all(isinstance(t, str) for t in documents.values())):
        raise InputError(tr("Give a paragraph, a mapping of ids to texts, or an Index."))
    passages: dict[str, str] = {}
    for id, text in documents.items():
        is_short = len(text.split()) <= LONGEST_WHOLE
        passages |= {id: text} if is_short else cut_passages({id: text}, PASSAGE_WORDS)
    return Index("bm25", analyzer=ANALYZER, bm25_idf="lucene").fit(passages)


def find_passages(question: Question, index: Index, k: int) -> list[Passage]:
    """The question's keywords are the query."""
    words = [question.sentence.words[i] for i in question.keywords]
    hits = index.search(words, k)
    return [
        Passage(h.id, h.text, h.score, 1 - h.score / hits[0].score if h.score else 0) for h in hits
    ]


def match_sentences(
    question: Question, passages: Mapping[Passage, Sequence[Sentence]]
) -> list[Match]:
    """Every sentence, in order. A keyword is worth ln(1 + N / df) over these N sentences."""
    keyword = {t: q for q in reversed(question.keywords) for t in question.sentence.terms[q]}
    pairs = [(passage, s) for passage, sentences in passages.items() for s in sentences]
    asked = [
        {
            i: min(keyword[t] for t in same)
            for i, terms in enumerate(s.terms)
            if (same := terms & keyword.keys())
        }
        for _, s in pairs
    ]
    df = Counter(q for found in asked for q in set(found.values()))
    idf = {q: math.log(1 + max(len(pairs), 1) / max(df[q], 1)) for q in set(keyword.values())}
    share = {q: idf[q] / sum(idf.values()) for q in idf}
    matches: list[Match] = []
    for (passage, sentence), found in zip(pairs, asked, strict=True):
        here = set(found.values())
        before = (
            set(matches[-1].asked.values()) if matches and matches[-1].passage == passage else set()
        )
        overlaps = (sum(share[q] for q in some) for some in (here, before - here))
        matches.append(
            Match(sentence, passage, found, {i: share[found[i]] for i in found}, *overlaps)
        )
    return matches
