"""The working of nearest neighbours: each distance written out, then the vote."""

from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify.distances import dense
from classicnlp.classify.vote import Neighbour, leaders, voices
from classicnlp.report import (
    Formula,
    Mark,
    Paragraph,
    Report,
    Table,
    get_locale,
    number,
    quoted,
    tr,
)

if TYPE_CHECKING:
    from classicnlp.classify.base import Classifier
    from classicnlp.classify.decisions import NeighbourDecision
    from classicnlp.classify.knn import KNN

FEW_MEASURES = 5
_MOST_ROWS = 25
_FORMULAS = {
    "euclidean": "d(q, x) = √ Σ_{i} (q_{i} − x_{i})²",
    "manhattan": "d(q, x) = Σ_{i} |q_{i} − x_{i}|",
    "cosine": "d(q, x) = 1 − q · x / (‖q‖ × ‖x‖)",
}


def explain_decision(decision: "NeighbourDecision") -> Report:
    model = decision.model
    has_nothing = model.distance_name == "cosine" and not decision.point.any()
    return Report(
        tr("To classify: {text}", text=quoted(decision.text)) if decision.text else None,
        _measures(model, decision.point),
        _rule(model),
        tr("Its vector is null: it resembles no example, so the vote means little.")
        if has_nothing
        else None,
        _neighbours(decision) if decision.neighbours else None,
        *_vote(decision),
        Paragraph(tr("Answer:"), " ", Mark(shown_label(model, decision.label))),
    )


def explain_knn(model: "KNN") -> Report:
    n, few = len(model.labels_), has_few_measures(model)
    names = [model.feature_name(j) for j in range(model.n_features_in_)] if few else []
    rows = [
        [
            i + 1,
            str(model.labels_[i]),
            *(dense(model.examples_[[i]])[0] if few else ()),
            *model.excerpts_[i : i + 1],
        ]
        for i in range(min(n, _MOST_ROWS))
    ]
    header = [tr("no."), tr("class"), *names, *([tr("text")] if model.excerpts_ else [])]
    note = tr("The first {shown} of {n} are shown.", shown=len(rows), n=n) if n > len(rows) else ""
    return Report(
        tr("Nearest neighbours: the model keeps its examples."),
        class_sizes(model),
        _rule(model),
        scales_table(model),
        Table(header, rows, note=note),
    )


def shown_label(model: "Classifier", label: Any) -> str:
    """A class's name, or the words for the label that belongs to no class."""
    return str(label) if label in model.classes_.tolist() else tr("I don't know")


def has_few_measures(model: "Classifier") -> bool:
    return model.n_features_in_ <= FEW_MEASURES


def class_sizes(model: "Classifier") -> str:
    pairs = list(zip(model.classes_.tolist(), model.class_sizes_, strict=True))
    sizes = ", ".join(f"{label} ({number(n)})" for label, n in pairs[:20])
    return tr(
        "Examples: {n}. Features: {features}. Classes: {sizes}.",
        n=model.class_sizes_.sum(),
        features=model.n_features_in_,
        sizes=sizes + (" …" if len(pairs) > 20 else ""),
    )


def scales_table(model: "Classifier") -> Table | None:
    if model.scales_ is None or not has_few_measures(model):
        return None
    rows = [[model.feature_name(j), *pair] for j, pair in enumerate(np.transpose(model.scales_))]
    caption = tr("Rescaling: each value becomes (value − origin) / unit")
    return Table([tr("measure"), tr("origin"), tr("unit")], rows, caption=caption)


def coordinates(point: np.ndarray) -> str:
    return f"({(' ; ' if get_locale() == 'fr' else ', ').join(map(number, point))})"


def written_distance(q: np.ndarray, x: np.ndarray, distance: str) -> str:
    """The calculation, term by term if it is short."""
    if distance == "cosine":
        lengths = np.linalg.norm(q), np.linalg.norm(x)
        if not all(lengths):
            return "1 − 0"
        return f"1 − {operand(q @ x)} / ({number(lengths[0])} × {number(lengths[1])})"
    gaps = [f"{number(a)} − {operand(b)}" for a, b in zip(q[:FEW_MEASURES], x, strict=False)]
    if distance == "manhattan":
        if len(q) > FEW_MEASURES:
            return tr("{n} {n:difference|differences}", n=np.count_nonzero(q - x))
        return " + ".join(f"|{gap}|" for gap in gaps)
    total = number(((q - x) ** 2).sum())
    root = f"√({total})" if "×" in total else f"√{total}"
    if len(q) > FEW_MEASURES:
        return root
    return f"√({' + '.join(f'({gap})²' for gap in gaps)}) = {root}"


def operand(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _rule(model: "KNN") -> Report:
    names = {"euclidean": tr("Euclidean"), "manhattan": tr("Manhattan"), "cosine": tr("cosine")}
    vote = tr("one vote each") if model.vote == "majority" else tr("1 / distance each")
    rule = tr(
        "k = {k}; {distance} distance; {vote}.",
        k=model.k,
        distance=names[model.distance_name],
        vote=vote,
    )
    if model.max_distance is not None:
        rule += " " + tr("No example votes from farther than {limit}.", limit=model.max_distance)
    return Report(rule, Formula(_FORMULAS[model.distance_name]))


def _measures(model: "KNN", point: np.ndarray) -> Report:
    if not has_few_measures(model):
        return Report()
    names = ", ".join(model.feature_name(j) for j in range(len(point)))
    return Report(
        tr("Measures ({names}): {point}.", names=names, point=coordinates(point)),
        scales_table(model),
        tr("Once rescaled: {point}.", point=coordinates(model._rescaled(point)))
        if model.scales_ is not None
        else None,
    )


def _neighbours(decision: "NeighbourDecision") -> Table:
    model, shown = decision.model, decision.neighbours[:_MOST_ROWS]
    q = model._rescaled(decision.point)
    X = model._rescaled(dense(model.examples_[[n.position for n in shown]]))
    columns: dict[str, list[Any]] = {
        tr("no."): [n.position + 1 for n in shown],
        tr("class"): [
            Mark(str(n.label)) if n.label == decision.label else str(n.label) for n in shown
        ],
    }
    if has_few_measures(model):
        columns[tr("point")] = [coordinates(x) for x in X]
    elif model.excerpts_:
        columns[tr("text")] = [model.excerpts_[n.position] for n in shown]
    if model.sparse_:
        columns[tr("in common")] = [_in_common(model, q * x) for x in X]
    columns[tr("calculation")] = [written_distance(q, x, model.distance_name) for x in X]
    columns[tr("distance")] = [n.distance for n in shown]
    if model.vote == "weighted":
        columns[tr("weight")] = voices(shown, model.vote)
    n = len(decision.neighbours)
    note = tr("The first {shown} of {n} are shown.", shown=len(X), n=n) if n > len(X) else ""
    rows = zip(*columns.values(), strict=True)
    return Table(columns, rows, caption=tr("The neighbours, nearest first"), note=note)


def _in_common(model: "KNN", products: np.ndarray) -> str:
    shared = np.flatnonzero(products)
    heaviest = shared[np.argsort(-products[shared], kind="stable")[:4]]
    return ", ".join(map(model.feature_name, heaviest)) + (" …" if len(shared) > 4 else "")


def _vote(decision: "NeighbourDecision") -> list[str]:
    rival: Neighbour | None = decision.left_out
    if not decision.neighbours and rival:
        return [
            tr(
                "The nearest example, no. {n}, is at {distance}: too far to vote.",
                n=rival.position + 1,
                distance=rival.distance,
            )
        ]
    lines = []
    if decision.tied_for_last and rival:
        lines.append(
            tr(
                "Example no. {n} ({label}) is as near as the last neighbour. At equal distance, "
                "larger classes come first, then a fixed order of the vectors.",
                n=rival.position + 1,
                label=str(rival.label),
            )
        )
    ranked = sorted(decision.votes.items(), key=lambda item: -item[1])
    votes = " ; " if get_locale() == "fr" else "; "
    lines.append(tr("Vote: {votes}.", votes=votes.join(f"{c} {number(v)}" for c, v in ranked)))
    return [*lines, _tie(decision)] if decision.tied else lines


def _tie(decision: "NeighbourDecision") -> str:
    model, classes = decision.model, ", ".join(map(str, decision.tied))
    sizes = dict(zip(model.classes_.tolist(), model.class_sizes_, strict=True))
    if model.ties == "more" and len(leaders(decision.votes)) == 1:
        added = len(decision.neighbours) - model.k
        how = tr("{n} more {n:neighbour|neighbours} settled it.", n=added)
    elif model.ties == "random":
        how = tr("It was drawn by lot, with seed {seed}.", seed=str(model.seed))
    elif model.ties == "commonest" and len({sizes[c] for c in decision.tied}) > 1:
        how = tr("The class with most examples wins.")
    else:
        how = tr("The class of the nearest neighbour wins.")
    return f"{tr('There was a tie: {classes}.', classes=classes)} {how}"
