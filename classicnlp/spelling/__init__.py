"""Edit distance, and spelling correction by the noisy channel."""

from classicnlp.spelling.corrector import Corrector
from classicnlp.spelling.distance import edit_distance
from classicnlp.spelling.results import Candidate, Change, CorrectedText, Correction
from classicnlp.spelling.table import EditDistance, Operation
from classicnlp.spelling.words import frequencies_in as frequencies_in

__all__ = [
    "Candidate",
    "Change",
    "CorrectedText",
    "Correction",
    "Corrector",
    "EditDistance",
    "Operation",
    "edit_distance",
]
