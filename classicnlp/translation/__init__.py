"""Word alignment and noisy-channel translation. Pairs are (f, e): f is translated into e."""

from classicnlp.translation.aligner import Aligner as Aligner
from classicnlp.translation.alignment import Alignment, EStep
from classicnlp.translation.bitext import NULL, Pairs as Pairs, check_pairs as check_pairs
from classicnlp.translation.hmm_aligner import HMMAligner
from classicnlp.translation.ibm1 import IBMModel1
from classicnlp.translation.ibm2 import IBMModel2
from classicnlp.translation.lexicon import Lexicon
from classicnlp.translation.phrases import extract_phrases
from classicnlp.translation.results import Candidate, Translation
from classicnlp.translation.symmetrization import METHODS as METHODS, symmetrize
from classicnlp.translation.translator import Translator

__all__ = [
    "NULL",
    "Alignment",
    "Candidate",
    "EStep",
    "HMMAligner",
    "IBMModel1",
    "IBMModel2",
    "Lexicon",
    "Translation",
    "Translator",
    "extract_phrases",
    "symmetrize",
]
