"""Text from PDFs and scans gives what clean text gives."""

import unicodedata

import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp.hmm import HMMTagger
from classicnlp.pipeline import Pipeline
from classicnlp.text import mend, sentence_spans, sentence_tokens, tokenize_with_offsets

MARKS = "-\u2010\u2011\u00ad¬\u2e17\ufffe\x02"
BREAKS = [mark + end for mark in MARKS for end in ("\n", " \r\n  ", "\n\f")]
BREAKS += ["\ufffe", "\x02", "\u00ad ", "-\u00ad\n"]
# ~ is the printer's break, and = a break at the word's own hyphen.
TEXT = (
    "Le gouver~nement vien~dra peut=être, dit=il. Va=t-elle à la vil~le ? Va-t=on sur la pla~ce ? "
    "Donne=le-moi, est=ce bat~tu ? Es=tu là ? Jean=Pierre a vu l'arc=en-ciel, le porte=avions, "
    "celui=ci et ce~lui-là, vingt=deux grands=pères, la cou~leur, l'ins~tant, le dés~ordre. "
    "C'est=à-dire rendez=vous au=dessus du rez-de=chaussée en 1914=1918. Voi~là la RÉPU~BLIQUE "
    "des États=Unis, un porte~feuille, beau~coup d'élé~phants. Va=t'en !"
)
CLEAN = TEXT.replace("~", "").replace("=", "-")


@pytest.mark.parametrize("cut", BREAKS, ids=ascii)
def test_broken_words(cut):
    text = TEXT.replace("~", cut).replace("=", cut)
    assert (
        cn.tokenize(text) == cn.tokenize(unicodedata.normalize("NFD", text)) == cn.tokenize(CLEAN)
    )
    assert cn.Analyzer()(text) == cn.Analyzer()(CLEAN)
    assert cn.split_sentences(text) == cn.split_sentences(CLEAN)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("Le ﬁlm soufﬂe, eﬃcace", "Le film souffle, efficace"),
        ("gou\u00adver\u00adne\u2060ment peut\u2011être", "gouvernement peut-être"),
        ("peut\u00adêtre, dit\u00adil, cou\u00adpé", "peut-être, dit-il, coupé"),
        ("le gouver¬ nement ré¬gional", "le gouvernement régional"),
        ("un tam-\ntam, ce tam-tam", "un tam-tam, ce tam-tam"),
        ("le sud-\nète et le sudète", "le sudète et le sudète"),
        ("The read-\ning of a well-\nknown book", "The reading of a well-known book"),
    ],
)
def test_mended(text, clean):
    assert mend(text) == clean


@pytest.mark.parametrize(
    "text", ["pré-\net postnatal", "a -\nb", "oui--\nnon", "p¬q, ¬r", "fin-\n\nTitre", "a-\n- b"]
)
def test_what_is_no_broken_word(text):
    assert mend(text) == text


def test_offsets_are_the_originals():
    text = "Le ﬁlm du gouver-\n\nnement, dit¬\nil. Déﬁ\u00ad !"
    sentences = [[text[t.start : t.end] for t in tokens] for tokens in sentence_tokens(text)]
    assert sentences == [
        ["Le", "ﬁlm", "du", "gouver-\n\nnement", ",", "dit", "¬\nil", "."],
        ["Déﬁ", "!"],
    ]
    assert [text[a:b] for a, b in sentence_spans(text)] == [text[:-7], text[-6:]]


@given(st.lists(st.sampled_from([*"eltﬁﬄ1 \n.'", "peut", "il", *MARKS]), max_size=16).map("".join))
def test_offsets_are_in_order_and_lose_no_letter(text):
    tokens = tokenize_with_offsets(text)
    edges = [0, *(edge for token in tokens for edge in token[1:]), len(text)]
    assert edges == sorted(edges)
    for token, start, end in tokens:
        letters = unicodedata.normalize("NFKC", text[start:end])
        assert [*filter(str.isalnum, letters)] == [*filter(str.isalnum, token)]


def test_a_tagger_and_a_pipeline_see_clean_words():
    tagger = HMMTagger().fit(cn.corpus.load("phrases"))
    text, clean = "La ﬁlle tra-\nvaille peut-\nêtre.", "La fille travaille peut-être."
    assert tagger.tag_sents([text]) == tagger.tag_sents([clean])
    chain = Pipeline(sentences=cn.split_sentences, tokens=cn.tokenize)
    document = chain.run(text)
    found = [mend(document.text[token.start : token.end]) for token in document.tokens[0]]
    assert found == cn.tokenize(clean)


def test_a_text_that_cuts_no_word_keeps_the_hyphen_of_a_rare_compound():
    habit = "dit-\nil, peut-\nêtre, Jean-\nPierre, là-\nbas, vingt-\ndeux, un mandat-\nlettre"
    assert mend(habit) == habit.replace("\n", "")
    assert mend(f"{habit}, un ta-\npis, ce tapis").endswith("un mandatlettre, un tapis, ce tapis")
