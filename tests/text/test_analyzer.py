"""The analyzer and word frequencies."""

import copy

import numpy as np
import pytest

import classicnlp as cn
from classicnlp import Analyzer, corpus
from classicnlp.text import word_frequencies
from tests import figures


@pytest.mark.parametrize(
    ("options", "text", "terms"),
    [
        ({}, "Œuvres, œuvres, oeuvres, ŒUVRES", ["oeuvres"] * 4),
        ({}, "Va-t-il à l’école ?", ["va", "il", "à", "l'", "école"]),
        ({}, "10 000 10\u202f000 ﬁn cou\u00adpé", ["10000", "10000", "fin", "coupé"]),
        ({"stop_words": True}, "les avions en été", ["avions", "été"]),
        ({"stop_words": ["Été", "l’"]}, "l'été indien", ["indien"]),
        ({"stop_words": True, "fold_accents": True}, "Le maïs même meme", ["mais"]),
        ({"lowercase": False, "stem": True}, "Mangeons", ["Mangeon"]),
        (
            {"split_hyphens": True},
            "A-t-il un porte-avions 14-18",
            ["a", "il", "un", "porte", "avions", "14-18"],
        ),
        ({"stem": True}, "chantait chantées", ["chant", "chant"]),
        ({"stem": True, "fold_accents": True}, "mangée mangee manger", ["mang"] * 3),
        ({"language": "en", "stem": True, "stop_words": True}, "It's running", ["run"]),
    ],
)
def test_terms(options, text, terms):
    analyzer = Analyzer(**options)
    assert analyzer(text) == analyzer(cn.tokenize(text, analyzer.language)) == terms


def test_tokens_are_not_cut_again():
    assert Analyzer()(["L'eau", "!"]) == ["l'eau"]


def test_saving_and_copying(tmp_path):
    analyzer = Analyzer(stem=True, stop_words={"le", "la"})
    analyzer("le chat")
    analyzer.save(tmp_path / "a")
    assert cn.load(tmp_path / "a") == copy.deepcopy(analyzer) == analyzer


def test_zipf():
    found = word_frequencies([[f"w{rank}"] * (2520 // rank) for rank in range(1, 11)])
    assert found.exponent == pytest.approx(1)
    assert {row[-1] for row in found.explain().tables[0].rows} == {("2,520",)}
    (axes,) = found.plot().axes
    observed, law = figures.curves(axes)
    assert observed.tolist() == [[rank, 2520 // rank] for rank in range(1, 11)]
    assert law == pytest.approx(observed)
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
    assert [label.get_text() for label in axes.texts] == ["w1", "w3", "w10"]


def test_frequencies_count_texts_not_their_names():
    texts = {"roman": "la brise", "conte": "la glace"}
    tagged = corpus.as_tagged([[(word, "X") for word in text.split()] for text in texts.values()])
    for given in (
        corpus.Documents(texts),
        corpus.Collection(texts),
        corpus.LabelledCorpus(list(texts.values()), ["a", "b"]),
        tagged,
        np.array(list(texts.values()), object),
        np.array([[text] for text in texts.values()], object),
    ):
        assert word_frequencies(given).counts == {"la": 2, "brise": 1, "glace": 1}
    for given in (np.array(list(texts.items())), corpus.ParallelCorpus([("oui", "yes")])):
        with pytest.raises(cn.InputError, match="several columns"):
            word_frequencies(given)
