"""Classifiers with one interface: nearest neighbours, naive Bayes, maximum entropy, linear SVM."""

from classicnlp.classify.bayes import NaiveBayes
from classicnlp.classify.decisions import LinearDecision, NeighbourDecision
from classicnlp.classify.drawings import plot_drawings, to_grid
from classicnlp.classify.knn import KNN
from classicnlp.classify.maxent import MaxEnt
from classicnlp.classify.measures import capitals, known_sender, links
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
