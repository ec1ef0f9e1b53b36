"""What the ready-made features read in place of a mark or number that training never met.

No clue of `«` has a weight if the corpus writes `"`, so its neighbours alone would choose its tag.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from classicnlp.crf import features as f
from classicnlp.crf.features import Feature
from classicnlp.hmm import Likes, is_mark

CLUE = "stand-in"
# A field keeps no vocabulary, but these functions' values are tokens: `9,9` and `«` are shapes.
_SPELLINGS: tuple[Feature, ...] = (f.word, f.exact_word, f.shape)


class StandIns:
    """The likes among the features' `values`, given with the rows of W that weigh them.

    If `strict`, an unseen mark can only have a tag that its like speaks for.
    """

    def __init__(self, values: Iterable[tuple[Feature, list[str], np.ndarray]], strict: bool):
        self._strict, self._weights = strict, dict[str, np.ndarray]()
        spelt = [(x is not f.shape, tokens, W) for x, tokens, W in values if x in _SPELLINGS]
        for _, tokens, W in sorted(spelt, key=lambda x: x[0]):  # A word says more than its shape.
            self._weights |= {token: W[i] for i, token in enumerate(tokens) if not token.islower()}
        self._likes = Likes(self._weights)

    def among(self, sentences: list[list[str]]) -> dict[str, str]:
        """The stand-in of each token that needs one."""
        likes = ((w, self._likes.nearest(w)) for w in set(chain.from_iterable(sentences)))
        return {token: like for token, like in likes if like and like != token}

    def weights(self, like: str) -> np.ndarray:
        """The weights of the clue `stand-in=like`: −∞ for the tags ruled out, and otherwise 0."""
        # Training leaves a weight above 0 only for a tag that it met with the clue.
        seen = self._weights[like] > 0
        return np.where(seen | (not (self._strict and is_mark(like) and seen.any())), 0, -np.inf)
