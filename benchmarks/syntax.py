"""The grammar is counted on Sequoia's train part with `horizontal=1, parent=True`, and given the
gold tags of the test sentences of at most 40 words. NLTK's `ViterbiParser` gets the same binarised
rules, on the first five of those with 8 to 12 words. The dependency parser is that of
[the French chain](#the-french-chain), where its scores are; it is timed on Sequoia's training part.
"""

import warnings

import nltk

from benchmarks._harness import Row, race, speed_row, timed
from classicnlp import corpus, pipeline
from classicnlp.evaluation import bracket_scores, category
from classicnlp.syntax import PCFG, is_terminal

TITLE = "Syntax"


def nltk_parser(grammar):
    """The same rules, over tags."""
    rules = [rule for rule in grammar.rules_ if not is_terminal(rule.rhs[0])]
    phrases = {rule.lhs: nltk.Nonterminal(rule.lhs) for rule in rules}
    productions = [
        nltk.ProbabilisticProduction(phrases[lhs], [phrases.get(B, B) for B in rhs], prob=p)
        for lhs, rhs, p in rules
    ]
    return nltk.ViterbiParser(nltk.PCFG(phrases[grammar.start_], productions), max_time=None)


def grammar_rows():
    grammar = PCFG(horizontal=1, parent=True).fit(corpus.load("sequoia-trees", "train"))
    gold = [tree for tree in corpus.load("sequoia-trees", "test") if len(tree.leaves()) <= 40]
    tagged = [[(word, category(tag)) for word, tag in tree.pos()] for tree in gold]
    with warnings.catch_warnings(action="ignore"):  # The few flat trees are scored.
        trees, seconds = timed(lambda: grammar.parse_sents(tagged))
    f1 = 100 * bracket_scores(gold, trees).f1
    yield Row("Sequoia, bracket F1", f"{f1:.2f}")
    yield Row(f"CKY on {len(gold)} sentences", f"{seconds:.1f} s")
    sample, peer = [s for s in tagged if 8 <= len(s) <= 12][:5], nltk_parser(grammar)
    ours, theirs = race(
        lambda: grammar.parse_sents(sample),
        lambda: [list(peer.parse([tag for _, tag in sentence])) for sentence in sample],
        repeat=1,
    )
    yield speed_row("CKY on five short sentences", ours, theirs, "NLTK")


def dependency_row():
    parser, train = pipeline.french(without="entities").steps["syntax"], corpus.load("sequoia")
    speed = sum(map(len, train)) / timed(lambda: parser.parse_sents(train))[1]
    return Row("Dependency parsing alone", f"{speed:,.0f} words a second")


def rows():
    yield from grammar_rows()
    yield dependency_row()
