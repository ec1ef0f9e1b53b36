"""The CKY demo, against the textbook's chart and as an instructor drives it."""

import math

import pytest

from classicnlp import InputError
from classicnlp.classroom.demos import demo
from classicnlp.classroom.demos.pages.parts import grammars
from classicnlp.syntax import PCFG
from tests.classroom.demos import material
from tests.classroom.demos.test_sums import both, numbers

# Manning and Schütze (1999), Foundations of Statistical Natural Language Processing, table 11.2.
ASTRONOMERS = """S -> NP VP [1.0]
PP -> P NP [1.0]
VP -> V NP [0.7] | VP PP [0.3]
P -> 'with' [1.0]
V -> 'saw' [1.0]
NP -> NP PP [0.4] | 'astronomers' [0.1] | 'ears' [0.18] | 'saw' [0.04] | 'stars' [0.18]
NP -> 'telescopes' [0.1]"""
NOUN = "[astronomers [saw [stars [with ears]]]]"
VERB = "[astronomers [[saw stars] [with ears]]]"


@pytest.fixture(scope="module")
def astronomers():
    return demo("cky", grammar=ASTRONOMERS, sentence="astronomers saw stars with ears")


def test_the_textbooks_two_trees_and_their_sum(astronomers):
    view = astronomers._view_with()
    assert [(r["brackets"], r["p"]) for r in view["readings"]] == [
        (NOUN, "0.0009072"),
        (VERB, "0.0006804"),
    ]
    assert view["verdict"].endswith("0.0009072 + 0.0006804 ≈ 0.001588.")
    ways = astronomers._view_with(entry="1 5 VP")["working"]["ways"]
    assert [(way["rule"], way["factors"], way["product"]) for way in ways] == [
        ("VP → V NP", ["0.7", "1", "0.013"], "0.00907"),
        ("VP → VP PP", ["0.3", "0.126", "0.18"], "0.0068"),
    ]


@pytest.mark.parametrize(
    ("typed", "best", "said"),
    [("0,39", NOUN, "1.026 times"), ("2/5", NOUN, "equally probable"), ("41 %", VERB, "1.025")],
)
def test_the_tree_flips_where_the_two_attachments_cross(astronomers, typed, best, said):
    # The trees differ by one rule each: VP → VP PP, against NP → NP PP at 0.4.
    view = astronomers._view_with(edits={"VP → VP PP": typed})
    assert (view["readings"][0]["brackets"], said in view["verdict"]) == (best, True)
    assert [p["key"] for p in view["probabilities"][:2]] == ["VP → VP PP", "NP → NP PP"]


@pytest.mark.parametrize("typed", ["0", "0,01", "0.9", "1"])
def test_a_retyped_symbol_still_sums_to_1_and_no_other_changes(typed):
    grammar = PCFG.from_string(ASTRONOMERS)
    rules = grammars.retyped(grammar, {'NP → "stars"': typed}).rules_
    assert math.fsum(r.probability for r in rules if r.lhs == "NP") == pytest.approx(1)
    assert [r for r in rules if r.lhs != "NP"] == [r for r in grammar.rules_ if r.lhs != "NP"]


def test_a_grammar_alone_opens_on_a_sentence_with_two_trees():
    assert len(demo("cky", grammar=PCFG.from_string(ASTRONOMERS))._view_with()["readings"]) == 2
    with pytest.raises(InputError, match="no short sentence"):
        demo("cky", grammar="P -> P P")


def test_many_trees_add_up_to_the_sentences_probability():
    view = demo("cky", grammar="A -> A A [0.4] | 'a' [0.6]", sentence="a a a a")._view_with()
    one = 0.4**3 * 0.6**4  # Each of the five binary trees over four words.
    expected = [one, one, 3 * one, 5 * one]
    assert numbers(view["verdict"]) == pytest.approx(expected, rel=0.001)
    assert "A tie goes" in view["working"]["note"]


@pytest.mark.parametrize(
    ("changes", "where", "said"),
    [
        ({"sentence": "astronomers saw comets"}, "verdict", "“comets”"),
        ({"sentence": "astronomers with saw saw"}, "verdict", "No parse"),
        ({"grammar": ASTRONOMERS + "\nZ -> 'z'"}, "notes", "Z"),
        ({"edits": {"VP → V": "0.5"}}, "notes", "no longer in the grammar: VP → V"),
    ],
)
def test_what_is_not_used_is_told_with_the_chart(astronomers, changes, where, said):
    view = astronomers._view_with(**changes)
    assert said in view[where]
    assert view["cells"][0]["entries"][0]["symbol"] == "NP"


def test_the_chart_fills_span_by_span(show):
    tab = show("cky")
    tab.click("try=1")
    for filled in range(1, 8):
        assert len(tab.texts(".span:not(.waiting)")) == filled
        assert tab.texts(".reading") == []
        tab.click("next")
    tab.fill("step", "6")
    assert (tab.text(".result h2"), tab.texts(".parse .leaf")) == (
        "GN over “la petite”",
        ["la", "petite"],
    )
    assert tab.texts(".entry.source b") == ["DÉT", "NOM"]


def test_retyping_a_rule_flips_the_drawn_tree(show):
    tab = show("cky", "fr")
    first, second = tab.texts(".reading .grow")
    before = tab.texts(".parse .symbol")
    tab.click("reading=2")
    other = tab.texts(".parse .symbol")
    tab.click("try=3")
    order = tab.texts(".probability .grow")
    tab.fill('NOM → "brise"', "0,3")
    assert tab.texts(".probability .grow") == order
    assert tab.texts(".reading .grow") == [second, first]
    assert tab.texts(".parse .symbol") == other != before
    assert tab.text(".badge") == "modèle modifié"


def test_a_missing_word_is_added_to_the_grammar(show):
    tab = show("cky")
    tab.click("try=4")
    assert "“mer”" in tab.text(".verdict")
    tab.fill("grammar", tab["grammar"].input_value().replace("marteau", "mer"))
    assert "mer" in tab.text(".reading .grow")


@both
def test_each_entry_is_the_product_of_what_the_page_shows(show, on, locale):
    tab = show("cky", locale, on)
    rows = tab.page.locator(".entry").evaluate_all("all => all.map((entry) => entry.dataset.key)")
    for key in rows[::2]:
        tab.click(key)
        ways = [numbers(row[0]) for row in tab.rows(".arrival", ".number")]
        for *factors, product in ways:
            assert product == pytest.approx(math.prod(factors), rel=0.015)
        children = [numbers(row[0])[0] for row in tab.rows(".entry.source", "span")]
        assert sorted(ways[0][1:-1]) == sorted(children)
        assert numbers(tab.text(".entry.chosen > span")) == [max(way[-1] for way in ways)]
    *_, first, second, whole = numbers(tab.text(".verdict"))
    assert whole == pytest.approx(first + second, rel=0.001)


def test_their_grammar_opens_on_their_sentence(show):
    tab = show("cky", on="theirs")
    assert tab.texts(".parse .leaf") == material.SENTENCE.split()
    assert tab["grammar"].count() == 0
    tab.click("panel=grammar")
    assert tab["grammar"].input_value() == material.GRAMMAR
