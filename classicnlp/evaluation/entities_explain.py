"""The report on entity scores: the formulas with their counts, each type, and the errors."""

from typing import TYPE_CHECKING

from classicnlp.evaluation.spans import Span
from classicnlp.report import Bullets, Mark, Report, Table, percent, tr

if TYPE_CHECKING:
    from classicnlp.evaluation.entities import EntityError, EntityScores

_EXAMPLES = 3


def report(scores: "EntityScores") -> Report:
    right, gold, predicted = scores.total
    p, r, f = map(percent, (scores.precision, scores.recall, scores.f1))
    working = [
        tr("Precision = {right} right / {n} predicted = {p}", right=right, n=predicted, p=p),
        tr("Recall = {right} right / {n} expected = {r}", right=right, n=gold, r=r),
        f"F = 2 P R / (P + R) = {f}",
    ]
    rows = [
        [label, m.gold, m.predicted, m.right, *map(percent, (m.precision, m.recall, m.f1))]
        for label, m in scores.by_type.items()
    ]
    counts = [tr("entities expected"), tr("entities predicted"), tr("entities right")]
    beside = [
        (tr("accuracy on words, O included"), scores.word_accuracy),
        (tr("recall on names absent from training"), scores.unseen_recall),
        (tr("F of the baseline: the names seen in training"), scores.baseline),
    ]
    shares = [[name, percent(share)] for name, share in beside if share is not None]
    return Report(
        Bullets(working),
        Table([tr("type"), *counts, tr("precision"), tr("recall"), "F"], rows) if rows else None,
        Table([tr("to compare with"), ""], shares),
        _errors(scores) if scores.errors else None,
    )


def _errors(scores: "EntityScores") -> Table:
    kinds = {
        "type": tr("wrong type"),
        "boundaries": tr("wrong boundaries"),
        "missed": tr("missed entity"),
        "spurious": tr("not an entity"),
    }
    rows = []
    for kind, name in kinds.items():
        errors = [error for error in scores.errors if error.kind == kind]
        for rank, error in enumerate(errors[:_EXAMPLES]):
            sides = [_shown(scores, error, span) for span in (error.gold, error.predicted)]
            rows.append([*([None, None] if rank else [name, len(errors)]), *sides])
    header = [tr("error"), tr("count"), tr("gold standard"), tr("system")]
    return Table(header, rows, caption=tr("Errors, with the first examples of each kind"))


def _shown(scores: "EntityScores", error: "EntityError", span: Span | None) -> Mark | str:
    if span is None:
        return "—"
    if scores.words is None:
        return Mark(f"{error.sentence}, {span.start}:{span.stop}", span.label)
    return Mark(" ".join(scores.words[error.sentence][span.start : span.stop]), span.label)
