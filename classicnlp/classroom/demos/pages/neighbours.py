"""Nearest neighbours: a point to drag among labelled examples, and a shape to draw."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify import KNN, NeighbourDecision, coordinates, shown_label, written_distance
from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields
from classicnlp.classroom.demos.pages import drawing
from classicnlp.corpus import LabelledCorpus, as_labelled, catalogue
from classicnlp.errors import InputError, check_choice, check_limit
from classicnlp.report import number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_EXAMPLES, MAX_CLASSES, MAX_K = 300, 8, 15
_STEPS = 40  # Of the grid that tints each class's region.


class NeighboursDemo(Demo):
    """`examples` are rows of two numbers, or messages, measured by their links and capitals."""

    name = "neighbours"

    def __init__(self, examples: Any = None, labels: Any = None) -> None:
        self._bundled = examples is None
        data = catalogue.load("spam-lesson") if examples is None else examples
        if not isinstance(data, LabelledCorpus):
            data = as_labelled(examples, labels)
        check_limit(tr("Examples"), len(data), MAX_EXAMPLES, tr("Give the demo a sample of them."))
        check_limit(tr("Classes"), len(set(data.labels)), MAX_CLASSES, tr("Merge the rare ones."))
        self._is_text = isinstance(data.examples[0], str)
        measures = ["links", "capitals"] if self._is_text else None
        self._given = KNN(1, measures=measures, feature_names=data.feature_names or None).fit(*data)
        if self._given.n_features_in_ != 2:
            n = self._given.n_features_in_
            raise InputError(tr("The demo draws two measures, and these examples have {n}.", n=n))
        self._X = np.asarray(self._given.examples_, dtype=float)
        self._classes = sorted(map(str, set(data.labels)))
        self._unit, self._corner, self._side = _frame(self._X)
        self._model = lru_cache(64)(self._fit)
        self._drawings = drawing.drawing_model()
        self._opening = {
            "tab": "points",
            "point": (self._corner + self._side / 2).round(12).tolist(),
            "message": "",
            "k": min(3, len(data)),
            "reach": _STEPS,  # In fortieths of the side. The whole side stands for no limit.
            "labels": {},
            "strokes": drawing.CIRCLE,
        }
        self._lesson = catalogue.load("spam-lesson", "test").examples if self._bundled else []

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("Nearest neighbours"), tr("Drag a point or draw a shape: its neighbours vote.")

    def plot(self) -> "Figure":
        return self._decide(Fields(self._opening, {}))[0].plot()

    def _fit(self, k: int, reach: int, labels: tuple[str, ...]) -> tuple[KNN, list[int]]:
        """The model, and the class of each cell of the plane, row by row; −1 for none."""
        limit = None if reach == _STEPS else reach * self._side / _STEPS
        names = [self._given.feature_name(j) for j in (0, 1)]
        model = KNN(k, max_distance=limit, unknown="", feature_names=names).fit(self._X, labels)
        centres = np.indices((_STEPS, _STEPS))[::-1].reshape(2, -1).T + 0.5
        found = model.predict(self._corner + centres * self._side / _STEPS)
        index = {label: c for c, label in enumerate(self._classes)}
        return model, [index.get(label, -1) for label in found]

    def _decide(self, state: Fields) -> tuple[NeighbourDecision, list[int]]:
        changed = state.mapping("labels")
        labels = tuple(
            check_choice(tr("class"), changed.get(str(i), str(label)), self._classes)
            for i, label in enumerate(self._given.labels_)
        )
        k = state.integer("k", 1, min(MAX_K, len(labels)))
        model, regions = self._model(k, state.integer("reach", 1, _STEPS), labels)
        message = state.text("message")
        point = (
            self._given.vectors([message])[0] if message and self._is_text else state.pair("point")
        )
        return model.classify(point), regions

    def _view(self, state: Fields) -> Data:
        if state.choice("tab", ("points", "drawing")) == "drawing":
            return {"drawing": drawing.drawing_view(self._drawings, state.values["strokes"])}
        return {"points": self._points(*self._decide(state))}

    def _points(self, decision: NeighbourDecision, regions: list[int]) -> Data:
        model, q, texts = decision.model, decision.point, self._given.excerpts_
        ticks = self._corner[:, None] + self._unit * np.arange(round(self._side / self._unit) + 1)
        return {
            "corner": self._corner.tolist(),
            "side": self._side,
            "unit": self._unit,
            "ticks": [[number(round(value, 12), 6) for value in axis] for axis in ticks.tolist()],
            "axes": [self._given.feature_name(j) for j in (0, 1)],
            "classes": self._classes,
            "takesText": self._is_text,
            "examples": [
                {"at": at, "class": self._classes.index(label), "text": texts[i] if texts else ""}
                for i, (at, label) in enumerate(zip(self._X.tolist(), model.labels_, strict=True))
            ],
            "changed": [i for i, c in enumerate(self._given.labels_) if str(c) != model.labels_[i]],
            "regions": regions,
            "mostK": min(MAX_K, len(self._X)),
            "reach": model.max_distance,
            "reachText": "∞" if model.max_distance is None else number(model.max_distance),
            "point": q.tolist(),
            "pointText": coordinates(q),
            "neighbours": [
                {
                    "position": n.position,
                    "working": written_distance(q, self._X[n.position], "euclidean").split(" = ")[
                        0
                    ],
                    "distance": number(n.distance, 3),
                }
                for n in decision.neighbours
            ],
            "votes": _outcome(decision),
            "answer": shown_label(model, decision.label),
        }

    def _labels(self) -> dict[str, str]:
        return {
            "tab": tr("What to classify"),
            "points": tr("A point"),
            "drawing": tr("A drawing"),
            "message": tr("Type a message, or drag the star"),
            "k": "k",
            "reach": tr("Maximum distance"),
            "star": tr("The point to classify. The arrow keys move it."),
            "relabel": tr("Click an example to change its class."),
            "neighbours": tr("The neighbours, nearest first"),
            "answer": tr("Answer:"),
            "pad": tr("Draw here"),
            "keys": tr("Arrows move the pen; Space lowers or lifts it."),
            "erase": tr("Erase"),
            "grid": tr("What the machine sees: 16 × 16"),
            "nearest": tr("The three nearest drawings"),
        }

    def _suggestions(self) -> list[Suggestion]:
        shapes = [
            Suggestion(
                tr("A small cross in a corner. Why is its grid that of a large one?"),
                {"tab": "drawing", "strokes": drawing.SMALL_CROSS},
            ),
            Suggestion(
                tr("The machine knows only circles and crosses. What can it say of a triangle?"),
                {"tab": "drawing", "strokes": drawing.TRIANGLE},
            ),
        ]
        if not self._bundled:
            single = tr("One neighbour decides alone. Raise k: what becomes of the borders?")
            return [Suggestion(single, {"k": 1}), *shapes]
        *_, disputed, far = (" ".join(message.split()) for message in self._lesson)
        return [
            Suggestion(
                tr("One neighbour decides alone. Do three agree with it?"),
                {"message": disputed, "k": 1},
            ),
            Suggestion(
                tr("This message resembles no example. Lower the maximum distance."),
                {"message": far},
            ),
            *shapes,
        ]


def _frame(X: np.ndarray) -> tuple[float, np.ndarray, float]:
    """A round unit, and the corner and side of a square of whole units that holds the examples."""
    spread = float(np.ptp(X, axis=0).max()) or 1.0
    power = 10.0 ** np.floor(np.log10(spread / 10))
    unit = float(next(m * power for m in (1, 2, 5, 10) if spread <= 10.001 * m * power))
    corner = np.floor(X.min(axis=0) / unit) * unit
    return unit, corner, unit * max(10.0, float(np.ceil((X - corner).max() / unit - 1e-9)))


def _outcome(decision: NeighbourDecision) -> str:
    if not decision.neighbours:
        return tr("No example is near enough to vote.")
    notes = [drawing.votes(decision)]
    if decision.tied:
        notes.append(tr("The class of the nearest neighbour wins."))
    if decision.tied_for_last and decision.left_out:
        notes.append(tr("No. {n} is as near as the last one.", n=decision.left_out.position + 1))
    return " ".join(notes)
