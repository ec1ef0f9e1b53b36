"""Thesauri and query expansion."""

import math

import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp import Analyzer, InputError
from classicnlp.retrieval import Index, Thesaurus, expand

TEXTS = ["une voiture rouge", "une auto", "un char", "la patate", "pomme de terre"]


@pytest.fixture
def raw():
    return Index(weighting="nnn", analyzer=Analyzer(stem=True, stop_words=True)).fit(TEXTS)


@given(st.lists(st.lists(st.sampled_from("abcde"), min_size=1), min_size=1, max_size=8))
def test_co_occurrence_against_all_pairs(texts):
    sets = {word: {i for i, text in enumerate(texts) if word in text} for word in "abcde"}
    for measure, scale in [("cosine", lambda x, y: math.sqrt(x * y)), ("simpson", min)]:
        a = sets["a"]
        expected = {
            word: len(a & b) / scale(len(a), len(b))
            for word, b in sets.items()
            if word != "a" and a & b
        }
        found = Thesaurus(measure, min_shared=1).fit(texts).related("a", 9)
        assert dict(found) == pytest.approx(expected)


def test_accepting_and_refusing(raw):
    synonyms = {"Voitures": {"auto": 1, "char": 0.5, "bagnole": 1}}
    assert expand(raw, "voiture", synonyms).weights == {"voitur": 1, "auto": 0.5, "char": 0.25}
    refused = expand(raw, "voiture", synonyms, refuse=["Auto"])
    assert [(s.word, s.accepted) for s in refused.suggestions] == [("auto", False), ("char", True)]
    assert raw.search(refused).ids == ["d1", "d3"]
    assert expand(raw, "voiture", synonyms, accept=[]).weights == {"voitur": 1}
    with pytest.raises(InputError, match=r"'vélo'.*auto, char"):
        expand(raw, "voiture", synonyms, accept=["vélo"])


def test_phrases_and_words_that_no_document_holds(raw):
    assert expand(raw, "pommes de terre", {"pomme de terre": ["patate"]}).weights["patat"] == 0.5
    assert not expand(raw, "terre", {"pomme de terre": ["patate"]}).suggestions
    index = Index().fit(TEXTS)
    assert index.search(expand(index, "bagnole", {"bagnole": ["voiture"]})).ids == ["d1"]


def test_expansion_finds_documents_without_the_query_word(indexes):
    index = indexes["tfidf"]
    assert "sante14" in set(index.search(expand(index, "grippe")).ids) - set(
        index.search("grippe").ids
    )


def test_a_thesaurus_uses_its_options_or_says_why_not(raw):
    listed = Thesaurus.from_mapping({"voiture": ["auto"]})
    assert listed.set_params(analyzer__stem=True).related("voitures") == [("auto", 1)]
    with pytest.warns(cn.ModelWarning, match="relates no word to vélo"):
        listed.explain(["voiture", "vélo"])
    with pytest.warns(cn.ModelWarning, match="language has no effect"):
        Thesaurus(language="en").fit(raw)
    learned = Thesaurus(min_shared=1).fit(["a b", "a"])
    assert learned.related("b") != learned.fit(["b c"]).related("b") == [("c", 1)]


def test_saving(indexes, tmp_path):
    for thesaurus in Thesaurus().fit(indexes["lsa"]), Thesaurus.from_mapping({"grippe": ["rhume"]}):
        thesaurus.save(tmp_path / "thesaurus")
        assert (
            cn.load(tmp_path / "thesaurus").related("grippe") == thesaurus.related("grippe") != []
        )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# mes synonymes\nauto, voiture\n\nvélo : bicyclette ; bécane\n"),
        ("a.csv", "Mot;Synonyme 1;Synonyme 2\nauto;voiture;\n;;\nvélo:;bicyclette;bécane\n"),
    ],
)
def test_files(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    thesaurus = Thesaurus.from_file(tmp_path / name)
    assert thesaurus.related("Voiture") == [("auto", 1)]
    assert set(dict(thesaurus.related("vélo"))) == {"bicyclette", "bécane"}
    assert thesaurus.related("bécane") == []
