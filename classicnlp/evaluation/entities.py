"""Precision, recall and F on whole entities, as in the CoNLL shared tasks and seqeval.

An entity is right only if its first word, its last word and its type are all right. Most words
are outside any entity, so accuracy on words flatters even a system that finds nothing.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from classicnlp.corpus import Pairs, TaggedCorpus, as_tagged
from classicnlp.errors import InputError, check_many
from classicnlp.evaluation import entities_explain
from classicnlp.evaluation.confusion import f_score
from classicnlp.evaluation.spans import Span, scheme_of, spans_to_tags, tags_to_spans
from classicnlp.evaluation.tagging import Tagger
from classicnlp.report import Explained, Report, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
        return entities_explain.report(self)

    def plot(self) -> "Figure":
        """Precision, recall and F of each type."""
        from classicnlp.evaluation.entities_plot import plot_entity_scores

        return plot_entity_scores(self)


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
    known = _names(as_tagged(train or ()))
    if not known:
        return scores
    longest = max(map(len, known))
    baseline = entity_scores(gold, [_look_up(words, known, longest) for words in gold.words])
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


def _names(train: TaggedCorpus) -> dict[tuple[str, ...], str]:
    counts = Counter(
        (tuple(sentence.words[start:stop]), label)
        for sentence in train
        for start, stop, label in tags_to_spans(sentence.tags)
    )
    known: dict[tuple[str, ...], str] = {}
    for (name, label), _ in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        known.setdefault(name, label)
    return known


def _look_up(words: Sequence[str], known: dict[tuple[str, ...], str], longest: int) -> list[str]:
    spans, i = [], 0
    while i < len(words):
        ends = range(min(len(words), i + longest), i, -1)
        stop = next((j for j in ends if tuple(words[i:j]) in known), None)
        if stop:
            spans.append((i, stop, known[tuple(words[i:stop])]))
        i = stop or i + 1
    return spans_to_tags(spans, len(words))
