"""The working of the linear classifiers: which words weighed how much."""

from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify.explain_knn import class_sizes, has_few_measures, operand, scales_table
from classicnlp.classify.search import comparable
from classicnlp.report import (
    Formula,
    Mark,
    Paragraph,
    Report,
    Table,
    fixed,
    from_log,
    number,
    percent,
    quoted,
    tr,
)

if TYPE_CHECKING:
    from classicnlp.classify.decisions import LinearDecision
    from classicnlp.classify.linear import LinearClassifier

_MOST_FEATURES = 15
MOST_CLASSES = 6


def leads(decision: "LinearDecision") -> tuple[np.ndarray, np.ndarray]:
    """What each feature gives the answer more than the runner-up, and their order by size."""
    first, second = (decision.classes.index(c) for c in (decision.label, decision.runner_up))
    a, b = decision.contributions[:, first], decision.contributions[:, second]
    lead = np.subtract(a, b, out=np.zeros(len(a)), where=a != b)
    return lead, np.argsort(-comparable(abs(lead)), kind="stable")


def explain_decision(decision: "LinearDecision") -> Report:
    model, order = decision.model, leads(decision)[1]
    by_score = sorted(decision.classes, key=lambda c: (c != decision.label, -decision.scores[c]))
    shown = sorted(decision.classes.index(c) for c in by_score[:MOST_CLASSES])
    rows = (_factors if _is_bayes(model) else _terms)(decision, order, shown)
    if decision.probabilities:
        shares = [percent(decision.probabilities[decision.classes[c]]) for c in shown]
        rows.append([tr("probability"), "", *shares])
    header = [_feature_heading(model), tr("value"), *(str(decision.classes[c]) for c in shown)]
    left = len(decision.classes) - len(shown)
    note = tr("Classes left out, with lower scores: {n}.", n=left) if left else ""
    return Report(
        tr("To classify: {text}", text=quoted(decision.text)) if decision.text else None,
        _method(model),
        scales_table(model),
        None if len(order) else tr("None of its words was seen in training."),
        Table(header, rows, caption=tr("The most decisive first"), note=note),
        _tie(decision),
        Paragraph(tr("Answer:"), " ", Mark(str(decision.label))),
    )


def explain_model(model: "LinearClassifier") -> Report:
    classes = model.classes_.tolist()[:MOST_CLASSES]
    columns = [
        [f"{word} ({fixed(lead, 2)})" for word, lead in model.telling_words(label)]
        for label in classes
    ]
    left = len(model.classes_) - len(classes)
    telling = Table(
        map(str, classes),
        zip_longest(*columns, fillvalue=""),
        caption=tr("Most telling for each class (its weight less the best other class's)"),
        note=tr("{n} more {n:class is|classes are} left out.", n=left) if left else "",
    )
    support = getattr(model, "support_", None)
    return Report(
        _method(model),
        class_sizes(model),
        None if support is None else tr("Support vectors: {n}.", n=len(support)),
        scales_table(model),
        _parameters(model, classes),
        telling if any(columns) and not has_few_measures(model) else None,
    )


def _is_bayes(model: "LinearClassifier") -> bool:
    return hasattr(model, "numerators_")


def _feature_heading(model: "LinearClassifier") -> str:
    return tr("word") if model.vectorizer_ is not None and model.sparse_ else tr("measure")


def _method(model: Any) -> Report:
    if _is_bayes(model) and model.variant_ == "multinomial":
        return Report(
            tr("Multinomial naive Bayes, with smoothing α = {alpha}.", alpha=model.smoothing_),
            Formula("P(c, d) = P(c) × ∏_{t} P(t | c)^{n(t, d)}"),
            Formula("P(t | c) = (n(t, c) + α) / (n(c) + α × V)"),
        )
    if _is_bayes(model):
        return Report(
            tr("Bernoulli naive Bayes, with smoothing α = {alpha}.", alpha=model.smoothing_),
            Formula("P(c, d) = P(c) × ∏_{t ∈ d} P(t | c) × ∏_{t ∉ d} (1 − P(t | c))"),
            Formula("P(t | c) = (N(t, c) + α) / (N(c) + 2 α)"),
        )
    score = Formula("score(c) = b_{c} + Σ_{i} x_{i} × w_{c, i}")
    if hasattr(model, "support_"):
        return Report(tr("Linear SVM: the highest score wins."), score)
    softmax = Formula("P(c | x) = exp score(c) / Σ_{k} exp score(k)")
    return Report(tr("Maximum entropy: the highest score wins."), score, softmax)


def _terms(decision: "LinearDecision", order: np.ndarray, shown: list[int]) -> list[list[Any]]:
    """Rows that add up to the scores."""
    model, rest = decision.model, order[_MOST_FEATURES:]
    rows: list[list[Any]] = []
    for i in order[:_MOST_FEATURES]:
        x, column = decision.values[i], decision.columns[i]
        cells = [
            f"{number(x)} × {operand(model.weights_[c, column])} = "
            + fixed(decision.contributions[i, c])
            if len(shown) <= 3
            else fixed(decision.contributions[i, c])
            for c in shown
        ]
        rows.append(
            [model.feature_name(column), x, *_best(cells, decision.contributions[i, shown])]
        )
    if len(rest):
        others = decision.contributions[rest].sum(axis=0)[shown]
        rows.append([tr("{n} {n:other|others}", n=len(rest)), "", *map(fixed, others)])
    scores = np.array(list(decision.scores.values()))[shown]
    rows.append([tr("bias"), "", *map(fixed, decision.bias[shown])])
    return [*rows, [tr("score"), "", *_best(list(map(fixed, scores)), scores)]]


def _factors(decision: "LinearDecision", order: np.ndarray, shown: list[int]) -> list[list[Any]]:
    """Rows that multiply to P(c, d)."""
    model: Any = decision.model
    rest, rows = order[_MOST_FEATURES:], [_priors(model, shown, "")]
    for i in order[:_MOST_FEATURES]:
        x, column = decision.values[i], decision.columns[i]
        cells = [_fraction(model, c, column) for c in shown]
        cells = cells if x == 1 else [f"({cell})^{number(x)}" for cell in cells]
        rows.append(
            [model.feature_name(column), x, *_best(cells, decision.contributions[i, shown])]
        )
    if len(rest):
        others = decision.contributions[rest].sum(axis=0)[shown]
        rows.append([tr("{n} {n:other|others}", n=len(rest)), "", *map(from_log, others)])
    if model.variant_ == "bernoulli":
        absent = map(from_log, (decision.bias - np.log(model.priors_))[shown])
        rows.append([tr("{n} absent", n=model.n_features_in_ - len(order)), "", *absent])
    scores = np.array(list(decision.scores.values()))[shown]
    return [*rows, [tr("product"), "", *_best(list(map(from_log, scores)), scores)]]


def _priors(model: Any, shown: Any, *blank: str) -> list[Any]:
    total = number(model.class_sizes_.sum())
    return ["P(c)", *blank, *(f"{number(model.class_sizes_[c])}/{total}" for c in shown)]


def _fraction(model: Any, c: int, column: int) -> str:
    return f"{number(model.numerators_[c, column])}/{number(model.denominators_[c])}"


def _best(cells: list[str], values: np.ndarray) -> list[str | Mark]:
    """The cells, with the largest highlighted if it stands alone."""
    top = np.isclose(values, values.max(), rtol=1e-12, atol=1e-12)
    return [
        Mark(c) if is_top and top.sum() == 1 else c for c, is_top in zip(cells, top, strict=True)
    ]


def _parameters(model: Any, classes: list[Any]) -> Table | None:
    """All of a small model."""
    if model.n_features_in_ > _MOST_FEATURES:
        return None
    shown, columns = range(len(classes)), range(model.n_features_in_)
    if _is_bayes(model):
        rows = [[model.feature_name(j), *(_fraction(model, c, j) for c in shown)] for j in columns]
        rows, caption = [_priors(model, shown), *rows], "P(t | c)"
    else:
        rows = [[model.feature_name(j), *model.weights_[: len(shown), j]] for j in columns]
        rows, caption = [*rows, [tr("bias"), *model.bias_[: len(shown)]]], tr("Weights")
    return Table([_feature_heading(model), *map(str, classes)], rows, caption=caption)


def _tie(decision: "LinearDecision") -> str | None:
    if not decision.tied:
        return None
    if decision.scores[decision.label] == -np.inf:
        return tr("Every product is 0, so only the classes' sizes remain. Smoothing prevents this.")
    tie = tr("There was a tie: {classes}.", classes=", ".join(map(str, decision.tied)))
    return f"{tie} {tr('The class with most examples wins, then the first in the alphabet.')}"
