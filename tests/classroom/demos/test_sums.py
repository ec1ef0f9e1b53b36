"""The numbers are read off the page, and the sum is done again as a student would."""

import math
import re

import numpy as np
import pytest

from classicnlp.classroom.demos import demo
from tests.classroom.demos import material

both = pytest.mark.parametrize(("on", "locale"), [("ours", "fr"), ("theirs", "en")])
_NUMBER = re.compile(r"[−+]?\d+(?:[.,]\d+)?(?:\s×\s10−?\d+)?")


def numbers(text):
    """Every number in a text. A power of ten is raised on the page, and flat here."""
    plain = str.maketrans({"−": "-", ",": ".", "\xa0": "", " ": ""})
    return [float(x.translate(plain).replace("×10", "e")) for x in _NUMBER.findall(text)]


def value(text):
    return 0.0 if text == "·" or text.startswith("<") else numbers(text)[0]


def grid(tab, rows, cells="td"):
    return np.array([list(map(value, row)) for row in tab.rows(rows, cells)])


def assert_the_tree_adds_up(tab):
    terms = grid(tab, "li.taken > .line, .rounding", ".term")
    assert terms.sum(axis=0) == pytest.approx(grid(tab, ".scores", ".term")[0], abs=1e-9)
    shared = [row for row in tab.rows("li.taken > .line", ".condition + b, .term") if "×" in row[0]]
    for share, *cells in shared:
        for term, confidence in map(numbers, cells):
            assert term == pytest.approx(confidence * value(share), abs=0.011)
    return len(shared)


@both
def test_the_trees_columns(show, on, locale):
    tab = show("tree", locale, on)
    assert_the_tree_adds_up(tab)
    tab.click("try=3")
    assert assert_the_tree_adds_up(tab) > 1
    tab.fill("steps", "12")
    for example in range(4):
        tab["example"].select_option(index=example)
        tab.settle()
        assert_the_tree_adds_up(tab)


def test_the_trees_columns_with_ten_classes(show):
    tab = show("tree", on=demo("tree", train=material.loans(list("abcdefghij"), seed=4)))
    shared = 0
    for key in ("try=3", "nary", "next"):
        tab.click(key)
        shared += assert_the_tree_adds_up(tab)
    assert shared


@both
def test_the_trellis_working(show, on, locale):
    tab = show("trellis", locale, on)
    for step in "234":
        tab.fill("step", step)
        arrivals = [numbers(" ".join(row)) for row in tab.rows(".arrival", ":scope > span")]
        for delta, transition, product in arrivals:
            assert product == pytest.approx(delta * transition, rel=0.01)
        ((best, emission), (delta,)) = (
            numbers(row) for row in tab.rows(".stack", "p.last, p.figure")[0]
        )
        assert best == max(product for *_, product in arrivals)
        assert delta == pytest.approx(best * emission, rel=0.01)


@both
def test_baum_welchs_tables_are_distributions(show, on, locale):
    tab = show("baum-welch", locale, on)
    for key in ("reset", "try=2", "try=4"):
        tab.click(key)
        for card, axis in ((4, 1), (5, 0)):
            table = grid(tab, f".card:nth-child({card}) tbody tr")
            assert table.sum(axis=axis) == pytest.approx(1, abs=0.0006 * table.shape[axis])


def test_baum_welchs_first_likelihood_follows_from_its_tables(show):
    tab = show("baum-welch")
    tab.fill("text", "3 1 2")
    tab.click("start=random")
    (start, *leaving), emits = (grid(tab, f".card:nth-child({n}) tbody tr") for n in (4, 5))
    words = [row[0] for row in tab.rows(".card:nth-child(5) tbody tr", "th")]
    A, stop = np.array(leaving)[:, :2], np.array(leaving)[:, 2]
    first, second, third = (emits[words.index(word)] for word in "312")
    p = (((start[:2] * first) @ A * second) @ A * third) @ stop
    assert value(tab.text(".legend b")) == pytest.approx(math.log(p), abs=0.03)


@both
def test_the_alignment_table_starts_uniform_and_its_rows_sum_to_1(show, on, locale):
    tab = show("translation", locale, on)
    pairs = tab["pairs"].input_value() + "\nle chat noir ||| the black cat"
    tab.fill("pairs", pairs)
    french = {word for line in pairs.split("\n") for word in line.split("|||")[0].split()}
    assert grid(tab, ".heat tbody tr") == pytest.approx(1 / len(french), abs=0.005)
    for more in ("", "\nun deux trois quatre cinq ||| one two three four five"):
        tab.fill("pairs", pairs + more)
        tab.fill("iteration", "2")
        table = grid(tab, ".heat tbody tr")
        assert table.sum(axis=1) == pytest.approx(1, abs=0.005 * table.shape[1])
    assert tab.texts(".heat thead th")[-1] in ("(others)", "(autres)")


@both
def test_a_translations_score(show, on, locale):
    tab = show("translation", locale, on)
    tab.click("tab=translate")
    tab.fill("weight", "0.5")
    rows = tab.rows(".candidates tbody tr", "td.number")
    assert len(rows) == 5
    for fluency, fidelity, working in rows:
        first, second, score = numbers(working)
        assert first == pytest.approx(0.5 * math.log(value(fluency)), abs=0.01)
        assert -second == pytest.approx(math.log(value(fidelity)), abs=0.011)
        assert score == pytest.approx(first - second, abs=1e-9 if "=" in working else 0.011)


@both
def test_tfidf_weights_and_what_lsa_rebuilds(show, on, locale):
    def table(kind):
        tab.click(f"table={kind}")
        names = [row[0] for row in tab.rows(".matrix tbody tr", "th")]
        return grid(tab, ".matrix tbody tr")[np.argsort(names)]

    tab = show("vectors", locale, on)
    tab.fill("text", "\n".join(tab["text"].input_value().split("\n")[:8]))
    counts, rebuilt_counts, shown, rebuilt_weights = map(table, ("counts", "lsa", "tfidf", "lsa"))
    (df, idf), weights = shown.T[:2], shown[:, 2:]
    assert df.tolist() == (counts > 0).sum(axis=1).tolist()
    assert idf == pytest.approx(np.log(8 / df), abs=0.005)
    assert weights == pytest.approx(counts * np.log(8 / df)[:, None], abs=0.005)
    for matrix, rebuilt in ((counts, rebuilt_counts), (weights, rebuilt_weights)):
        U, s, Vt = np.linalg.svd(matrix)
        assert rebuilt == pytest.approx(U[:, :2] * s[:2] @ Vt[:2], abs=0.03)


@both
def test_rocchios_formula_and_a_documents_score(show, on, locale):
    tab = show("search", locale, on)
    tab.click("try=1")
    tab.fill("gamma", "0.6")
    alpha, beta, gamma = numbers(tab.text(".formula"))
    q0, R, NR, q = grid(tab, ".terms tbody tr", "td.number").T
    assert q == pytest.approx(alpha * q0 + beta * R - gamma * NR, abs=0.002)
    assert (gamma, q.min() < 0) == (0.6, True)
    assert pytest.approx(1, abs=0.01) == R @ R  # One whole document: no term is left out.
    listed = value(tab.texts(".hit .note")[0])
    tab.page.locator(".hit .link").first.click()
    tab.settle()
    *parts, (score,) = (numbers(" ".join(r)) for r in tab.rows(".score tbody tr", "td.number"))
    assert score == listed == pytest.approx(sum(part[-1] for part in parts), abs=0.003)
    assert parts[0][0] == pytest.approx(q.max() / np.linalg.norm(q.clip(0)), abs=0.003)
    assert parts[0][2] == pytest.approx(parts[0][0] * parts[0][1], abs=0.001)


def assert_the_distances_hold(tab):
    rows = tab.rows(".voter", ".number")
    assert rows
    for (row,) in rows:
        working, distance = row.split(" = ")
        terms = [numbers(term) for term in working.split(" + ")]
        redone = math.hypot(*((a - b) / (unit[0] if unit else 1) for a, b, *unit in terms))
        assert float(f"{redone * (1 + 1e-9):.3g}") == value(distance)


@both
def test_the_distances(show, on, locale):
    tab = show("neighbours", locale, on)
    tab.fill("k", "9")
    assert_the_distances_hold(tab)
    tab.click("rescale")
    assert_the_distances_hold(tab)


def test_the_distances_between_close_coordinates(show):
    rows = np.random.default_rng(0).normal([48.89, 2.34], 0.004, (12, 2)).round(5)
    tab = show("neighbours", on=demo("neighbours", examples=rows, labels=[1, 2] * 6))
    assert_the_distances_hold(tab)
