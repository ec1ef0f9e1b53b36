"""The tokenizer and the sentence splitter."""

import unicodedata

import pytest
from hypothesis import given, strategies as st

from classicnlp import Analyzer, InputError, split_sentences, tokenize
from classicnlp.text import mend, sentence_spans, tokenize_with_offsets

TRICKY = st.text("aelstqéM1 0\u0301’'-.,!«»\n\u00a0\u200b", max_size=40) | st.text(max_size=20)


@pytest.mark.parametrize(
    "tokens",
    [
        "L'|élève| |lit| |aujourd'hui",
        "Viendra|-t-elle| |?",
        "donne|-le|-moi| |peut-être",
        "va|-t'|en| |qu'|est|-ce| |que| |c'|est",
        "M.| |Dupont|,| |3,14| |et| |10 000|,| |c.-à-d.| |etc.",
        "Il| |y| |a| |5| |ans| |à| |l'|école",
        "un| |rendez-vous|,| |c'est-à-dire| |celui-ci|,| |jusqu'|à| |quelqu'un",
        "«|Déjà|!|»|--|_|oui|_|...",
        "(|https://exemple.fr/a_(b)?x=1|)|,| |a.b@exemple.fr|.",
        "art.| |5|,| |J.| |Dupont|,| |la| |vitamine| |D|.| |Il| |aime| |l'|art|.",
        "52| |av.| |J.-C.| |le| |12/05/2024| |à| |14|h|30|,| |-2,5| |°C|,| |20|%",
        "y'|a| |qu'|à|,| |n'|y'|en| |a| |pas",
        "il| |dort|.|le| |chat| |part|.|s'|il| |veut| |lecteur(rice)s",
        "étudiant·e·s| |traité(e)| |œuvre| |👍🏽",
    ],
)
def test_french(tokens):
    expected = [token for token in tokens.split("|") if token != " "]
    text = tokens.replace("|", "")
    for typed in (text, text.replace("'", "’"), unicodedata.normalize("NFD", text)):
        assert tokenize(typed) == expected


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2009"])
def test_no_break_spaces(space):
    assert tokenize(f"«{space}10{space}000{space}!{space}»") == ["«", f"10{space}000", "!", "»"]


@pytest.mark.parametrize("dot", "·.•‧⋅∙・")
def test_inclusive_writing(dot):
    words = "un.e étudiant.e tou.te.s lycéen.ne.s lecteur.rice.s Professionnel.le.s AMI.E.S"
    typed = words.replace(".", dot)
    assert tokenize(typed + ".") == [*typed.split(), "."]
    assert Analyzer()(typed) == words.replace(".", "·").lower().split()


def test_english():
    text = "Mr. O'Brien can't say it's John’s, e.g. in the U.S. I cannot."
    expected = "Mr. O'Brien ca n't say it 's John 's , e.g. in the U.S. I can not ."
    assert " ".join(tokenize(text, language="en")) == expected


def bare(text):
    text = unicodedata.normalize("NFD", text).translate(dict.fromkeys(map(ord, "’ʼ‘´`′"), "'"))
    return sorted(c for c in text if not c.isspace() and c not in "\u200b\ufeff")


@given(TRICKY, st.sampled_from(["fr", "en"]))
def test_tokens_cover_the_text_and_point_into_it(text, language):
    tokens = tokenize_with_offsets(text, language)
    assert [token.text for token in tokens] == tokenize(text, language)
    assert bare("".join(token.text for token in tokens)) == bare(mend(text, language))
    if mend(text, language) == text:
        assert bare("".join(text[token.start : token.end] for token in tokens)) == bare(text)
    assert all(token.text for token in tokens)


@given(TRICKY)
def test_sentences_cover_the_text(text):
    text = mend(text, "fr")
    assert bare("".join(text[a:b] for a, b in sentence_spans(text))) == bare(text)


@pytest.mark.parametrize(
    "sentences",
    [
        "M. Dupont arrive.| Il pleut.",
        "« Déjà ! » dit-elle.| « Oui. »| Il sort…| Elle reste.",
        "Il dit :|\n— Viens !|\n— Non, répond Luc.",
        "Une phrase coupée\nau milieu.| Une autre.",
        "CHAPITRE I|\r\n\r\nIl était une fois.",
        "le chat dort.| le chien mange.",
        "Des pommes, des poires, etc.| Il part en 52 av. J.-C.| Il revient.",
        "Voir p. 12 et fig. 3, par J. K. Dupont.| 1. Introduction",
        'He said "Stop."| Then he left.',
    ],
)
def test_sentences(sentences):
    expected = [" ".join(sentence.split()) for sentence in sentences.split("|")]
    assert split_sentences(sentences.replace("|", "")) == expected


def test_bad_input():
    with pytest.raises(InputError, match="Unknown language"):
        tokenize("a", language="de")
    with pytest.raises(InputError, match="Expected a string"):
        split_sentences(b"a")
