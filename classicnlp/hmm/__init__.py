"""Hidden Markov models: Viterbi, forward-backward, Baum-Welch, and the part-of-speech tagger."""

from classicnlp.hmm.batch import Batch as Batch, batches as batches, split as split
from classicnlp.hmm.decoding import symbols_of as symbols_of
from classicnlp.hmm.explain import ranking as ranking
from classicnlp.hmm.likes import Likes as Likes, is_mark as is_mark
from classicnlp.hmm.model import EXAMPLES as EXAMPLES, HMM
from classicnlp.hmm.results import (
    Force as Force,
    Posteriors,
    Reading,
    Trellis,
    TrellisCell,
    forced_tags as forced_tags,
    position_of as position_of,
    tag_named as tag_named,
)
from classicnlp.hmm.starts import dictionary_start, random_start, tagged_start
from classicnlp.hmm.tagger import HMMTagger
from classicnlp.hmm.training_run import BaumWelchRun, baum_welch, best_of_random_starts

__all__ = [
    "HMM",
    "BaumWelchRun",
    "HMMTagger",
    "Posteriors",
    "Reading",
    "Trellis",
    "TrellisCell",
    "baum_welch",
    "best_of_random_starts",
    "dictionary_start",
    "random_start",
    "tagged_start",
]
