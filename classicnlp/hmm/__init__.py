"""Hidden Markov models: Viterbi, forward-backward, Baum-Welch, and the part-of-speech tagger."""

from classicnlp.hmm.model import HMM
from classicnlp.hmm.results import Posteriors, Reading, Trellis, TrellisCell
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
