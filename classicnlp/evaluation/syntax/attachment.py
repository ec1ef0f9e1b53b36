"""Attachment scores of dependency trees, as in the CoNLL 2018 shared task.

    UAS = words with the right head / words
    LAS = words with the right head and relation / words

Punctuation counts, and relations are compared without their subtype: `obl:mod` is `obl`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from classicnlp.corpus import Pairs, TaggedSentence, as_tagged
from classicnlp.errors import InputError, listing, warn
from classicnlp.report import Explained, Report, Table, percent, to_frame, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Parser(Protocol):
    """Ours or a student's."""

    def parse_sents(self, sentences: Any, /) -> Iterable[Any]: ...


@dataclass(frozen=True, eq=False, repr=False)
class AttachmentScores(Explained):
    """By gold relation: its `words`, those rightly `attached`, and those `labelled` too."""

    words: Counter[str]
    attached: Counter[str]
    labelled: Counter[str]

    @property
    def uas(self) -> float:
        return self.attached.total() / self.words.total()

    @property
    def las(self) -> float:
        return self.labelled.total() / self.words.total()

    def _columns(self) -> dict[str, list[Any]]:
        names = sorted(self.words, key=lambda name: (-self.words[name], name))
        return {
            "relation": names,
            "words": [self.words[name] for name in names],
            "uas": [self.attached[name] / self.words[name] for name in names],
            "las": [self.labelled[name] / self.words[name] for name in names],
        }

    def to_frame(self) -> Any:
        """One row a gold relation: relation, words, uas, las."""
        return to_frame(self._columns())

    def explain(self) -> Report:
        total = self.words.total()
        scores = [
            ["UAS", tr("right head"), self.attached.total(), total, percent(self.uas, 2)],
            [
                "LAS",
                tr("right head and relation"),
                self.labelled.total(),
                total,
                percent(self.las, 2),
            ],
        ]
        columns = zip(*self._columns().values(), strict=True)
        rows = [[name, n, percent(uas), percent(las)] for name, n, uas, las in columns]
        return Report(
            Table(
                ["", "", tr("words"), tr("out of"), tr("score")],
                scores,
                note=tr("Punctuation counts. Subtypes do not: obl:mod is obl."),
            ),
            Table([tr("true relation"), tr("words"), "UAS", "LAS"], rows),
        )

    def plot(self) -> "Figure":
        """Both scores, for the fifteen commonest relations."""
        from classicnlp.report.style import plot_bars

        names, _, uas, las = (column[:15] for column in self._columns().values())
        bars = [("UAS", np.array(uas)), ("LAS", np.array(las))]
        return plot_bars(names, bars, tr("score"), tr("The commonest relations"))

    def __repr__(self) -> str:
        size = f"{self.words.total():,} words"
        return f"<AttachmentScores on {size}, UAS {self.uas:.4f}, LAS {self.las:.4f}>"


def attachment_scores(gold: Iterable[Pairs], predicted: Iterable[Pairs]) -> AttachmentScores:
    """Compare two sets of trees over the same words. Each is a `TaggedSentence` with `heads`."""
    true, found = as_tagged(gold), as_tagged(predicted)
    check_same_words(true.words, found.words)
    scores = AttachmentScores(Counter(), Counter(), Counter())
    for sentence, parsed in zip(true, found, strict=True):
        guesses = dict(enumerate(_arcs(parsed)))
        for i, (head, relation) in enumerate(_arcs(sentence)):
            scores.words[relation] += 1
            scores.attached[relation] += i in guesses and guesses[i][0] == head
            scores.labelled[relation] += guesses.get(i) == (head, relation)
    if not scores.words:
        raise InputError(tr("There is no gold tree to evaluate on."))
    if left := [str(k) for k, sentence in enumerate(true, 1) if sentence and not sentence.heads]:
        warn(
            tr(
                "Not scored, for lack of gold heads: {n:sentence|sentences} {numbers}.",
                n=len(left),
                numbers=listing(left),
            )
        )
    return scores


def evaluate_parser(parser: Parser, test: Iterable[Pairs]) -> AttachmentScores:
    """Parse the words of `test`, with the tags and lemmas that they have there, and compare."""
    gold = as_tagged(test)
    bare = [sentence.replace(heads=None, relations=None) for sentence in gold]
    return attachment_scores(gold, parser.parse_sents(bare))


def _arcs(sentence: TaggedSentence) -> list[tuple[int, str]]:
    names = (name.partition(":")[0] for name in sentence.relations or "_" * len(sentence))
    return list(zip(sentence.heads or (), names, strict=False))


def check_same_words(gold: list[list[str]], predicted: list[list[str]]) -> None:
    if len(gold) != len(predicted):
        raise InputError(
            tr("There are {n} gold trees but {other} parses.", n=len(gold), other=len(predicted))
        )
    for k, (words, others) in enumerate(zip(gold, predicted, strict=True), 1):
        if words != others:
            raise InputError(
                tr(
                    "Sentence {number} ({start}) does not have the same words in both trees.",
                    number=str(k),
                    start=" ".join(words[:8]),
                )
            )
