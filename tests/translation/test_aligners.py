"""The HMM aligner against enumeration, and what all three aligners promise."""

import math
from itertools import product

import numpy as np
import pytest

import classicnlp as cn
from classicnlp import corpus
from classicnlp.corpus import read_table
from classicnlp.evaluation.alignment import evaluate_alignment
from classicnlp.translation import HMMAligner, IBMModel1, IBMModel2, symmetrize
from classicnlp.translation.aligners import base
from classicnlp.translation.model_hmm import forward_backward, transitions
from tests.figures import bars

TRAIN, TEST = corpus.load("quotidien"), corpus.load("quotidien", "test")
each_aligner = pytest.mark.parametrize("kind", [IBMModel1, IBMModel2, HMMAligner])


@pytest.mark.parametrize(("m", "l"), [(1, 1), (3, 2), (2, 4), (4, 3)])
def test_forward_backward_against_enumeration(m, l):
    random, p0 = np.random.default_rng(m), 0.3
    t, A = random.random((m, 2, l + 1)), transitions(random.random(5), l)
    assert A.sum(axis=1) == pytest.approx(1)
    posteriors, jumps, log_probability = np.zeros_like(t), np.zeros_like(A), 0.0
    for b in range(2):
        paths = []
        for a in product(range(l + 1), repeat=m):
            visited = [0, *filter(None, a), l + 1]
            moves = visited[:-1], visited[1:]
            p = math.prod(t[j, b, i] * (1 - p0 if i else p0) for j, i in enumerate(a))
            paths.append((a, moves, p * A[moves].prod()))
        z = sum(p for *_, p in paths)
        log_probability += math.log(z)
        for a, moves, p in paths:
            posteriors[range(m), b, a] += p / z
            np.add.at(jumps, moves, p / z)
    found = forward_backward(t, A, p0)
    assert found.posteriors == pytest.approx(posteriors)
    assert found.jumps == pytest.approx(jumps)
    assert found.log_probability == pytest.approx(log_probability)


def test_each_model_improves_on_the_last():
    models = IBMModel1(), IBMModel2(), HMMAligner()
    found = (model.fit(TRAIN + TEST).align_many(TEST) for model in models)
    first, second, third = (evaluate_alignment(links, TEST.links).aer for links in found)
    assert 0.1 > first > second > third
    assert max(models[2].jumps, key=models[2].jumps.get) == 1


def test_adjectives_cross_their_nouns():
    found = HMMAligner().fit(TRAIN).align("Une voiture noire passe.", "A black car passes.")
    assert found.links >= {(1, 2), (2, 1)}


def test_agreement_is_symmetric():
    forward = HMMAligner().fit(TRAIN[:200]).align_many(TRAIN[:20])
    other = HMMAligner(source_language="en", target_language="fr").fit(TRAIN[:200].swapped())
    backward = other.align_many(TRAIN[:20].swapped())
    assert forward == [{(j, i) for i, j in links} for links in backward]


@pytest.mark.parametrize("p0", [0, 0.2])
def test_long_sentences_of_unknown_words_do_not_underflow(p0):
    model = HMMAligner(agreement=False, null_probability=p0).fit(TRAIN[:100])
    found = model.align(["le", "zut"] * 150, ["the", "oops"] * 100)
    assert found.posteriors.sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert math.isfinite(found.log_probability)


def test_hansard_sample(real):
    dev, train = real("hansard", "dev"), real("hansard")
    short = [pair for pair in train[:12_000] if len(pair[0]) < 90]
    found = HMMAligner(3, model1_iterations=3).fit(short + dev).align_many(dev)
    assert evaluate_alignment(found, dev.links).aer < 0.25


@each_aligner
@pytest.mark.filterwarnings("ignore:Changed since training")
def test_one_pair_many_pairs_and_a_saved_copy_agree(kind, tmp_path):
    model = kind(2).fit([("autre", "other")]).fit([("", "skipped"), *TRAIN[:150]])
    assert model.probability("autre", "other") == 0
    assert "skipped" not in model.target_
    assert sum(model.translations("house", 999).values()) == pytest.approx(1)
    pairs = [*TEST[:6], ("", "the"), ("le", ""), ("zut", "oops")]
    expected = [model.align(f, e).links for f, e in pairs]
    assert expected[6:8] == [set(), set()]
    model.set_params(lowercase=False).save(tmp_path / "m")
    assert model.align_many(pairs) == cn.load(tmp_path / "m").align_many(pairs) == expected
    assert model.align_many([]) == []


@each_aligner
def test_reports(kind):
    model = kind(2).fit(TRAIN[:40])
    found = model.align(*TRAIN[0])
    cn.set_locale("fr")
    for report in (model.explain(), model.explain(1), found.explain(), model.lexicon().explain()):
        assert "maison" in report.to_text()
    assert "25 premiers mots" in model.align(["la"] * 30, ["the"]).explain().to_text()
    assert model.align("", "").explain().tables


def test_large_corpora_keep_no_history(monkeypatch):
    monkeypatch.setattr(base, "MAX_HISTORY_VALUES", 10)
    model = IBMModel1().fit(TRAIN[:40])
    assert "t(maison | house)" in model.explain().to_text()
    assert bars(model.plot("house").axes[0]) == [list(model.translations("house").values())]
    with pytest.raises(cn.InputError, match="small corpora"):
        model.probability("la", "the", iteration=1)


def test_symmetrization():
    forward, backward = {(0, 0), (1, 0), (2, 3), (4, 5), (5, 0)}, {(0, 0), (3, 2), (5, 2)}
    assert symmetrize(forward, backward, "intersection") == {(0, 0), (2, 3)}
    assert symmetrize(forward, backward, "union") == forward | {(2, 5)}
    with pytest.raises(cn.InputError, match="not a set of links"):
        symmetrize([forward], [backward])
    # (1, 0) is a neighbour, and (4, 5) joins two free words; (5, 0) and (2, 5) are neither.
    assert symmetrize(forward, backward) == {(0, 0), (1, 0), (2, 3), (4, 5)}


def test_transfuges_and_false_friends():
    lexicon = IBMModel1().fit(TRAIN).lexicon()
    assert lexicon.translations("maison")[0] == "house"
    assert {"table", "train", "question"} <= {h.word for h in lexicon.transfuges()}
    friends = {h.word: (h.as_source, h.as_target) for h in lexicon.false_friends()}
    assert friends["pain"] == ("bread", "douleur")
    assert friends["coin"] == ("corner", "pièce")


def test_exported_words_stay_text(tmp_path):
    IBMModel1(null=False).fit([(["=1+1"], ["été"])]).lexicon().write(tmp_path / "l.csv")
    assert "'=1+1;été;1;1;1" in (tmp_path / "l.csv").read_text(encoding="utf-8")
    assert read_table(tmp_path / "l.csv").values("source") == ["=1+1"]


@each_aligner
@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda kind: kind().fit([]), "no pair"),
        (lambda kind: kind().fit([("le", "")]), "no pair"),
        (lambda kind: kind().fit(("le", "he")), "Pair 1"),
        (lambda kind: kind().fit([("le", None)]), "string"),
        (lambda kind: kind().fit([(["le", ""], "the")]), "empty token"),
        (lambda kind: kind().fit([("le", "the"), ("le " * 1001, "the")]), "pair 2: 1,001"),
        (lambda kind: kind(-1).fit(TEST), "iterations"),
        (lambda kind: kind().align("le", "the"), "not trained"),
        (lambda kind: kind(1).fit(TEST[:1]).align_many("le"), "takes a list"),
        (lambda kind: kind(1).fit(TEST[:1]).plot("maison"), "target side"),
    ],
)
def test_bad_input(kind, work, message):
    with pytest.raises(cn.InputError, match=message):
        work(kind)
