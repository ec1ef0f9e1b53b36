"""The stretches of a sentence that could be an answer: entities, runs of tags, and phrases."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from classicnlp.answers.sentences import CONTENT, Sentence

MAX_WORDS = 30

# One letter for each tag, so that a run of tags is a regular expression.
_LETTERS = {"NUM": "9", "PROPN": "P", "X": "P", "NOUN": "N", "SYM": "N", "ADJ": "A"}
_RUNS = [re.compile(run) for run in ("9+", "9+N", "9N9", "N9", "P+9?", "A*NA*", "A")]
_NEVER_FIRST = ("PUNCT", "CCONJ")
_NEVER_LAST = ("PUNCT", "CCONJ", "SCONJ", "ADP", "DET", "AUX")
_PAIRS = {"(": ")", "«": "»", "[": "]"}


class Candidate(NamedTuple):
    """The words from `start` up to `stop`, and the `sources` that proposed them."""

    sentence: Sentence
    start: int
    stop: int
    sources: tuple[str, ...]

    @property
    def text(self) -> str:
        """With the closing bracket, if the opening one is inside."""
        words, stop = self.sentence.words, self.stop
        inside = words[self.start : stop]
        is_open = [b for a, b in _PAIRS.items() if inside.count(a) > inside.count(b)]
        return self.sentence.text(self.start, stop + (stop < len(words) and words[stop] in is_open))

    @property
    def head(self) -> int:
        """The word that is highest in the tree, a content word if possible."""
        s = self.sentence
        return min(
            range(self.start, self.stop),
            key=lambda i: (len(s.ancestors[i]), s.tags[i] not in CONTENT),
        )


def candidates(sentence: Sentence) -> list[Candidate]:
    """Each span once, in the order of the text."""
    found: dict[tuple[int, int], dict[str, None]] = {}
    proposed = {"entity": sentence.entities, "tags": tag_runs(sentence), "parse": phrases(sentence)}
    for source, spans in proposed.items():
        for start, stop in spans:
            while start < stop and sentence.tags[start] in _NEVER_FIRST:
                start += 1
            while start < stop and sentence.tags[stop - 1] in _NEVER_LAST:
                stop -= 1
            if 0 < stop - start <= MAX_WORDS:
                found.setdefault((start, stop), {})[source] = None
    return [Candidate(sentence, *span, tuple(found[span])) for span in sorted(found)]


def tag_runs(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Numbers, dates, names, and nouns with their adjectives. They need no parse to be right."""
    letters = "".join(_LETTERS.get(tag, "-") for tag in sentence.tags)
    return (found.span() for run in _RUNS for found in run.finditer(letters))


def phrases(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Each content word with its nearest dependents on the right: none, one, two… or all.

    On the left it takes them all, less the preposition and the article. A verb also goes alone.
    """
    for head in (i for i, tag in enumerate(sentence.tags) if tag in CONTENT):
        first = sentence.subtrees[head][0]
        while first < head and sentence.tags[first] in ("ADP", "DET", *_NEVER_FIRST):
            first += 1
        is_verb = sentence.tags[head] == "VERB" or "AUX" in sentence.tags[first:head]
        right = [sentence.subtrees[child][1] for child in sentence.children[head] if child > head]
        for start in (first, head) if is_verb else (first,):
            yield from ((start, stop) for stop in (head + 1, *right))
