"""Times are the best of three on the French Hansard, five lines a document. TF-IDF starts from raw
texts and an empty tokenizer cache. Both SVDs get the same matrix, and ARPACK gives the reference
values. A query is the first eight words of every tenth document, with no stop word removed. Both
sides get the same lists of terms; in the next row, each cuts the queries itself. bm25s runs with
its default NumPy backend. The large index holds the documents ten times over, each copy with a word
of its own.
"""

from functools import cache

import bm25s
import numpy as np
from scipy.sparse.linalg import svds
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks._harness import Row, data_folder, isolated, race, speed_row
from classicnlp import Analyzer
from classicnlp.corpus import read_lines
from classicnlp.retrieval import Index
from classicnlp.text.tokenizer import cut
from classicnlp.vectors import LSA, TfIdf

TITLE = "TF-IDF, LSA and search: speed"


def rows():
    yield from speed()
    yield from scale()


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
    yield speed_row(f"TF-IDF of {len(documents):,} documents", *times, "scikit-learn")

    X, lsa, peer = weigh(), LSA(100), TruncatedSVD(100, random_state=0)
    yield speed_row("LSA-100", *race(lambda: lsa.fit(X), lambda: peer.fit(X)), "scikit-learn")
    exact = svds(X, 100, return_singular_vectors=False, rng=0)[::-1]
    ours, theirs = (np.abs(m.singular_values_ / exact - 1).max() for m in (lsa, peer))
    work = "LSA-100, largest relative error of a singular value"
    yield Row(work, f"{ours:.0e}", f"scikit-learn {theirs:.0e}")

    queries = [" ".join(text.split()[:8]) for text in documents[::10]]
    analyzer, rival = Analyzer(), bm25s.BM25()
    terms, asked = (list(map(analyzer, texts)) for texts in (documents, queries))
    index = Index("bm25").fit(terms)
    rival.index(terms, show_progress=False)
    times = race(
        lambda: index.search_many(asked, k=10),
        lambda: rival.retrieve(asked, k=10, show_progress=False),
    )
    yield speed_row(f"{len(queries):,} BM25 queries as terms, top 10", *times, "bm25s")
    quiet = {"stopwords": None, "show_progress": False}
    rival.index(bm25s.tokenize(documents, **quiet), show_progress=False)
    times = race(
        lambda: index.search_many(queries, k=10),
        lambda: rival.retrieve(bm25s.tokenize(queries, **quiet), k=10, show_progress=False),
    )
    yield speed_row("The same queries as raw text", *times, "bm25s")


def large_index(ranking):
    texts = hansard()
    documents = [f"{texts[i % len(texts)]} mot{i}" for i in range(200_000)]
    index = Index(ranking, dimensions=100 if ranking == "lsa" else None).fit(documents)
    assert len(index.search("la pêche au saumon")) == 10


def scale():
    for name, ranking in [("BM25", "bm25"), ("LSA-100", "lsa")]:
        _, seconds, megabytes = isolated(large_index, ranking)
        work = f"{name} index of 200,000 documents, and one search"
        yield Row(work, f"{seconds:.0f} s, {megabytes:,.0f} MB")
