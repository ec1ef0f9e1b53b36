"""Cranfield: title and text, MAP at 1,000 results. PIAF: mean reciprocal rank at 100 results. The
queries are dealt into two halves in turn. Each side picks its options on the first half, and is
scored on the second: 112 queries for Cranfield and 1,917 for PIAF.

Both sides get the same terms: our analyzer's stems, with words split at hyphens. They choose from
the same grid:

- on Cranfield, our stop list, or scikit-learn's with single characters; on PIAF, accents or none;
- for the cosine, the weighting `ntc`, `ltc` or `lnc.ltc`;
- for BM25, the textbook's idf or Lucene's, and k1 of 1.2, 1.5 or 2;
- for LSA, 100 or 200 dimensions; with pseudo feedback, also 3 or 10 documents.

scikit-learn has no feedback, so Rocchio's formula is applied to its vectors, with our α and β. For
true feedback, Rocchio gets the judgments of the first 10 results, which are then removed.

The last rows use all 225 Cranfield queries, Lucene's idf and no tuning. They show what one choice
of bm25s's tokenizer is worth: it drops words of one character, which we keep.
"""

import string
import warnings
from functools import cache, partial

import bm25s
import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize

from benchmarks._harness import Row, tuned
from classicnlp import Analyzer, ModelWarning, corpus
from classicnlp.evaluation import evaluate_run
from classicnlp.retrieval import Index, evaluate_feedback, pseudo_feedback

TITLE = "Search: quality"

stems = partial(Analyzer, stem=True, split_hyphens=True, stop_words=True)
LONG_LIST = stems("en", stop_words=[*ENGLISH_STOP_WORDS, *string.ascii_lowercase, *string.digits])


class Contest:
    """A collection. Each side's methods give a run for all its queries."""

    def __init__(self, name, measure, depth):
        self.data, self.measure, self.depth = corpus.load(name), measure, depth
        self.terms = cache(self._terms)

    def _terms(self, analyzer):
        sides = self.data.documents, self.data.queries
        return [{id: analyzer(text) for id, text in side.items()} for side in sides]

    def score(self, run, part=slice(None)):
        ids = list(self.data.queries)[part]
        with warnings.catch_warnings(action="ignore", category=ModelWarning):
            judged = {id: self.data.judgments[id] for id in ids}
            return evaluate_run({id: run[id] for id in ids}, judged)[self.measure]

    def fair(self, method, **grid):
        best = tuned(lambda **options: self.score(method(**options), slice(0, None, 2)), **grid)
        return f"{self.score(method(**best), slice(1, None, 2)):.3f}"

    def ours(self, ranking, analyzer, feedback=0, **options):
        documents, queries = self.terms(analyzer)
        index = Index(ranking, **options).fit(documents)
        if feedback:
            queries = {id: pseudo_feedback(index, terms, feedback) for id, terms in queries.items()}
        return index.search_many(queries, self.depth)

    def peer(self, ranking, analyzer, **options):
        documents, queries = (list(side.values()) for side in self.terms(analyzer))
        method = {"tfidf": peer_cosine, "bm25": peer_bm25, "lsa": peer_lsa}[ranking]
        ids = list(self.data.documents)
        return {
            query: {ids[j]: float(row[j]) for j in np.argsort(-row)[: self.depth] if row[j] > 0}
            for query, row in zip(
                self.data.queries, method(documents, queries, **options), strict=True
            )
        }

    def row(self, work, ranking, **grid):
        ours, peer = (self.fair(partial(side, ranking), **grid) for side in (self.ours, self.peer))
        return Row(work, ours, f"{'bm25s' if ranking == 'bm25' else 'scikit-learn'} {peer}")


def peer_vectors(documents, queries, weighting):
    D, Q = (
        TfidfVectorizer(analyzer=list, sublinear_tf=letters[0] == "l", use_idf=letters[1] == "t")
        for letters in (weighting[:3], weighting[-3:])
    )
    return D.fit_transform(documents), Q.fit(documents).transform(queries)


def peer_cosine(documents, queries, weighting):
    D, Q = peer_vectors(documents, queries, weighting)
    return (Q @ D.T).toarray()


def peer_bm25(documents, queries, bm25_idf, k1=1.5):
    peer = bm25s.BM25(k1=k1, method={"textbook": "atire", "lucene": "lucene"}[bm25_idf])
    peer.index(documents, show_progress=False)
    return [peer.get_scores(terms) if terms else np.zeros(len(documents)) for terms in queries]


def peer_lsa(documents, queries, dimensions, feedback=0):
    D, Q = peer_vectors(documents, queries, "ltc")
    svd = TruncatedSVD(dimensions, random_state=0).fit(D)
    D, Q = svd.transform(D), svd.transform(Q)
    if feedback:  # The projection is linear, so the query can be moved after it.
        Q = Q + 0.75 * D[np.argsort(-Q @ normalize(D).T)[:, :feedback]].mean(axis=1)
    return normalize(Q) @ normalize(D).T


def rows():
    cranfield, piaf = Contest("cranfield", "map", 1000), Contest("piaf", "mrr", 100)
    row = partial(cranfield.row, analyzer=(stems("en"), LONG_LIST))
    bm25 = {"bm25_idf": ("textbook", "lucene"), "k1": (1.5, 1.2, 2)}
    yield row("Cranfield, cosine", "tfidf", weighting=("ntc", "ltc", "lnc.ltc"))
    yield row("Cranfield, BM25", "bm25", **bm25)
    yield row("Cranfield, LSA", "lsa", dimensions=(100, 200))
    yield row("Cranfield, LSA and pseudo feedback", "lsa", dimensions=(100, 200), feedback=(3, 10))
    yield piaf.row("PIAF, BM25", "bm25", analyzer=(stems(), stems(fold_accents=True)), **bm25)

    data = cranfield.data
    cosine = Index(weighting="lnc.ltc", analyzer=stems("en")).fit(data)
    result = evaluate_feedback(cosine, data.queries, data.judgments)
    before, after = result["before"]["map"], result["after"]["map"]
    yield Row(
        "All queries, residual MAP of Rocchio on lnc.ltc", f"{before:.3f} before, {after:.3f} after"
    )
    for work, analyzer in (
        ("kept", stems("en", stop_words=ENGLISH_STOP_WORDS)),
        ("dropped", LONG_LIST),
    ):
        ours, peer = (
            cranfield.score(side("bm25", analyzer, bm25_idf="lucene"))
            for side in (cranfield.ours, cranfield.peer)
        )
        yield Row(
            f"All queries, BM25, single characters {work}", f"{ours:.4f}", f"bm25s {peer:.4f}"
        )
