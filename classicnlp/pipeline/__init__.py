"""Chains of named steps, the French chain, and ceiling analysis: where a chain loses."""

from classicnlp.pipeline.ceiling import Ceiling, StepScores, ceiling_analysis, step_scores
from classicnlp.pipeline.chain import Pipeline, parts_of_speech
from classicnlp.pipeline.document import Document, Word
from classicnlp.pipeline.gold import (
    catalogue_layers as catalogue_layers,
    gold_document,
    gold_treebank,
    load_gold,
)
from classicnlp.pipeline.recipe import french

__all__ = [
    "Ceiling",
    "Document",
    "Pipeline",
    "StepScores",
    "Word",
    "ceiling_analysis",
    "french",
    "gold_document",
    "gold_treebank",
    "load_gold",
    "parts_of_speech",
    "step_scores",
]
