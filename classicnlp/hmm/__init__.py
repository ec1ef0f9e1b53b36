"""Hidden Markov models: Viterbi, forward-backward, Baum-Welch, and the part-of-speech tagger."""

from classicnlp.hmm.batch import Batch as Batch, batches as batches, in_sentences as in_sentences
from classicnlp.hmm.decoding import symbols_of as symbols_of
from classicnlp.hmm.model import EXAMPLES as EXAMPLES, HMM
from classicnlp.hmm.results.grid import TrellisGrid as TrellisGrid
from classicnlp.hmm.results.naming import (
    Force as Force,
    forced_tags as forced_tags,
    position_of as position_of,
    tag_named as tag_named,
)
from classicnlp.hmm.results.posteriors import Posteriors
from classicnlp.hmm.results.reading import Reading, readings_table as readings_table
from classicnlp.hmm.results.run import BaumWelchRun
from classicnlp.hmm.results.trellis import Trellis, TrellisCell
from classicnlp.hmm.starts import dictionary_start, random_start, tagged_start
from classicnlp.hmm.tagger.base import TrainedTagger as TrainedTagger
from classicnlp.hmm.tagger.likes import Likes as Likes, is_mark as is_mark
from classicnlp.hmm.tagger.model import HMMTagger
from classicnlp.hmm.training_run import baum_welch, best_of_random_starts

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
