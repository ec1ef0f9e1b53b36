"""Documents and words as vectors: the bag of words, TF-IDF and latent semantic analysis."""

from classicnlp.vectors.lsa import LSA
from classicnlp.vectors.results import Neighbours, Similarity
from classicnlp.vectors.tfidf import TfIdf

__all__ = ["LSA", "Neighbours", "Similarity", "TfIdf"]
