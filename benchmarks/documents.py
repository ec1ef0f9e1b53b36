"""Cranfield: title and text, 225 queries, MAP at 1,000 results. Ours uses
`Analyzer("en", stem=True, stop_words=True, split_hyphens=True)`. The peers cut at word characters,
with Snowball stems and scikit-learn's stop list; scikit-learn uses sublinear counts. Rocchio gets
the judgments of the first 10 results, which are then removed.
PIAF: 3,835 questions, 100 results, the same options in French with `fold_accents=True`, which is
the `search` command's default. Neither collection has a development set: the analyzer's options and
the combination were picked among a few on these same queries, so the scores are optimistic.

Times are the best of three on the French Hansard, five lines a document; TF-IDF starts from
an empty tokenizer cache each time. Both SVDs get the same matrix, and ARPACK gives the reference
values. A query is the first eight words of every tenth document; no stop word is removed, and both
sides' times include cutting the queries. The large index holds those documents ten times over, each
copy with a word of its own.
"""

import re
from dataclasses import replace
from functools import cache

import bm25s
import numpy as np
import Stemmer
from scipy.sparse.linalg import svds
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize

from benchmarks._harness import Row, data_folder, isolated, race, speed_row
from classicnlp import Analyzer, corpus
from classicnlp.corpus import read_lines
from classicnlp.evaluation import evaluate_run
from classicnlp.retrieval import Index, evaluate_feedback, pseudo_feedback
from classicnlp.text.tokenizer import cut
from classicnlp.vectors import LSA, TfIdf

TITLE = "TF-IDF, LSA and search"


def rows():
    yield from cranfield()
    yield piaf()
    yield from speed()
    yield from scale()


def score_row(work, ours, goal, peer=""):
    return Row(work, f"{ours:.3f}", peer, str(goal), ours >= goal)


def as_run(collection, scores, k):
    """A peer's matrix of queries by documents, as a run."""
    ids = list(collection.documents)
    return {
        query: {ids[j]: float(row[j]) for j in np.argsort(-row)[:k] if row[j] > 0}
        for query, row in zip(collection.queries, scores, strict=True)
    }


def bm25s_scores(documents, queries):
    peer = bm25s.BM25()
    peer.index(documents, show_progress=False)
    return [peer.get_scores(terms) if terms else np.zeros(len(documents)) for terms in queries]


def cranfield():
    data = corpus.load("cranfield")
    stem = Stemmer.Stemmer("english").stemWords

    def terms(text):
        return stem([w for w in re.findall(r"\w\w+", text.lower()) if w not in ENGLISH_STOP_WORDS])

    documents, queries = (list(map(terms, t.values())) for t in (data.documents, data.queries))
    tfidf = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    D, Q = tfidf.fit_transform(documents), tfidf.transform(queries)
    svd = TruncatedSVD(200, random_state=0).fit(D)
    latent = normalize(svd.transform(Q)) @ normalize(svd.transform(D)).T
    analyzer = Analyzer("en", stem=True, stop_words=True, split_hyphens=True)
    cosine = Index(weighting="lnc.ltc", analyzer=analyzer).fit(data)
    bm25, lsa = (Index(name, analyzer=analyzer).fit(data) for name in ("bm25", "lsa"))
    rival = bm25s_scores(documents, queries)
    same_list = Index("bm25", analyzer=replace(analyzer, stop_words=ENGLISH_STOP_WORDS)).fit(data)
    for work, index, goal, name, scores in [
        ("cosine, lnc.ltc", cosine, 0.31, "scikit-learn", (Q @ D.T).toarray()),
        ("cosine, the default ntc", Index(analyzer=analyzer).fit(data), None, "", None),
        ("BM25", bm25, 0.32, "bm25s", rival),
        ("BM25, with the peer's stop list", same_list, 0.32, "bm25s", rival),
        ("LSA-200", lsa, 0.355, "scikit-learn", latent),
    ]:
        ours = evaluate_run(index.search_many(data.queries, 1000), data.judgments)["map"]
        if goal is None:
            yield Row(f"Cranfield MAP, {work}", f"{ours:.3f}")
            continue
        peer = f"{name} {evaluate_run(as_run(data, scores, 1000), data.judgments)['map']:.3f}"
        yield score_row(f"Cranfield MAP, {work}", ours, goal, peer)

    result = evaluate_feedback(cosine, data.queries, data.judgments)
    before, after = result["before"]["map"], result["after"]["map"]
    work = "Cranfield residual MAP, Rocchio on lnc.ltc"
    yield Row(work, f"{before:.3f} before, {after:.3f} after", "", "0.27", after >= 0.27)

    moved = {query: pseudo_feedback(lsa, text, 3) for query, text in data.queries.items()}
    best = evaluate_run(lsa.search_many(moved, 1000), data.judgments)["map"]
    yield score_row("Cranfield MAP, LSA-200 and pseudo feedback from 3 documents", best, 0.37, peer)


def piaf():
    data = corpus.load("piaf")
    analyzer = Analyzer(stem=True, stop_words=True, fold_accents=True, split_hyphens=True)
    run = Index("bm25", analyzer=analyzer).fit(data).search_many(data.queries, 100)
    options = {"stopwords": "fr", "stemmer": Stemmer.Stemmer("french"), "return_ids": False}
    documents, queries = (
        bm25s.tokenize(list(texts.values()), show_progress=False, **options)
        for texts in (data.documents, data.queries)
    )
    peer = evaluate_run(as_run(data, bm25s_scores(documents, queries), 100), data.judgments)["mrr"]
    ours = evaluate_run(run, data.judgments)["mrr"]
    return score_row("PIAF mean reciprocal rank, BM25", ours, 0.76, f"bm25s {peer:.3f}")


@cache
def hansard():
    paths = sorted(data_folder("hansard").glob("hansard.36*.f"))
    lines = [line for path in paths for line in read_lines(path, "latin-1")]
    return [" ".join(lines[i : i + 5]) for i in range(0, len(lines), 5)]


def speed():
    documents = hansard()

    def weigh():
        cut.cache_clear()
        return TfIdf("sklearn").fit_transform(documents)

    times = race(weigh, lambda: TfidfVectorizer().fit_transform(documents))
    yield speed_row(f"TF-IDF of {len(documents):,} documents", *times, "scikit-learn", 1)

    X, lsa, peer = weigh(), LSA(100), TruncatedSVD(100, random_state=0)
    yield speed_row("LSA-100", *race(lambda: lsa.fit(X), lambda: peer.fit(X)), "scikit-learn", 1)
    exact = svds(X, 100, return_singular_vectors=False, rng=0)[::-1]
    ours, theirs = (np.abs(m.singular_values_ / exact - 1).max() for m in (lsa, peer))
    work = "LSA-100, largest relative error of a singular value"
    yield Row(work, f"{ours:.0e}", f"scikit-learn {theirs:.0e}", "1e-06", ours <= 1e-6)

    queries = [" ".join(text.split()[:8]) for text in documents[::10]]
    index, rival = Index("bm25").fit(documents), bm25s.BM25()
    quiet = {"stopwords": None, "show_progress": False}
    rival.index(bm25s.tokenize(documents, **quiet), show_progress=False)
    times = race(
        lambda: index.search_many(queries, k=10),
        lambda: rival.retrieve(bm25s.tokenize(queries, **quiet), k=10, show_progress=False),
    )
    yield speed_row(f"{len(queries):,} BM25 queries, top 10", *times, "bm25s", 1)


def large_index(ranking):
    texts = hansard()
    documents = [f"{texts[i % len(texts)]} mot{i}" for i in range(200_000)]
    index = Index(ranking, dimensions=100 if ranking == "lsa" else None).fit(documents)
    return len(index.search("la pêche au saumon"))


def scale():
    for name, ranking in [("BM25", "bm25"), ("LSA-100", "lsa")]:
        hits, seconds, megabytes = isolated(large_index, ranking)
        work = f"{name} index of 200,000 documents, and one search"
        met = hits == 10 and megabytes < 2000
        yield Row(work, f"{seconds:.0f} s, {megabytes:,.0f} MB", "", "under 2 GB", met)
