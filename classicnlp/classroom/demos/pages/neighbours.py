"""Nearest neighbours: a point to drag among labelled examples, and a shape to draw."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.classify import KNN, NeighbourDecision, shown_label
from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields
from classicnlp.classroom.demos.pages.parts import drawing, plane
from classicnlp.corpus import LabelledCorpus, as_labelled, load
from classicnlp.errors import InputError, check_choice, check_limit
from classicnlp.report import number, quoted, shortened, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_EXAMPLES, MAX_CLASSES, MAX_K = 300, 8, 15
_STEPS = 40  # Of the grid that tints each class's region.


class NeighboursDemo(Demo):
    """`examples` are rows of two numbers, or messages, measured by their links and capitals."""

    name = "neighbours"
    _sources = ("labels",)
    _material = ("labels", "message", "strokes")

    def __init__(self, examples: Any = None, labels: Any = None) -> None:
        self._bundled = examples is None
        data = load("spam-lesson") if examples is None else examples
        if not isinstance(data, LabelledCorpus):
            data = as_labelled(examples, labels)
        if (size := len(data)) > MAX_EXAMPLES:
            data = data.select(np.linspace(0, size - 1, MAX_EXAMPLES).astype(int).tolist())
            self._notices = [
                lambda: tr(
                    "The demo takes {n} examples, evenly from {all}.", n=MAX_EXAMPLES, all=size
                )
            ]
        check_limit(tr("Classes"), len(set(data.labels)), MAX_CLASSES, tr("Merge the rare ones."))
        self._is_text = isinstance(data.examples[0], str)
        measures = ["links", "capitals"] if self._is_text else None
        self._given = KNN(1, measures=measures, feature_names=data.feature_names or None).fit(*data)
        if self._given.n_features_in_ != 2:
            n = self._given.n_features_in_
            raise InputError(tr("The demo draws two measures, and these examples have {n}.", n=n))
        self._X = np.asarray(self._given.examples_, dtype=float)
        self._classes = sorted(map(str, set(data.labels)))
        self._names = [shortened(id, 40) for id in data.ids if not self._is_text]
        self._spreads = np.ptp(self._X, axis=0)
        self._is_lopsided = 0 < 5 * self._spreads.min() < self._spreads.max()
        self._model = lru_cache(64)(self._fit)
        self._drawings = drawing.drawing_model()
        steps = np.array(list(map(plane.round_step, self._spreads)))
        middle = ((self._X.min(axis=0) + self._spreads / 2) / steps).round() * steps
        self._opening = {
            "tab": "points",
            "point": middle.round(12).tolist(),
            "held": self._X[0].tolist(),  # A point that the frame must keep in sight.
            "rescale": False,
            "message": "",
            "k": min(3, len(data)),
            "reach": _STEPS,  # In fortieths of the side. The whole side stands for no limit.
            "labels": {},
            "strokes": drawing.CIRCLE,
        }
        self._lesson = load("spam-lesson", "test").examples if self._bundled else []

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("Nearest neighbours"), tr("Drag a point or draw a shape: its neighbours vote.")

    def plot(self) -> "Figure":
        return self._decide(Fields(self._opening, {}))[0].plot()

    def _units(self, rescale: bool) -> np.ndarray | None:
        return np.where(self._spreads > 0, self._spreads, 1.0) if rescale else None

    def _fit(
        self, k: int, reach: int, labels: tuple[str, ...], rescale: bool, frame: plane.Square
    ) -> tuple[KNN, list[int]]:
        """The model, and the class of each cell of the frame, row by row; −1 for none."""
        side = 1.0 if rescale else plane.square(self._X, None).sides[0]
        model = KNN(
            k,
            max_distance=None if reach == _STEPS else reach * side / _STEPS,
            unknown="",
            rescale="range" if rescale else None,
            feature_names=[self._given.feature_name(j) for j in (0, 1)],
        ).fit(self._X, labels)
        centres = (np.indices((_STEPS, _STEPS))[::-1].reshape(2, -1).T + 0.5) / _STEPS
        found = model.predict(frame.corner + centres * frame.sides)
        index = {label: c for c, label in enumerate(self._classes)}
        return model, [index.get(label, -1) for label in found]

    def _decide(self, state: Fields) -> tuple[NeighbourDecision, plane.Square, list[int]]:
        changed = state.mapping("labels")
        labels = tuple(
            check_choice(tr("class"), changed.get(str(i), str(label)), self._classes)
            for i, label in enumerate(self._given.labels_)
        )
        k, rescale = state.integer("k", 1, min(MAX_K, len(labels))), state.flag("rescale")
        if self._is_text and (message := state.text("message")):
            point = held = self._given.vectors([message])[0]
        else:
            point, held = state.pair("point"), state.pair("held")
        frame = plane.square(np.vstack([self._X, held]), self._units(rescale))
        if (np.abs((np.subtract(point, frame.corner) / frame.sides) - 0.5) > 0.500001).any():
            frame = plane.square(np.vstack([self._X, held, point]), self._units(rescale))
        model, regions = self._model(k, state.integer("reach", 1, _STEPS), labels, rescale, frame)
        return model.classify(point), frame, regions

    def _view(self, state: Fields) -> Data:
        if state.choice("tab", ("points", "drawing")) == "drawing":
            return {"drawing": drawing.drawing_view(self._drawings, state.values["strokes"])}
        return {"points": self._points(*self._decide(state))}

    def _points(self, decision: NeighbourDecision, frame: plane.Square, regions: list[int]) -> Data:
        model, q, texts = decision.model, decision.point, self._given.excerpts_
        units, reach = self._units(bool(model.rescale)), model.max_distance
        digits = plane.digits_for(q, self._X[[n.position for n in decision.neighbours]], units)
        return {
            "axes": list(map(plane.axis, map(model.feature_name, (0, 1)), *frame)),
            "classes": self._classes,
            "takesText": self._is_text,
            "examples": [
                {
                    "at": at,
                    "class": self._classes.index(label),
                    "name": self._names[i] if self._names else "",
                    "text": texts[i] if texts else "",
                }
                for i, (at, label) in enumerate(zip(self._X.tolist(), model.labels_, strict=True))
            ],
            "changed": [i for i, c in enumerate(self._given.labels_) if str(c) != model.labels_[i]],
            "regions": regions,
            "mostK": min(MAX_K, len(self._X)),
            "reach": reach and float(reach * (1 if units is None else units[0]) / frame.sides[0]),
            "reachText": "∞" if reach is None else number(reach),
            "point": q.tolist(),
            "pointText": plane.written_point(q, digits),
            "neighbours": [
                {
                    "position": n.position,
                    "working": plane.written_distance(q, self._X[n.position], units, digits),
                    "distance": number(n.distance, 3),
                }
                for n in decision.neighbours
            ],
            "votes": _outcome(decision),
            "answer": shown_label(model, decision.label),
            "note": self._note(units),
        }

    def _note(self, units: np.ndarray | None) -> str:
        names = [quoted(self._given.feature_name(j)) for j in np.argsort(self._spreads)]
        if not self._spreads.min():
            same = names[: 1 if self._spreads.any() else 2]
            return tr("The same in every example: {names}.", names=", ".join(same))
        if units is not None:
            return tr("Each gap is divided by its measure's range.")
        if self._is_lopsided:
            return tr("{large} drowns {small}: try rescaling.", small=names[0], large=names[1])
        return ""

    def _labels(self) -> dict[str, str]:
        return {
            "tab": tr("What to classify"),
            "points": tr("A point"),
            "drawing": tr("A drawing"),
            "message": tr("Type a message, or drag the star"),
            "k": "k",
            "rescale": tr("Rescale the measures"),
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
            scales = tr("Both measures now count alike. Which neighbours have changed?")
            return [Suggestion(single, {"k": 1}), Suggestion(scales, {"rescale": True}), *shapes]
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


def _tie_break(decision: NeighbourDecision) -> str:
    """Which of `KNN`'s rules settled the tie."""
    first, *rivals = (n for n in decision.neighbours if n.label in decision.tied)
    level = {n.label for n in rivals if math.isclose(n.distance, first.distance)} - {first.label}
    if not level:
        return tr("The class of the nearest neighbour wins.")
    size = decision.model.labels_.count
    if size(first.label) > max(map(size, level)):
        return tr("The distances tie too: the class with more examples wins.")
    return tr("Distances and class sizes tie too: the smaller coordinates win.")


def _outcome(decision: NeighbourDecision) -> str:
    if not decision.neighbours:
        return tr("No example is near enough to vote.")
    notes = [drawing.votes(decision)]
    if decision.tied:
        notes.append(_tie_break(decision))
    if decision.tied_for_last and decision.left_out:
        notes.append(tr("No. {n} is as near as the last one.", n=decision.left_out.position + 1))
    return " ".join(notes)
