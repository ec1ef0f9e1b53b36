"""Merging two words into a pseudo-word, so that no context gives the answer away.

Both words are masked everywhere. The corpus is cut into passages, which no context crosses. A line
that the corpus repeats, as debates repeat their headings and petitions, is used once.
"""

from dataclasses import replace
from typing import Any

from classicnlp.errors import InputError, warn
from classicnlp.report import percent, tr
from classicnlp.senses.concordance import Concordance, Occurrence
from classicnlp.senses.contexts import Target, locate, passages_of, target_of
from classicnlp.text import Analyzer, tokenize_with_offsets

_MOST_OVERLAP, _MOST_RATIO = 0.1, 3


def merge_words(
    first: str, second: str, corpus: Any, window: int, size: int, analyzer: Analyzer | None
) -> tuple[Concordance, float]:
    """The pseudo-word with the two words as senses, and how much their contexts overlap."""
    target = target_of([first, second], analyzer)._replace(name=f"{first}_{second}")
    if len(target.forms) < 2:
        raise InputError(
            tr(
                "{first} and {second} are the same word. Give two different ones.",
                first=repr(first),
                second=repr(second),
            )
        )
    original = {target.analyzer(word)[0]: word for word in (first, second)}
    whole = passages_of(corpus, target.analyzer.language)
    passages = [lines[i : i + size] for lines in whole for i in range(0, len(lines), size)]
    found = locate(target, passages, window, each_form=True)
    found = found.with_senses(original[target.analyzer([o.word])[0]] for o in found.occurrences)
    lines = {
        word: {o.line for o in found.occurrences if o.sense == word} for word in (first, second)
    }
    first_line: dict[tuple[Any, ...], int] = {}
    merged = [
        o._replace(left=_mask(target, o.left), word=target.name, right=_mask(target, o.right))
        for o in found.occurrences
        if first_line.setdefault((o.sense, *_wording(target, o)), o.line) == o.line
    ]
    rare, common = sorted(lines, key=[o.sense for o in merged].count)
    few = [o for o in merged if o.sense == rare]
    overlap = sum(not lines[common].isdisjoint(o.context) for o in few) / len(few)
    if overlap > _MOST_OVERLAP:
        warn(
            tr(
                "{rare} and {common} share contexts: {share} of the first's hold the second. They "
                "are not two distinct senses, so the scores will be low.",
                rare=repr(rare),
                common=repr(common),
                share=percent(overlap, 0),
            )
        )
    if len(merged) - len(few) > _MOST_RATIO * len(few):
        warn(
            tr(
                "{common} occurs {many} times and {rare} only {few}. Judge the scores against the "
                "most frequent sense, which is already high.",
                common=repr(common),
                many=len(merged) - len(few),
                rare=repr(rare),
                few=len(few),
            )
        )
    return replace(found, occurrences=tuple(merged)), overlap


def _wording(target: Target, occurrence: Occurrence) -> list[str]:
    """What makes two lines the same: their terms, whatever their punctuation."""
    return [*target.analyzer(occurrence.left), "", *target.analyzer(occurrence.right)]


def _mask(target: Target, text: str) -> str:
    for token, start, end in reversed(tokenize_with_offsets(text, target.analyzer.language)):
        if target.analyzer.term(token) in target.masked:
            text = text[:start] + target.name + text[end:]
    return text
