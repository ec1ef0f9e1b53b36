"""N-gram language models: counting, smoothing, perplexity and generation."""

from classicnlp.ngram.counts import END, START, UNKNOWN
from classicnlp.ngram.hand_set import check_probability_table as check_probability_table
from classicnlp.ngram.model import NgramModel
from classicnlp.ngram.results import (
    Factor,
    Level,
    SentenceProbability,
    factor_name as factor_name,
    factor_table as factor_table,
)
from classicnlp.ngram.unseen import GoodTuring, good_turing

__all__ = [
    "END",
    "START",
    "UNKNOWN",
    "Factor",
    "GoodTuring",
    "Level",
    "NgramModel",
    "SentenceProbability",
    "good_turing",
]
