"""French contractions: one written token, `au`, for two words, `à le`.

Treebanks tag the words. A tagger reads tokens, and gives `au` the joined tag `ADP+DET`.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import accumulate, chain, pairwise

from classicnlp.corpus.tagged.sentences import MISSING, Contraction, Pairs, TaggedSentence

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
    """The words behind each contraction that has a joined tag, with their lemmas and arcs."""
    split = [_parts(token, tag) for token, tag in sentence]
    if sentence.contractions or all(len(parts) == 1 for parts in split):
        return sentence
    starts = list(accumulate(map(len, split), initial=0))
    contractions = [
        Contraction(start, start + 2, token)
        for (token, _), parts, start in zip(sentence, split, starts, strict=False)
        if len(parts) == 2
    ]
    found = TaggedSentence(chain.from_iterable(split), sentence.text, contractions)
    if sentence.lemmas:
        found.lemmas = _spread(sentence.lemmas, split)
    if sentence.relations:
        found.relations = _spread(sentence.relations, split)
    if sentence.entities:
        found.entities = [
            label.replace("B-", "I-", k)
            for label, parts in zip(sentence.entities, split, strict=True)
            for k in range(len(parts))
        ]
    if sentence.heads:
        found.heads = _word_heads(found, sentence.heads, starts)
    return found


def join(sentence: TaggedSentence) -> TaggedSentence:
    """The inverse of `expand`: `au` has the lemma `à+le`, and heads count written tokens."""
    if not sentence.contractions:
        return sentence
    inside = {i for start, stop, _ in sentence.contractions for i in range(start + 1, stop)}
    bounds = [i for i in range(len(sentence) + 1) if i not in inside]
    spans = list(pairwise(bounds))
    lemmas, relations = (
        layer and ["+".join(layer[a:b]) for a, b in spans]
        for layer in (sentence.lemmas, sentence.relations)
    )
    found = TaggedSentence(sentence.as_written(), sentence.text, lemmas=lemmas, relations=relations)
    found.entities = sentence.entities and [sentence.entities[a] for a, _ in spans]
    if heads := sentence.heads:
        # A token hangs where its highest word does, so that the tokens still form a tree.
        tops = [a if b - a == 1 else min(range(a, b), key=partial(_depth, heads)) for a, b in spans]
        found.heads = [bisect_left(bounds, heads[top]) for top in tops]
    return found


def _parts(token: str, tag: str) -> list[tuple[str, str]]:
    tags = tag.split("+")
    if not (len(tags) == 2 and all(tags) and token.lower() in CONTRACTIONS):
        return [(token, tag)]
    first, second = CONTRACTIONS[token.lower()]
    return [(first if token.islower() else first.capitalize(), tags[0]), (second, tags[1])]


def _spread(labels: list[str], split: list[list[tuple[str, str]]]) -> list[str]:
    """One label a word. A contraction's own label, if it is not joined, fits neither word."""
    found = []
    for label, parts in zip(labels, split, strict=True):
        pieces = label.split("+") if len(parts) == 2 else [label]
        found += pieces if len(pieces) == len(parts) else [MISSING] * 2
    return found


def _word_heads(words: TaggedSentence, heads: list[int], starts: list[int]) -> list[int]:
    """In `au port` both words hang from `port`. In `auquel` and `au moins` one holds the other."""
    relations = words.relations or [MISSING] * len(words)
    main, inner = starts[:-1], {}
    for t, (a, b) in enumerate(pairwise(starts)):
        if b - a == 1:
            continue
        if relations[a] != "root" and (relations[a + 1] == "root" or "quel" in words[a + 1][0]):
            main[t], inner[a] = a + 1, a + 2
        elif heads[t] == 0 or relations[a + 1] == "fixed":
            inner[a + 1] = a + 1
    return [
        inner.get(i, head and main[head - 1] + 1)
        for head, (a, b) in zip(heads, pairwise(starts), strict=True)
        for i in range(a, b)
    ]


def _depth(heads: list[int], i: int) -> int:
    depth = 0
    while heads[i] and depth < len(heads):  # A user's file may hold a cycle.
        i, depth = heads[i] - 1, depth + 1
    return depth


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
