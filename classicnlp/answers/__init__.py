"""Answering questions by the classical chain: passages, question type, candidates, ranking."""

from classicnlp.answers.measures import exact_match, word_f1
from classicnlp.answers.model import Answerer
from classicnlp.answers.passages import index_passages
from classicnlp.answers.reading import read_questions
from classicnlp.answers.results import Answer
from classicnlp.answers.scores import AnswerScores, evaluate_answers
from classicnlp.answers.window import sliding_window

__all__ = [
    "Answer",
    "AnswerScores",
    "Answerer",
    "evaluate_answers",
    "exact_match",
    "index_passages",
    "read_questions",
    "sliding_window",
    "word_f1",
]
