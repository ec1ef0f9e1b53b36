"""The baseline for entities: mark the names that were seen in training, the longest first."""

from collections import Counter
from collections.abc import Sequence

from classicnlp.corpus import TaggedCorpus
from classicnlp.evaluation.spans import spans_to_tags, tags_to_spans


def known_names(train: TaggedCorpus) -> dict[tuple[str, ...], str]:
    """Each name's commonest type; of several, the first in the alphabet."""
    counts = Counter(
        (tuple(sentence.words[start:stop]), label)
        for sentence in train
        for start, stop, label in tags_to_spans(sentence.tags)
    )
    known: dict[tuple[str, ...], str] = {}
    for (name, label), _ in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        known.setdefault(name, label)
    return known


def mark_names(words: Sequence[str], known: dict[tuple[str, ...], str], longest: int) -> list[str]:
    """One sentence's tags. No known name has more than `longest` words."""
    spans, i = [], 0
    while i < len(words):
        ends = range(min(len(words), i + longest), i, -1)
        stop = next((j for j in ends if tuple(words[i:j]) in known), None)
        if stop:
            spans.append((i, stop, known[tuple(words[i:stop])]))
        i = stop or i + 1
    return spans_to_tags(spans, len(words))
