"""The working of nearest neighbours: each distance written out, then the vote."""

from typing import Any, NamedTuple

import numpy as np

from classicnlp.classify.base import Classifier
from classicnlp.classify.distances import Matrix, dense
from classicnlp.classify.views.wording import (
    FEW_MEASURES,
    class_sizes,
    coordinates,
    has_few_measures,
    operand,
    scales_table,
    shown_label,
)
from classicnlp.classify.vote import Neighbour, Poll, Rules, leaders, voices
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

_MOST_ROWS = 25
_FORMULAS = {
    "euclidean": "d(q, x) = √ Σ_{i} (q_{i} − x_{i})²",
    "manhattan": "d(q, x) = Σ_{i} |q_{i} − x_{i}|",
    "cosine": "d(q, x) = 1 − q · x / (‖q‖ × ‖x‖)",
}


class Memory(NamedTuple):
    """What k-NN keeps: its examples, before any rescaling, and how it consults them."""

    examples: Matrix
    labels: list[Any]
    excerpts: list[str]
    distance: str
    rules: Rules


def explain_decision(
    model: Classifier, kept: Memory, poll: Poll, point: np.ndarray, text: str
) -> Report:
    has_nothing = kept.distance == "cosine" and not point.any()
    return Report(
        tr("To classify: {text}", text=quoted(text)) if text else None,
        _measures(model, point),
        _rule(kept),
        tr("Its vector is null: it resembles no example, so the vote means little.")
        if has_nothing
        else None,
        _neighbours(model, kept, poll, point) if poll.neighbours else None,
        *_vote(model, poll, kept.rules),
        Paragraph(tr("Answer:"), " ", Mark(shown_label(model, poll.label))),
    )


def explain_knn(model: Classifier, kept: Memory) -> Report:
    n, few = len(kept.labels), has_few_measures(model)
    names = [model.feature_name(j) for j in range(model.n_features_in_)] if few else []
    rows = [
        [
            _name(model, i),
            str(kept.labels[i]),
            *(dense(kept.examples[[i]])[0] if few else ()),
            *kept.excerpts[i : i + 1],
        ]
        for i in range(min(n, _MOST_ROWS))
    ]
    header = [_heading(model), tr("class"), *names, *([tr("text")] if kept.excerpts else [])]
    note = tr("The first {shown} of {n} are shown.", shown=len(rows), n=n) if n > len(rows) else ""
    return Report(
        tr("Nearest neighbours: the model keeps its examples."),
        class_sizes(model),
        _rule(kept),
        scales_table(model),
        Table(header, rows, note=note),
    )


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


def _heading(model: Classifier) -> str:
    return tr("example") if model.names_ else tr("no.")


def _name(model: Classifier, position: int) -> str | int:
    return model.names_[position] if model.names_ else position + 1


def _number(model: Classifier, position: int) -> str:
    return number(position + 1) + (f" {quoted(model.names_[position])}" if model.names_ else "")


def _rule(kept: Memory) -> Report:
    names = {"euclidean": tr("Euclidean"), "manhattan": tr("Manhattan"), "cosine": tr("cosine")}
    vote = tr("one vote each") if kept.rules.vote == "majority" else tr("1 / distance each")
    rule = tr(
        "k = {k}; {distance} distance; {vote}.",
        k=kept.rules.k,
        distance=names[kept.distance],
        vote=vote,
    )
    if kept.rules.max_distance < np.inf:
        rule += " " + tr(
            "No example votes from farther than {limit}.", limit=kept.rules.max_distance
        )
    return Report(rule, Formula(_FORMULAS[kept.distance]))


def _measures(model: Classifier, point: np.ndarray) -> Report:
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


def _neighbours(model: Classifier, kept: Memory, poll: Poll, point: np.ndarray) -> Table:
    shown = poll.neighbours[:_MOST_ROWS]
    q = model._rescaled(point)
    X = model._rescaled(dense(kept.examples[[n.position for n in shown]]))
    columns: dict[str, list[Any]] = {
        _heading(model): [_name(model, n.position) for n in shown],
        tr("class"): [Mark(str(n.label)) if n.label == poll.label else str(n.label) for n in shown],
    }
    if has_few_measures(model):
        columns[tr("point")] = [coordinates(x) for x in X]
    elif kept.excerpts:
        columns[tr("text")] = [kept.excerpts[n.position] for n in shown]
    if model.sparse_:
        columns[tr("in common")] = [_in_common(model, q * x) for x in X]
    columns[tr("calculation")] = [written_distance(q, x, kept.distance) for x in X]
    columns[tr("distance")] = [n.distance for n in shown]
    if kept.rules.vote == "weighted":
        columns[tr("weight")] = voices(shown, kept.rules.vote)
    n = len(poll.neighbours)
    note = tr("The first {shown} of {n} are shown.", shown=len(X), n=n) if n > len(X) else ""
    rows = zip(*columns.values(), strict=True)
    return Table(columns, rows, caption=tr("The neighbours, nearest first"), note=note)


def _in_common(model: Classifier, products: np.ndarray) -> str:
    shared = np.flatnonzero(products)
    heaviest = shared[np.argsort(-products[shared], kind="stable")[:4]]
    return ", ".join(map(model.feature_name, heaviest)) + (" …" if len(shared) > 4 else "")


def _vote(model: Classifier, poll: Poll, rules: Rules) -> list[str]:
    rival: Neighbour | None = poll.left_out
    if not poll.neighbours and rival:
        return [
            tr(
                "The nearest example, no. {n}, is at {distance}: too far to vote.",
                n=_number(model, rival.position),
                distance=rival.distance,
            )
        ]
    lines = []
    if poll.tied_for_last and rival:
        lines.append(
            tr(
                "Example no. {n} ({label}) is as near as the last neighbour. At equal distance, "
                "larger classes come first, then a fixed order of the vectors.",
                n=_number(model, rival.position),
                label=str(rival.label),
            )
        )
    ranked = sorted(poll.votes.items(), key=lambda item: -item[1])
    votes = " ; " if get_locale() == "fr" else "; "
    lines.append(tr("Vote: {votes}.", votes=votes.join(f"{c} {number(v)}" for c, v in ranked)))
    return [*lines, _tie(poll, rules)] if poll.tied else lines


def _tie(poll: Poll, rules: Rules) -> str:
    classes = ", ".join(map(str, poll.tied))
    if rules.ties == "more" and len(leaders(poll.votes)) == 1:
        added = len(poll.neighbours) - rules.k
        how = tr("{n} more {n:neighbour|neighbours} settled it.", n=added)
    elif rules.ties == "random":
        how = tr("It was drawn by lot, with seed {seed}.", seed=str(rules.seed))
    elif rules.ties == "commonest" and len({rules.sizes[c] for c in poll.tied}) > 1:
        how = tr("The class with most examples wins.")
    else:
        how = tr("The class of the nearest neighbour wins.")
    return f"{tr('There was a tie: {classes}.', classes=classes)} {how}"
