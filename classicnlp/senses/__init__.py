"""Word senses: shared nearest neighbours, induction, disambiguation and pseudo-words."""

from classicnlp.senses.clues import SenseDecision
from classicnlp.senses.clustering import Clustering, shared_nearest_neighbours
from classicnlp.senses.concordance import Concordance, Occurrence
from classicnlp.senses.contexts import find_occurrences
from classicnlp.senses.induction import SenseInducer
from classicnlp.senses.pseudo import PseudoWordScores, evaluate_pseudo_word
from classicnlp.senses.supervised import SenseClassifier

__all__ = [
    "Clustering",
    "Concordance",
    "Occurrence",
    "PseudoWordScores",
    "SenseClassifier",
    "SenseDecision",
    "SenseInducer",
    "evaluate_pseudo_word",
    "find_occurrences",
    "shared_nearest_neighbours",
]
