"""Tagging with hand-made features: conditional random fields, maximum entropy, named entities."""

from classicnlp.crf import features, name_features
from classicnlp.crf.entities import Entities, Entity, entities_at as entities_at, find_entities
from classicnlp.crf.feature_sets import ENTITY_FEATURES, TAG_FEATURES
from classicnlp.crf.field import MAX_SENTENCE as MAX_SENTENCE
from classicnlp.crf.results.evidence import Evidence
from classicnlp.crf.results.labelling import Labelling
from classicnlp.crf.tagger import CRFTagger, FeatureTagger as FeatureTagger, MaxEntTagger
from classicnlp.crf.word_lists import WordList
from classicnlp.crf.worth import Ablation, ablation

__all__ = [
    "ENTITY_FEATURES",
    "TAG_FEATURES",
    "Ablation",
    "CRFTagger",
    "Entities",
    "Entity",
    "Evidence",
    "Labelling",
    "MaxEntTagger",
    "WordList",
    "ablation",
    "features",
    "find_entities",
    "name_features",
]
