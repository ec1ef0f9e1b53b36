"""Suffix rules: `chevaux → cheval` teaches that a noun in -aux loses `ux` and gains `l`.

Each distinct (word, tag) votes once, since unknown words resemble rare ones. A new word takes the
commonest rule of its longest known ending.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from typing import NamedTuple, TypeAlias

LONGEST_ENDING = 6

Context: TypeAlias = tuple[str, str, str]  # A tag, a letter case, an ending.


class Rule(NamedTuple):
    """Put the word in small letters or not, `cut` its end, then `add` another."""

    lower: bool = False
    cut: str = ""
    add: str = ""

    @classmethod
    def between(cls, word: str, lemma: str) -> "Rule":
        """The shortest rule that makes this lemma.

        >>> Rule.between("Chevaux", "cheval")
        Rule(lower=True, cut='ux', add='l')
        """
        lower = lemma.islower() and word != word.lower()
        word = word.lower() if lower else word
        stem = len(commonprefix([word, lemma]))  # noqa: RUF071 (letters, not folders)
        return cls(lower, word[stem:], lemma[stem:])

    def __call__(self, word: str) -> str:
        return (word.lower() if self.lower else word).removesuffix(self.cut) + self.add


def contexts(word: str, tag: str) -> Iterator[Context]:
    """From the longest ending to none. An ending leaves at least one letter of the word."""
    case = "AAA" if word.isupper() else "Aaa" if word != word.lower() else "aaa"
    for n in range(min(LONGEST_ENDING, len(word) - 1), -1, -1):
        yield tag, case, word[len(word) - n :].lower()


def learn_rules(triples: Iterable[tuple[str, str, str]]) -> dict[Context, Counter[Rule]]:
    """The votes of (word, tag, lemma), under each ending that holds all that the rule cuts."""
    votes: dict[Context, Counter[Rule]] = defaultdict(Counter)
    for word, tag, lemma in triples:
        rule = Rule.between(word, lemma)
        for context in contexts(word, tag):
            if context[2].endswith(rule.cut):
                votes[context][rule] += 1
    return dict(votes)
