"""A transition-based dependency parser, and the oracle that teaches it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from classicnlp.corpus import Pairs, TaggedCorpus, TaggedSentence, as_tagged, expand
from classicnlp.errors import InputError, check_integer, listing, warn
from classicnlp.estimator import Estimator
from classicnlp.evaluation import evaluate_parser
from classicnlp.report import Report, Table, percent, tr
from classicnlp.syntax import learning
from classicnlp.syntax.clues import FOR_MOVES, FOR_RELATIONS, Reader, Template
from classicnlp.syntax.derivation import Decision, Derivation, step_from
from classicnlp.syntax.fast.keys import keys_of
from classicnlp.syntax.perceptron import UNIT, Perceptron
from classicnlp.syntax.transitions import MOVES, ROOT, SHIFT, Configuration, best_move, is_tree

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class DependencyParser(Estimator):
    """Greedy arc-hybrid parsing, with averaged perceptrons and a dynamic oracle.

    Every tree has one root, and no crossing arcs. A tie goes to shift, then to left-arc, and to the
    commoner relation.

    Parameters
    ----------
    iterations : passes over the treebank.
    seed : for the order of the sentences, and the clues hidden in training.

    >>> from classicnlp import corpus
    >>> parser = DependencyParser().fit(corpus.load("arbres", "train"))
    >>> parser.parse([("Tu", "PRON"), ("dors", "VERB"), ("?", "PUNCT")]).heads
    [2, 0, 2]
    """

    def __init__(self, *, iterations: int = 12, seed: int = 0) -> None:
        self.iterations = iterations
        self.seed = seed

    def fit(self, sentences: Iterable[Pairs]) -> Self:
        """Learn from tagged sentences that have `heads` and `relations`, and perhaps `lemmas`."""
        iterations = check_integer("iterations", self.iterations, 1, 1000)
        seed = check_integer("seed", self.seed)
        trees = _trees(as_tagged(sentences))
        arcs = [arc for s in trees for arc in zip(s.heads or (), s.relations or (), strict=True)]
        [(root, _)] = Counter(sorted(r for head, r in arcs if head == ROOT)).most_common(1)
        others = Counter(sorted(r for head, r in arcs if head != ROOT and r != root))
        with self._refitting() as model:
            model.relations_ = [root, *(dict(others.most_common()) or ["dep"])]
            model.tags_ = sorted({tag for sentence in trees for _, tag in sentence})
            model.lemmas_ = any(sentence.lemmas for sentence in trees)
            model.templates_ = [FOR_MOVES, FOR_RELATIONS]
            *learners, model.history_ = learning.train(
                trees, model.relations_, model.templates_, iterations, seed
            )
            model.weights_ = [learner.averaged() for learner in learners]
        return self

    relations_: list[str]
    tags_: list[str]
    lemmas_: bool
    templates_: list[list[Template]]
    history_: list[float]
    weights_: list[tuple[np.ndarray, np.ndarray]]

    def parse(self, sentence: Pairs) -> Derivation:
        """The tree of one list of (word, tag), with each step and its clues."""
        [given], [seen] = self._read([sentence])
        c, steps = Configuration(len(given)), []
        reader = Reader(seen, c)
        while legal := c.legal():
            choice = self._decide(0, reader, MOVES, legal)
            move, relation, naming = choice.classes[0], "", None
            if move != SHIFT:
                allowed = self.relations_[:1] if c.head(move) == ROOT else self.relations_[1:]
                naming = self._decide(1, reader, self.relations_, allowed, c.head(move))
                relation = naming.classes[0]
            steps.append(step_from(c, move, relation, choice, naming))
            c.apply(move, relation)
        return Derivation(_with_arcs(given, c), tuple(steps))

    def _decide(
        self, k: int, reader: Reader, classes: Sequence[str], allowed: list[str], head: int = ROOT
    ) -> Decision:
        """Perceptron `k` adds up the weights of the clues, and ranks the allowed classes."""
        templates = self.templates_[k]
        clues = reader.clues(templates, head)
        weights = self._perceptrons[k].weights_of(keys_of(templates, clues))[0]
        score = dict(zip(classes, weights.sum(axis=0).tolist(), strict=True))
        ranked = sorted(allowed, key=lambda name: -score[name])
        columns = [classes.index(name) for name in ranked]
        return Decision(ranked, templates, clues, weights[:, columns] / UNIT)

    def parse_sents(self, sentences: Iterable[Pairs]) -> TaggedCorpus:
        """The same sentences, with the `heads` and `relations` that `parse` would give them."""
        given, seen = self._read(sentences)
        arcs = learning.parse_all(seen, self.relations_, self.templates_, *self._perceptrons)
        return TaggedCorpus(
            sentence.replace(heads=heads, relations=relations)
            for sentence, (heads, relations) in zip(given, arcs, strict=True)
        )

    def score(self, sentences: Iterable[Pairs]) -> float:
        """LAS: the share of words with the right head and relation."""
        return evaluate_parser(self, sentences).las

    def _read(self, sentences: Iterable[Pairs]) -> tuple[list[TaggedSentence], ...]:
        """The sentences, with a tagger's `au/ADP+DET` as two words; and what the clues may see."""
        self._check_fitted()
        known = set(self.tags_)
        given = [s if known.issuperset(s.tags) else expand(s) for s in as_tagged(sentences)]
        tags = [tag for sentence in given for _, tag in sentence]
        if 2 * sum(tag in known for tag in tags) < len(tags):
            warn(
                tr(
                    "The parser never saw the tags {tags}, so its trees mean little. "
                    "It knows {known}.",
                    tags=listing(sorted(set(tags) - known), 6),
                    known=listing(self.tags_, 20),
                )
            )
        return given, given if self.lemmas_ else [s.replace(lemmas=None) for s in given]

    @cached_property
    def _perceptrons(self) -> list[Perceptron]:
        return [Perceptron(keys, weights) for keys, weights in self.weights_]

    def explain(self) -> Report:
        """The size of each perceptron, and how training went."""
        self._check_fitted()
        parts = zip([tr("move"), tr("relation")], self.templates_, self.weights_, strict=True)
        sizes = [[name, len(templates), *weights.shape] for name, templates, (_, weights) in parts]
        passes = [[k, percent(share)] for k, share in enumerate(self.history_[1:], 2)]
        return Report(
            Table([tr("choice"), tr("templates"), tr("clues"), tr("classes")], sizes),
            tr("Relations: {names}.", names=listing(self.relations_, 80)),
            Table(
                [tr("pass"), tr("right heads in training")],
                passes,
                note=tr("In the first pass, the parser follows the oracle."),
            ),
        )

    def plot(self) -> "Figure":
        """The share of right heads at each pass in which the parser made its own choices."""
        from classicnlp.syntax.views.arcs import plot_training

        self._check_fitted()
        return plot_training(self.history_[1:])


def oracle(sentence: Pairs) -> Derivation:
    """The steps that build a sentence's gold tree, or all of it that has no crossing arcs.

    >>> tree = TaggedSentence([("il", "PRON"), ("dort", "VERB")], heads=[2, 0])
    >>> oracle(tree).actions
    ['shift', 'left-arc(dep)', 'shift', 'right-arc(root)']
    """
    [tree] = _trees(as_tagged([sentence]))
    gold, names = dict(enumerate(tree.heads or (), 1)), tree.relations or []
    c, steps = Configuration(len(tree)), []
    while c.legal():
        move = best_move(c, gold)
        relation = "" if move == SHIFT else names[c.stack[-1] - 1]
        steps.append(step_from(c, move, relation))
        c.apply(move, relation)
    lost = tuple(word for word in gold if c.heads[word] != gold[word])
    return Derivation(_with_arcs(tree, c), tuple(steps), lost)


def _with_arcs(sentence: TaggedSentence, c: Configuration) -> TaggedSentence:
    words = range(1, len(sentence) + 1)
    return sentence.replace(heads=map(c.heads.get, words), relations=map(c.relations.get, words))


def _trees(sentences: TaggedCorpus) -> list[TaggedSentence]:
    """Those that have a tree. An arc with no name is a `dep`, as in UD."""
    sound = [is_tree(sentence.heads or ()) for sentence in sentences]
    if not any(sound):
        raise InputError(
            tr(
                "No sentence has a dependency tree: a head for each word, one root (head 0) and "
                "no cycle. In CoNLL-U, heads are in column 7 and relations in column 8."
            )
        )
    if left := [str(k) for k, ok in enumerate(sound, 1) if not ok and sentences[k - 1]]:
        warn(
            tr(
                "Left out, for lack of a tree with one root and no cycle: "
                "{n:sentence|sentences} {numbers}.",
                n=len(left),
                numbers=listing(left),
            )
        )
    return [_named(sentence) for sentence, ok in zip(sentences, sound, strict=True) if ok]


def _named(tree: TaggedSentence) -> TaggedSentence:
    arcs = zip(tree.heads or (), tree.relations or "_" * len(tree), strict=True)
    return tree.replace(relations=[r if r != "_" else "dep" if h else "root" for h, r in arcs])
