"""Classifiers with one interface: nearest neighbours, naive Bayes, maximum entropy, linear SVM."""

from classicnlp.classify.base import Classifier as Classifier
from classicnlp.classify.bayes import NaiveBayes
from classicnlp.classify.decisions import LinearDecision, NeighbourDecision
from classicnlp.classify.drawings import plot_drawings, to_grid
from classicnlp.classify.examples import excerpt as excerpt
from classicnlp.classify.explain_knn import (
    coordinates as coordinates,
    has_few_measures as has_few_measures,
    shown_label as shown_label,
    written_distance as written_distance,
)
from classicnlp.classify.knn import KNN
from classicnlp.classify.maxent import MaxEnt
from classicnlp.classify.measures import BUILT_IN as BUILT_IN, capitals, known_sender, links
from classicnlp.classify.optimise import minimise as minimise
from classicnlp.classify.svm import LinearSVM
from classicnlp.classify.vote import Neighbour

__all__ = [
    "KNN",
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
