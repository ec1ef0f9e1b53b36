"""The accuracy rows of `classification`, whose docstring gives the method."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks._harness import Row, tuned
from classicnlp import Analyzer
from classicnlp.classify import KNN, LinearSVM, MaxEnt, NaiveBayes
from classicnlp.vectors import TfIdf

GRIDS = {
    "5-NN": {"weighted": (False, True)},
    "naive Bayes": {"counts": (True, False), "smoothing": (1, 0.1)},
    "maximum entropy": {"C": (10, 100)},
    "linear SVM": {"C": (1, 10)},
}


def our_labels(method, train, labels, test, min_df, counts=False, **options):
    features = TfIdf("nnn" if counts else "ltc", min_df=min_df).fit(train)
    model = {
        "5-NN": lambda weighted: KNN(5, vote="weighted" if weighted else "majority"),
        "naive Bayes": NaiveBayes,
        "maximum entropy": lambda C: MaxEnt(l2=1 / C),
        "linear SVM": LinearSVM,
    }[method](**options)
    return model.fit(features.weights_, labels).predict(features.transform(test))


def peer_labels(method, train, labels, test, min_df, counts=False, **options):
    kind = CountVectorizer if counts else partial(TfidfVectorizer, sublinear_tf=True)
    features = kind(analyzer=list, min_df=min_df)
    model = {
        "5-NN": lambda weighted: KNeighborsClassifier(
            5, metric="cosine", weights="distance" if weighted else "uniform"
        ),
        "naive Bayes": lambda smoothing: MultinomialNB(alpha=smoothing),
        "maximum entropy": LogisticRegression,
        "linear SVM": partial(LinearSVC, random_state=0),
    }[method](**options)
    return model.fit(features.fit_transform(train), labels).predict(features.transform(test))


def tuned_accuracy(predict, method, terms, labels, size):
    """The first `size` texts are the training part. `terms` has them with and without stop list."""

    def accuracy(train, test, stop_words, **options):
        seen, unseen = ([terms[stop_words][i] for i in rows] for rows in (train, test))
        return 100 * np.mean(
            predict(method, seen, labels[train], unseen, **options) == labels[test]
        )

    folds = list(StratifiedKFold(3).split(labels[:size], labels[:size]))
    best = tuned(
        lambda **options: mean(accuracy(*fold, **options) for fold in folds),
        stop_words=terms,
        min_df=(1, 2),
        **GRIDS[method],
    )
    return accuracy(np.arange(size), np.arange(size, len(labels)), **best)


def accuracy_rows(name, train, test, language) -> Iterator[Row]:
    texts, labels = [*train.texts, *test.texts], np.array([*train.labels, *test.labels])
    terms = {on: list(map(Analyzer(language, stop_words=on), texts)) for on in (False, True)}
    for method in GRIDS:
        a, b = (
            tuned_accuracy(predict, method, terms, labels, len(train.texts))
            for predict in (our_labels, peer_labels)
        )
        yield Row(f"{name}, {method}", f"{a:.2f}", f"scikit-learn {b:.2f}")
    ours = [kind(language=language) for kind in (partial(KNN, 5), NaiveBayes, MaxEnt, LinearSVM)]
    peers = [
        make_pipeline(TfidfVectorizer(), KNeighborsClassifier(5, metric="cosine")),
        make_pipeline(CountVectorizer(), MultinomialNB()),
        make_pipeline(TfidfVectorizer(), LogisticRegression()),
        make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0)),
    ]
    a, b = (
        ", ".join(f"{100 * model.fit(*train).score(*test):.1f}" for model in models)
        for models in (ours, peers)
    )
    yield Row(f"{name}, defaults", a, f"scikit-learn {b}")
