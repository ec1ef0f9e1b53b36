"""Documents and words as vectors: the bag of words, TF-IDF and latent semantic analysis."""

from classicnlp.vectors.counting import (
    bags_of_terms as bags_of_terms,
    distinct_ids as distinct_ids,
    named_rows as named_rows,
)
from classicnlp.vectors.explain import explain_lsa as explain_lsa, weight_formula as weight_formula
from classicnlp.vectors.lsa import LSA, decompose as decompose, usual_dimensions as usual_dimensions
from classicnlp.vectors.ordering import best_first as best_first
from classicnlp.vectors.results import Neighbours, Similarity
from classicnlp.vectors.tfidf import TfIdf

__all__ = ["LSA", "Neighbours", "Similarity", "TfIdf"]
