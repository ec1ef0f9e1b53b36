"""French contractions: one written token, `au`, for two words, `à le`.

Treebanks tag the words. A tagger reads tokens, and gives `au` the joined tag `ADP+DET`.
"""

from collections import Counter
from collections.abc import Iterable

from classicnlp.corpus.tagged.sentences import Contraction, Pairs, TaggedSentence

CONTRACTIONS = {
    "au": ("à", "le"),
    "aux": ("à", "les"),
    "du": ("de", "le"),
    "des": ("de", "les"),
    "auquel": ("à", "lequel"),
    "auxquels": ("à", "lesquels"),
    "auxquelles": ("à", "lesquelles"),
    "duquel": ("de", "lequel"),
    "desquels": ("de", "lesquels"),
    "desquelles": ("de", "lesquelles"),
}
_TOKEN_FOR = {words: token for token, words in CONTRACTIONS.items()}
_ARTICLE_TAGS = ("DET", "DÉT")  # The pronoun does not contract: "de le voir".
_SLIPS = 0.005  # The share of unsplit contractions that a treebank leaves by mistake.


class Written(list[str]):
    """Tokens as they are written, in which `des` may still stand for two words."""


def contract(sentence: Pairs) -> list[tuple[str, str]]:
    """The tokens that a French writer puts for these words, with joined tags.

    >>> contract([("à", "ADP"), ("le", "DET"), ("port", "NOUN")])
    [('au', 'ADP+DET'), ('port', 'NOUN')]
    """
    pairs: list[tuple[str, str]] = []
    for word, tag in sentence:
        token = _TOKEN_FOR.get((pairs[-1][0].lower(), word)) if pairs else None
        if token and (tag in _ARTICLE_TAGS or "quel" in word):
            first, first_tag = pairs.pop()
            pairs.append((token if first.islower() else token.capitalize(), f"{first_tag}+{tag}"))
        else:
            pairs.append((word, tag))
    return pairs


def expand(sentence: TaggedSentence) -> TaggedSentence:
    """The words behind each contraction that has a joined tag."""
    if sentence.contractions:
        return sentence
    pairs: list[tuple[str, str]] = []
    contractions = []
    for token, tag in sentence:
        tags = tag.split("+")
        if len(tags) == 2 and all(tags) and token.lower() in CONTRACTIONS:
            first, second = CONTRACTIONS[token.lower()]
            contractions.append(Contraction(len(pairs), len(pairs) + 2, token))
            pairs += [
                (first if token.islower() else first.capitalize(), tags[0]),
                (second, tags[1]),
            ]
        else:
            pairs.append((token, tag))
    return TaggedSentence(pairs, sentence.text, contractions)


def never_words(words: Iterable[Pairs], written: Iterable[Pairs]) -> frozenset[str]:
    """The contractions that a corpus all but always splits: `au`, but not `des`."""
    whole, tokens = (
        Counter(
            w for sentence in view for word, _ in sentence if (w := word.lower()) in CONTRACTIONS
        )
        for view in (words, written)
    )
    found = [token for token, n in tokens.items() if whole[token] <= _SLIPS * n]
    return frozenset(form for token in found for form in (token, token.title(), token.upper()))


def is_written(sentence: object, tokens: list[str], contractions: frozenset[str]) -> bool:
    """Whether tokens are as written, not a treebank's words: raw text, or a list that has `au`."""
    return isinstance(sentence, str | Written) or not contractions.isdisjoint(tokens)
