"""The textbook forms: they agree with the fast ones, and single inputs run them."""

import math
import random
from itertools import permutations, product
from unittest.mock import patch

import pytest

from classicnlp.ngram import NgramModel
from classicnlp.translation import IBMModel1, Translator, model1, noisy_channel
from classicnlp.translation.aligners import by_words
from classicnlp.translation.translator import search

each_seed = pytest.mark.parametrize("seed", range(8))


def random_pairs(rng, n=8):
    sentences = (rng.choices(words, k=rng.randint(1, 5)) for words in ["abcde", "vwxyz"] * n)
    return list(zip(sentences, sentences, strict=True))


@each_seed
@pytest.mark.parametrize("null", [[], [None]])
def test_the_loop_and_the_matrix_learn_the_same_table(seed, null):
    pairs = random_pairs(random.Random(seed))
    t = model1.train([(f, null + e) for f, e in pairs], 4)
    model = IBMModel1(4, null=bool(null)).fit(pairs)
    assert {key: model.probability(*key) for key in t} == pytest.approx(t)
    assert len(t) == len(model.t_)
    total = sum(math.log(p) for f, e in pairs for p in model1.factors(f, null + e, t))
    assert total == pytest.approx(model.log_likelihoods_[-1])


def test_the_loop_gives_koehns_figures():
    # Koehn, Statistical Machine Translation, chapter 4, after three iterations.
    text = [("the house", "das haus"), ("the book", "das buch"), ("a book", "ein buch")]
    t = model1.train([(f.split(), e.split()) for f, e in text], 3)
    assert [t["the", "das"], t["a", "ein"]] == pytest.approx([0.7479, 0.6534], abs=5e-5)


@each_seed
def test_one_pair_runs_the_loop_and_a_long_one_the_arrays(seed, monkeypatch):
    pairs = random_pairs(random.Random(seed))
    model, (f, e) = IBMModel1(2).fit(pairs), pairs[0]
    with patch.object(model1, "e_step", wraps=model1.e_step) as loop:
        plain = model.e_step([*f, "unseen"], e).shares
        monkeypatch.setattr(by_words, "_MOST_PLAIN_CELLS", 0)
        assert model.e_step([*f, "unseen"], e).shares == pytest.approx(plain)
    assert loop.call_count == 1


@each_seed
def test_the_decoder_finds_the_best_of_all_sentences(seed):
    rng = random.Random(seed)
    choices = {"a": "uv", "b": "wx", "c": "yz"}
    t = {(f, e): rng.random() * (e in choices[f]) for f, e in product("abc", "uvwxyz")}
    language = NgramModel(2).fit([rng.choices("uvwxyz", k=3) for _ in range(30)])
    every = [list(e) for words in product(*choices.values()) for e in permutations(words)]
    best = noisy_channel.best_translation(
        list("abc"),
        sorted(every),
        lambda e: language.sentence(e).log_probability,
        lambda f, e: math.log(math.prod(model1.factors(f, e, t))),
    )
    table = {e: {f: t[f, e]} for f, words in choices.items() for e in words}
    translator = Translator.from_tables(table, language, beam=None, max_jump=9)
    assert translator.translate(list("abc")).words == best


@each_seed
@pytest.mark.parametrize("lm_weight", [0, 1, 2.5])
def test_picking_winners_and_sorting_scores_agree(seed, lm_weight, monkeypatch):
    pairs = random_pairs(random.Random(seed))
    translator, candidates = Translator().fit(pairs), [e for _, e in pairs] * 2

    def ranking():
        found = translator.compare(pairs[0][0], candidates, lm_weight=lm_weight)
        return [(c.words, c.score) for c in found.candidates]

    with patch.object(search, "best_translation", wraps=search.best_translation) as argmax:
        plain = ranking()
        monkeypatch.setattr(search, "_MOST_PLAIN", 0)
        assert ranking() == plain
    assert argmax.call_count == len(candidates)
