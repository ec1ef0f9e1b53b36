"""Accuracy is on the test parts: the last 1,574 messages of `sms`, and the 422 French articles of
MasakhaNEWS after training on 250. Both sides get the same terms, from our analyzer, and TF-IDF with
logarithmic counts. Each picks its options by three-fold cross-validation on the training part, with
the same folds and the same grid:

- for every method, our stop list or none, and `min_df` 1 or 2;
- for cosine 5-NN, a majority or a weighted vote;
- for naive Bayes, counts or TF-IDF, and a smoothing of 0.1 or 1;
- for maximum entropy, C (1 / `l2`) of 10 or 100; for the linear SVM, C of 1 or 10.

The rows of defaults give the four methods in that order, from raw texts, with each library's own
tokenizer and options. On 422 articles the standard error is 2 points, so no French gap between the
tuned models is established.

For speed, the French Hansard is cut into documents of five lines, and both sides get the same
TF-IDF matrix. Times cover fitting and predicting. Memory is the peak of a whole process that reads
the corpus, trains on the texts and labels texts. The 40,000 messages are ten copies of the `sms`
training part, each with a word of its own; training on them is timed in CPU seconds, TF-IDF
included. The SVM's loss is ½ ‖w‖² + C Σ hinge; libsvm, through scikit-learn's `SVC`, minimises
the same one.
"""

from collections.abc import Iterator
from time import process_time

import numpy as np

from benchmarks._harness import Row, data_folder, isolated, race, speed_row, timed
from classicnlp import corpus
from classicnlp.classify import KNN, LinearSVM, MaxEnt
from classicnlp.vectors import TfIdf

TITLE = "Classification"


def hansard():
    lines = []
    for path in sorted(data_folder("hansard").glob("hansard.*.f")):
        lines += path.read_text(encoding="latin-1").removesuffix("\n").split("\n")
    documents = [" ".join(lines[i : i + 5]) for i in range(0, len(lines), 5)]
    return documents, [10 * i // len(documents) for i in range(len(documents))]


def label_texts(asked):
    documents, labels = hansard()
    model = KNN(5).fit(documents, labels)
    return timed(lambda: model.predict((documents * 10)[:asked]))[1]


def many_messages():
    texts, labels = corpus.load("sms")
    # The copies differ by one word, so the vocabulary grows too.
    many = [f"{text} w{copy}x{i}" for copy in range(10) for i, text in enumerate(texts)]
    return many, labels * 10


def train_linear(kind):
    messages = many_messages()
    start = process_time()
    assert kind(language="en").fit(*messages).converged_
    return process_time() - start


def svm_loss_row(name, X, labels, C):
    from sklearn.svm import SVC

    y = np.where(np.array(labels) == "spam", 1, -1)
    ours, peer = LinearSVM(C=C).fit(X, y), SVC(kernel="linear", C=C, tol=1e-5).fit(X, y)
    a, b = (
        w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + bias)).sum()
        for w, bias in [
            (ours.weights_[1], ours.bias_[1]),
            (peer.coef_.toarray()[0], peer.intercept_[0]),
        ]
    )
    return Row(f"SVM loss, {name}, C = {C:,}", f"{a:.3f}", f"libsvm {b:.3f}")


def rows() -> Iterator[Row]:
    # Imported here, or the processes whose memory is measured would load the peer too.
    from sklearn.neighbors import KNeighborsClassifier

    from benchmarks._tuned_classifiers import accuracy_rows

    yield from accuracy_rows("sms", corpus.load("sms"), corpus.load("sms", "test"), "en")
    folder = data_folder("masakhanews")
    news = [corpus.read_labelled(folder / f"{name}.tsv") for name in ("train_50shot", "test")]
    yield from accuracy_rows("MasakhaNEWS", *news, "fr")

    documents, labels = hansard()
    X = TfIdf("ltc").fit_transform(documents)
    Q = X[::10][:2000]
    times = race(
        lambda: KNN(5).fit(X, labels).predict(Q),
        lambda: KNeighborsClassifier(5, metric="cosine").fit(X, labels).predict(Q),
    )
    yield speed_row(f"Cosine 5-NN, 2,000 among {len(labels):,}", *times, "scikit-learn")
    for asked in (2_000, 100_000):
        seconds, _, peak = isolated(label_texts, asked)
        result = f"{peak:.0f} MB, {seconds:.3g} s"
        yield Row(f"Cosine 5-NN, {asked:,} texts asked", result)
    yield from linear_rows()


def linear_rows() -> Iterator[Row]:
    for kind, name in (MaxEnt, "maximum entropy"), (LinearSVM, "linear SVM"):
        seconds, _, peak = isolated(train_linear, kind)
        yield Row(f"Training on 40,000 messages, {name}", f"{seconds:.3g} s, {peak:.0f} MB")
    texts, labels = corpus.load("sms")
    for name, letters, C in (("TF-IDF", "ltc", 1), ("raw counts", "nnn", 10_000)):
        X = TfIdf(letters, language="en").fit_transform(texts)
        yield svm_loss_row(f"sms as {name}", X, labels, C)
