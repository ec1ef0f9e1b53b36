"""The boosting loop against published figures, enumeration and its own guarantees."""

import math
from dataclasses import replace

import numpy as np
import pytest

from classicnlp import corpus
from classicnlp.adtree import ADTree
from classicnlp.corpus import Attribute, AttributeData

# De Comité and Devigne, adtree user guide: rules 0 to 2 for velo, auto, ballon à gaz, fusée.
PUBLISHED = [
    [-0.34, -0.34, -0.8, -0.34],
    [0.0, 0.0, -2.63, -2.63],
    [-2.29, -2.29, 0.0, 2.29],
    [2.67, 0.0, -1.38, -1.38],
    [-2.67, 0.0, -1.38, -1.38],
]


def test_the_published_vehicles():
    data = corpus.load("vehicles")
    tree = ADTree(2, variant="adtree").fit(data)
    assert np.vstack([rule.confidences for rule in tree.rules_]).round(2).tolist() == PUBLISHED
    assert [rule.examples for rule in tree.rules_] == [6, 6, 4]
    assert [rule.precondition for rule in tree.rules_] == [None, (0, 0), (1, 0)]
    assert [rule.test for rule in tree.rules_[1:]] == [(0, ">=", 1.0), (2, "=", "crevaison")]
    assert tree.decision_function(data)[0] == pytest.approx(
        [2.3223, -0.344, -4.8087, -4.3562], 1e-3
    )


def random_data(seed, gaps=0.15):
    random = np.random.default_rng(seed)
    attributes = (
        Attribute("n", "continuous"),
        Attribute("d", "discrete", tuple("pqrs")),
        Attribute("t", "text"),
        Attribute("m", "continuous"),
    )
    rows = []
    for _ in range(14):
        words = " ".join(random.choice(["un", "mot", "clé"], 2))
        row = float(random.integers(5)), str(random.choice(list("pqrs"))), words, random.normal()
        rows.append(tuple(None if random.random() < gaps else value for value in row))
    labels = [tuple(c for c in "abc" if random.random() < 0.4) for _ in rows]
    return AttributeData(tuple("abc"), attributes, tuple(rows), tuple(labels))


def every_test(data, nary):
    """Each test as a function from a known value to its branch."""
    for j in (0, 3):
        for limit in {row[j] for row in data.rows} - {None}:
            yield j, lambda x, limit=limit: x >= limit
    for value in "pqrs":
        yield 1, lambda x, value=value: x == value
    for word in ("un", "mot", "clé"):
        yield 2, lambda x, word=word: word in x.split()
    if nary:
        yield 1, lambda x: x


def branches(data, reach, j, test):
    """How much of each example takes each branch, by plain loops."""
    counts = {}
    for row, part in zip(data.rows, reach, strict=True):
        if part and row[j] is not None:
            counts[test(row[j])] = counts.get(test(row[j]), 0) + part
    return {
        b: [
            part * (n / sum(counts.values()) if row[j] is None else test(row[j]) == b)
            for row, part in zip(data.rows, reach, strict=True)
        ]
        for b, n in counts.items()
    }


def z_of(parts, w, y):
    z = w.sum()
    for part in parts:
        for l in range(y.shape[1]):
            plus = sum(part[i] * w[i, l] for i in range(len(y)) if y[i, l] > 0)
            minus = sum(part[i] * w[i, l] for i in range(len(y)) if y[i, l] < 0)
            z += 2 * math.sqrt(plus * minus) - plus - minus
    return z


@pytest.mark.parametrize("seed", range(8))
def test_each_step_has_the_least_z_of_all(seed):
    data, nary, normalize = random_data(seed), seed % 2 == 1, seed % 4 < 2
    y = np.array([[1 if c in found else -1 for c in data.classes] for found in data.labels])
    for steps in range(1, 5):
        before = ADTree(steps - 1, nary=nary, normalize=normalize).fit(data)
        w = np.exp(-y * before.decision_function(data)) / y.size
        w = w / w.sum() if normalize else w
        paths = [before.classify(row).path for row in data.rows]
        least = math.inf
        for node in {node for path in paths for node in path}:
            reach = [path.get(node, 0) for path in paths]
            for j, test in every_test(data, nary):
                if len(parts := branches(data, reach, j, test)) > 1:
                    least = min(least, z_of(parts.values(), w, y))
        rule = ADTree(steps, nary=nary, normalize=normalize).fit(data).rules_[-1]
        assert rule.z == pytest.approx(least, abs=1e-7)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("variant", ["paper", "adtree"])
def test_row_order_changes_nothing(seed, variant):
    data = random_data(seed)
    backwards = replace(data, rows=data.rows[::-1], labels=data.labels[::-1])
    one, other = (ADTree(12, variant=variant, nary=True).fit(d) for d in (data, backwards))
    assert [rule[:2] for rule in one.rules_] == [rule[:2] for rule in other.rules_]
    assert one.decision_function(data) == pytest.approx(other.decision_function(data))


@pytest.mark.parametrize("preconditions", ["best", "root", "random"])
def test_exponential_loss_falls_and_bounds_the_hamming_loss(preconditions):
    data = random_data(1)
    y = np.array([[1 if c in found else -1 for c in data.classes] for found in data.labels])
    trees = [ADTree(steps, preconditions=preconditions).fit(data) for steps in range(8)]
    losses = [np.exp(-y * tree.decision_function(data)).mean() for tree in trees]
    assert (np.diff(losses) < 0).all()
    assert (trees[-1].evaluate(data).curve("hamming_loss") <= np.array(losses)).all()


def test_a_missing_value_follows_the_training_examples():
    tree = ADTree(1).fit([[1], [2], [3], [9], [None]], list("aaaba"))
    assert tree.rules_[1].test == (0, ">=", 6)
    assert tree.classify([None]).path == {(0, 0): 1, (1, 0): 0.25, (1, 1): 0.75}
    high, low, missing = tree.decision_function([[9], [1], [math.nan]])
    assert missing == pytest.approx(0.25 * high + 0.75 * low)


@pytest.mark.parametrize("values", [(0.1, 0.2), (1.0, math.nextafter(1, 2)), (1e308, 1.7e308)])
def test_a_threshold_parts_its_two_values(values):
    rows = [[value] for value in values]
    assert ADTree(1).fit(rows, ["a", "b"]).predict(rows) == ["a", "b"]


def test_preconditions():
    data = corpus.load("dishes")
    assert {r.precondition for r in ADTree(preconditions="root").fit(data).rules_[1:]} == {(0, 0)}
    drawn = [ADTree(preconditions="random", seed=s).fit(data).to_dot() for s in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]


@pytest.mark.parametrize(("name", "weka"), [("vote", 0.03), ("crx", 0.15)])
@pytest.mark.parametrize("variant", ["paper", "adtree"])
def test_ten_rules_against_weka(data_folder, name, weka, variant):
    train, test = (corpus.read_c45(data_folder("c45") / name, part) for part in ("data", "test"))
    assert 1 - ADTree(variant=variant).fit(train).score(test) <= weka + 0.015
