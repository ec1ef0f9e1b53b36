"""Typed and counted grammars as their users meet them, and the bracket scores."""

import math
import unicodedata

import pytest
from nltk import Tree

import classicnlp as cn
from classicnlp.errors import InputError, ModelWarning
from classicnlp.evaluation import bracket_scores, evaluate_grammar
from classicnlp.hmm import HMM
from classicnlp.report import Mark, plain
from classicnlp.syntax import PCFG
from tests.figures import bars, texts

BRISE, SENTENCE = PCFG.example("brise"), "la petite brise la glace"
CLEAN = """P -> DÉT N 'dort' [1.0]\nDÉT -> "l'" [0.25] | 'un' [0.75]\nN -> 'élève' [1.0]"""
TREES = [
    "(S (NP-SUJ (D le) (N chat)) (VP (V mange) (NP-OBJ (D la) (A petite) (A grise) (N souris))))",
    "(S (NP-SUJ (D le) (N chien)) (VP (V dort)))",
]


def rules(grammar):
    return {str(rule): rule.probability for rule in grammar.rules_}


def test_the_bundled_grammar_has_the_two_readings_of_the_trellis():
    readings = BRISE.parse(SENTENCE).readings(5)
    assert [r.tags for r in readings] == [r.tags for r in HMM.example().readings(SENTENCE, 2)]
    assert readings[1].probability == pytest.approx(0.2 * 0.4 * 0.5 * 0.1 * 0.1 * 0.5 * 0.2)
    assert "GN → DÉT ADJ NOM" in map(str, readings[1].rules)


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("->", "→").replace("0.", "0,"),
        CLEAN.replace(" -> ", "->").replace(" [", "[").replace(" | ", "|"),
        CLEAN.replace("'dort'", "«\u00a0dort\u00a0»")
        .replace('"l\'"', "“l’”")
        .replace("'un'", "‘un’"),
        CLEAN.replace('"l\'"', "'l''").replace("0.25", "1/4").replace("0.75", "75 %"),
        CLEAN.replace(" |", "  # un commentaire\n\t|").replace("\n", "\r\n"),
        CLEAN.replace(" |", " \\\n |").replace(" [1.0]", ""),
        "\ufeff" + unicodedata.normalize("NFD", CLEAN),
        PCFG.from_string(CLEAN).to_string(),
    ],
)
def test_a_grammar_as_people_type_it(typed):
    grammar = PCFG.from_string(typed)
    assert rules(grammar) == rules(PCFG.from_string(CLEAN))
    assert grammar.parse("L’élève dort").probability == 0.25


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("# rien", "no rule"),
        ("P -> 'a'\nP GN -> 'b'", "Line 2.*one symbol"),
        ("P -> 'a' [0.5] 'b' [0.5]", "'b' is out of place"),
        ("P -> 'a", "out of place"),
        ("P -> 'a' [1.5]", r"\[1.5\] is not a probability"),
        ("P -> 'a' [0.5] | [0.5]", "nothing on its right"),
        ("P -> 'a' | ε", "nothing on its right"),
        ("P -> 'a' [0.5] | 'a' [0.5]", "twice"),
        ("P -> 'a' [0.5] | 'b'", "every rule of P"),
        ("P -> 'a' [0.7] | 'b' [0.6]", "sum to 1.3"),
        ("%start S\nP -> 'a'", "start symbol S"),
        ("P -> A [1]\nA -> P [1]", "loop"),
    ],
)
def test_a_faulty_grammar_is_refused_with_its_cause(typed, message):
    with pytest.raises(InputError, match=message):
        PCFG.from_string(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("P -> chat", "A word goes in quotes"),
        ("N -> 'chat'\nP -> N N", "No tree of N can use P"),
        ("P -> 'a' [0.5]", r"less than 1.*P \(0.5\)"),
    ],
)
def test_a_doubtful_grammar_is_used_with_a_warning(typed, message):
    with pytest.warns(ModelWarning, match=message):
        PCFG.from_string(typed)


def test_words_are_cut_as_the_grammar_cuts_them():
    grammar = PCFG.from_string("P -> N 'va-t-il' | N 'cuit'\nN -> 'pomme de terre' | \"l'eau\"")
    assert grammar.parse("l’eau va-t-il").words == ("l'eau", "va-t-il")
    assert grammar.parse("Pomme de terre cuit").probability == 0.25
    with pytest.warns(ModelWarning, match="final “.”"):
        assert BRISE.parse("La petite brise la glace.").tree.leaves() == [
            "La",
            *SENTENCE.split()[1:],
        ]


@pytest.mark.parametrize("mark", [".", " ?", "..."])
def test_many_sentences_parse_as_one_does_despite_a_final_mark(mark):
    [tree] = BRISE.parse_sents([SENTENCE + mark])
    assert list(tree) == [*BRISE.parse(SENTENCE).tree, mark.strip()]
    [tagged] = BRISE.parse_sents([[*tree.pos()[:-1], (mark.strip(), "PONCT")]])
    assert tagged[:-1] == tree[:-1] and tagged[-1].label() == "PONCT"


@pytest.mark.parametrize("typed", ["1.0", "(0,5)", ".5"])
def test_a_probability_without_its_brackets_is_named(typed):
    with pytest.raises(InputError, match="square brackets"):
        PCFG.from_string(f"P -> 'dort' {typed}")


@pytest.mark.parametrize(
    ("sentence", "place", "message"),
    [
        ("la glace fond", 2, "no rule of the grammar gives “fond”"),
        ("brise la glace", 0, "word 1 is “brise”, where the grammar expects DÉT"),
        ("le pilote ferme avec", 4, "stops where the grammar expects DÉT"),
        ("", 0, "empty"),
    ],
)
def test_a_sentence_with_no_parse_gets_the_place_and_a_flat_tree(sentence, place, message):
    chart = BRISE.parse(sentence)
    assert (chart.tree, chart.probability, chart.inside, chart.readings()) == (None, 0, 0, [])
    assert chart.fails_at == place
    assert message in chart.explain().to_text(200)
    with pytest.warns(ModelWarning, match="sentence 2 of 2"):
        assert BRISE.parse_sents([SENTENCE, sentence])[1] == Tree("P", sentence.split())


def test_long_sentences_are_refused():
    with pytest.raises(InputError, match="over the limit of 150"):
        BRISE.parse("la " * 5000)
    with pytest.raises(InputError, match="sentence 2"):
        BRISE.parse_sents([SENTENCE, "la " * 151])


def test_the_shown_products_and_sums_are_right():
    grid, working, *_, summary = BRISE.parse(SENTENCE).explain().tables

    def value(text):
        mantissa, _, power = text.partition("\u00a0×\u00a010")
        return float(mantissa) * 10 ** int(power.translate(str.maketrans("⁻⁵", "-5")) or 0)

    for *_, product, delta in ([plain(cell) for cell in row] for row in working.rows):
        assert math.prod(map(value, product.split(" × "))) == pytest.approx(value(delta))
    *trees, total = (value(plain(row[2])) for row in summary.rows)
    assert trees == pytest.approx([8.64e-5, 4e-5]) and sum(trees) == pytest.approx(total)
    assert grid.rows[0][2] == (Mark("GN 0.012"),)


def test_the_figures_show_the_trees_and_the_cells():
    chart = BRISE.parse(SENTENCE)
    axes = chart.readings()[1].plot().axes[0]
    places = {text.get_text(): text.get_position() for text in axes.texts}
    assert places["ADJ"][0] == places["petite"][0] == pytest.approx(places["GN"][0], abs=0.1)
    assert places["P"][1] > places["GN"][1] > places["ADJ"][1] > places["petite"][1]
    assert texts(chart.plot()).count("GV") == 2
    assert {"GN 0.012", "GV 0.0072", "0–5"} <= set(texts(chart.plot_chart()))
    assert len(chart.plot_chart().axes[0].patches) == 15 + 8  # Cells, and two arrows a binary rule.
    assert "GN 0.048" in texts(BRISE.parse("la glace").plot())
    assert bars(BRISE.plot().axes[0]) == [[rule.probability for rule in BRISE.rules_[:35]]]
    assert chart.to_frame().iloc[-1].tolist() == [0, 5, "P", pytest.approx(8.64e-5), "P → GN GV", 2]


def test_rules_are_relative_frequencies():
    found = rules(PCFG().fit(TREES))
    assert (found["NP → D N"], found["NP → D A A N"], found['D → "le"']) == (2 / 3, 1 / 3, 2 / 3)
    assert rules(PCFG(parent=True).fit(TREES))["NP^S → D N"] == 1
    assert rules(PCFG(functions=True).fit(TREES))["NP-SUJ → D N"] == 1
    assert rules(PCFG(horizontal=1).fit(TREES))["@NP:A → A N"] == 1


@pytest.mark.parametrize("horizontal", [None, 0, 1, 2])
@pytest.mark.parametrize("parent", [False, True])
def test_trees_come_back_without_helpers_or_annotations(horizontal, parent):
    grammar = PCFG(horizontal=horizontal, parent=parent, functions=True).fit(TREES)
    trees = list(map(Tree.fromstring, TREES))
    assert grammar.parse_sents([tree.pos() for tree in trees]) == trees
    assert [grammar.parse(tree.leaves()).tree for tree in trees] == trees
    assert grammar.score(TREES) == 1


def test_markovisation_gives_rules_that_were_never_seen():
    sentence = "le petite chat dort"
    assert PCFG().fit(TREES).parse(sentence).tree is None
    assert PCFG(horizontal=0).fit(TREES).parse(sentence).best.tags == ["D", "A", "N", "V"]


def test_unknown_words_and_given_tags():
    grammar = PCFG().fit(TREES)
    chart = grammar.parse("le hibou dort")
    assert chart.best.tags == ["D", "N", "V"]
    assert "“hibou”" in chart.explain().to_text()
    tagged = [("un", "D"), ("hibou", "N-SUJ"), ("rit", "V")]
    assert grammar.parse(tagged).probability == pytest.approx(2 / 3 * 1 / 2)
    with pytest.warns(ModelWarning, match="flat"):
        parsed, flat = grammar.parse_sents([tagged, tagged[::-1]])
    assert (parsed.pos(), flat.pos(), flat.height()) == (tagged, tagged[::-1], 3)


def test_an_unknown_word_is_tagged_by_its_shape():
    grammar = PCFG().fit(["(S (NPP Léa))", "(S (NUM 12))", "(S (V dort))"])
    assert [grammar.parse(word).best.tags for word in ("Omar", "1802", "rit")] == [
        ["NPP"],
        ["NUM"],
        ["V"],
    ]


def test_a_treebank_may_have_several_roots_and_an_outer_bracket():
    grammar = PCFG().fit([*TREES, "( (NP (D le) (N chat)))"])
    assert str(grammar.parse("le chat").tree) == "(NP (D le) (N chat))"


@pytest.mark.parametrize("trees", [[], ["(S (NP"], ["(S (NP) a)"], [3], Tree.fromstring(TREES[0])])
def test_what_is_no_treebank_is_refused(trees):
    with pytest.raises(InputError, match=r"(?i)tree"):
        PCFG().fit(trees)


def test_grammars_are_saved(tmp_path):
    for grammar, text in (
        (BRISE, SENTENCE),
        (PCFG(horizontal=1, parent=True).fit(TREES), "le x dort"),
    ):
        grammar.save(tmp_path / "a.model")
        again = cn.load(tmp_path / "a.model")
        assert again.parse(text).explain().to_text() == grammar.parse(text).explain().to_text()


def test_bracket_scores_by_hand():
    gold = "(S (NP-SUJ (NP (N a))) (VP (V b) (NP (N c) (PP (P d) (NP (N e))))))"
    found = "(S (NP (X a)) (VP (V b) (NP (N c)) (PP (P d) (NP (N e)))))"
    scores = bracket_scores([gold], [found])
    assert (scores.precision, scores.recall, scores.exact) == (4 / 5, 4 / 6, 0)
    assert scores.f1 == pytest.approx(8 / 11)
    assert bars(scores.plot().axes[0]) == [pytest.approx([4 / 7, 1, 1])]
    with pytest.raises(InputError, match="same words"):
        bracket_scores([gold], TREES[:1])
    assert evaluate_grammar(BRISE, [BRISE.parse(SENTENCE).tree]).exact == 1
