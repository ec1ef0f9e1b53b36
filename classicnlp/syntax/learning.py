"""Training the dependency parser, and running it on many sentences.

At each step one perceptron chooses the move, and another names the arc. Each is corrected unless
the right answer wins by a margin. After the first pass the parser follows its own choices, even
wrong ones, so that it learns what to do after a mistake (Goldberg and Nivre 2013).
"""

from collections.abc import Sequence

import numpy as np

from classicnlp.corpus import TaggedSentence
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.syntax.clues import Template
from classicnlp.syntax.fast.configurations import SHIFT, Configurations, Oracle
from classicnlp.syntax.perceptron import Learner, Perceptron

_MARGIN = 0.6  # As a share of the number of clues.
_HIDDEN = 0.1  # The share of clues hidden at each step, so that none is relied on too much.
_LANES = 64


def best(scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The allowed class of highest score, in each row. The first wins a tie."""
    found: np.ndarray = np.where(allowed, scores, -np.inf).argmax(axis=-1)
    return found


def nameable(relations: int, to_root: np.ndarray) -> np.ndarray:
    """Shape (arcs, relations). Relation 0 is the root's, and no other arc's."""
    allowed: np.ndarray = (np.arange(relations) == 0) == to_root[:, None]
    return allowed


def train(
    sentences: Sequence[TaggedSentence],
    relations: Sequence[str],
    templates: Sequence[Sequence[Template]],
    iterations: int,
    seed: int,
) -> tuple[Learner, Learner, list[float]]:
    """The perceptrons for moves and for relations, and each pass's share of right heads."""
    random = np.random.default_rng(seed)
    c = Configurations(sentences, relations)
    oracle, gold = Oracle(c, sentences), np.zeros_like(c.position)
    number = {relation: k for k, relation in enumerate(relations)}
    gold[c.is_word] = [number.get(r, 0) for sentence in sentences for r in sentence.relations or ()]
    mover, namer, history = Learner(3), Learner(len(relations)), []

    def learn(
        learner: Learner, keys: np.ndarray, allowed: np.ndarray, right: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Correct the learner if need be. Gives its own choice, and its best right one."""
        keys = keys[:, random.random(keys.shape[1]) >= _HIDDEN]
        scores = learner.scores(keys)
        target = best(scores, right)
        rival = best(scores + _MARGIN * keys.shape[1] * ~right, allowed)
        learner.update(keys, target, np.where(right.any(axis=1), rival, target))
        return best(scores, allowed), target

    lanes = min(_LANES, 1 + len(sentences) // 8)
    for iteration in progress(range(iterations), tr("Training the parser")):
        for _ in c.run(random.permutation(len(sentences)), lanes):
            legal = c.legal()
            costs = np.where(legal, oracle.costs(), np.inf)
            cheapest = costs == costs.min(axis=1, keepdims=True)
            own, target = learn(mover, c.keys(templates[0]), legal, cheapest)
            moves = own if iteration else target

            words, heads = c.s0[moves != SHIFT], c.head(moves)[moves != SHIFT]
            allowed = nameable(len(relations), ~c.is_word[heads])
            right = allowed & (np.arange(len(relations)) == gold[words, None])
            right[oracle.heads[words] != heads] = False  # A wrong arc has no right name.
            c.apply(moves, learn(namer, c.keys(templates[1], moves), allowed, right)[0])
        history.append(float(np.mean((c.heads == oracle.heads)[c.is_word])))
    return mover, namer, history


def parse_all(
    sentences: Sequence[TaggedSentence],
    relations: Sequence[str],
    templates: Sequence[Sequence[Template]],
    mover: Perceptron,
    namer: Perceptron,
) -> list[tuple[list[int], list[str]]]:
    """The heads and relations of each sentence."""
    if not sentences:
        return []
    c = Configurations(sentences, relations)
    for _ in c.run(np.argsort(-c.lengths), lanes=256):  # The longest first, not to end alone.
        moves = best(mover.scores(c.keys(templates[0])), c.legal())
        allowed = nameable(len(relations), ~c.is_word[c.head(moves)[moves != SHIFT]])
        c.apply(moves, best(namer.scores(c.keys(templates[1], moves)), allowed))
    names = [[relations[k] for k in row] for row in c.split(c.relations)]
    return list(zip(c.split(c.heads - c.root_of), names, strict=True))
