"""Models 1 and 2 against Koehn's example, enumeration of alignments, and NLTK."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp.translation import IBMModel1, IBMModel2
from classicnlp.translation.indexing import cells

CATS = [("le chat", "the cat"), ("le chien", "the dog")]
# Koehn, Statistical Machine Translation, chapter 4: t(English | German) after 1, 2, 3 iterations.
HAUS = [("the house", "das Haus"), ("the book", "das Buch"), ("a book", "ein Buch")]
PUBLISHED = {
    ("the", "das"): [0.5, 0.6364, 0.7479],
    ("book", "das"): [0.25, 0.1818, 0.1208],
    ("house", "das"): [0.25, 0.1818, 0.1313],
    ("the", "buch"): [0.25, 0.1818, 0.1208],
    ("book", "buch"): [0.5, 0.6364, 0.7479],
    ("a", "buch"): [0.25, 0.1818, 0.1313],
    ("book", "ein"): [0.5, 0.4286, 0.3466],
    ("a", "ein"): [0.5, 0.5714, 0.6534],
    ("the", "haus"): [0.5, 0.4286, 0.3466],
    ("house", "haus"): [0.5, 0.5714, 0.6534],
}


def side(letters):
    return st.lists(st.sampled_from(letters), min_size=1, max_size=3)


corpora = st.lists(st.tuples(side("abc"), side("xyz")), min_size=1, max_size=4)


def test_das_haus():
    model = IBMModel1(3, null=False).fit(HAUS)
    for (f, e), values in PUBLISHED.items():
        found = [model.probability(f, e, iteration=k) for k in range(4)]
        assert found == pytest.approx([0.25, *values], abs=5e-5)
    # The book prints 4095, 202.3, 153.6 and 131.6; these follow from its own tables.
    perplexities = [math.exp(-x) for x in model.log_likelihoods_]
    assert perplexities == pytest.approx([4096, 202.2716, 148.5797, 114.9773], abs=1e-4)


def test_one_iteration_with_null():
    model = IBMModel1(1).fit(CATS)
    assert model.probability("chat", given="the") == 0.25
    assert model.table(["le", "chat", "chien"], ["cat"]).ravel().tolist() == [0.5, 0.5, 0]
    assert model.probability("le", None) == model.probability("le", "NULL") == 0.5
    t = model.align(*CATS[0]).t
    assert t[0, 1] * t[1, 2] / 3**2 == pytest.approx(1 / 36)


def test_looking_up_adds_nothing():
    model = IBMModel1().fit(CATS)
    before = len(model.t_), len(model.source_), len(model.target_)
    assert model.probability("hibou", "owl") == model.probability("chien", "cat") == 0
    assert model.align("le hibou", "the owl").links == {(0, 0)}
    assert (len(model.t_), len(model.source_), len(model.target_)) == before


def enumerated_em(pairs, null, iterations, learn_q_from):
    """EM over whole alignments, as the model defines it."""
    start = 1 / len({w for f, _ in pairs for w in f})
    t, q, log_likelihoods = None, {}, []
    for iteration in range(iterations + 1):
        counts, placed, total = Counter(), Counter(), 0.0
        for f, e in pairs:
            e = [None] * null + e
            joint = {
                a: math.prod(
                    (t[f[j], e[i]] if t else start) * q.get((i, j, len(f), len(e)), 1 / len(e))
                    for j, i in enumerate(a)
                )
                for a in product(range(len(e)), repeat=len(f))
            }
            z = sum(joint.values())
            total += math.log(z)
            for a, p in joint.items():
                for j, i in enumerate(a):
                    counts[f[j], e[i]] += p / z
                    placed[i, j, len(f), len(e)] += p / z
        log_likelihoods.append(total)
        if iteration < iterations:
            t = normalized(counts, lambda key: key[1])
            q = normalized(placed, lambda key: key[1:]) if iteration >= learn_q_from else {}
    return t, log_likelihoods


def normalized(counts, group):
    return {
        key: c / sum(x for other, x in counts.items() if group(other) == group(key))
        for key, c in counts.items()
    }


@given(corpora, st.booleans())
def test_against_enumeration(pairs, null):
    models = {3: IBMModel1(3, null=null), 1: IBMModel2(2, model1_iterations=1, null=null)}
    for learn_q_from, model in models.items():
        t, log_likelihoods = enumerated_em(pairs, null, 3, learn_q_from)
        model.fit(pairs)
        assert {key: model.probability(*key) for key in t} == pytest.approx(t)
        assert model.log_likelihoods_ == pytest.approx(log_likelihoods)
        assert np.all(np.diff(log_likelihoods) > -1e-9)
        total = sum(model.align(f, e).log_probability for f, e in pairs)
        assert total == pytest.approx(log_likelihoods[-1])


@pytest.mark.slow
def test_agrees_with_nltk():
    from nltk.translate import AlignedSent, ibm1

    pairs = [(f.lower().split(), e.lower().split()) for f, e in HAUS]
    peer = ibm1.IBMModel1([AlignedSent(f, e) for f, e in pairs], 4).translation_table
    model = IBMModel1(4).fit(pairs)
    for f, e in [*PUBLISHED, ("the", None)]:
        assert model.probability(f, e) == pytest.approx(peer[f][e])


def test_block_and_batch_sizes_change_nothing(monkeypatch):
    pairs = cn.corpus.load("quotidien")[:60]
    expected = [kind().fit(pairs).t_ for kind in (IBMModel1, IBMModel2)]
    monkeypatch.setattr(cells, "_SCRATCH_CELLS", 300)
    monkeypatch.setattr(cells, "_BLOCK_CELLS", 40)
    monkeypatch.setattr(cells, "_BATCH_CELLS", 50)
    for kind, t in zip((IBMModel1, IBMModel2), expected, strict=True):
        assert kind().fit(pairs[::-1]).t_ == pytest.approx(t)


def test_e_steps_add_up_to_the_next_table():
    pairs = [*CATS, ("le chat voit le chien", "the cat sees the dog")]
    model = IBMModel1(2).fit(pairs)
    counts = sum((Counter(model.e_step(f, e, iteration=1).counts) for f, e in pairs), Counter())
    for key, t in normalized(counts, lambda key: key[1]).items():
        assert model.probability(*key) == pytest.approx(t)


def test_an_e_step_is_written_out_with_its_sums():
    model = IBMModel1(1).fit(CATS)
    assert "1.5 × 1 / 3^2 = 0.1667" in model.e_step(*CATS[0]).explain().to_text()
    assert model.e_step("le " * 30, "the " * 30).explain().tables[0].header[-1] == "sum"


def test_hand_set_table_and_start():
    table = {"the": {"le": 0.6, "chat": 0.2}, "cat": {"le": 0.2, "chat": 0.8}}
    step = IBMModel1.from_table(table).e_step("le chat", "the cat")
    assert step.shares == pytest.approx(np.array([[0.75, 0.25], [0.2, 0.8]]))
    assert step.probability == pytest.approx(0.8 * 1.0 / 4)
    model = IBMModel1(1, null=False, start=table).fit(CATS[:1])
    assert model.probability("le", "the") == pytest.approx(0.75 / 0.95)
    with pytest.raises(cn.InputError, match="'chien'"):
        IBMModel1(start=table).fit(CATS)


def test_a_repeated_word_links_to_the_nearest_twin():
    model = IBMModel1(null=False).fit([*CATS, ("un chat", "a cat")])
    found = model.align("le chat le chien", "the cat the dog").links
    assert found == {(0, 0), (1, 1), (2, 2), (3, 3)}


def test_model_2_learns_positions():
    model = IBMModel2(null=False).fit([*CATS, ("un chat", "a cat")])
    assert model.positions(2, 2) == pytest.approx(np.array([[0, 1, 0], [0, 0, 1]]), abs=1e-3)
    assert model.positions(1, 4).tolist() == [[0, 0.25, 0.25, 0.25, 0.25]]
