"""Evaluating a tagger: accuracy on known and unknown words, a baseline, and its errors."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from classicnlp.corpus import Pairs, as_tagged
from classicnlp.errors import InputError
from classicnlp.evaluation.confusion import Confusion, confusion
from classicnlp.report import Explained, Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Tagger(Protocol):
    """Ours, NLTK's or a student's."""

    def tag_sents(self, sentences: Any, /) -> Iterable[Pairs]: ...


@dataclass(frozen=True, eq=False, repr=False)
class TaggerScores(Explained):
    """`errors` counts each (word, true tag, predicted tag).

    Without the training corpus, or where there is no such word, an accuracy is None.
    """

    confusion: Confusion
    errors: Counter[tuple[str, str, str]]
    known_accuracy: float | None
    unknown_accuracy: float | None
    unknown_words: int | None
    baseline: float | None

    @property
    def accuracy(self) -> float:
        return self.confusion.accuracy

    @property
    def words(self) -> int:
        return int(self.confusion.counts.sum())

    def __repr__(self) -> str:
        return f"<TaggerScores on {self.words:,} words, accuracy {self.accuracy:.4f}>"

    def explain(self) -> Report:
        unknown = self.unknown_words or 0
        lines = [
            (tr("all words"), self.words, self.accuracy),
            (tr("words seen in training"), self.words - unknown, self.known_accuracy),
            (tr("unknown words"), unknown, self.unknown_accuracy),
            (tr("baseline: each word's most frequent tag"), self.words, self.baseline),
        ]
        rows = [[name, n, percent(share, 2)] for name, n, share in lines if share is not None]
        return Report(
            Table(["", tr("words"), tr("accuracy")], rows),
            self.confusion.matrix(),
            self._commonest_errors() if self.errors else None,
        )

    def _commonest_errors(self) -> Table:
        by_tags: dict[tuple[str, str], Counter[str]] = {}
        for (word, true, predicted), n in sorted(self.errors.items()):
            by_tags.setdefault((true, predicted), Counter())[word] = n
        rows = [
            [*tags, words.total(), "  ".join(f"{w} ({n})" for w, n in words.most_common(4))]
            for tags, words in sorted(by_tags.items(), key=lambda x: (-x[1].total(), x[0]))[:10]
        ]
        header = [tr("true tag"), tr("predicted tag"), tr("errors"), tr("commonest words")]
        return Table(header, rows, caption=tr("Commonest errors"))

    def plot(self) -> "Figure":
        """The confusion matrix."""
        return self.confusion.plot()


def evaluate_tagger(
    tagger: Tagger, test: Iterable[Pairs], train: Iterable[Pairs] | None = None
) -> TaggerScores:
    """Tag the gold words of `test` and compare.

    `train` tells which words are known, and gives the baseline: each word's most frequent tag,
    and the commonest tag of all for an unknown word. Ties go to the first tag in the alphabet.
    """
    gold = as_tagged(test)
    words = [word for sentence in gold for word, _ in sentence]
    true = [tag for sentence in gold for _, tag in sentence]
    if not words:
        raise InputError(tr("There is no tagged sentence to evaluate on."))
    predicted = [tag for sentence in tagger.tag_sents(gold.words) for _, tag in sentence]
    matrix = confusion(true, predicted)
    triples = list(zip(words, true, predicted, strict=True))
    errors = Counter(triple for triple in triples if triple[1] != triple[2])
    pairs = Counter(pair for sentence in as_tagged(train or ()) for pair in sentence)
    if not pairs:
        return TaggerScores(matrix, errors, None, None, None, None)

    usual: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for (word, tag), n in sorted(pairs.items(), key=lambda item: (-item[1], item[0])):
        usual.setdefault(word, tag)
        totals[tag] += n
    default = max(sorted(totals), key=totals.__getitem__)
    known = [t == p for word, t, p in triples if word in usual]
    unknown = [t == p for word, t, p in triples if word not in usual]
    baseline = [usual.get(word, default) == t for word, t, _ in triples]
    return TaggerScores(matrix, errors, _mean(known), _mean(unknown), len(unknown), _mean(baseline))


def _mean(right: list[bool]) -> float | None:
    return sum(right) / len(right) if right else None
