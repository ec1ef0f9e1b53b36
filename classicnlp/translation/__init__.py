"""Word alignment and noisy-channel translation. Pairs are (f, e): f is translated into e."""

from classicnlp.translation.aligners.base import Aligner as Aligner
from classicnlp.translation.aligners.by_distortions import IBMModel3, IBMModel4, IBMModel5
from classicnlp.translation.aligners.by_jumps import HMMAligner
from classicnlp.translation.aligners.by_positions import IBMModel2
from classicnlp.translation.aligners.by_words import IBMModel1
from classicnlp.translation.aligners.comparison import (
    METHODS as METHODS,
    AlignerComparison,
    compare_aligners,
)
from classicnlp.translation.aligners.lexicon import Lexicon
from classicnlp.translation.aligners.results import Alignment, EStep
from classicnlp.translation.aligners.stories import Deficiency, Story
from classicnlp.translation.indexing.bitext import NULL, Pairs as Pairs, check_pairs as check_pairs
from classicnlp.translation.phrases import extract_phrases
from classicnlp.translation.sentences.passes import align_sentences
from classicnlp.translation.sentences.result import SentenceAlignment
from classicnlp.translation.symmetrization import SYMMETRIZATIONS as SYMMETRIZATIONS, symmetrize
from classicnlp.translation.translator.candidate import Candidate
from classicnlp.translation.translator.model import Translator
from classicnlp.translation.translator.results import Translation

__all__ = [
    "NULL",
    "AlignerComparison",
    "Alignment",
    "Candidate",
    "Deficiency",
    "EStep",
    "HMMAligner",
    "IBMModel1",
    "IBMModel2",
    "IBMModel3",
    "IBMModel4",
    "IBMModel5",
    "Lexicon",
    "SentenceAlignment",
    "Story",
    "Translation",
    "Translator",
    "align_sentences",
    "compare_aligners",
    "extract_phrases",
    "symmetrize",
]
