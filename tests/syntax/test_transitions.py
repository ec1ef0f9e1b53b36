"""The transition system and its oracle against enumeration, and the array forms against them."""

import copy
from itertools import product

import numpy as np
import pytest

from classicnlp import corpus
from classicnlp.corpus import TaggedSentence
from classicnlp.syntax import oracle
from classicnlp.syntax.clues import FOR_MOVES, FOR_RELATIONS, Reader
from classicnlp.syntax.fast.configurations import Configurations, Oracle
from classicnlp.syntax.fast.keys import Rows, keys_of
from classicnlp.syntax.perceptron import Learner
from classicnlp.syntax.transitions import MOVES, SHIFT, Configuration, cost, is_tree


def trees(n):
    return [heads for heads in product(range(n + 1), repeat=n) if is_tree(heads)]


def projective(heads):
    arcs = [sorted(arc) for arc in enumerate(heads, 1)]
    return not any(a < c < b < d for a, b in arcs for c, d in arcs)


def sentence(heads):
    return TaggedSentence([(f"w{i}", "X") for i in range(len(heads))], heads=heads)


def after(c, move):
    c = copy.deepcopy(c)
    c.apply(move)
    return c


def reachable(c):
    if not c.legal():
        return {tuple(head for _, head in sorted(c.heads.items()))}
    return set().union(*(reachable(after(c, move)) for move in c.legal()))


@pytest.mark.parametrize(("n", "count"), [(1, 1), (2, 2), (3, 7), (4, 30), (5, 143)])
def test_the_moves_build_the_projective_trees_and_the_oracle_rebuilds_each(n, count):
    assert len(trees(n)) == n ** (n - 1)  # Cayley's formula.
    assert reachable(Configuration(n)) == set(filter(projective, trees(n)))
    assert len(reachable(Configuration(n))) == count
    for heads in trees(n):
        built = oracle(sentence(heads))
        assert len(built.steps) == 2 * n
        assert (tuple(built.heads) == heads) == projective(heads) == (not built.lost)


def test_a_move_is_free_exactly_when_the_gold_tree_stays_in_reach():
    def visit(c):
        for move in c.legal():
            then = reachable(after(c, move))
            for heads in reachable(c):
                assert (cost(c, move, dict(enumerate(heads, 1))) == 0) == (heads in then)
            visit(after(c, move))

    visit(Configuration(4))


def test_crossing_arcs_are_reported():
    assert "cross" in oracle(sentence([3, 0, 2, 1])).explain().to_text()


def test_the_oracle_rebuilds_sequoia(real):
    for gold in real("sequoia", "dev"):
        built = oracle(gold)
        assert (built.heads == gold.heads) == projective(gold.heads)
        assert built.relations == gold.relations


def test_arrays_give_the_same_moves_costs_and_clues_on_random_walks():
    random = np.random.default_rng(0)
    relations = ["root", "case", "nsubj:pass", "obj", "cop", "cc", "det", "amod"]
    sentences = corpus.load("arbres", "test")
    fast = Configurations(sentences, relations)
    judge = Oracle(fast, sentences)
    plain = {r: (s, Configuration(len(s))) for r, s in zip(fast.roots, sentences, strict=True)}
    for _ in fast.run(np.arange(len(sentences)), lanes=7):
        legal, costs, keys = fast.legal(), judge.costs(), fast.keys(FOR_MOVES)
        moves = (random.random(legal.shape) * [2, 1, 1] * legal).argmax(axis=1)
        names = random.integers(len(relations), size=(moves > 0).sum())
        arcs = zip(names, fast.keys(FOR_RELATIONS, moves), strict=True)
        for lane, root in enumerate(fast.root_of[fast.s0]):
            (s, c), move, relation = plain[root], MOVES[moves[lane]], ""
            assert [MOVES[k] for k in np.flatnonzero(legal[lane])] == c.legal()
            gold = dict(enumerate(s.heads, 1))
            assert list(costs[lane][legal[lane]]) == [cost(c, m, gold) for m in c.legal()]
            assert (keys[lane] == keys_of(FOR_MOVES, Reader(s, c).clues(FOR_MOVES))).all()
            if move != SHIFT:
                k, found = next(arcs)
                clues, relation = Reader(s, c).clues(FOR_RELATIONS, c.head(move)), relations[k]
                assert (found == keys_of(FOR_RELATIONS, clues)).all()
            c.apply(move, relation)
        fast.apply(moves, names)
    assert not any(c.legal() for _, c in plain.values())


def test_the_table_of_keys_is_a_dict():
    random, rows = np.random.default_rng(0), Rows()
    keys = random.integers(-(2**62), 2**62, 6000) | 1
    for batch in np.split(keys[:5000], 10):
        rows.add(batch)
    assert rows.find(keys).tolist() == [*range(1, 5001), *[0] * 1000]


def test_the_averaged_weights_are_the_mean_over_the_steps():
    random, learner = np.random.default_rng(0), Learner(3)
    weights, history = np.zeros((10, 3)), [np.zeros((10, 3))]
    for _ in range(39):
        keys = random.choice([1, 3, 5, 7, 9], (4, 2))
        right, chosen = random.integers(3, size=(2, 4))
        learner.update(keys, right, chosen)
        for example, r, c in zip(keys, right, chosen, strict=True):
            for key in example:
                weights[key, r] += 1
                weights[key, c] -= 1
        history.append(weights.copy())
    keys, mean = learner.averaged()
    assert sorted(keys) == [1, 3, 5, 7, 9]
    assert mean / 100 == pytest.approx(np.mean(history, axis=0)[keys], abs=0.0051)
