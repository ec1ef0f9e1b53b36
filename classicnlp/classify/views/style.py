"""The working of Delta: rates, z-scores, and each word's part in a distance."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from classicnlp.classify.base import Classifier
from classicnlp.classify.views.neighbours import written_distance
from classicnlp.classify.views.wording import class_sizes
from classicnlp.classify.vote import Neighbour
from classicnlp.report import Formula, Mark, Report, Table, fixed, number, tr

_MOST_TEXTS, _MOST_NEAREST, _MOST_WORDS = 60, 8, 12
_FORMULAS = {
    "burrows": "Δ(q, x) = 1/n × Σ_{i} |z_{i}(q) − z_{i}(x)|",
    "cosine": "Δ(q, x) = 1 − Σ_{i} z_{i}(q) × z_{i}(x) / (‖z(q)‖ × ‖z(x)‖)",
}


def rule(model: Classifier, distance: str) -> Report:
    return Report(
        tr(
            "Delta on the {n} most frequent terms. f is a term's rate per thousand, μ its mean "
            "over the known texts, and σ its standard deviation.",
            n=model.n_features_in_,
        ),
        Formula("z_{i} = (f_{i} − μ_{i}) / σ_{i}"),
        Formula(_FORMULAS[distance]),
    )


def explain_delta(
    model: Classifier, distance: str, labels: Sequence[Any], nearest: Sequence[Neighbour]
) -> Report:
    names, n = model.example_names(), len(labels)
    odd = [own != other.label for own, other in zip(labels, nearest, strict=True)]
    shown = sorted(sorted(range(n), key=lambda i: not odd[i])[:_MOST_TEXTS])
    rows = [
        [
            *(names[i], str(labels[i]), names[nearest[i].position]),
            *((Mark if odd[i] else str)(str(nearest[i].label)), fixed(nearest[i].distance)),
        ]
        for i in shown
    ]
    header = [tr("text"), tr("class"), tr("nearest other text"), tr("its class"), "Δ"]
    note = tr("{shown} of {n} are shown, disagreements before the rest.", shown=len(rows), n=n)
    return Report(
        class_sizes(model),
        rule(model, distance),
        Table(header, rows, note=note * (n > len(rows))),
        tr("The nearest other text has the same class for {k} of {n}.", k=n - sum(odd), n=n),
    )


def ranking(model: Classifier, neighbours: Sequence[Neighbour]) -> Table:
    """The nearest texts, and always the nearest of another class, which gives the margin."""
    rival = [n for n in neighbours if n.label != neighbours[0].label][:1]
    shown, names = dict.fromkeys([*neighbours[:_MOST_NEAREST], *rival]), model.example_names()
    rows = [
        [neighbours.index(n) + 1, names[n.position], str(n.label), fixed(n.distance, 4)]
        for n in shown
    ]
    header = [tr("rank"), tr("text"), tr("class"), "Δ"]
    return Table(header, rows, caption=tr("The neighbours, nearest first"))


def working(
    model: Classifier, distance: str, rates: np.ndarray, x: np.ndarray, nearest: Neighbour
) -> Report:
    """`rates` are the new text's, and `x` the z-scores of the `nearest`."""
    assert model.scales_ is not None
    q, n = model._rescaled(rates), len(x)
    parts = abs(q - x) if distance == "burrows" else q * x
    table = np.column_stack([rates, *model.scales_, q, x, parts])[:_MOST_WORDS]
    rows = [[model.feature_name(i), *map(fixed, row)] for i, row in enumerate(table)]
    if n > len(table):
        others = tr("{n} {n:other|others}", n=n - len(table))
        rows.append([others, *"…" * 5, fixed(parts[len(table) :].sum())])
    rows.append([tr("sum"), *[""] * 5, fixed(parts.sum())])
    part, total = "|z(q) − z(x)|", f"{fixed(parts.sum())} / {number(n)}"
    if distance == "cosine":
        part, total = "z(q) × z(x)", written_distance(q, x, "cosine")
    caption = tr("The new text q beside x = {name}", name=model.example_names()[nearest.position])
    header = [tr("term"), "f(q)", "μ", "σ", "z(q)", "z(x)", part]
    return Report(
        Table(header, rows, caption=caption, note=tr("Rounded to three decimals.")),
        f"Δ = {total} = {fixed(nearest.distance, 4)}",
    )


def columns(
    neighbours: Sequence[Neighbour], names: Sequence[str], name: str, label: str
) -> dict[str, Any]:
    """For a data frame, under these two headers and `delta`."""
    positions, labels, deltas = zip(*neighbours, strict=True)
    return {name: [names[i] for i in positions], label: labels, "delta": deltas}
