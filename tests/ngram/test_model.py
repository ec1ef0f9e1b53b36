"""Language models against hand calculation, plain loops, NLTK and their invariants."""

import copy
import math
from collections import Counter

import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp.ngram import NgramModel

TEXT = ["le chat dort", "le chien dort", "un chat mange le poisson"]
SMOOTHED = ["add-k", "interpolation", "kneser-ney"]
sentences = st.lists(st.sampled_from("abcd"), min_size=1, max_size=5)
corpora = st.lists(sentences, min_size=1, max_size=6)
histories = st.lists(st.sampled_from("abcz"), max_size=4)


def test_maximum_likelihood_by_hand():
    found = NgramModel(2, smoothing="mle").fit(TEXT).sentence("Le chat dort")
    assert [f.probability for f in found.factors] == pytest.approx([2 / 3, 1 / 3, 1 / 2, 1])
    assert found.probability == pytest.approx(1 / 9)
    assert found.perplexity == pytest.approx(9**0.25)
    assert "2 / 3" in found.explain().to_text()


def test_one_unseen_bigram_makes_a_sentence_impossible():
    model = NgramModel(2, smoothing="mle").fit(TEXT)
    assert model.sentence("un chien dort").probability == 0
    assert model.perplexity(["un chien dort"]) == math.inf
    assert "impossible" in model.sentence("un chien dort").explain().to_text()


@pytest.mark.parametrize(("unknown", "size"), [(True, 9), (False, 8)])
def test_add_k_by_hand(unknown, size):
    model = NgramModel(2, smoothing="add-k", k=0.5, unknown=unknown).fit(TEXT)
    assert model.probability("chat", given="le") == pytest.approx(1.5 / (3 + 0.5 * size))
    assert model.probability("hibou", given="le") == pytest.approx(unknown * 0.5 / 7.5)


def test_interpolation_by_hand():
    model = NgramModel(2, smoothing="interpolation", weights=[0.3, 0.6]).fit(TEXT)
    assert model.probability("chat", "le") == pytest.approx(0.6 / 3 + 0.3 * 2 / 14 + 0.1 / 9)


def plain_kneser_ney(corpus, order, word, history):
    padded = [["<s>"] * (order - 1) + s + ["</s>"] for s in corpus]
    c = Counter(tuple(s[i - order : i]) for s in padded for i in range(order, len(s) + 1))
    tables = [c]
    while len(tables) < order:
        tables.insert(0, Counter(ngram[1:] for ngram in tables[0]))
    p = 1 / (len({w for s in corpus for w in s}) + 2)
    for n, table in enumerate(tables):
        h = tuple(["<s>"] * order + history)[len(history) + order - n :]
        seen = [count for ngram, count in table.items() if ngram[:-1] == h]
        if seen:
            p = (max(table[(*h, word)] - 0.75, 0) + 0.75 * len(seen) * p) / sum(seen)
    return p


@given(corpora, st.integers(1, 4), st.sampled_from("abz"), histories)
def test_kneser_ney_against_plain_loops(corpus, order, word, history):
    found = NgramModel(order).fit(corpus).probability(word, history)
    assert found == pytest.approx(plain_kneser_ney(corpus, order, word, history))


def test_trigram_frequencies_agree_with_nltk():
    from nltk.lm import MLE
    from nltk.lm.preprocessing import padded_everygram_pipeline

    peer = MLE(3)
    peer.fit(*padded_everygram_pipeline(3, [s.split() for s in TEXT]))
    model = NgramModel(3, smoothing="mle").fit(TEXT)
    for factor in model.sentence("le chat mange le poisson").factors:
        assert factor.probability == pytest.approx(peer.score(factor.word, factor.history))


@given(corpora, st.integers(1, 4), st.sampled_from(SMOOTHED), histories, st.integers(1, 2))
def test_every_smoothed_distribution_sums_to_one(corpus, order, smoothing, history, least):
    model = NgramModel(order, smoothing=smoothing, min_count=least).fit(corpus)
    distribution = model.distribution(history)
    assert sum(distribution.values()) == pytest.approx(1)
    assert min(distribution.values()) > 0
    for word, p in distribution.items():
        assert model.probability(word, history) == pytest.approx(p)


@given(corpora, st.integers(1, 4), st.sampled_from(["mle", *SMOOTHED]), histories, st.booleans())
def test_the_automaton_agrees_with_the_factors(corpus, order, smoothing, words, unknown):
    model = NgramModel(order, smoothing=smoothing, unknown=unknown).fit(corpus)
    for text in (words, corpus[0]):
        expected = model.sentence(text).log_probability
        assert model.log_probability_many([text]) == [pytest.approx(expected)]


def test_rare_words_become_unknown():
    model = NgramModel(1, smoothing="mle", min_count=2).fit(TEXT)
    assert model.probability("hibou") == model.probability("chien") == pytest.approx(4 / 14)
    assert not model.factor("hibou").known


def test_counts():
    model = NgramModel().fit(TEXT)
    found = [model.count(text) for text in ("le", "<s> le", "<s>", "dort </s>", "le hibou")]
    assert found == [3, 2, 3, 2, 0]


def test_generation_is_seeded_and_follows_the_model():
    model = NgramModel(2, smoothing="mle").fit(TEXT)
    drawn = [model.generate(seed=seed) for seed in range(150)]
    assert drawn[7] == model.generate(seed=7)
    assert all(model.sentence(words).probability > 0 for words in drawn)
    assert 80 < sum(words[0] == "le" for words in drawn) < 120
    assert model.generate("un", max_words=2) == ["un", "chat"]


def test_hand_set_trigrams():
    table = {"<s> <s>": {"Le": 0.5}, ("<s>", "le"): {"chat": 0.2}, "le chat": {"</s>": 0.1}}
    model = NgramModel.from_table(table)
    assert model.sentence("le chat").probability == pytest.approx(0.01)
    assert model.log_probability_many(["le chat", "chat"]) == [
        pytest.approx(math.log(0.01)),
        -math.inf,
    ]


@pytest.mark.filterwarnings("ignore:Changed since training")
def test_saving_refitting_and_copying(tmp_path):
    model = NgramModel(smoothing="interpolation").fit(["autre chose"])
    assert model.perplexity(TEXT) > model.fit(TEXT).perplexity(TEXT)
    expected = model.perplexity(TEXT)
    model.set_params(order=1, lowercase=False).save(tmp_path / "m")
    for same in (model, cn.load(tmp_path / "m"), copy.deepcopy(model)):
        assert same.perplexity(TEXT) == expected


@pytest.mark.parametrize("locale", ["fr", "en"])
def test_reports(locale):
    cn.set_locale(locale)
    models = [NgramModel(2, smoothing=s).fit(TEXT) for s in ["mle", *SMOOTHED]]
    for model in [*models, NgramModel.from_table({"le": {"chat": 1}})]:
        for shown in (model, model.sentence("le chat hibou"), model.factor("chat", "le")):
            assert "P(chat | le)" in shown.explain().to_text()


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: NgramModel().fit("le chat"), "takes a list"),
        (lambda: NgramModel().fit([""]), "no sentence"),
        (lambda: NgramModel().fit(["<s> le chat"]), "itself"),
        (lambda: NgramModel(0).fit(TEXT), "order"),
        (lambda: NgramModel(smoothing="kneserney").fit(TEXT), "kneser-ney"),
        (lambda: NgramModel(2, weights=[0.7, 0.7]).fit(TEXT), "2 weights"),
        (lambda: NgramModel(min_count=2, unknown=False).fit(TEXT), "min_count"),
        (lambda: NgramModel().sentence("le"), "not trained"),
        (lambda: NgramModel().log_probability_many(["le"]), "not trained"),
        (lambda: NgramModel().fit(TEXT).perplexity("le chat"), "takes a list"),
        (lambda: NgramModel.from_table({"a": {"b": 0.7, "c": 0.7}}), "over 1"),
        (lambda: NgramModel.from_table({"a": {"b": 1}, "a b": {"c": 1}}), "same number"),
        (lambda: NgramModel.from_table({"a": 1}), "form"),
    ],
)
def test_bad_input(work, message):
    with pytest.raises(cn.InputError, match=message):
        work()
