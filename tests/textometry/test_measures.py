"""The measures against published figures, enumeration and peers."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats

from classicnlp.errors import InputError, ModelWarning
from classicnlp.textometry import (
    Study,
    Urn,
    correspondence_analysis,
    log_likelihood,
    pmi,
    reinert_split,
    specificities,
    specificity,
)
from tests import figures

# Lafon (1980): de, peuple, république, ennemi, patrie and all others in ten speeches by
# Robespierre, with the scores of the R package textometry 0.1.6.
COUNTS = [
    [464, 165, 194, 392, 398, 235, 509, 96, 58, 662],
    [45, 18, 15, 14, 53, 30, 42, 16, 4, 59],
    [35, 10, 16, 29, 29, 9, 21, 14, 2, 42],
    [30, 13, 11, 19, 22, 10, 16, 7, 2, 35],
    [6, 5, 16, 8, 23, 10, 35, 8, 3, 39],
    [7815, 2347, 3668, 6441, 7371, 4261, 9519, 1922, 1015, 13096],
]
SCORES = [
    [1.2477, 2.6891, -0.5534, 1.6471, -0.5096, -0.2909, -0.6132, -0.8098, 0.3884, -2.205],
    [0.6161, 1.1466, -0.6709, -4.1743, 2.1122, 1.2906, -0.798, 1.3632, -0.3977, -0.841],
    [0.9753, 0.4424, 0.6038, 0.9023, 0.4706, -1.2797, -2.2003, 1.9736, -0.5366, -0.6335],
    [1.2133, 1.6778, 0.3146, 0.3091, 0.3364, -0.5024, -2.055, 0.4965, -0.3552, -0.4359],
    [-4.2432, -0.416, 1.4491, -2.0903, 0.6178, -0.3834, 1.5961, 0.8409, 0.2942, 0.6414],
    [-1.2657, -3.6429, 0.3542, -0.5984, -0.5387, 0.3333, 1.2439, -0.5569, 0.3377, 2.4355],
]
# Greenacre's smoking table, with the results of the R package ca 0.71.1.
SMOKE = [[4, 2, 3, 2], [4, 3, 7, 4], [25, 10, 12, 4], [18, 24, 33, 13], [10, 6, 7, 2]]
EIGENVALUES = [0.0747591059, 0.0100171805, 0.0004135741]
ROWS = [
    [-0.065768, -0.193737],
    [0.258958, -0.243305],
    [-0.380595, -0.01066],
    [0.232952, 0.057744],
    [-0.201089, 0.078911],
]
COLUMNS = [
    [-0.393308, -0.030492],
    [0.099456, 0.141064],
    [0.196321, 0.007359],
    [0.293776, -0.197766],
]


def test_robespierre():
    counts = np.array(COUNTS)
    F, t = counts.sum(axis=1), counts.sum(axis=0)
    plain = [[specificity(counts[i, j], F[i], t[j], F.sum()) for j in range(10)] for i in range(6)]
    assert np.allclose(plain, SCORES, atol=6e-5)
    assert np.allclose(specificities(counts), plain, atol=1e-8)


def test_a_score_counts_the_draws_from_a_small_urn():
    T = 7
    for F, t in itertools.product(range(T + 1), repeat=2):
        draws = [sum(i < F for i in draw) for draw in itertools.combinations(range(T), t)]
        for f in set(draws):
            over = f * T >= F * t
            p = np.mean([k >= f if over else k <= f for k in draws])
            right = math.log10(p) * (-1 if over else 1)
            assert specificity(f, F, t, T) == pytest.approx(right, abs=1e-10)
            table = [[f, F - f], [t - f, T - F - t + f]]
            assert specificities(table)[0, 0] == pytest.approx(right, abs=1e-10)


def test_huge_counts_do_not_overflow():
    right = -stats.hypergeom.logsf(8999, 10**7, 10**4, 10**6) / math.log(10)
    assert right > 7000
    assert specificity(9000, 10**4, 10**6, 10**7) == pytest.approx(right)
    assert specificities([[9000, 1000], [991_000, 8_999_000]])[0, 0] == pytest.approx(right)


@pytest.mark.parametrize("counts", [(5, 4, 9, 20), (1, 30, 9, 20), (0, 15, 9, 20), (-1, 4, 9, 20)])
def test_impossible_urns(counts):
    with pytest.raises(InputError):
        specificity(*counts)


def test_the_urn_adds_up():
    urn = Urn("mer", "a", 3, 4, 5, 10)  # 60 and 6 of the 252 draws.
    cells = [[str(row[0][0]), row[1][0]] for row in urn.explain().tables[0].rows[:2]]
    assert cells == [["X = 3", "0.2381"], ["X = 4", "0.02381"]]
    assert "(0.2619) = 0.58" in urn.explain().to_text()
    assert np.allclose(figures.bars(urn.plot().axes[0])[0], np.array([6, 60, 120, 60, 6]) / 252)


def test_smoke():
    found = correspondence_analysis(SMOKE)
    assert np.allclose(found.eigenvalues, EIGENVALUES, atol=1e-9)
    signs = np.sign(found.row_points.coordinates[0, :2] * ROWS[0])
    assert np.allclose(found.row_points.coordinates[:, :2] * signs, ROWS, atol=1e-6)
    assert np.allclose(found.column_points.coordinates[:, :2] * signs, COLUMNS, atol=1e-6)
    assert found.inertia == pytest.approx(stats.chi2_contingency(SMOKE)[0] / 193)
    for side in (found.row_points, found.column_points):
        assert np.allclose(
            side.contributions * found.eigenvalues, side.masses[:, None] * side.coordinates**2
        )
        assert np.allclose(side.qualities.sum(axis=1), 1)


def test_the_map_shows_each_point_with_a_label_that_covers_no_other():
    rng = np.random.default_rng(0)
    words = [f"mot{i}" for i in range(40)]
    found = correspondence_analysis(rng.poisson(30, (40, 4)), words, "ABCD")
    axes = found.plot(axes=(1, 3)).axes[0]
    expected = np.vstack([found.row_points.coordinates, found.column_points.coordinates])[:, [0, 2]]
    assert np.allclose(np.sort(figures.points(axes), axis=0), np.sort(expected, axis=0))
    assert {text.get_text() for text in axes.texts} == {*words, *"ABCD"}
    boxes = [text.get_window_extent() for text in axes.texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_two_columns_give_one_axis_and_empty_rows_are_named():
    with pytest.warns(ModelWarning, match="left out: b"):
        found = correspondence_analysis([[3, 1], [0, 0], [1, 3]], "abc")
    assert np.allclose(np.abs(figures.points(found.plot().axes[0])), [0.5, 0])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([[1, 2, 3]], "1 × 3 is too small"),
        ([[1, 2], [2, 4]], "same profile"),
        ([[1, 2], [3]], "table of counts"),
        ([[1, -2], [3, 1]], "table of counts"),
    ],
)
def test_tables_that_cannot_be_analysed(table, message):
    with pytest.raises(InputError, match=message):
        correspondence_analysis(table)


def test_dunning():
    """Dunning (1993), Accurate methods for the statistics of surprise and coincidence."""
    tables = [(110, 2442, 111, 29114), (29, 13, 123, 31612), (9, 12, 429, 31327)]
    assert [round(log_likelihood(*table), 2) for table in tables] == [270.72, 263.9, 48.94]
    assert (pmi(2, 0, 0, 6), log_likelihood(0, 0, 0, 5)) == (2, 0)


def test_collocations_equal_the_plain_formulas_and_nltk():
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    words = [f"m{i}" for i in np.random.default_rng(1).zipf(1.5, 3000) % 40]
    finder = BigramCollocationFinder.from_words(words)
    G2, bits = (
        dict(finder.score_ngrams(m))
        for m in (BigramAssocMeasures.likelihood_ratio, BigramAssocMeasures.pmi)
    )
    found = Study([" ".join(words)]).collocations(min_count=1)
    assert set(found.pairs) == {pair for pair in bits if bits[pair] > 0}
    assert np.allclose(found.log_likelihood, [G2[pair] for pair in found.pairs])
    assert np.allclose(found.pmi, [bits[pair] for pair in found.pairs])
    assert np.allclose(found.log_likelihood, [log_likelihood(*table) for table in found.tables])
    assert np.allclose(found.pmi, [pmi(*table) for table in found.tables])


def test_reinert():
    rows = ["11100", "00110", "10000", "11110", "11111", "10000", "11100"]
    for order in ([0, 1, 2, 3, 4, 5, 6], [1, 6, 5, 4, 3, 2, 0]):
        split = reinert_split([list(map(int, rows[i])) for i in order])
        assert sorted(order[i] for i in split.second) == [2, 5]
        assert split.chi_squared == pytest.approx(4.843137, abs=1e-6)


@pytest.mark.parametrize("seed", range(25))
def test_chi_squared_is_the_partition_s_and_no_single_move_beats_it(seed):
    X = np.random.default_rng(seed).random((6 + seed, 9)) < 0.3
    X = X[X.any(axis=1)][:, X.any(axis=0)].astype(int)

    def chi2(side):
        return stats.chi2_contingency([X[side].sum(axis=0), X[~side].sum(axis=0)], False)[0]

    split = reinert_split(X)
    side = np.isin(range(len(X)), split.first)
    assert sorted([*split.first, *split.second]) == list(range(len(X)))
    assert split.chi_squared == pytest.approx(chi2(side))
    moves = [side ^ one for one in np.eye(len(X), dtype=bool)]
    assert max(chi2(m) for m in moves if 0 < m.sum() < len(X)) <= split.chi_squared + 1e-8


@pytest.mark.parametrize("table", [[[1, 0]], [[1, 2], [1, 0]], [[0, 0], [1, 1]], "x", [1, 1]])
def test_reinert_refuses_other_tables(table):
    with pytest.raises(InputError, match="0s and 1s"):
        reinert_split(table)
