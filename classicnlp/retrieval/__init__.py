"""Search: an inverted index, Boolean queries, relevance feedback and query expansion."""

from classicnlp.retrieval.expansion import Expansion, expand
from classicnlp.retrieval.experiments import FEEDBACK_METHODS as FEEDBACK_METHODS, evaluate_feedback
from classicnlp.retrieval.feedback import Feedback, pseudo_feedback, rocchio
from classicnlp.retrieval.index import Index
from classicnlp.retrieval.matches import Matches
from classicnlp.retrieval.probabilistic import ProbabilisticFeedback, probabilistic_feedback
from classicnlp.retrieval.query import Query
from classicnlp.retrieval.results import Hit, Hits
from classicnlp.retrieval.thesaurus import ASSOCIATION_MEASURES as ASSOCIATION_MEASURES, Thesaurus

__all__ = [
    "Expansion",
    "Feedback",
    "Hit",
    "Hits",
    "Index",
    "Matches",
    "ProbabilisticFeedback",
    "Query",
    "Thesaurus",
    "evaluate_feedback",
    "expand",
    "probabilistic_feedback",
    "pseudo_feedback",
    "rocchio",
]
