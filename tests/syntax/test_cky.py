"""CKY against a published example, the enumeration of every tree, and NLTK."""

import math
import random
from itertools import combinations, pairwise, product

import nltk
import pytest

from classicnlp.syntax import PCFG

pytestmark = pytest.mark.filterwarnings("ignore::classicnlp.errors.ModelWarning")

# Manning and Schütze, Foundations of Statistical Natural Language Processing, chapter 11.
ASTRONOMERS = """
S -> NP VP [1.0]
PP -> P NP [1.0]
VP -> V NP [0.7] | VP PP [0.3]
NP -> NP PP [0.4] | 'astronomers' [0.1] | 'ears' [0.18] | 'saw' [0.04]
NP -> 'stars' [0.18] | 'telescopes' [0.1]
P -> 'with' [1.0]
V -> 'saw' [1.0]
"""


def test_astronomers():
    chart = PCFG.from_string(ASTRONOMERS).parse("astronomers saw stars with ears")
    assert [r.probability for r in chart.readings(n=3)] == pytest.approx([0.0009072, 0.0006804])
    assert (chart.probability, chart.inside) == pytest.approx((0.0009072, 0.0015876))
    assert chart.tree == nltk.Tree.fromstring(
        "(S (NP astronomers) (VP (V saw) (NP (NP stars) (PP (P with) (NP ears)))))"
    )
    assert [(str(w.rule), w.split) for w in chart.ways("VP", 1, 5)] == [
        ("VP → V NP", 2),
        ("VP → VP PP", 3),
    ]
    assert chart.cells[2, 5]["NP"].probability == pytest.approx(0.01296)


def random_grammar(rng):
    """Rules of one to four symbols and words. Unary rules go down the list, so trees are finite."""
    lines, symbols = [], ["S", "A", "B"]
    for k, lhs in enumerate(symbols):
        choices = {rng.choice(["'a'", "'b'"]), rng.choice([*symbols[k + 1 :], "'a'", "'b'"])}
        choices |= {" ".join(rng.choices([*symbols * 2, "'a'"], k=n)) for n in (2, 2, 3, 4)}
        weights = [rng.choice([1, 1, 2, 3]) for _ in choices]  # Many trees tie.
        pairs = zip(sorted(choices), weights, strict=True)
        lines += [f"{lhs} -> {rhs} [{w / sum(weights)}]" for rhs, w in pairs]
    return lines


def every_tree(grammar, symbol, words):
    if isinstance(symbol, str):
        return [(symbol, 1.0)] if words == [symbol] else []
    found = []
    for rule in grammar.productions(lhs=symbol):
        for cuts in combinations(range(1, len(words)), len(rule) - 1):
            parts = [words[i:j] for i, j in pairwise([0, *cuts, len(words)])]
            below = [every_tree(grammar, *pair) for pair in zip(rule.rhs(), parts, strict=True)]
            for children in product(*below):
                tree = f"({symbol} {' '.join(text for text, _ in children)})"
                found.append((tree, rule.prob() * math.prod(p for _, p in children)))
    return found


@pytest.mark.parametrize("seed", range(40))
def test_the_chart_agrees_with_enumeration_and_nltk(seed):
    rng = random.Random(seed)
    lines = random_grammar(rng)
    ours, theirs = PCFG.from_string("\n".join(lines)), nltk.PCFG.fromstring("\n".join(lines))
    shuffled = PCFG.from_string("\n".join(["%start S", *rng.sample(lines, len(lines))]))
    for n in range(1, 5):
        words = rng.choices("ab", k=n)
        chart, trees = ours.parse(words), dict(every_tree(theirs, theirs.start(), words))
        found = {reading.brackets: reading.probability for reading in chart.readings(100)}
        assert found == pytest.approx({tree: trees[tree] for tree in found})
        assert list(found.values()) == pytest.approx(sorted(trees.values())[::-1][:100])
        assert chart.inside == pytest.approx(sum(trees.values()))
        assert ours.parse_sents([words]) == [chart.tree or nltk.Tree("S", words)]
        assert shuffled.parse(words).tree == chart.tree
        if trees:
            [best] = nltk.ViterbiParser(theirs).parse(words)
            assert chart.probability == pytest.approx(best.prob())
        else:
            assert chart.failure.startswith("No parse")


def test_a_unary_loop_has_endless_trees_with_a_finite_sum():
    grammar = PCFG.from_string("S -> A [0.5] | 'a' [0.5]\nA -> S [0.4] | 'a' [0.1] | 'b' [0.5]")
    chart = grammar.parse("a")
    assert chart.inside == pytest.approx((0.5 + 0.05) / (1 - 0.2))
    assert [r.probability for r in chart.readings(4)] == pytest.approx([0.5, 0.1, 0.05, 0.02])
    assert chart.inside + grammar.parse("b").inside == pytest.approx(1)


def test_catalan_many_tied_trees_neither_underflow_nor_slow_the_search():
    grammar, n = PCFG.from_string("S -> S S [0.5] | 'a' [1e-12] | 'b' [0.5]"), 40
    chart, trees = grammar.parse("a " * n), math.comb(2 * n - 2, n - 1) // n
    one = (n - 1) * math.log(0.5) + n * math.log(1e-12)
    assert (chart.log_probability, chart.log_inside) == pytest.approx((one, one + math.log(trees)))
    assert len({r.brackets for r in chart.readings(20)}) == 20
    assert grammar.parse_sents(["a " * n]) == [chart.tree]


@pytest.mark.parametrize("options", [{}, {"horizontal": 1, "parent": True}])
def test_both_forms_agree_on_a_real_grammar(real, options):
    grammar = PCFG(**options).fit(real("sequoia-trees", "train"))
    short = [tree for tree in real("sequoia-trees", "dev") if 5 < len(tree.leaves()) < 14][:8]
    for sentences in [t.pos() for t in short], [t.leaves() for t in short]:
        for sentence, tree in zip(sentences, grammar.parse_sents(sentences), strict=True):
            assert grammar.parse(sentence).tree in (tree, None)


def test_bracket_scores_on_sequoia(real):
    grammar = PCFG(horizontal=1, parent=True).fit(real("sequoia-trees", "train"))
    assert grammar.score([t for t in real("sequoia-trees", "dev") if len(t.leaves()) <= 20]) > 0.8
