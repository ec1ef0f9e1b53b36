"""What the reports of every classifier say alike: classes, points and scales."""

from typing import Any

import numpy as np

from classicnlp.classify.base import Classifier
from classicnlp.report import Table, get_locale, number, tr

FEW_MEASURES = 5


def shown_label(model: Classifier, label: Any) -> str:
    """A class's name, or the words for the label that belongs to no class."""
    return str(label) if label in model.classes_.tolist() else tr("I don't know")


def has_few_measures(model: Classifier) -> bool:
    return model.n_features_in_ <= FEW_MEASURES


def class_sizes(model: Classifier) -> str:
    pairs = list(zip(model.classes_.tolist(), model.class_sizes_, strict=True))
    sizes = ", ".join(f"{label} ({number(n)})" for label, n in pairs[:20])
    return tr(
        "Examples: {n}. Features: {features}. Classes: {sizes}.",
        n=model.class_sizes_.sum(),
        features=model.n_features_in_,
        sizes=sizes + (" …" if len(pairs) > 20 else ""),
    )


def scales_table(model: Classifier) -> Table | None:
    if model.scales_ is None or not has_few_measures(model):
        return None
    rows = [[model.feature_name(j), *pair] for j, pair in enumerate(np.transpose(model.scales_))]
    caption = tr("Rescaling: each value becomes (value − origin) / unit")
    return Table([tr("measure"), tr("origin"), tr("unit")], rows, caption=caption)


def coordinates(point: np.ndarray) -> str:
    return f"({(' ; ' if get_locale() == 'fr' else ', ').join(map(number, point))})"


def operand(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)
