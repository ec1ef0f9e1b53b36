"""N-gram language models: counting, smoothing, perplexity and generation."""

from classicnlp.ngram.counts import END, START, UNKNOWN
from classicnlp.ngram.model import NgramModel
from classicnlp.ngram.results import Factor, Level, SentenceProbability

__all__ = ["END", "START", "UNKNOWN", "Factor", "Level", "NgramModel", "SentenceProbability"]
