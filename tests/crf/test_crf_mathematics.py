"""Z, the best path and the gradient, against enumeration, finite differences and an HMM."""

import itertools
import math

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from classicnlp import corpus
from classicnlp.crf import CRFTagger, MaxEntTagger, training
from classicnlp.crf.fitting import steps
from classicnlp.crf.likelihood import crf_marginals, maxent_marginals
from classicnlp.hmm import HMM

WORDS = ["a", "b", "C"]


def random_model(rng, tags):
    def row():
        return {tag: rng.normal(0, 2) for tag in tags}

    weights = {clue: row() for clue in ("word=a", "word=b", "capital", "previous_word=a")}
    tables = weights, {tag: row() for tag in tags}, row(), row()
    return CRFTagger.from_weights(["word", "capital", "previous_word"], *tables), tables


def by_hand(words, tags, weights, transitions, start, stop):
    total = start[tags[0]] + stop[tags[-1]]
    total += sum(transitions[a][b] for a, b in itertools.pairwise(tags))
    for i, tag in enumerate(tags):
        if tag[0] == "I" and (i == 0 or tags[i - 1][2:] != tag[2:]):
            return -math.inf
        clues = [f"word={words[i]}"]
        clues += ["capital"] * (i > 0 and words[i] == "C")
        clues += ["previous_word=a"] * (i > 0 and words[i - 1] == "a")
        total += sum(weights[clue][tag] for clue in clues if clue in weights)
    return total


@pytest.mark.filterwarnings("ignore:BIO forbids")
@pytest.mark.parametrize("tags", [["X", "Y", "Z"], ["B-P", "I-P", "B-L", "I-L", "O"]])
@pytest.mark.parametrize("seed", range(8))
def test_against_enumeration(seed, tags):
    rng = np.random.default_rng(seed)
    model, tables = random_model(rng, tags)
    words = rng.choice(WORDS, 1 + seed % 4).tolist()
    scores = {y: by_hand(words, y, *tables) for y in itertools.product(tags, repeat=len(words))}
    Z = sum(map(math.exp, scores.values()))
    best = max(scores, key=scores.get)

    found = model.tag(words)
    assert found.tags == list(best) == model.tag_sents([["a"] * 6, words, []])[1].tags
    assert found.score == pytest.approx(scores[best])
    assert found.log_partition == pytest.approx(math.log(Z))
    assert found.probability == pytest.approx(math.exp(scores[best]) / Z)
    for (k, tag), t in itertools.product(enumerate(found.states), range(len(words))):
        share = sum(math.exp(s) for y, s in scores.items() if y[t] == tag) / Z
        assert found.gamma[k, t] == pytest.approx(share, abs=1e-12)

    forced = model.viterbi(words, force={0: tags[0]})
    assert forced.score == pytest.approx(max(s for y, s in scores.items() if y[0] == tags[0]))
    assert forced.log_partition == found.log_partition

    evidence = found.why(len(words) - 1)
    parts = [*evidence.weights.values(), *evidence.transitions.values()]
    rival = scores[(*best[:-1], evidence.rival)]
    assert sum(a - b for a, b in parts) == pytest.approx(scores[best] - rival)


@pytest.mark.parametrize("bio", [False, True])
@pytest.mark.parametrize("marginals", [crf_marginals, maxent_marginals])
def test_gradient_against_finite_differences(marginals, bio, monkeypatch):
    monkeypatch.setattr("classicnlp.hmm.batch._WORDS_PER_BATCH", 6)  # Several batches.
    rng = np.random.default_rng(0)
    y, lengths = np.array([0, 1, 2, 2, 0, 0, 1, 1, 2, 2, 0, 2]), np.array([3, 1, 5, 3])
    X = sparse.csr_array((rng.random((12, 5)) < [1, 0.5, 0.5, 0.3, 0.2]).astype(float))
    fixed = steps(["B-X", "I-X", "O"], bio, np.nan if marginals is crf_marginals else 0.0)
    objective = training.Objective(marginals, X, y, lengths, fixed, l2=0.3)
    theta = rng.normal(size=len(objective.counts))
    nudges = 1e-6 * np.eye(len(theta))
    slopes = [(objective(theta + h)[0] - objective(theta - h)[0]) / 2e-6 for h in nudges]
    assert len(objective.batches) > 1
    assert objective(theta)[1] == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize("kind", [CRFTagger, MaxEntTagger])
def test_the_loss_is_that_of_the_model_that_tags(kind):
    tagged = [[("a", "B-X"), ("b", "I-X"), ("a", "O")], [("b", "O")], [("b", "B-X"), ("a", "O")]]
    model = kind(["bias", "word"], l2=0.5, iterations=200).fit(tagged)
    forced = [model.viterbi([w for w, _ in s], dict(enumerate(t for _, t in s))) for s in tagged]
    squares = sum((a[np.isfinite(a)] ** 2).sum() for a in model._decoders[0].weights)
    assert model.converged_
    assert np.diff(model.losses_).max() <= 0
    assert model.losses_[-1] == pytest.approx(
        0.25 * squares - sum(f.log_probability for f in forced)
    )


def test_single_precision_reaches_the_same_loss(monkeypatch):
    tagged, model = corpus.load("entites")[:60], CRFTagger(["bias", "word", "shape"])
    double = model.fit(tagged).losses_[-1]
    monkeypatch.setattr("classicnlp.crf.fitting._LARGE", 0)
    assert model.fit(tagged).losses_[-1] == pytest.approx(double, rel=1e-3)


def test_maximum_entropy_is_logistic_regression():
    rng = np.random.default_rng(1)
    words, tags = rng.choice(["a", "b", "c"], 90).tolist(), rng.choice(list("XYZ"), 90).tolist()
    ours = MaxEntTagger(["word"], l2=2, iterations=200).fit([words], [tags])
    X = np.array([[word == other for other in "abc"] for word in words])
    peer = LogisticRegression(C=1 / 2, fit_intercept=False, tol=1e-9).fit(X, tags)
    assert pytest.approx(peer.predict_proba(np.eye(3)), 1e-4) == ours.tag(["a", "b", "c"]).gamma.T


@pytest.mark.parametrize(
    ("name", "sentence"), [("brise", "la petite brise la glace"), ("ice-cream", "2 3 3 1 1 2 1 3")]
)
def test_an_hmms_logarithms_decode_as_that_hmm(name, sentence):
    hmm, words = HMM.example(name), sentence.split()
    found, trellis = CRFTagger.from_hmm(hmm).tag(words), hmm.viterbi(words)
    assert found.tags == trellis.tags
    assert found.score == pytest.approx(trellis.log_probability)
    assert found.log_partition == pytest.approx(hmm.forward_backward(words).log_probability)
    assert found.delta == pytest.approx(trellis.log_delta[np.argsort(hmm.states)])
    assert "nan" not in found.explain().to_text() + found.why(2).explain().to_text()


@pytest.mark.parametrize("seed", range(5))
def test_random_hmms(seed):
    rng = np.random.default_rng(seed)

    def row(names):
        return dict(zip(names, rng.dirichlet(np.ones(len(names))), strict=True))

    hmm = HMM.from_tables(
        start=row("ZXY"),
        transitions={tag: row("ZXY") for tag in "ZXY"},
        emissions={tag: row(WORDS) for tag in "ZXY"},
    )
    sentences = [rng.choice(WORDS, n).tolist() for n in range(9)]
    tagged = CRFTagger.from_hmm(hmm).tag_sents(sentences)
    assert [sentence.tags for sentence in tagged] == hmm.viterbi_many(sentences)


def test_a_tie_goes_to_the_first_tag_in_the_alphabet():
    for row in ({"Y": 1, "X": 1}, {"X": 1, "Y": 1}):
        model = CRFTagger.from_weights(["bias"], {"bias": row})
        assert model.tag("a b").tags == model.tag_sents(["a b"])[0].tags == ["X", "X"]


def test_no_overflow_on_a_long_sentence():
    found = CRFTagger.from_weights(["bias"], {"bias": {"X": 90, "Y": 90}}).tag(["a"] * 2000)
    assert found.log_probability == pytest.approx(-2000 * math.log(2))
