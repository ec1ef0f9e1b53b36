"""Nearest neighbours by calculation, on a small table of named rows and several measures."""

import re
from collections import Counter
from itertools import combinations, islice, pairwise
from random import Random
from typing import Any

from classicnlp.classify import KNN
from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.names import is_footer
from classicnlp.classroom.exercises.problem import LEAST_LEAD, Problem, Work, check_size
from classicnlp.classroom.exercises.rules import (
    Rule,
    Term,
    apply,
    look_up,
    product,
    smallest,
    total,
)
from classicnlp.classroom.exercises.spelling import simplified
from classicnlp.classroom.exercises.steps import is_blank
from classicnlp.classroom.exercises.vetting import Unfit
from classicnlp.corpus import DataTable, column_key, parse_decimal, read_table
from classicnlp.errors import InputError, listing, remark
from classicnlp.report import Formula, Report, Table, quoted, tr

CREDIT = ""
MAX_ROWS, MAX_MEASURES, MAX_NEW = 30, 8, 3
Data = dict[str, Any]

_NAME = ("name", "nom", "prénom", "id", "n°", "no", "numéro", "élève")
_CLASS = ("class", "classe", "label", "étiquette", "catégorie", "espèce", "maison", "type")
# Two classes, then three words whose counts tell them apart.
THEMES = (
    "spam normal gratuit offre réunion",
    "sport cuisine match équipe four",
    "positif négatif superbe drôle lent",
    "météo bourse pluie vent action",
    "musique cinéma album concert acteur",
    "santé informatique fièvre vaccin réseau",
    "mer montagne plage vague neige",
    "jardin bricolage rose semis vis",
    "histoire sciences roi empire atome",
    "train avion gare quai piste",
    "justice école juge procès cahier",
)


def point() -> str:
    return tr("the nearest example is outvoted")


def canonical() -> Data:
    points = [
        [6, 4, 1],
        [8, 7, 0],
        [5, 8, 2],
        [9, 3, 1],
        [1, 2, 7],
        [4, 4, 4],
        [2, 0, 5],
        [0, 3, 9],
    ]
    return _texts(THEMES[0], points, [0, 0, 0, 0, 1, 1, 1, 1], [5, 5, 3])


def draw(random: Random, *, k: int = 3, distance: str = "euclidean") -> Data | None:
    def row(side: int) -> list[int]:
        return [random.randint(0, 14) + 5 * (side == high) for high in (0, 0, 1)]

    sides = random.sample([0, 1] * max(5, k), 2 * max(5, k))
    new = [random.randint(3, 16) for _ in range(3)]
    points = list(map(row, sides))
    if len({*map(tuple, points), tuple(new)}) <= len(points):
        return None
    found = KNN(k, distance=distance).fit(points, sides).classify(new)
    is_outvoted = k < 3 or found.label != found.neighbours[0].label
    return _texts(random.choice(THEMES), points, sides, new) if is_outvoted else None


def _texts(theme: str, points: list[list[int]], sides: list[int], new: list[int]) -> Data:
    words, names = theme.split(), [f"d{n}" for n in range(1, len(points) + 1)]
    table = {"names": names, "points": points, "labels": [words[side] for side in sides]}
    return table | {"measures": words[2:], "new": {"X": new}, "counts": True}


def read(own: Own) -> Data:
    """A table of names, measures and classes. Its rows with no class are to be classified, as are
    those of the sentence: `Léa : 8 ; 6 ; 3,5 | 2 ; 4 ; 1`."""
    data = canonical() | {"new": {}} if own.path is None else _table(own)
    for letter, part in zip("XYZ" * len(own.parts), own.parts, strict=False):
        name, _, text = part.rpartition(":")
        inside = text.strip("() ")
        cells = re.split(r"\s*;\s*|,\s+|\s+" if re.search(r"[;\s]", inside) else ",", inside)
        values = list(map(parse_decimal, cells))
        if None in values or len(values) != len(data["measures"]):
            raise InputError(
                tr(
                    "{text} needs one number for each of {measures}, with ; between them.",
                    text=quoted(part),
                    measures=listing(data["measures"]),
                )
            )
        check_size(tr("Points to classify"), len(data["new"]) + 1, MAX_NEW)
        _check_names([*data["names"], *data["new"], name.strip() or letter])
        data["new"][name.strip() or letter] = values
    check_size(tr("Points to classify"), len(data["new"]), MAX_NEW)
    if not data["new"]:
        raise InputError(
            tr(
                "Nothing is left to classify. Leave a row's class empty, or give its measures, "
                "such as {example}.",
                example=sentence_option("Léa : " + " ; ".join("2" * len(data["measures"]))),
            )
        )
    return data


def _table(own: Own) -> Data:
    table = read_table(own.file(""), (*_NAME, *_CLASS), encoding=own.encoding)
    check_size(tr("Examples"), len(table.rows), MAX_ROWS)
    name, label, measures = _columns(table)
    check_size(tr("Measures"), len(measures), MAX_MEASURES)
    data: Data = {"names": [], "points": [], "labels": [], "new": {}}
    names = [str(n) if name is None else row.cells[name] for n, row in enumerate(table.rows, 1)]
    _check_names(names)
    spellings: dict[str, str] = {}
    for called, row in zip(names, table.rows, strict=True):
        values, text = [table.number(row, j) for j in measures], row.cells[label]
        if not text and is_footer([called]):
            remark(
                tr(
                    "{name} is not a point to classify, and is left out.",
                    name=quoted(called),
                )
            )
        elif is_blank(text) and text != "-":  # A class may be + or -.
            data["new"][called] = values
        else:
            data["names"].append(called)
            data["points"].append(values)
            data["labels"].append(spellings.setdefault(text.casefold(), text))
    if len(spellings) < 2 or not measures:
        raise InputError(
            tr("{path} needs columns of measures, and one of at least two classes.", path=own.path)
        )
    return data | {"measures": [table.header[j] for j in measures]}


def _columns(table: DataTable) -> tuple[int | None, int, list[int]]:
    """The names, the classes and the measures: by their headers, or else by their cells."""
    columns = [[row.cells[j] for row in table.rows] for j in range(len(table.header))]
    words = [
        j for j, c in enumerate(columns) if 2 * sum(parse_decimal(x) is None for x in c) > len(c)
    ]
    label = table.find(*_CLASS)
    if label is None:  # Classes repeat, and names do not.
        label = min(words[::-1], key=lambda j: len(set(columns[j])), default=len(columns) - 1)
    name = next(
        (j for j, h in enumerate(table.header) if column_key(h) in map(column_key, _NAME)), None
    )
    name = next((j for j in words if j != label), None) if name is None else name
    measures = [j for j in range(len(columns)) if j not in (name, label, *words)]
    remark(
        tr(
            "{path}: the classes are in {label}, and the measures in {measures}.[[ Not used: "
            "{rest}.]]",
            path=table.source,
            label=quoted(table.header[label]),
            measures=listing(table.header[j] for j in measures),
            rest=listing(table.header[j] for j in words if j not in (name, label)) or None,
        )
    )
    return name, label, measures


def _check_names(names: list[str]) -> None:
    keys = Counter(map(simplified, names))
    if unfit := [name for name in names if keys[simplified(name)] > 1 or not simplified(name)]:
        raise InputError(
            tr("Give each row a name of its own, unlike {name}.", name=quoted(unfit[0]))
        )


def solve(data: Data, *, k: int = 3, distance: str = "euclidean") -> Problem:
    # A rule tells names apart by spaces, so those within a name become hyphens.
    names = ["-".join(name.split()) for name in data["names"]]
    points, labels, work, outvoted = data["points"], data["labels"], Work(), []
    KNN(k).fit(points, labels)  # It refuses a k larger than the table.
    model = KNN(len(points), distance=distance).fit(points, labels)
    class_of = {key: c for n, c in zip(names, labels, strict=True) for key in (n, simplified(n))}
    for new, q in data["new"].items():
        ranked, d = model.classify(q).neighbours, {}
        for i, _, value in sorted(ranked):
            rule, mistakes = _distance(q, points[i], distance)
            d[names[i]] = work.number(f"d({new}, {names[i]})", value, rule, mistakes)
        work.ask(tr("The distances from {name}", name=new), tr("Work out one for each example."))

        order = [names[neighbour.position] for neighbour in ranked]
        gaps = [1 - a.distance / b.distance if b.distance else 0 for a, b in pairwise(ranked)]
        gaps.append(1)
        work.is_whole &= min(gaps[0], gaps[k - 1]) >= LEAST_LEAD
        votes = Counter(neighbour.label for neighbour in ranked[:k]).most_common(2)
        if gaps[k - 1] < 0.005 or (votes[1:] and votes[0][1] == votes[1][1]):
            raise Unfit(
                tr(
                    "For {name}, the {k} nearest or their vote hang on a tie. Change k, or a "
                    "measure.",
                    name=new,
                    k=k,
                )
            )
        alone = ranked[0].label
        if k > 1 and gaps[0] >= 0.005:
            nearest = work.choice(tr("nearest"), order[0], names, smallest(1, d.items()))
            work.choice(tr("class for k = {k}", k=1), alone, labels, look_up(nearest, class_of))
        groups = [
            " ".join(sorted(group, key=names.index))
            for group in islice(combinations(order[: k + 2], k), 12)
        ]
        farthest = {
            tr("These are the farthest. Take the smallest distances."): " ".join(order[-k:])
        }
        what = tr("the {k} nearest", k=k) if k > 1 else tr("nearest")
        voters = work.choice(
            what, groups[0], groups, smallest(k, d.items()), farthest, unordered=True
        )
        hasty = {tr("The majority decides, not the nearest."): alone}
        work.choice(
            tr("class for k = {k}", k=k), votes[0][0], labels, look_up(voters, class_of), hasty
        )
        work.ask(
            tr("The class of {name}", name=new), tr("Name the nearest examples. Each has one vote.")
        )
        outvoted += [new] * (alone != votes[0][0])

    rows = [[n, *x, c] for n, x, c in zip(names, points, labels, strict=True)]
    rows += [[name, *q, "?"] for name, q in data["new"].items()]
    kind, formula = {
        "euclidean": (tr("Euclidean"), "√(Σ_{i} (a_{i} − b_{i})^{2})"),
        "manhattan": (tr("Manhattan"), "Σ_{i} |a_{i} − b_{i}|"),
        "cosine": (tr("cosine"), "1 − a · b / (‖a‖ × ‖b‖)"),
    }[distance]
    statement = Report(
        tr("The table counts three words in some documents.") * ("counts" in data),
        tr(
            "A row with no class takes that of its k = {k} nearest examples. Distance: {distance}.",
            k=k,
            distance=kind,
        ),
        Table(["", *data["measures"], tr("class")], rows),
        Formula(f"d(a, b) = {formula}"),
    )
    lesson = tr(
        "For {names}, one neighbour and {k} disagree: the answer depends on k.",
        names=", ".join(outvoted),
        k=k,
    )
    return work.problem(tr("Nearest neighbours by calculation"), statement, lesson * bool(outvoted))


def _distance(q: list[float], x: list[float], name: str) -> tuple[Rule, dict[str, Term]]:
    gaps = [Rule("−", pair) for pair in zip(q, x, strict=True)]
    squares, blocks = total(gap**2 for gap in gaps), total(apply("abs", gap) for gap in gaps)
    if name == "euclidean":
        return apply("√", squares), {
            tr("You forgot the square root."): squares,
            tr("This is the Manhattan distance."): blocks,
        }
    if name == "manhattan":
        return blocks, {
            tr("This is the Euclidean distance."): apply("√", squares),
            tr("Drop the sign of each difference before you add."): apply("abs", total(gaps)),
        }
    if not any(q) or not any(x):
        raise Unfit(tr("A row of zeros has no cosine. Change it, or the distance."))
    lengths = (apply("√", total(Rule("^", (a, 2)) for a in row)) for row in (q, x))
    cosine = total(map(product, zip(q, x, strict=True))) / product(lengths)
    return Rule("−", (1, cosine)), {tr("This is the cosine. The distance is 1 minus it."): cosine}
