"""Search against plain formulas, and its shortcuts, proximity and snippets."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp import Analyzer, InputError
from classicnlp.evaluation import evaluate_run
from classicnlp.evaluation.ranking import ranked_ids
from classicnlp.report import Mark
from classicnlp.retrieval import Index
from classicnlp.retrieval.proximity import narrowest_window
from classicnlp.retrieval.ranking import top
from classicnlp.vectors import LSA

PETS = {"a": "chat chat chat dort", "b": "chat chat chien", "c": "chat os os rat pie", "d": "chien"}


def test_cosine_and_lsa_equal_those_of_the_vectors(gazette, indexes):
    query, analyzer = "une voiture, des voitures électriques", indexes["lsa"].analyzer
    lsa = LSA(22, weighting="ltc", analyzer=analyzer).fit(gazette)
    for name, model in [("tfidf", indexes["tfidf"].tfidf_), ("lsa", lsa)]:
        expected = dict(model.similar_documents(query, 5))
        assert indexes[name].search(query, 5).scores == pytest.approx(expected)


@pytest.mark.parametrize(
    ("variant", "idf"), [("textbook", math.log(4 / 3)), ("lucene", math.log(1 + 1.5 / 3.5))]
)
def test_bm25_by_hand(variant, idf):
    hits = Index("bm25", k1=1.2, b=0.5, bm25_idf=variant).fit(PETS).search("chat")
    expected = {
        id: idf * tf * 2.2 / (tf + 1.2 * (0.5 + 0.5 * length / 3.25))
        for id, tf, length in [("a", 3, 4), ("b", 2, 3), ("c", 1, 5)]
    }
    assert hits.scores == pytest.approx(expected)


@pytest.mark.parametrize("options", [{}, {"proximity": 1}, {"champions": 2}, {"min_idf": 3}])
def test_a_score_is_its_working(index, gazette, options):
    run = index.search_many(gazette.queries, 4, **options)
    for query in ["q2", "q13", "q15"]:
        hits = index.search(gazette.queries[query], 4, **options)
        assert list(run[query].items()) == list(hits.scores.items())
        assert hits
        for hit in hits:
            assert hit.score == pytest.approx(hit.boost * sum(c.product for c in hit.contributions))


def test_few_matches_and_none(index):
    assert Index().fit(["le chat", "le chien"]).search("chat", k=10).ids == ["d1"]
    assert list(index.search("xylophone")) == []
    assert "“xylophon”" in index.search("xylophone").note
    assert "no term" in index.search("le !").note
    assert index.search_many(["xylophone", ""]) == {"q1": {}, "q2": {}}


@pytest.mark.parametrize("ranking", ["tfidf", "bm25"])
def test_a_term_found_everywhere_still_finds_its_documents(ranking):
    hits = Index(ranking).fit(["le chat", "le chien"]).search("le")
    assert hits.scores == {"d2": 0, "d1": 0}
    assert "weigh 0" in hits.note


def test_ties_have_one_order_in_search_and_in_measures():
    for ids in itertools.permutations(["a", "b", "c"]):
        index = Index().fit(dict.fromkeys(ids, "chat noir") | {"z": "chien"})
        assert index.search("chat").ids == ["c", "b", "a"]
        assert index.search("chat", 1).ids == ["c"]
        assert evaluate_run(index.search_many(["chat"]), {"q1": ["a"]})["mrr"] == 1 / 3


@given(st.lists(st.integers(-1, 6), min_size=1, max_size=20), st.integers(1, 12), st.integers(1, 4))
def test_top_equals_a_full_sort(values, copies, k):
    scores = np.array(values * copies, float)
    scores[::5] /= 2
    rows, _ = top(scores, k, -np.arange(len(scores)))
    assert [f"{row:03}" for row in rows] == ranked_ids(
        {f"{row:03}": score for row, score in enumerate(scores) if score > 0}
    )[:k]


def test_pairs_of_id_and_text_are_not_two_tokens():
    assert Index().fit(PETS.items()).search("os").ids == ["c"]
    with pytest.raises(InputError, match="'a' is used twice"):
        Index().fit([("a", "le chat"), ("a", "le chien")])


def test_a_pandas_index_names_the_queries():
    pd = pytest.importorskip("pandas")
    index, queries = Index().fit(PETS), {"félin": "un chat", "canin": "un chien"}
    for table in (pd.Series(queries), pd.DataFrame({"texte": queries})):
        assert index.search_many(table) == index.search_many(queries)


def test_proximity_needs_texts():
    with pytest.warns(cn.ModelWarning, match="proximity has no effect"):
        Index().fit([[1, 1], [0, 1]]).search("t1 t2", proximity=1)


def test_a_query_from_another_index():
    assert not Index().fit(["x", "y"]).search(Index().fit(PETS).query("chat"))


def test_postings():
    index = Index(weighting="nnn").fit(PETS)
    assert index.postings("Chat") == [("a", 3, 3), ("b", 2, 2), ("c", 1, 1)]
    assert "a (3), b (2), c (1)" in str(index.explain())


def test_shortcuts_report_work_and_losses():
    index = Index(weighting="nnn").fit(PETS)
    assert index.search("chat chien", champions=1).savings == (2, 5, 2, 4, (), ("b", "c"))
    assert index.search("chat chien", min_idf=0.5).savings == (2, 5, 2, 4, ("chat",), ("a", "c"))
    assert index.search("chat chien", 1, tiers=[3, 2]).savings == (1, 5, 1, 4, (), ("b",))
    assert index.search("chat chien", 2, tiers=[3, 2]).savings == (2, 5, 2, 4, (), ())
    assert index.search("chat chien", tiers=[3]).scores == index.search("chat chien").scores
    assert "Results lost: 2 (b, c)" in str(index.search("chat chien", champions=1).explain())


@given(st.lists(st.sampled_from("abcx"), max_size=10))
def test_the_narrowest_window_against_every_window(terms):
    present = set(terms) & set("abc")
    spans = itertools.combinations_with_replacement(range(len(terms) + 1), 2)
    width = min(j - i for i, j in spans if present <= set(terms[i:j]))
    assert narrowest_window(terms, set("abc")) == (len(present), 3, width)


def test_proximity_prefers_terms_side_by_side():
    index = Index().fit({"a": "pomme terre x y", "b": "pomme x y terre", "c": "z"})
    hits = index.search("pomme terre", proximity=0.5)
    assert [(hit.id, hit.boost) for hit in hits] == [("a", 1.5), ("b", 1.25)]


def test_snippets_highlight_the_original_words():
    text = "Un élève. " + "bla " * 40 + "L’Élève lit ses <b>Œuvres</b>. " + "bla " * 40
    index = Index(analyzer=Analyzer(stem=True, fold_accents=True)).fit([text, "rien"])
    hit = index.search("eleves oeuvre")[0]
    assert [span.text for span in hit.snippet() if isinstance(span, Mark)] == ["Élève", "Œuvres"]
    assert hit.summary(3) == "Un élève. bla …"
    assert "<b>" not in hit.explain().to_html()


def test_saving_and_refitting(index, gazette, tmp_path):
    index.save(tmp_path / "index")
    loaded = cn.load(tmp_path / "index")
    assert loaded.search_many(gazette.queries) == index.search_many(gazette.queries)
    old = loaded.search("canicule")
    assert loaded.fit(PETS).search("os")[0].id == "c"
    assert str(old[0].explain()) == str(index.search("canicule")[0].explain())


def test_lsa_finds_the_synonyms_of_the_bundled_collection(indexes, gazette):
    runs = {name: index.search_many(gazette.queries, 100) for name, index in indexes.items()}
    scores = {name: evaluate_run(run, gazette.judgments)["map"] for name, run in runs.items()}
    assert scores["lsa"] > scores["tfidf"] + 0.15


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda index: Index().search("chat"), "not trained"),
        (lambda index: Index("bm52").fit(PETS), "Did you mean 'bm25'"),
        (lambda index: Index(b=2).fit(PETS), "b must"),
        (lambda index: Index().fit({}), "empty"),
        (lambda index: index.search("chat", k=0), "k must"),
        (lambda index: index.search(None), "A text"),
        (lambda index: index.search({"chat": "x"}), "weight of 'chat'"),
        (lambda index: index.search("chat", tiers=[]), "tiers"),
        (lambda index: index.search_many("chat"), "single string"),
        (lambda index: index.text("z"), "'z'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call(Index().fit(PETS))
