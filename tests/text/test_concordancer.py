"""The concordancer agrees with the tokenizer, and reads queries as people type them."""

import pytest
from hypothesis import given, strategies as st

from classicnlp.errors import InputError
from classicnlp.text import Analyzer, Concordancer, tokenize_with_offsets

PIECES = [
    "L’été",
    "e\u0301te\u0301",
    "10 000",
    "va-t-il",
    "gouver-\nnement",
    "ﬁn",
    "«",
    "?",
    "Œuf",
    " ",
    " ",
    "\n",
    ",",
]
TEXTS = [
    "L’amour de l’art, les Amours.",
    "Aime-t-il ? Le cœur du roi, la reine",
    "dort aujourd’hui",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=3))
def test_tokens_and_offsets_are_the_tokenizer_s(texts):
    found = Concordancer(texts)
    tokens = [token for text in texts for token in tokenize_with_offsets(text)]
    names, ids = found.layers["form"]
    assert [names[i] for i in ids] == [Analyzer().term(t.text) or t.text for t in tokens]
    assert list(zip(found.starts, found.ends, strict=True)) == [token[1:] for token in tokens]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("amour*", ["amour", "Amours"]),
        ("AMOUR?", ["Amours"]),
        ("l'amour de", ["L’amour de"]),
        ("« l’amour de »", ["L’amour de"]),
        ("l'a*", ["L’amour", "l’art"]),
        ("l'|les a*", ["L’amour", "l’art", "les Amours"]),
        ("roi | reine", ["roi", "reine"]),
        ("coeur [] roi", ["cœur du roi"]),
        ('[word="am.*" & forme=*s]', ["Amours"]),
        ("aime-t-il ?", ["Aime-t-il ?"]),
        ("aujourd’*", ["aujourd’hui"]),
        ("art *", []),
        ("art les", []),
        ("reine dort", []),
        ("aujourd'hui [] []", []),
    ],
)
def test_queries(query, matches):
    found = Concordancer(TEXTS)
    assert [match for _, match, _ in found.around(*found.find(query), 0)] == matches


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (" ", "empty"),
        ("[NOUN", "not closed"),
        ("[NOUN]", "no lemmas or no tags"),
        ("[lema=a]", "Did you mean 'lemma'"),
        ("a " * 2000, "over the limit"),
    ],
)
def test_bad_queries(query, message):
    with pytest.raises(InputError, match=message):
        Concordancer(TEXTS).find(query)
