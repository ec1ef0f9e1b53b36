"""The taggers as users meet them: features of their own, saving, bad input, reports."""

import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from sklearn.base import clone

import classicnlp as cn
from classicnlp import InputError, corpus
from classicnlp.crf import CRFTagger, MaxEntTagger, WordList, ablation, features, field
from classicnlp.errors import ModelWarning
from classicnlp.evaluation.spans import may_follow
from classicnlp.hmm import HMM
from classicnlp.report import using_locale

TOWNS = [
    [("à", "O"), ("Deauville", "B-LOC")],
    [("à", "O"), ("Paul", "B-PER"), ("Roux", "I-PER")],
    [("de", "O"), ("Belleville", "B-LOC")],
    [("de", "O"), ("Léa", "B-PER")],
]


def ville(words, i):
    return words[i].endswith("ville")


def test_bundled_scores(ner, pos):
    assert ner.score(corpus.load("entites", "test")) > 0.72
    assert pos.score(corpus.load("phrases", "test")) > 0.91


def test_contractions_in_raw_text_and_in_treebank_words(pos):
    assert pos.tag("Il va au marché.").tags == ["PRON", "VERB", "ADP+DET", "NOUN", "PUNCT"]
    assert pos.tag_sents([["Il", "va", "à", "le", "marché"]])[0].tags[2:4] == ["ADP", "DET"]
    assert "3-4\tau" in corpus.format_conllu(pos.tag_sents(["Il va au marché."]))


def test_many_sentences_as_one_by_one(ner, monkeypatch):
    monkeypatch.setattr(field, "_WORDS_AT_ONCE", 30)
    sentences = [[], *corpus.load("entites", "test").words[:20], []]
    assert ner.tag_sents(sentences) == [list(ner.tag(s)) for s in sentences]
    assert ner.tag_sents([]) == []


def test_the_order_of_training_sentences_does_not_matter():
    first, second = (CRFTagger().fit(rows).tag("de Paul") for rows in (TOWNS, TOWNS[::-1]))
    assert first.gamma == pytest.approx(second.gamma, abs=1e-6)


@pytest.mark.parametrize("kind", [CRFTagger, MaxEntTagger])
def test_no_impossible_sequence(kind):
    model = kind(["word"]).fit(TOWNS)
    for sentence in model.tag_sents(itertools.product(["à", "Roux", "Deauville"], repeat=3)):
        assert all(itertools.starmap(may_follow, itertools.pairwise(["O", *sentence.tags])))
    with pytest.raises(InputError, match="No sequence of tags is allowed"):
        model.viterbi("Roux", force={0: "I-PER"})


@pytest.mark.parametrize(
    ("tags", "learned"),
    [
        ("I-X I-X O I-X", "I-X I-X O I-X"),
        ("X X O X", "X X O X"),
        ("I-X B-X O I-X", "B-X B-X O B-X"),
        ("B-X E-X O S-X", "B-X I-X O B-X"),
    ],
)
def test_schemes(tags, learned):
    model = CRFTagger().fit([list("abcd")], [tags.split()])
    assert model.tag("a b c d").tags == learned.split()
    assert model.entities("a b c d")[-1] == ("d", "X", 6, 7)


@pytest.mark.parametrize(
    ("answer", "clues"),
    [
        (True, ["mine"]),
        (np.True_, ["mine"]),
        (re.match("a", "a"), ["mine"]),
        ("x", ["mine=x"]),
        (0, ["mine=0"]),
        (["x", "y", "x"], ["mine=x", "mine=y"]),
        ({"x"}, ["mine=x"]),
    ],
)
def test_what_a_feature_may_return(answer, clues):
    def mine(words, i):
        return answer if i else None

    found = CRFTagger([mine]).fit(TOWNS).tag("à Paul")
    assert (sorted(found.why(1).weights), found.why(0).weights) == (clues, {})


def test_faulty_features():
    def measure(words, i):
        return 0.5

    def following(words, i):
        return words[i + 1]

    def silent(words, i):
        words.clear()

    def word(words, i):
        return words[i]

    for chosen, message in [
        ([measure], "measure returns 0.5"),
        ([following], r"following fails on word 1 \('Deauville'\).*IndexError"),
        ([lambda words, i: True], "not a named function"),
        ([word, features.word], "Two different features are named word"),
        (["sufixes"], "Did you mean 'suffixes'"),
        ([], "at least one feature"),
        (ville, "takes a list"),
    ]:
        with pytest.raises(InputError, match=message):
            CRFTagger(chosen).fit(TOWNS)
    with pytest.warns(ModelWarning, match="silent never fires"):
        assert MaxEntTagger([silent]).fit(TOWNS).tag("à Paul").words == ["à", "Paul"]


def test_bad_input(pos):
    never_b = CRFTagger.from_weights(["word"], {"word=b": {"X": -np.inf}})
    many_tags = [[("a", str(n)) for n in range(501)]]
    for call, message in [
        (lambda: CRFTagger().tag("a"), "not trained"),
        (lambda: CRFTagger().tag_sents([]), "not trained"),
        (lambda: CRFTagger().fit([[]]), "no tagged sentence"),
        (lambda: CRFTagger(l2=-1).fit(TOWNS), "l2 must be"),
        (lambda: CRFTagger(iterations=0).fit(TOWNS), "iterations must be"),
        (lambda: CRFTagger().fit([[("a", "B-X"), ("b", "0")]]), "Sentence 1: '0' is not an"),
        (lambda: CRFTagger().fit([[("a", "B-X"), ("b", "X")]]), "mix two notations"),
        (lambda: CRFTagger().fit(many_tags), "over the limit of 500"),
        (lambda: pos.tag(["a"] * 10_001), "over the limit of 10,000"),
        (lambda: pos.tag_sents("le chat"), "takes a list"),
        (lambda: pos.entities("Paul"), "not entities"),
        (lambda: pos.tag("le chat").why(0, against="DET"), "Name another tag"),
        (lambda: CRFTagger.from_weights(["word"], {"mot=a": {"X": 1}}), "Unknown feature"),
        (lambda: CRFTagger.from_weights(["word"], {"word=a": 1}), "dictionaries"),
        (lambda: CRFTagger.from_weights(["word"], {"word=a": {"X": "1"}}), "A weight must"),
        (lambda: never_b.tag_sents(["a a a", "", "a b", "a"]), "allowed for 'a b'"),
    ]:
        with pytest.raises(InputError, match=message) as english:
            call()
        with using_locale("fr"), pytest.raises(InputError) as french:
            call()
        assert str(french.value) != str(english.value)


def test_what_has_no_effect_is_named():
    idle = {"word=Paris": {"X": 1}, "suffixes=ville": {"X": 1}, "word=lyon": {"X": 1}}
    bio = {"word=a": {"B-X": 1, "I-X": 1}}, {"O": {"I-X": 2, "B-X": 1}}
    for call, message in [
        (
            lambda: CRFTagger.from_weights(["word", "suffixes"], idle),
            r"word=Paris, suffixes=ville\.",
        ),
        (lambda: CRFTagger.from_weights(["word"], *bio), r"effect: O → I-X\."),
        (lambda: CRFTagger(["word", WordList("seas", ["Manche"])]).fit(TOWNS), "list seas"),
        (lambda: MaxEntTagger(["word"]).fit(TOWNS).tag("à").explain(top=2), "top has no effect"),
    ]:
        with pytest.warns(ModelWarning, match=message):
            call()


def test_a_clue_written_twice_keeps_both_rows():
    model = CRFTagger.from_weights(["word"], {"word=a": {"X": 1}, "word = a": {"Y": 2}})
    assert model.tag("a").word_scores.tolist() == [[1], [2]]


def test_refitting_uses_the_new_options():
    model = CRFTagger(["word"]).fit(TOWNS)
    assert list(model.tag("à Paul").why(1).weights) == ["word=paul"]
    model.set_params(features=["capital"]).fit(TOWNS)
    assert list(model.tag("à Paul").why(1).weights) == ["capital"]


@pytest.mark.parametrize("kind", [CRFTagger, MaxEntTagger])
def test_own_functions_are_asked_for_again(kind, tmp_path):
    model = kind([ville, "capital", WordList("names", ["Jean Roux", "Léa"])]).fit(TOWNS)
    model.save(tmp_path / "m")
    with pytest.raises(InputError, match=r"functions=\[ville\]"):
        cn.load(tmp_path / "m")
    loaded = cn.load(tmp_path / "m", functions=[ville])
    assert loaded.tag("à Trouville").tags[1] == "B-LOC"
    assert (
        loaded.tag("à Jean Roux").explain().to_text()
        == model.tag("à Jean Roux").explain().to_text()
    )
    assert repr(loaded) == f"{kind.__name__}(features=[ville, capital, names])"
    assert loaded.fit([[("Jean", "X"), ("Roux", "X"), ("ville", "X")]]).tag("a").tags == ["X"]


def test_ready_made_features_need_no_asking(ner, pos, tmp_path):
    for model in (ner, pos, CRFTagger.from_hmm(HMM.example("brise"))):
        model.save(tmp_path / "m")
        text = "la glace des Alpes"
        assert (cn.load(tmp_path / "m").tag(text).delta == model.tag(text).delta).all()


def test_clone():
    assert clone(CRFTagger([ville], l2=2)).fit(TOWNS).get_params()["l2"] == 2


@settings(max_examples=25)
@given(st.text(max_size=60))
def test_entities_of_any_text_are_where_they_say(ner, text):
    text += " à Paris"
    for entity in ner.entities(text):
        assert text[entity.start : entity.end].split() == entity.text.split()


def test_entities_keep_the_original_spelling(ner):
    text = "Mme He\u0301le\u0300ne\r\nRoux quitte l’Italie. <b>Il</b> pleut."
    found = ner.entities(text)
    assert found[0] == ("He\u0301le\u0300ne Roux", "PER", 4, 18)
    assert "quitte l’[Italie LOC]." in found.explain().to_text()
    assert "<b>" not in found._repr_html_()
    for end in ("\n", "\r\n", "\r", "\u2028"):
        names = ner.entities(f"Paul Roux{end}Jean Blanc", lines=True)
        assert [entity.text for entity in names] == ["Paul Roux", "Jean Blanc"]


def test_ablation():
    test = [[("à", "O"), ("Trouville", "B-LOC")], [("à", "O"), ("Luc", "B-PER")]]
    model = MaxEntTagger([ville, "capital", "word"])
    worth = ablation(model, TOWNS, test)
    assert worth.score == 1
    assert worth.without["ville"] == MaxEntTagger(["bias", "capital", "word"]).fit(TOWNS).score(
        test
    )
    assert worth.alone["ville"] == MaxEntTagger(["bias", ville]).fit(TOWNS).score(test)
    assert next(iter(worth.losses)) == "ville"
    assert not hasattr(model, "tags_")
    grouped = ablation(model, TOWNS, test, {"spelling": [ville, "capital"], "word": ["word"]})
    assert grouped.alone["spelling"] == grouped.without["word"] == 1
    assert "points lost" in worth.explain().to_text()


def test_reports(ner):
    found = ner.viterbi("M. Valjean part à Trouville", force={"Trouville": "B-PER"})
    text = found.explain().to_text(200)
    assert "M. [Valjean PER] part" in text
    assert "times less probable" in text
    assert "suffixes=-ville" in found.why("Trouville").weights
    assert "word=valjean" in found.why("Valjean").unseen
    assert next(iter(ner.strongest("b-loc"))) == "places=first"
    assert "first 40 of 50 words" in ner.tag(["Paris"] * 50).explain().to_text(200)
    cn.set_locale("fr")
    single = MaxEntTagger().fit([[("a", "X")]])
    empty = ner.tag(""), ner.entities("")
    for shown in (ner, found.why(1), ner.entities("à Paris"), *empty, single, single.tag("a")):
        assert shown.explain().to_html()
