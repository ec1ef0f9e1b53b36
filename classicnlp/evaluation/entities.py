"""Precision, recall and F on whole entities, as in the CoNLL shared tasks and seqeval.

An entity is right only if its first word, its last word and its type are all right. Most words
are outside any entity, so accuracy on words flatters even a system that finds nothing.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.corpus import Pairs, as_tagged
from classicnlp.errors import InputError, check_many
from classicnlp.evaluation.confusion import f_score
from classicnlp.evaluation.name_list import known_names, mark_names
from classicnlp.evaluation.spans import Span, scheme_of, tags_to_spans
from classicnlp.evaluation.tagging import Tagger
from classicnlp.report import Bullets, Explained, Mark, Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EXAMPLES = 3
_MOST_TYPES = 8


class Matches(NamedTuple):
    """`right` items are among both the `gold` ones and the `predicted` ones. 0 / 0 counts as 0."""

    right: int
    gold: int
    predicted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return f_score(self.precision, self.recall)


class EntityError(NamedTuple):
    """`kind` is "type", "boundaries", "missed" or "spurious". Sentences count from 0."""

    kind: str
    sentence: int
    gold: Span | None
    predicted: Span | None


@dataclass(frozen=True, eq=False, repr=False)
class EntityScores(Explained):
    """Counts over all entities (the micro-average) and `by_type`, and each error.

    `baseline` and `unseen_recall` need the training corpus, and are None without it.
    """

    total: Matches
    by_type: dict[str, Matches]
    errors: tuple[EntityError, ...]
    word_accuracy: float
    words: list[list[str]] | None = None
    baseline: float | None = None
    unseen_recall: float | None = None

    @property
    def precision(self) -> float:
        return self.total.precision

    @property
    def recall(self) -> float:
        return self.total.recall

    @property
    def f1(self) -> float:
        return self.total.f1

    def __repr__(self) -> str:
        return f"<EntityScores P {self.precision:.4f}, R {self.recall:.4f}, F {self.f1:.4f}>"

    def explain(self) -> Report:
        right, gold, predicted = self.total
        p, r, f = map(percent, (self.precision, self.recall, self.f1))
        working = [
            tr("Precision = {right} right / {n} predicted = {p}", right=right, n=predicted, p=p),
            tr("Recall = {right} right / {n} expected = {r}", right=right, n=gold, r=r),
            f"F = 2 P R / (P + R) = {f}",
        ]
        rows = [
            [label, m.gold, m.predicted, m.right, *map(percent, (m.precision, m.recall, m.f1))]
            for label, m in self.by_type.items()
        ]
        counts = [tr("entities expected"), tr("entities predicted"), tr("entities right")]
        beside = [
            (tr("accuracy on words, O included"), self.word_accuracy),
            (tr("recall on names absent from training"), self.unseen_recall),
            (tr("F of the baseline: the names seen in training"), self.baseline),
        ]
        shares = [[name, percent(share)] for name, share in beside if share is not None]
        return Report(
            Bullets(working),
            Table([tr("type"), *counts, tr("precision"), tr("recall"), "F"], rows)
            if rows
            else None,
            Table([tr("to compare with"), ""], shares),
            self._error_table() if self.errors else None,
        )

    def plot(self) -> "Figure":
        """Precision, recall and F of each type."""
        from classicnlp.evaluation.plots import plot_entity_scores

        commonest = sorted(self.by_type, key=lambda label: -self.by_type[label].gold)
        types = sorted(commonest[:_MOST_TYPES])
        shares = [
            (m.precision, m.recall, m.f1)
            for m in (*map(self.by_type.__getitem__, types), self.total)
        ]
        note = tr("Only the {n} commonest types are shown.", n=_MOST_TYPES)
        return plot_entity_scores(
            [*types, tr("total")], np.array(shares), note if types != sorted(commonest) else ""
        )

    def _error_table(self) -> Table:
        kinds = {
            "type": tr("wrong type"),
            "boundaries": tr("wrong boundaries"),
            "missed": tr("missed entity"),
            "spurious": tr("not an entity"),
        }
        rows = []
        for kind, name in kinds.items():
            errors = [error for error in self.errors if error.kind == kind]
            for rank, error in enumerate(errors[:_EXAMPLES]):
                sides = [self._shown(error, span) for span in (error.gold, error.predicted)]
                rows.append([*([None, None] if rank else [name, len(errors)]), *sides])
        header = [tr("error"), tr("count"), tr("gold standard"), tr("system")]
        return Table(header, rows, caption=tr("Errors, with the first examples of each kind"))

    def _shown(self, error: EntityError, span: Span | None) -> Mark | str:
        if span is None:
            return "—"
        if self.words is None:
            return Mark(f"{error.sentence}, {span.start}:{span.stop}", span.label)
        return Mark(" ".join(self.words[error.sentence][span.start : span.stop]), span.label)


def entity_scores(
    gold: Iterable[Iterable[Any]], predicted: Iterable[Iterable[Any]]
) -> EntityScores:
    """Compare two labellings of the same sentences, each a list of tags or of (word, tag).

    >>> entity_scores([["B-PER", "I-PER", "O", "B-LOC"]], [["B-PER", "O", "O", "B-LOC"]]).f1
    0.5
    """
    (true, words), (guessed, theirs) = _tags_of("gold", gold), _tags_of("predicted", predicted)
    if len(true) != len(guessed) or not any(true):
        raise InputError(
            tr(
                "There are {gold} gold sentences and {predicted} predicted ones. Give the same "
                "sentences on both sides, and at least one word.",
                gold=len(true),
                predicted=len(guessed),
            )
        )
    _check_entities(true)
    _check_entities(guessed)
    right, wanted, given = Counter[str](), Counter[str](), Counter[str]()
    errors: list[EntityError] = []
    same = 0
    for n, (a, b) in enumerate(zip(true, guessed, strict=True)):
        if len(a) != len(b):
            raise InputError(
                tr(
                    "Sentence {number} has {gold} gold tags but {predicted} predicted ones.",
                    number=str(n + 1),
                    gold=len(a),
                    predicted=len(b),
                )
            )
        if words and theirs and words[n] != theirs[n]:
            x, y = next(pair for pair in zip(words[n], theirs[n], strict=True) if len({*pair}) > 1)
            raise InputError(
                tr(
                    "Sentence {number} has different words: {gold} in gold, {predicted} here.",
                    number=str(n + 1),
                    gold=repr(x),
                    predicted=repr(y),
                )
            )
        first, second = tags_to_spans(a), tags_to_spans(b)
        right.update(span.label for span in set(first) & set(second))
        wanted.update(span.label for span in first)
        given.update(span.label for span in second)
        errors += _errors(n, first, second) if first != second else []
        same += sum(map(str.__eq__, a, b))
    by_type = {x: Matches(right[x], wanted[x], given[x]) for x in sorted({*wanted, *given})}
    total = Matches(right.total(), wanted.total(), given.total())
    return EntityScores(total, by_type, tuple(errors), same / sum(map(len, true)), words)


def evaluate_entities(
    tagger: Tagger, test: Iterable[Pairs], train: Iterable[Pairs] | None = None
) -> EntityScores:
    """Tag the gold words of `test` and compare the entities.

    `train` tells which names are new, and gives the baseline: mark each name seen in training,
    the longest first, with its commonest type. Ties go to the first type in the alphabet.
    """
    gold = as_tagged(test)
    scores = entity_scores(gold, tagger.tag_sents(gold.words))
    known = known_names(as_tagged(train or ()))
    if not known:
        return scores
    longest = max(map(len, known))
    baseline = entity_scores(gold, [mark_names(words, known, longest) for words in gold.words])
    unseen = {
        (n, span)
        for n, sentence in enumerate(gold)
        for span in tags_to_spans(sentence.tags)
        if tuple(sentence.words[span.start : span.stop]) not in known
    }
    found = unseen - {(error.sentence, error.gold) for error in scores.errors}
    recall = len(found) / len(unseen) if unseen else None
    return replace(scores, baseline=baseline.f1, unseen_recall=recall)


def _tags_of(
    name: str, sentences: Iterable[Iterable[Any]]
) -> tuple[list[list[str]], list[list[str]] | None]:
    """Each sentence's tags, and its words if they came too."""
    each = tr("Each sentence of {name}", name=name)
    rows = [check_many(each, row) for row in check_many(name, sentences)]
    if all(isinstance(item, str) for row in rows for item in row):
        return rows, None
    tagged = as_tagged(rows)
    return [sentence.tags for sentence in tagged], tagged.words


def _check_entities(rows: list[list[str]]) -> None:
    kinds = {tag for tags in rows for tag in tags}
    if scheme_of(rows) is None and "O" not in kinds and len(kinds) > 1:
        raise InputError(
            tr(
                "Tags such as {tag} are not entity tags: none is O, B-… or I-…. For parts of "
                "speech, evaluate the tagger's accuracy.",
                tag=repr(min(kinds)),
            )
        )


def _errors(n: int, gold: list[Span], predicted: list[Span]) -> list[EntityError]:
    """One error for each gold entity not found, and one for each prediction that touches none."""
    owner = {i: span for span in predicted for i in range(span.start, span.stop)}
    covered = {i for span in gold for i in range(span.start, span.stop)}
    errors = []
    for span in gold:
        near = next((owner[i] for i in range(span.start, span.stop) if i in owner), None)
        if near != span:
            kind = "missed" if near is None else "type" if near[:2] == span[:2] else "boundaries"
            errors.append(EntityError(kind, n, span, near))
    stray = [span for span in predicted if covered.isdisjoint(range(span.start, span.stop))]
    return errors + [EntityError("spurious", n, None, span) for span in stray]
