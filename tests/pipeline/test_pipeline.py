"""Chains of steps, the gold standard, and ceiling analysis worked by hand."""

import re

import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp import InputError, corpus
from classicnlp.crf import CRFTagger
from classicnlp.hmm import HMMTagger
from classicnlp.pipeline import (
    Pipeline,
    ceiling_analysis,
    gold_document,
    load_gold,
    parts_of_speech,
)
from tests.figures import bars, ticks

WORDS = [["Léa", "voit", "l'", "Italie", "."], ["Elle", "rit", "."]]
TAGS = [["PROPN", "VERB", "DET", "PROPN", "PUNCT"], ["PRON", "VERB", "PUNCT"]]
NAMES = [["B-X", "O", "O", "B-X", "O"], ["O", "O", "O"]]


@pytest.fixture
def gold():
    tags, entities = corpus.as_tagged(WORDS, TAGS), corpus.as_tagged(WORDS, NAMES)
    return gold_document(tags=tags, entities=entities)


def no_elision(sentence):
    return re.findall(r"[\w']+|\S", sentence)


def by_capital(words):
    return ["PROPN" if w[0].isupper() else "PUNCT" if w == "." else "VERB" for w in words]


def proper_nouns(words):
    return ["B-X" if word.labels["tags"] == "PROPN" else "O" for word in words]


def test_ceiling_by_hand(gold):
    chain = Pipeline(
        sentences=lambda text: [text], tokens=no_elision, tags=by_capital, entities=proper_nouns
    )
    found = ceiling_analysis(chain, gold)
    # The chain finds Léa and Elle; with the elision cut, Italie too; with true tags, not Elle.
    assert found.score == 0.5
    assert found.steps["sentences"] == (0, 0, 0.5, 0.5, 0)
    assert found.steps["tokens"] == pytest.approx((12 / 15, 12 / 15, 0.8, 0.8, 0.3))
    assert found.steps["tags"] == pytest.approx((6 / 8, 10 / 15, 2 / 3, 1, 0.2))
    assert found.steps["entities"] == pytest.approx((1, 0.5, 2 / 3, 1, 0))
    assert (found.best, found.weakest) == ("tokens", "sentences")
    assert "The weakest is sentences, but" in found.explain().to_text(200)
    own, gains = found.plot().axes
    assert ticks(own.yaxis) == gold.layers
    assert bars(own)[0] == pytest.approx([0, 80, 75, 100])
    assert bars(gains)[0] == pytest.approx([0, 30, 20, 0])
    assert [bar.get_x() for bar in gains.patches] == pytest.approx([50, 50, 80, 100])
    assert [bool(bar.get_hatch()) for bar in gains.patches] == [False, True, False, False]


def test_a_step_with_no_gold_layer_runs_as_it_is(gold, caplog):
    caplog.set_level("INFO", "classicnlp")
    chain = Pipeline(tags=by_capital, entities=proper_nouns, extra=lambda words: words)
    assert list(ceiling_analysis(chain, gold).steps) == gold.layers
    assert caplog.messages == ["Not scored, for want of a gold layer of that name: extra."]
    with pytest.raises(InputError, match="no layer for pos"):
        ceiling_analysis(Pipeline(pos=by_capital), gold)


def test_a_perfect_step_mends_an_entity_cut_into_pieces(gold):
    chain = Pipeline(tokens=list, entities=lambda words: ["O"] * len(words))
    assert ceiling_analysis(chain, gold).steps["entities"].alone == 1


def test_steps_that_find_nothing(gold):
    found = ceiling_analysis(Pipeline(sentences=lambda text: [], tags=by_capital), gold)
    assert (found.score, found.best) == (0, "sentences")


def test_a_tokenizer_may_drop_punctuation_and_capitals():
    document = Pipeline(tokens=lambda s: re.findall(r"\w+", s.lower())).run("L’été, İl\nrit.")
    assert [document.text[t.start : t.end] for t in document.tokens[0]][:2] == ["L", "été"]


@given(st.text(max_size=50))
def test_offsets_on_any_text(text):
    document = Pipeline(same=list).run(text)
    for token in (token for row in document.tokens for token in row):
        assert document.text[token.start : token.end].split() == token.text.split()


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ({"tags": "DET"}, "must be a function or a trained tagger"),
        ({"tags": HMMTagger}, "must be a function or a trained tagger"),
        ({"tags": HMMTagger()}, "not trained"),
        ({"tokens": lambda s: ["le", "chien"]}, "'chien', which is not in"),
        ({"tokens": lambda s: s}, "must return a list"),
        ({"mine": lambda words: None}, "must return a list"),
        ({"mine": lambda words: ["X"]}, "2 words but 1 tags"),
        ({"mine": lambda words: [1, 2]}, "A label is a string"),
        ({"mine": proper_nouns}, "'mine' fails on 'le chat': KeyError"),
    ],
)
def test_faulty_steps(steps, message):
    with pytest.raises(InputError, match=message) as english:
        Pipeline(**steps).run("le chat")
    cn.set_locale("fr")
    with pytest.raises(InputError) as french:
        Pipeline(**steps).run("le chat")
    assert str(french.value) != str(english.value)


def test_gold_layers_must_agree():
    with pytest.raises(InputError, match="see sentence 2"):
        gold_document(a=corpus.as_tagged(WORDS, TAGS), b=corpus.as_tagged(WORDS[:1], TAGS[:1]))


def test_document(gold):
    chain = Pipeline(tags=by_capital).replace(entities=proper_nouns)
    document = chain.run("Léa voit l’Italie.")
    assert [entity.text for entity in document.entities()] == ["Léa", "Italie"]
    assert repr(chain) == "<Pipeline sentences → tokens → tags → entities>"
    assert "by_capital" in chain.explain().to_text()
    assert gold.tagged("entities")[0][0][0].labels == {"tags": "PROPN"}
    with pytest.raises(InputError, match="not BIO or IO"):
        document.entities("tags")
    cn.set_locale("fr")
    for shown in (document, chain.run("")):
        assert "Phrases" in shown.explain().to_text()


def test_a_documents_picture_has_a_row_of_boxes_for_each_step():
    chain = Pipeline(tags=by_capital)
    axes = chain.run("Léa rit. Oui").plot().axes[0]
    rows = [[t.get_text() for t in axes.texts if t.get_position()[1] == y] for y in range(3)]
    assert ticks(axes.yaxis) == ["sentences", "tokens", "tags"]
    assert rows == [["1", "2"], ["Léa", "rit", ".", "Oui"], ["PROPN", "VERB", "PUNCT", "PROPN"]]
    assert "first 14 of 20" in chain.run("a " * 20).plot().axes[0].get_xlabel()
    assert bars(chain.run("").plot().axes[0]) == []


def test_replacing_the_language():
    chain = Pipeline().replace(language="en")
    assert [token.text for token in chain.run("don't").tokens[0]] == cn.tokenize("don't", "en")


def test_taggers_get_tokens_as_written():
    tagger = HMMTagger().fit(corpus.load("phrases"))
    document = Pipeline(tags=tagger).run("Le son des cloches.")
    assert document.labels["tags"][0][2] == "ADP+DET"


def test_four_steps_on_the_bundled_corpus():
    train, test = load_gold("entites"), load_gold("entites", "test")
    names = CRFTagger([parts_of_speech, "word"], iterations=15).fit(train.tagged("entities"))
    chain = Pipeline(tags=HMMTagger().fit(train.tagged("tags")), entities=names)
    found = ceiling_analysis(chain, test)
    assert found.steps["entities"].own == names.score(test.tagged("entities"))
    assert found.steps["tags"].gain > 0
    assert found.score + sum(step.gain for step in found.steps.values()) == pytest.approx(1)
    with pytest.raises(InputError, match='step "tags"'):
        names.tag("Paul dort")


def test_sequoia_gains_least_where_it_is_weakest(real):
    chain = Pipeline(tags=HMMTagger().fit(real("sequoia")))
    found = ceiling_analysis(chain, gold_document(tags=real("sequoia", "dev")))
    assert (found.weakest, found.best) == ("sentences", "tags")
    assert found.score > 0.95
