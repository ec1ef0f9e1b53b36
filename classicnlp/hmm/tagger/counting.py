"""What a tagger counts in a tagged corpus. These counts are all that a saved tagger holds."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from classicnlp.corpus import Pairs
from classicnlp.errors import check_limit
from classicnlp.report import tr
from classicnlp.text import Vocabulary

MAX_TAGS = 1000
MAX_TABLE_CELLS = 50_000_000
_LEAST_FOR_OWN_STATE = 20  # A rarer word has too few neighbours to learn transitions from.


class Counts(TypedDict):
    """States are numbered: the K tags, then the `own` (word, tag) pairs, then the boundary."""

    tags: list[str]  # In alphabetical order, which settles ties.
    words: Vocabulary
    emissions: np.ndarray  # (V, K)
    initial: np.ndarray  # (V,) whether a word was only ever seen at the start of a sentence.
    own: np.ndarray  # (S − K − 1, 2) the word and the tag of each state of its own.
    trigrams: np.ndarray  # (M, 4) three states in a row, and how often.


def count(sentences: Sequence[Pairs], own_states: int) -> Counts:
    """Count non-empty sentences. The `own_states` commonest words get states of their own."""
    lengths = np.array([len(sentence) for sentence in sentences])
    starts = lengths.cumsum() - lengths
    seen = Counter(pair for sentence in sentences for pair in sentence)
    forms = [word for sentence in sentences for word, _ in sentence]
    labels = [tag for sentence in sentences for _, tag in sentence]
    for i in starts:  # The capital that opens a sentence says nothing about the word.
        if (forms[i].lower(), labels[i]) in seen:
            forms[i] = forms[i].lower()
    words, tags = Vocabulary(sorted(set(forms))), Vocabulary(sorted(set(labels)))
    V, K = len(words), len(tags)
    check_limit(tr("Distinct tags"), K, MAX_TAGS, tr("Check that words and tags are not swapped."))
    check_limit(tr("Distinct words × tags"), V * K, MAX_TABLE_CELLS, tr("Use fewer tags."))
    w, t = words.encode(forms), tags.encode(labels)
    emissions = np.bincount(w * K + t, minlength=V * K).reshape(V, K)
    totals = emissions.sum(axis=1)

    commonest = np.sort(np.argsort(-totals, kind="stable")[:own_states])
    commonest = commonest[totals[commonest] >= _LEAST_FOR_OWN_STATE]
    rows, own_tags = np.nonzero(emissions[commonest])
    own = np.column_stack([commonest[rows], own_tags])
    return Counts(
        tags=list(tags),
        words=words,
        emissions=emissions,
        initial=np.bincount(w[starts], minlength=V) == totals,
        own=own,
        trigrams=_trigrams(state_table(V, K, own)[w, t], starts, K + len(own)),
    )


def state_table(words: int, tags: int, own: np.ndarray) -> np.ndarray:
    """The state of each word under each tag, (V, K)."""
    table = np.tile(np.arange(tags, dtype=np.int32), (words, 1))
    table[own[:, 0], own[:, 1]] = tags + np.arange(len(own))
    return table


def _trigrams(states: np.ndarray, starts: np.ndarray, boundary: int) -> np.ndarray:
    framed = np.append(np.insert(states, np.repeat(starts, 2), boundary), boundary)
    a, b, c = framed[:-2], framed[1:-1], framed[2:]
    within = (b != boundary) | (a == boundary)  # The others straddle two sentences.
    shape = (boundary + 1,) * 3
    codes, counts = np.unique(np.ravel_multi_index((a, b, c), shape)[within], return_counts=True)
    return np.column_stack([*np.unravel_index(codes, shape), counts])
