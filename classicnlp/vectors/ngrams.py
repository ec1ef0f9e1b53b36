"""Terms that keep a little of the order: runs of n words, or of n characters."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from classicnlp.errors import InputError, check_integer
from classicnlp.report import tr
from classicnlp.text import Analyzer, Text

MAX_N = 10


@dataclass(frozen=True)
class Ngrams(Analyzer):
    """An analyzer whose terms are n-grams. Any model of documents takes it as `analyzer=`.

    `n` is one length, or the shortest and the longest. With `characters`, the runs are of letters,
    and `_` stands for the gap between two words. The other options, which are those of `Analyzer`,
    act on the words first; so punctuation is left out.

    >>> Ngrams(n=(1, 2))("Je ne sais.")
    ['je', 'ne', 'sais', 'je ne', 'ne sais']
    >>> Ngrams(n=3, characters=True)("Un os")
    ['_un', 'un_', 'n_o', '_os', 'os_']
    """

    _: KW_ONLY
    n: int | Sequence[int] = 2
    characters: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        given = self.n if isinstance(self.n, list | tuple) else [self.n]
        ends = [check_integer(tr("The length of an n-gram"), n, 1, MAX_N) for n in given]
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            raise InputError(tr("Give one length of n-grams, or the shortest then the longest."))
        object.__setattr__(self, "n", (ends[0], ends[-1]))

    def __call__(self, text: Text) -> list[str]:
        words, (shortest, longest) = super().__call__(text), self.n  # type: ignore[misc]
        sizes = range(shortest, longest + 1)
        if not self.characters:
            return [" ".join(words[i : i + n]) for n in sizes for i in range(len(words) - n + 1)]
        letters = f"_{'_'.join(words)}_" if words else ""
        return [letters[i : i + n] for n in sizes for i in range(len(letters) - n + 1)]
