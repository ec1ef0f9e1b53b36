"""Documents and words as vectors: the bag of words, TF-IDF and latent semantic analysis."""

from classicnlp.vectors.counting import bags_of_terms as bags_of_terms, count_known as count_known
from classicnlp.vectors.documents import (
    column_names as column_names,
    distinct_ids as distinct_ids,
    ids_of as ids_of,
    in_order as in_order,
    named_rows as named_rows,
    no_such_id as no_such_id,
    resembles_an_id as resembles_an_id,
    rows_of as rows_of,
)
from classicnlp.vectors.frequent import FrequentWords
from classicnlp.vectors.lsa import LSA, decompose as decompose, usual_dimensions as usual_dimensions
from classicnlp.vectors.ngrams import Ngrams
from classicnlp.vectors.ordering import best_first as best_first
from classicnlp.vectors.results import Neighbours, Similarity
from classicnlp.vectors.tfidf import TfIdf
from classicnlp.vectors.views.reports import weight_formula as weight_formula

__all__ = ["LSA", "FrequentWords", "Neighbours", "Ngrams", "Similarity", "TfIdf"]
