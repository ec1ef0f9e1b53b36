"""Boolean queries, against Python's own logic on each document."""

import json
import warnings

import pytest
from hypothesis import given, strategies as st

from classicnlp import Analyzer, InputError, ModelWarning
from classicnlp.retrieval import Index
from classicnlp.retrieval.boolean import merge
from tests.figures import bars

SUBSETS = {f"d{n}": " ".join(w for k, w in enumerate("abcz") if n >> k & 1) for n in range(16)}
TEXTS = {
    "frites": "Des pommes de terre frites.",
    "verger": "Une pomme à terre, et de l’or.",
    "inverse": "La terre de la pomme",
    "mine": "De l’or et de l’argent",
}
FRENCH = Index(analyzer=Analyzer(stem=True, stop_words=True)).fit(TEXTS)
QUERIES = st.recursive(
    st.sampled_from("abcx"),
    lambda q: st.one_of(
        st.builds("{} {} {}".format, q, st.sampled_from(["AND", "OR"]), q),
        q.map("({})".format),
        q.map("NOT {}".format),
    ),
    max_leaves=6,
)


@given(QUERIES)
def test_a_query_means_what_it_means_in_python(query):
    holds = {id: {w: w in text for w in "abcx"} for id, text in SUBSETS.items()}
    expected = [id for id in SUBSETS if eval(query.lower(), holds[id])]
    assert Index().fit(SUBSETS).boolean(query).ids == expected


def test_brutus_and_calpurnia():
    """Manning, Raghavan and Schütze, figure 1.5."""
    assert merge([1, 2, 4, 11, 31, 45, 173, 174], [2, 31, 54, 101], "AND") == [2, 31]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ('"pomme de terre"', ["frites"]),
        ("«\u00a0pomme de terre\u00a0» OU argent", ["frites", "mine"]),
        ("pomme terre SAUF “pomme de terre”", ["verger", "inverse"]),
        ("pomme sauf frites", ["verger", "inverse"]),
        ("or ET NON argent", ["verger"]),
        ('"de la"', ["inverse"]),
        ("pomme ET une", ["verger"]),
        ("licorne", []),
    ],
)
@pytest.mark.filterwarnings("ignore:.*not in capitals")
def test_french_operators_phrases_and_stop_words(query, ids):
    assert FRENCH.boolean(query).ids == ids


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("", "lacks a word at its end"),
        ("pomme AND OR terre", "lacks a word before OR"),
        ("(pomme", "brackets"),
        ("pomme)", "brackets"),
        ('"pomme de', "quotation marks"),
        ("pom*", "wildcard"),
        ("pomme -terre", "not understood"),
        ("pomme AND ;", "no word"),
        ("(" * 999, "over the limit"),
    ],
)
def test_faults_are_named(query, cause):
    with pytest.raises(InputError, match=cause):
        FRENCH.boolean(query)


def test_an_operator_in_lower_case_among_capitals_is_reported():
    with pytest.warns(ModelWarning, match="“ou” is taken as a word"):
        assert FRENCH.boolean("pomme ET terre ou argent").ids == []


def test_the_merges_are_shown_and_the_shortest_lists_go_first():
    found = FRENCH.boolean("pomme AND terre AND frites")
    assert [step.inputs for step in found.steps] == [(), (), (), (2, 0), (3, 1)]
    lines = found.explain().to_markdown().splitlines()
    assert "| (1) | pomm | 3 | 1 → 2 → 3 |" in [line.replace("\\", "") for line in lines]
    walk = found.explain().tables[1]
    assert [[bool(any(cell)) for cell in row[1:]] for row in walk.rows] == [
        [True, False, False],
        [True, True, True],
        [True, False, False],
    ]
    assert bars(found.plot().axes[0]) == [[3, 3, 1, 1, 1]]
    assert found.to_frame().to_dict("list") == {"id": ["frites"], "text": [TEXTS["frites"]]}


def test_ranked_search_is_unchanged_and_points_to_boolean_search():
    with pytest.warns(ModelWarning, match="Index.boolean"):
        assert "frites" in FRENCH.search("pomme AND NOT frites").ids
    with warnings.catch_warnings(action="error"):
        FRENCH.search("de l’or et de l’argent")


def test_the_command(run):
    def ids(*query):
        return set(json.loads(run("search", "gazette", "--boolean", "--json", *query).out)["ids"])

    assert set() < ids("voiture AND NOT électrique") == ids("voiture") - ids("électrique")
    assert ids("voiture électrique", "OU", "licorne") == ids('"voiture électrique"') != set()
    assert "--boolean" in run("search", "gazette", "voiture AND NOT électrique").err
    assert "(1) SAUF (2)" in run("search", "--boolean", "--explain", "--locale", "fr").out
    assert "--pseudo has no effect" in run("search", "--boolean", "--pseudo", 2).err
