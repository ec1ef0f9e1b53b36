"""The report on a whole model: its features, its strongest clues, its transitions."""

import numpy as np

from classicnlp.crf.field import Field
from classicnlp.crf.results.evidence import signed
from classicnlp.report import Formula, Heading, Report, Table, number, tr

_MOST_TAGS = 20


def strongest(field: Field, k: int, n: int) -> dict[str, float]:
    """The highest weights for tag k. Ties go to the first feature, then alphabetically."""
    column = field.weights.W[:, k]
    rows = np.argsort(-column, kind="stable")[:n]
    return {field.clue(row): float(column[row]) for row in rows if np.isfinite(column[row])}


def transition_table(field: Field) -> tuple[np.ndarray, list[str], list[str]]:
    """The weights from each row to each column, start and stop included, and their names."""
    start, A, stop, _ = field.weights
    n, tags = _MOST_TAGS, field.tags[:_MOST_TAGS]
    values = np.block([[start[:n], np.nan], [A[:n, :n], stop[:n, None]]])
    return values, [tr("start"), *tags], [*tags, tr("stop")]


def tags_left_out(field: Field) -> str:
    note = tr("Only the first {n} of {all} tags are shown.", n=_MOST_TAGS, all=len(field.tags))
    return note * (len(field.tags) > _MOST_TAGS)


def model_report(field: Field, chained: bool, losses: list[float], converged: bool) -> Report:
    size = tr(
        "Tags: {tags}. Clues: {clues}. Weights of clues: {weights}.",
        tags=len(field.tags),
        clues=len(field.weights.W),
        weights=np.count_nonzero(field.weights.W),
    )
    terms = "A(y_{t−1}, y_{t}) + " * chained + "Σ_{f} x_{f}(w, t) × W(f, y_{t})"
    return Report(
        Heading(tr("Conditional random field") if chained else tr("Maximum-entropy tagger")),
        Formula(f"P(y | w) = exp(Σ_{{t}} {terms}) / Z(w)"),
        size,
        _training(losses, converged) if losses else None,
        _features(field),
        _strongest(field),
        _transitions(field) if chained else None,
    )


def _training(losses: list[float], converged: bool) -> str:
    loss = tr("Loss after iteration {n}: {loss}.", n=len(losses), loss=number(losses[-1]))
    ending = tr("It had settled.") if converged else tr("It was still falling at that limit.")
    return f"{loss} {ending}"


def _features(field: Field) -> Table:
    rows = [[f.__name__, len(v)] for f, v in zip(field.features, field.values, strict=True)]
    return Table([tr("feature function"), tr("clues")], rows)


def _strongest(field: Field) -> Table:
    rows = [
        [tag, "  ".join(f"{c} ({signed(w)})" for c, w in strongest(field, k, 4).items() if w)]
        for k, tag in enumerate(field.tags[:_MOST_TAGS])
    ]
    return Table([tr("tag"), tr("strongest clues")], rows, note=tags_left_out(field))


def _transitions(field: Field) -> Table:
    values, rows, columns = transition_table(field)
    cells = [[name, *map(signed, row)] for name, row in zip(rows, values.tolist(), strict=True)]
    caption = tr("Weights of the transitions, from row to column")
    return Table(["", *columns], cells, caption=caption, note=tags_left_out(field))
