"""Authorship in `theatre`: 43 verse plays by four authors. The peer is a scikit-learn script:
`CountVectorizer`, rates over each play's length, `StandardScaler`, then pairwise distances. Times
run from the raw texts. Passages have about 1,000 words, and are scored by five-fold
cross-validation with each play held out whole. The plays name their speakers, and author and genre
are confounded, so these figures flatter.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import StandardScaler

from benchmarks._harness import Row, race, speed_row
from classicnlp import corpus
from classicnlp.classify import Delta, MaxEnt, NaiveBayes
from classicnlp.evaluation import cross_validate
from classicnlp.vectors import Ngrams

TITLE = "Style"


def rows() -> Iterator[Row]:
    plays = corpus.load("theatre")
    texts, authors = list(plays.values()), np.array([name.split("_")[0] for name in plays])

    def ours(distance: str) -> int:
        nearest = Delta(300, distance=distance).fit(texts, authors).nearest()
        return int((authors == [other.label for other in nearest]).sum())

    def peer(metric: str) -> int:
        counts = CountVectorizer(token_pattern=r"\w+").fit_transform(texts).toarray()
        rates = counts[:, np.argsort(-counts.sum(axis=0))[:300]] / counts.sum(axis=1)[:, None]
        D = pairwise_distances(StandardScaler().fit_transform(rates), metric=metric)
        np.fill_diagonal(D, np.inf)
        return int((authors == authors[D.argmin(axis=1)]).sum())

    work, right = "The nearest other play has the same author, on 300 words", ours("cosine")
    beside = f"scikit-learn {peer('cosine')}"
    yield Row(f"{work}: cosine Delta", f"{right} of 43", beside)
    beside = f"scikit-learn {peer('manhattan')}"
    yield Row(f"{work}: Burrows's Delta", f"{ours('burrows')} of 43", beside)
    seconds, other = race(lambda: ours("cosine"), lambda: peer("cosine"))
    yield speed_row("The same, from the texts", seconds, other, "scikit-learn")

    passages = corpus.LabelledCorpus(texts, authors.tolist()).passages(1000)
    models = {
        "cosine Delta": Delta(distance="cosine"),
        "maximum entropy, frequent words": MaxEnt(features="frequent", rescale="standard"),
        "naive Bayes, words and pairs of words": NaiveBayes(analyzer=Ngrams(n=(1, 2))),
        "naive Bayes, character trigrams": NaiveBayes(analyzer=Ngrams(n=3, characters=True)),
    }
    for name, model in models.items():
        accuracy = cross_validate(model, passages).accuracy
        yield Row(f"Author of {len(passages)} passages: {name}", f"{100 * accuracy:.1f} %")
