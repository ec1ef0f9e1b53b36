"""Fill in the table of an edit distance."""

from itertools import zip_longest
from random import Random
from typing import Any

from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Blank, Problem, Work, check_size
from classicnlp.classroom.exercises.rules import Rule, Term, minimum, total
from classicnlp.corpus import parse_numbers
from classicnlp.errors import InputError
from classicnlp.report import Formula, Report, Table, quoted, tr
from classicnlp.spelling import edit_distance

CREDIT = "Jurafsky & Martin, Speech and Language Processing"
MAX_LETTERS = 10
Data = dict[str, Any]

_FIVE = "chien table livre porte plage crime train marin sapin tigre poire glace nuage ombre carte"
_FOUR = "rien aile rive orge page rime rang main pain gris pire lace nage mare arme gare lire acte"


def point() -> str:
    return tr("the cheapest alignment is not the one that goes letter by letter")


def canonical() -> Data:
    return {"source": "intention", "target": "execution", "costs": [1, 1, 2]}


def draw(random: Random) -> Data | None:
    """Costs differ between sheets, since with the usual ones most tables look alike."""
    insertion, deletion = random.sample(range(2, 10), 2)
    substitution = random.randint(2, insertion + deletion - 1)
    source, target = random.choice(_FIVE.split()), random.choice(_FOUR.split())
    return {"source": source, "target": target, "costs": [insertion, deletion, substitution]}


def read(own: Own) -> Data:
    """`chien | niche`, then perhaps `| 1 1 2`: the costs of insertion, deletion, substitution."""
    costs = parse_numbers(own.parts[2]) if len(own.parts) == 3 else [1, 1, 1]
    if own.path or len(own.parts) not in (2, 3) or len(costs or ()) != 3 or min(costs or [0]) <= 0:
        raise InputError(
            tr(
                "Give two words and, if you wish, the costs of an insertion, a deletion and a "
                "substitution, such as {example}.",
                example=sentence_option("chien | niche | 1 1 2"),
            )
        )
    check_size(tr("Letters in a word"), max(map(len, own.parts[:2])), MAX_LETTERS)
    return {"source": own.parts[0], "target": own.parts[1], "costs": costs}


def solve(data: Data) -> Problem:
    insertion, deletion, substitution = data["costs"]
    found = edit_distance(
        data["source"],
        data["target"],
        insertion=insertion,
        deletion=deletion,
        substitution=substitution,
    )
    a, b, work = found.source, found.target, Work()
    D: dict[tuple[int, int], Term] = {(i, 0): i * deletion for i in range(len(a) + 1)}
    D |= {(0, j): j * insertion for j in range(len(b) + 1)}
    rows: list[list[Any]] = [["#", *(D[0, j] for j in range(len(b) + 1))]]
    for i, x in enumerate(a, 1):
        rows.append([x, D[i, 0]])
        for j, y in enumerate(b, 1):
            sides = total([D[i - 1, j], deletion]), total([D[i, j - 1], insertion])
            diagonal = total([D[i - 1, j - 1], substitution * (x != y)])
            mistakes: dict[str, Rule] = {
                tr("The diagonal is a third way into the cell."): minimum(sides)
            }
            if x == y:
                paid = minimum([*sides, total([D[i - 1, j - 1], substitution])])
                mistakes = {tr("Between equal letters, the diagonal costs nothing."): paid}
            D[i, j] = step = work.number(
                f"D({i}, {j})",
                found.table[i, j],
                minimum([*sides, diagonal]),
                mistakes,
                tolerance=1e-6,
            )
            rows[-1].append(Blank(step))
    work.ask(
        tr("The table"),
        tr("Fill it in row by row. The last cell is the distance."),
        Table(["", "#", *b], rows),
        working=found.explain(),
    )
    in_step = sum(
        insertion if x is None else deletion if y is None else substitution * (x != y)
        for x, y in zip_longest(a, b)
    )
    lesson = tr(
        "Letter by letter from the left, the change would cost {naive}. The table finds an "
        "alignment that costs {distance}.",
        naive=in_step,
        distance=found.distance,
    )
    statement = Report(
        tr(
            "Turn {source} into {target}. An insertion costs {insertion}, a deletion {deletion}, "
            "and a substitution {substitution}. D(i, j) is the least cost from the first i "
            "letters of one to the first j letters of the other.",
            source=quoted(data["source"]),
            target=quoted(data["target"]),
            insertion=insertion,
            deletion=deletion,
            substitution=substitution,
        ),
        Formula(
            tr("D(i, j) = min(above + deletion, left + insertion, diagonal + substitution or 0)")
        ),
    )
    return work.problem(
        tr("Edit distance"),
        statement,
        lesson * (found.distance < in_step),
        instructions=tr("Give exact values."),
    )
