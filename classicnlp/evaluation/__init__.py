"""Measures, baselines and splits. Nothing here imports a model."""

from classicnlp.evaluation.agreement import Kappa, kappa
from classicnlp.evaluation.alignment import AlignmentScores, evaluate_alignment
from classicnlp.evaluation.classifiers.baselines import MajorityBaseline, RandomBaseline
from classicnlp.evaluation.classifiers.curves import (
    ChoiceOfK,
    LearningCurve,
    choose_k,
    learning_curve,
)
from classicnlp.evaluation.classifiers.scores import (
    ClassifierComparison,
    ClassifierScores,
    Misclassified,
    compare_classifiers,
    cross_validate,
    evaluate_classifier,
)
from classicnlp.evaluation.classifiers.splits import stratified_split
from classicnlp.evaluation.confusion import Confusion, confusion, f_score
from classicnlp.evaluation.entities import EntityScores, entity_scores, evaluate_entities
from classicnlp.evaluation.multilabel import (
    MULTILABEL_MEASURES as MULTILABEL_MEASURES,
    MultiLabelScores,
    class_membership as class_membership,
    evaluate_multilabel,
    label_sets as label_sets,
    multilabel_measure_name as multilabel_measure_name,
    multilabel_scores as multilabel_scores,
)
from classicnlp.evaluation.ranking import RankingScores, evaluate_ranking
from classicnlp.evaluation.search.comparison import RunComparison, compare_runs
from classicnlp.evaluation.search.runs import (
    Judgments as Judgments,
    RunScores,
    checked_judgments as checked_judgments,
    evaluate_run,
    residual_collection as residual_collection,
)
from classicnlp.evaluation.significance import PairedTest, paired_test
from classicnlp.evaluation.spans import (
    OUTSIDE as OUTSIDE,
    Span,
    convert_tags,
    may_follow as may_follow,
    scheme_of as scheme_of,
    spans_to_tags,
    split_tag as split_tag,
    tags_to_spans,
)
from classicnlp.evaluation.syntax.attachment import (
    AttachmentScores,
    attachment_scores,
    evaluate_parser,
)
from classicnlp.evaluation.syntax.brackets import (
    BracketScores,
    as_trees as as_trees,
    bracket_scores,
    category as category,
    evaluate_grammar,
)
from classicnlp.evaluation.tagging import Tagger as Tagger, TaggerScores, evaluate_tagger
from classicnlp.evaluation.translation import TranslationScores, evaluate_translation

__all__ = [
    "AlignmentScores",
    "AttachmentScores",
    "BracketScores",
    "ChoiceOfK",
    "ClassifierComparison",
    "ClassifierScores",
    "Confusion",
    "EntityScores",
    "Kappa",
    "LearningCurve",
    "MajorityBaseline",
    "Misclassified",
    "MultiLabelScores",
    "PairedTest",
    "RandomBaseline",
    "RankingScores",
    "RunComparison",
    "RunScores",
    "Span",
    "TaggerScores",
    "TranslationScores",
    "attachment_scores",
    "bracket_scores",
    "choose_k",
    "compare_classifiers",
    "compare_runs",
    "confusion",
    "convert_tags",
    "cross_validate",
    "entity_scores",
    "evaluate_alignment",
    "evaluate_classifier",
    "evaluate_entities",
    "evaluate_grammar",
    "evaluate_multilabel",
    "evaluate_parser",
    "evaluate_ranking",
    "evaluate_run",
    "evaluate_tagger",
    "evaluate_translation",
    "f_score",
    "kappa",
    "learning_curve",
    "paired_test",
    "spans_to_tags",
    "stratified_split",
    "tags_to_spans",
]
