"""Models 3, 4 and 5, against hand arithmetic and against every alignment of tiny pairs."""

import math
from collections import Counter
from functools import partial
from itertools import product

import numpy as np
import pytest

import classicnlp as cn
from classicnlp import corpus
from classicnlp.errors import InputError, ModelWarning
from classicnlp.translation import (
    IBMModel1,
    IBMModel2,
    IBMModel3,
    IBMModel4,
    IBMModel5,
    climbing,
    compare_aligners,
    fertility,
    model3,
    model4,
    model5,
)
from classicnlp.translation.aligners.by_fertility import Counts
from classicnlp.translation.fertility import SAME_CEPT
from classicnlp.translation.indexing.cells import batches
from tests.figures import bars

KINDS = [IBMModel3, IBMModel4, IBMModel5]
PAIRS = [
    ("il ne dort pas", "he sleeps not"),
    ("il dort", "he sleeps"),
    ("chat noir dort", "black cat sleeps"),
    ("le chat ne mange", "cat eats"),
    ("il mange", "he eats"),
]
FRENCH = {"chat": "N", "noir": "A", "dort": "V", "mange": "V"}
CLASSES = {
    IBMModel3: {},
    IBMModel4: {"source_classes": FRENCH, "target_classes": {"he": 1, "black": 2}},
    IBMModel5: {"source_classes": FRENCH},
}


@pytest.fixture(scope="module", params=KINDS)
def model(request):
    return request.param(2, **CLASSES[request.param]).fit(PAIRS)


def plain(model, f, e):
    """P(f, a | e) by the textbook's function, on the model's tables."""
    words = model._one_pair(f, e)
    n, d = model._n(words.e[0], len(f)), partial(model._d_of, words)
    return lambda a: model._MODEL.probability(a, words.t[0], n, model.p1_, d)


def every_alignment(m, l):
    return list(product(range(l + 1), repeat=m))


def test_the_three_stories_of_one_alignment_by_hand():
    a = (1, 3, 0, 2, 3)  # e₃ gives words 2 and 5; word 3 is NULL's.
    t, n = np.full((5, 4), 0.5), np.tile([0.1, 0.6, 0.3], (4, 1))
    words = 0.6 * 0.6 * 0.3 * (4 * 0.2 * 0.8**3) * 0.5**5
    found = [m.probability(a, t, n, 0.2, lambda _: 0.1) for m in (model3, model4, model5)]
    assert found == pytest.approx([words * 2 * 1e-4, words * 1e-4, words * 1e-4])  # 2! in Model 3.
    assert [p[2:4] for p in model3.placements(a, 3)] == [(1, 1), (4, 2), (2, 3), (5, 3)]
    assert [p[2:4] for p in model4.placements(a, 3)] == [(1, 0), (3, 1), (-2, 2), (3, SAME_CEPT)]
    vacancies = [(1, (1, 5)), (3, (1, 4)), (-1, (-1, 0)), (2, (1, 2))]
    assert [(p.outcome, p.choices) for p in model5.placements(a, 3)] == vacancies


def test_a_centre_is_rounded_up_and_barren_words_are_passed_over():
    assert list(model4.placements((1, 1, 3), 3))[-1][2:4] == (3 - 2, 1)


@pytest.mark.parametrize("module", [model3, model4, model5])
def test_the_array_form_places_every_alignment_as_the_loop_does(module):
    alignments = every_alignment(5, 3)
    found = module.all_placements(np.array(alignments), 3)
    rows = np.stack([*found[:4], *(found.choices or ())], axis=2).tolist()
    for a, row in zip(alignments, rows, strict=True):
        expected = [[*p[:4], *(p.choices or ())] for p in module.placements(a, 3)]
        assert sorted(x for x in row if x[1]) == sorted(expected)


def test_null_factors():
    assert np.exp(fertility.log_null_factors(5, 0.2)) == pytest.approx(
        [fertility.null_factor(phi, 5, 0.2) for phi in range(7)]
    )
    assert sum(fertility.null_factor(phi, 3 + phi, 0.2) for phi in range(4)) == pytest.approx(1)


@pytest.mark.parametrize(("module", "whole"), [(model3, False), (model4, False), (model5, True)])
def test_only_model_5_gives_all_its_mass_to_sentences(module, whole):
    """Over every length and alignment; with a single French word, t is 1."""
    n, weights = np.zeros((3, 9)), dict(zip(range(-9, 10), range(1, 20), strict=True))
    n[:, :3] = 0.2, 0.5, 0.3

    def d(p, m):
        low, high = p.choices or (1 if module is model3 or p.given == SAME_CEPT else -9, 9)
        high = m if module is model3 else high
        return weights[p.outcome] / sum(weights[x] for x in range(low, high + 1))

    total = sum(
        module.probability(a, np.ones((m, 3)), n, 0.1, partial(d, m=m))
        for m in range(9)
        for a in every_alignment(m, 2)
        if a.count(1) < 3 and a.count(2) < 3
    )
    assert total == pytest.approx(1) if whole else total < 0.9


@pytest.mark.parametrize("pair", PAIRS)
def test_the_climb_is_the_plain_one_from_every_start(model, pair):
    f, e = (side.split() for side in pair)
    p, words = plain(model, f, e), model._one_pair(f, e)
    starts = [a for a in every_alignment(len(f), len(e)) if p(a)][::7]
    many = type(words)(*(x.repeat(len(starts), axis=0) for x in words))
    for start, near, logs in zip(starts, *model._climb(np.array(starts), many), strict=True):
        summit = tuple(near[0].tolist())
        assert p(summit) == pytest.approx(p(climbing.climb(start, len(e), p)), rel=1e-6, abs=0)
        found = {
            tuple(a): math.exp(x) for a, x in zip(near.tolist(), logs, strict=True) if x > -np.inf
        }
        expected = {a: p(a) for a in [summit, *climbing.neighbours(summit, len(e))]}
        assert found == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize("pair", PAIRS)
def test_counts_over_every_alignment(model, pair):
    f, e = (side.split() for side in pair)
    m, l, p, words = len(f), len(e), plain(model, f, e), model._one_pair(f, e)
    everything = sorted((a for a in every_alignment(m, l) if p(a)), key=p, reverse=True)

    def cell(x):
        if isinstance(model, IBMModel3):
            return x.i * m + x.j - 1
        return int(model._zero_jump(x, words, 0)) + x.outcome

    def events(a):
        yield from (("t", j * (l + 1) + i) for j, i in enumerate(a, 1))
        yield from (("n", words.e[0, i] * 10 + a.count(i)) for i in range(1, l + 1))
        yield from [("null", 0)] * (m - 2 * a.count(0)) + [("null", 1)] * a.count(0)
        yield from (("d", cell(x)) for x in model._MODEL.placements(a, l))

    cells = np.arange((m + 1) * (l + 1)).reshape(m + 1, 1, l + 1)
    c = Counts(np.zeros(cells.size), np.zeros_like(model.n_), np.zeros(2), {})
    near = climbing.Neighbourhoods(np.array([everything]), np.log([list(map(p, everything))]))
    assert model._count(near, words, cells, c) == pytest.approx(np.log(sum(map(p, everything))))
    expected = climbing.expected_counts(everything, p, events)
    for name, table in (c._asdict() | {"d": next(iter(c.d.values()))}).items():
        right = np.zeros(table.size)
        for (kind, k), count in expected.items():
            if kind == name:
                right[k] = count
        assert np.abs(table.ravel() - right).max() < 1e-4, name


@pytest.mark.parametrize("kind", KINDS)
def test_one_iteration_of_fit_is_the_plain_loop(kind):
    before, after = kind(0).fit(PAIRS), kind(1).fit(PAIRS)
    c = Counter()
    for f, e in ((f.split(), e.split()) for f, e in PAIRS):
        summit, given = before.align(f, e).a, [None, *e]
        near = [summit, *climbing.neighbours(summit, len(e))]
        links = climbing.expected_counts(near, plain(before, f, e), enumerate)
        c.update({(f[j], given[i]): count for (j, i), count in links.items()})
    for (word, given), count in c.items():
        total = sum(x for (_, other), x in c.items() if other == given)
        assert after.probability(word, given) == pytest.approx(count / total, abs=1e-3)


def test_a_story_multiplies_out_and_is_the_best_of_all_alignments(model):
    for f, e in ((f.split(), e.split()) for f, e in PAIRS):
        story, p = model.align(f, e), plain(model, f, e)
        everything = list(map(p, every_alignment(len(f), len(e))))
        assert math.prod(x.value for x in story.factors) == pytest.approx(p(story.a), rel=1e-9)
        assert p(story.a) == max(everything)
        assert p(story.a) <= story.probability <= sum(everything) * (1 + 1e-9)
        assert story.posteriors.sum(axis=1) == pytest.approx(1, abs=1e-5)
        assert [story.links] == model.align_many([(f, e)])
    assert story.to_frame()["value"].prod() == pytest.approx(p(story.a))


def test_model_5_gives_the_last_vacancy_for_nothing():
    """The first of two words always jumps by 1; the second has no other choice."""
    model = IBMModel5().fit([("il dort", "he sleeps"), ("il", "he"), ("dort", "sleeps")] * 20)
    first, second = (d for _, d in model.align("il dort", "he sleeps").placements)
    assert first > 0.8 and second == pytest.approx(1)


def test_tables_are_distributions(model):
    tables = model.d_.values() if isinstance(model, IBMModel3) else [model.d_]
    for table in [model.n_, model._n(np.arange(3), 60), *tables]:
        assert np.allclose(table.sum(axis=-1), 1)
    pairs, _ = batches(model._encode(PAIRS))
    assert np.bincount(pairs.e, model.t_) == pytest.approx(1)


def test_deficiency(model):
    found = model.deficiency(*PAIRS[0])
    assert (found.lost == 0) is isinstance(model, IBMModel5)
    assert sum(found.sentences.values()) + found.lost == pytest.approx(1)
    lengths = bars(found.plot().axes[0])[0]
    assert (sum(lengths), lengths[-1]) == pytest.approx((1, found.lost))
    with pytest.raises(InputError, match="limit of 7"):
        model.deficiency("il " * 8, "he")


def test_model_3_loses_the_chance_that_two_words_meet():
    model = IBMModel3(1).fit(PAIRS)
    d = model.positions(2, 2)
    assert model.deficiency("il dort", "he sleeps").lost == pytest.approx(d[0] @ d[1])


def test_not_gives_ne_and_pas():
    model = IBMModel3(start="previous").fit(corpus.load("quotidien"))
    story = model.align("Le chat n'est pas noir.", "The cat is not black.")
    assert story.fertilities == [1, 1, 1, 2, 1, 1]
    assert model.fertility("not")[2] > 10 * model.fertility("black")[2]
    assert "n(2 | not)" in story.explain().to_text() and "n' pas" in story.explain().to_text()


def test_model_4_still_crosses_where_word_orders_mostly_agree():
    story = IBMModel4().fit(corpus.load("quotidien")).align("une voiture rouge", "a red car")
    assert story.links == {(0, 0), (1, 2), (2, 1)}


def test_odd_pairs_are_aligned(model):
    assert model.align_many([("", "he"), ("il", ""), ("il", "he")]) == [set(), set(), {(0, 0)}]
    assert model.align("il zzz", "he yyy").links == {(0, 0), (1, 1)}
    crowded = model.align(["il"] * 40, ["he"])
    assert crowded.a.count(0) <= 20 and crowded.log_joint > -math.inf
    for f, e in [("", "he"), ("il", ""), ("", "")]:
        assert "P(f, a | e)" in model.align(f, e).explain().to_text()


def test_a_saved_model_tells_the_same_story(model, tmp_path):
    model.save(tmp_path / "m")
    again = cn.load(tmp_path / "m")
    assert again.align(*PAIRS[0]).factors == model.align(*PAIRS[0]).factors
    assert again.explain().to_text() == model.explain().to_text()


def test_each_model_can_start_from_the_one_before():
    model, chain = IBMModel5(1, start="previous", null_probability=0.1).fit(PAIRS), []
    assert model.p1_ == 0.1 and model.align("il dort", "he sleeps").links == {(0, 0), (1, 1)}
    while model := getattr(model, "start_", None):
        chain.append(type(model))
    assert chain == [IBMModel4, IBMModel3, IBMModel2]


def test_classes_teach_that_a_noun_jumps_back_over_its_adjective():
    nouns = {"chat": "cat", "chien": "dog", "lit": "bed", "sac": "bag"}
    adjectives = {"noir": "black", "gris": "grey", "vert": "green"}
    pairs = [(f"le {n} {a}", f"the {adjectives[a]} {nouns[n]}") for n in nouns for a in adjectives]
    pairs += [(f"le {n}", f"the {nouns[n]}") for n in nouns]
    french = dict.fromkeys(nouns, "N") | dict.fromkeys(adjectives, "A")
    english = dict.fromkeys(adjectives.values(), "A")
    jumps = [
        model.fit(pairs).align(*pairs[0]).placements[-1]
        for model in (IBMModel4(), IBMModel4(source_classes=french, target_classes=english))
    ]
    assert [placed.outcome for placed, _ in jumps] == [-1, -1]
    assert jumps[1][1] > 1.3 * jumps[0][1]


def test_refusals_and_warnings(model):
    long = (["il"] * 301, ["he"])
    for work in (lambda: model.align(*long), lambda: type(model)().fit([PAIRS[0], long])):
        with pytest.raises(InputError, match="301 is over the limit of 300"):
            work()
    for options in ({"start": "ibm"}, {"null_probability": 1}, {"source_classes": ["N"]}):
        with pytest.raises(InputError, match=next(iter(options))):
            IBMModel4(**options).fit(PAIRS)
    with pytest.raises(InputError, match="two classes"):
        IBMModel4(source_classes={"Chat": 1, "chat": 2}).fit(PAIRS)
    with pytest.raises(InputError, match="not a word of the target"):
        model.fertility("chat")
    with pytest.warns(ModelWarning, match="target_classes has no class"):
        IBMModel4(0, target_classes=FRENCH).fit(PAIRS)


def test_one_call_compares_all_the_models():
    links = [{(0, 0), (1, 1)}]
    found = compare_aligners(PAIRS[1:2], PAIRS, links=links)
    assert list(found.to_frame()["model"]) == ["ibm1", "ibm2", "hmm", "ibm3", "ibm4", "ibm5"]
    assert found.scores["ibm4"].aer == 0
    models = {"blank": IBMModel1(0)}
    crossed = compare_aligners(PAIRS[1:2], links=[{(0, 1), (1, 1)}], models=models)
    assert bars(crossed.plot().axes[0]) == [[50]]
    with pytest.raises(InputError, match="no gold links"):
        compare_aligners(PAIRS)
