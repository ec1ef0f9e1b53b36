"""Classify four messages with a ruler, by their nearest neighbour and by the three nearest."""

import math
import re
from collections.abc import Sequence
from itertools import combinations, product
from random import Random
from string import ascii_uppercase
from typing import Any

from classicnlp.classify import BUILT_IN_MEASURES, KNN, Neighbour, coordinates, written_distance
from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Blank, Problem, Work, check_size
from classicnlp.classroom.exercises.rules import Rule, look_up, total
from classicnlp.classroom.exercises.topics.knn import grid, layout, lesson
from classicnlp.classroom.exercises.topics.knn.lesson import handouts
from classicnlp.classroom.exercises.topics.knn.wording import Wording
from classicnlp.classroom.exercises.vetting import Unfit
from classicnlp.corpus import load, parse_decimal, read_labelled
from classicnlp.errors import InputError
from classicnlp.report import Report, Table, fixed, tr

__all__ = ["CREDIT", "canonical", "draw", "handouts", "point", "read", "solve"]

CREDIT = ""
MAX_EXAMPLES, MAX_NEW = 40, 6
RULER = 0.2  # Centimetres that a pupil's measure may be off, and the least gap to tell apart.
_MEASURES = ("links", "capitals")
Data = dict[str, Any]


def point() -> str:
    return tr("one neighbour and three disagree")


def canonical() -> Data:
    known, new = load("spam-lesson"), load("spam-lesson", "test")
    model = KNN(measures=_MEASURES).fit(*known)
    points = model.examples_.tolist(), model.vectors(new.examples).tolist()
    cases = ["friend", "advert", "club", "grandfather"]
    return {"points": points[0], "labels": known.labels, "new": points[1], "cases": cases}


def draw(random: Random, *, k: int = 3, distance: str = "euclidean") -> Data | None:
    """Layouts are made for the lesson's k and distance. For others, new points step off ties."""
    data = layout.draw(random)
    if data is None or (k, distance) == (3, "euclidean"):
        return data
    model = _ranker(data, k, distance)
    for i, (x, y) in enumerate(data["new"]):
        around = ([x + dx, y + dy] for dx, dy in product((0, 1, -1), repeat=2))
        free = (
            q
            for q in around
            if q not in data["points"] + data["new"][:i] and 0 <= min(q) <= max(q) <= 10
        )
        clear = (q for q in free if _is_clear(model.classify(q).neighbours, k))
        if (found := next(clear, None)) is None:
            return None
        data["new"][i] = found
    return data


def _is_clear(found: Sequence[Neighbour], k: int) -> bool:
    return min(found[n].distance - found[n - 1].distance for n in (1, k)) >= RULER


def read(own: Own) -> Data:
    """Labelled messages or pairs of measures, and new ones such as `2 ; 2 | 8 ; 7`."""
    if own.path is None:
        data = canonical()
        data.pop("cases")
    else:
        try:
            data = _examples(own)
        except InputError as error:
            advice = tr("The topic knn-table takes any small table of measures.")
            raise InputError(f"{error} {advice}") from error
    if not own.parts:
        raise InputError(
            tr(
                "Give the points to classify too, such as {example}.",
                example=sentence_option("2 ; 2 | 8 ; 7"),
            )
        )
    check_size(tr("Points to classify"), len(own.parts), MAX_NEW)
    data["new"] = [_point(part, "axes" not in data) for part in own.parts]
    every = [*data["points"], *data["new"]]
    for xy in every:
        if not all(0 <= x <= grid.MAX_SIDE for x in xy):
            raise InputError(
                tr(
                    "The point {point} is off the grid, which runs from 0 to {side} "
                    "centimetres. Rescale the measures.",
                    point=coordinates(xy),
                    side=grid.MAX_SIDE,
                )
                + " "
                + tr("The topic knn-table takes any small table of measures.")
            )
    for a, b in combinations(every, 2):
        if math.dist(a, b) < 0.5:
            raise InputError(
                tr(
                    "The points {a} and {b} would overlap. Move one.",
                    a=coordinates(a),
                    b=coordinates(b),
                )
            )
    return data


def _examples(own: Own) -> Data:
    table = read_labelled(own.file(""), encoding=own.encoding)
    check_size(tr("Examples"), len(table), MAX_EXAMPLES)
    check_size(tr("Classes"), len(set(table.labels)), len(grid.STYLES))
    are_texts = isinstance(table.examples[0], str)
    points = KNN(1, measures=_MEASURES if are_texts else None).fit(*table).examples_
    if points.shape[1] != 2 or len(table) < 4 or len(set(table.labels)) < 2:
        raise InputError(
            tr("{path} needs two measures, two classes and at least four examples.", path=own.path)
        )
    axes = {} if are_texts else {"axes": list(table.feature_names or "xy")}
    return {"points": points.tolist(), "labels": list(map(str, table.labels))} | axes


def _point(text: str, may_be_message: bool) -> list[float]:
    inside = text.strip("() ")
    cells = re.split(r"\s*;\s*|,\s+|\s+" if re.search(r"[;\s]", inside) else ",", inside)
    values = [value for cell in cells if (value := parse_decimal(cell)) is not None]
    if len(values) == len(cells) == 2:
        return values
    if may_be_message and len(values) < len(cells):
        return [float(BUILT_IN_MEASURES[name](text)) for name in _MEASURES]
    raise InputError(
        tr("{text} is not a point. Write its two measures, such as 2 ; 3,5.", text=f"{text!r:.60}")
    )


def _ranker(data: Data, k: int, distance: str) -> KNN:
    """A model that puts all the examples in order."""
    if distance == "cosine" or not 1 < k < len(data["points"]):
        raise InputError(
            tr(
                "On the grid, k runs from 2 to {most}, and the distance is euclidean or manhattan. "
                "The topic knn-table takes the others.",
                most=len(data["points"]) - 1,
            )
        )
    return KNN(len(data["points"]), distance=distance).fit(data["points"], data["labels"])


def solve(data: Data, *, k: int = 3, distance: str = "euclidean") -> Problem:
    points, labels, work = data["points"], data["labels"], Work()
    new = dict(zip(ascii_uppercase, data["new"], strict=False))
    model = _ranker(data, k, distance)
    ranked = {name: model.classify(point).neighbours for name, point in new.items()}
    for name, found in ranked.items():
        if not _is_clear(found, k):
            raise Unfit(
                tr(
                    "A ruler cannot tell which examples are nearest to {name}, {point}: "
                    "two distances are within {gap} cm. Move it.",
                    name=name,
                    point=coordinates(new[name]),
                    gap=RULER,
                )
            )
    class_of = {str(i): label for i, label in enumerate(labels, 1)}
    numbers = {name: [str(n.position + 1) for n in found] for name, found in ranked.items()}
    one, three = (model.set_params(k=n).predict(data["new"]) for n in (1, k))
    says = Wording(k, distance)

    rows, answers_one = [], []
    for (name, xy), label in zip(new.items(), one, strict=True):
        second = {tr("Another example is nearer. Measure from centre to centre."): numbers[name][1]}
        what = tr("{name}: nearest example", name=name)
        nearest = work.choice(what, numbers[name][0], class_of, None, second)
        far = {str(n.position + 1): n.distance for n in ranked[name]}
        squares = sum(abs(a - b) for a, b in zip(xy, points[ranked[name][0].position], strict=True))
        straight = math.dist(xy, points[ranked[name][0].position])
        length = work.number(
            tr("{name}: distance (cm)", name=name),
            ranked[name][0].distance,
            look_up(nearest, far),
            {
                tr("You counted squares along the lines. Measure in a straight line."): squares,
                tr("You measured in a straight line. Count the squares along the lines."): straight,
            },
            tolerance=0,
            margin=RULER,
        )
        what = tr("{name}: class for k = {k}", name=name, k=1)
        answers_one.append(work.choice(what, label, labels, look_up(nearest, class_of)))
        rows.append([f"{name} {coordinates(xy)}", *map(Blank, (nearest, length, answers_one[-1]))])
    work.ask(
        tr("One neighbour"),
        tr("Find the example nearest to each new point, measure the distance, and copy its class."),
        Table(["", tr("number of the nearest"), tr("distance (cm)"), tr("class")], rows),
    )

    rows, answers_three = [], []
    for name, label, alone in zip(new, three, one, strict=True):
        trios = [
            " ".join(sorted(trio, key=int)) for trio in combinations(numbers[name][: k + 2], k)
        ]
        mistakes = {says.stranger: trios[1]}
        what = says.voters(name)
        voters = work.choice(what, trios[0], trios, None, mistakes, unordered=True)
        mistakes = {says.majority: alone}
        what = tr("{name}: class for k = {k}", name=name, k=k)
        answers_three.append(work.choice(what, label, labels, look_up(voters, class_of), mistakes))
        rows.append([name, Blank(voters), Blank(answers_three[-1])])
    working = [
        [
            name if rank == 0 else "",
            n.position + 1,
            n.label,
            written_distance(q, x, distance),
            fixed(n.distance, 1),
        ]
        for name, q in zip(new, model.vectors(data["new"]), strict=True)
        for rank, n in enumerate(ranked[name][:k])
        for x in [model.examples_[n.position]]
    ]
    header = ["", tr("no."), tr("class"), tr("calculation"), tr("distance (cm)")]
    work.ask(
        says.title,
        says.prompt,
        Table(["", says.header, tr("class")], rows),
        working=Report(Table(header, working, caption=tr("The neighbours, nearest first"))),
    )
    if "cases" in data:
        _errors(work, data["cases"], {1: (one, answers_one), k: (three, answers_three)})

    axes = data.get("axes") or [tr("number of links"), tr("words in capitals")]
    links = {name: [n.position for n in found[:k]] for name, found in ranked.items()}
    split = [name for name, a, b in zip(new, one, three, strict=True) if a != b]
    moral = says.moral(", ".join(split))
    if "cases" in data and (k, distance) == (3, "euclidean"):
        moral += " " + lesson.moral(dict(zip(data["cases"], new, strict=True)))
    return work.problem(
        tr("Classifying by resemblance"),
        Report(
            tr("Each numbered example has two measures and a class. The lettered points are new.")
            if "axes" in data
            else tr(
                "A mail filter does not read. It counts the links in a message and its words in "
                "capitals, which makes the message a point. The numbered messages are "
                "already sorted. The lettered ones have just arrived: the filter gives each "
                "the class of the k messages nearest to it."
            )
        ),
        moral * bool(split),
        concepts=lesson.concepts(len(work.values) + 1, Random(str(points))),
        pictures=tuple(grid.grid(points, labels, new, axes, lines) for lines in (None, links)),
        instructions=says.instructions,
    )


def _errors(work: Work, cases: list[str], found: dict[int, tuple[list[str], list[Rule]]]) -> None:
    truths = [layout.CASES[case] for case in cases]
    for k, (labels, steps) in found.items():
        wrong = [{"normal": 1, "spam": 1} | {truth: 0} for truth in truths]
        errors = sum(label != truth for label, truth in zip(labels, truths, strict=True))
        work.number(tr("errors for k = {k}", k=k), errors, total(map(look_up, steps, wrong)))
    told = " ".join(map(lesson.story, cases, ascii_uppercase))
    work.ask(tr("The truth"), f"{told} {tr('How many errors does the filter make?')}")
