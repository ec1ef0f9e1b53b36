"""Words as integers, so that tables of words can be arrays."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from struct import Struct

import numpy as np

from classicnlp.storage import Savable, State


class Vocabulary(Savable):
    """Distinct words, numbered from 0 in the order given.

    >>> vocabulary = Vocabulary(["la", "brise", "la"])
    >>> vocabulary.encode(["brise", "mer"]).tolist()
    [1, -1]
    """

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.words = tuple(dict.fromkeys(words))
        self.ids = {word: number for number, word in enumerate(self.words)}

    def encode(self, words: Iterable[str], unknown: int = -1) -> np.ndarray:
        """The id of each word; `unknown` for one that is absent."""
        return np.fromiter(map(self.ids.get, words, repeat(unknown)), np.intp)

    def encode_many(
        self, sentences: Sequence[Sequence[str]], unknown: int = -1
    ) -> tuple[np.ndarray, np.ndarray]:
        """The ids of all the sentences end to end, and each sentence's length."""
        lengths = np.fromiter(map(len, sentences), np.intp, len(sentences))
        words: list[str] = []
        for sentence in sentences:
            words.extend(sentence)
        ids = np.empty(len(words), np.intp)
        # Twice as quick as `encode`, whose `fromiter` looks into the type of each number.
        Struct(f"{len(ids)}n").pack_into(ids.data, 0, *map(self.ids.get, words, repeat(unknown)))
        return ids, lengths

    def decode(self, ids: Iterable[int]) -> list[str]:
        """The word for each id."""
        return [self.words[number] for number in ids]

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.ids

    def __getitem__(self, number: int) -> str:
        return self.words[number]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self.words == other.words

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self):,} words>"

    def to_state(self) -> State:
        return {"words": list(self.words)}
