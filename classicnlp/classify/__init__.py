"""Classifiers with one interface: k-NN, naive Bayes, maximum entropy, linear SVM, Delta."""

from classicnlp.classify.base import Classifier as Classifier
from classicnlp.classify.bayes import NaiveBayes
from classicnlp.classify.delta import Delta, DeltaDecision
from classicnlp.classify.inputs.drawings import plot_drawings, to_grid
from classicnlp.classify.inputs.examples import excerpt as excerpt
from classicnlp.classify.inputs.measures import (
    BUILT_IN_MEASURES as BUILT_IN_MEASURES,
    capitals,
    known_sender,
    links,
)
from classicnlp.classify.knn import KNN, NeighbourDecision
from classicnlp.classify.linear import LinearDecision
from classicnlp.classify.maxent import MaxEnt
from classicnlp.classify.optimise import minimise as minimise
from classicnlp.classify.svm import LinearSVM
from classicnlp.classify.views.neighbours import written_distance as written_distance
from classicnlp.classify.views.wording import (
    coordinates as coordinates,
    has_few_measures as has_few_measures,
    shown_label as shown_label,
)
from classicnlp.classify.vote import Neighbour

__all__ = [
    "KNN",
    "Delta",
    "DeltaDecision",
    "LinearDecision",
    "LinearSVM",
    "MaxEnt",
    "NaiveBayes",
    "Neighbour",
    "NeighbourDecision",
    "capitals",
    "known_sender",
    "links",
    "plot_drawings",
    "to_grid",
]
