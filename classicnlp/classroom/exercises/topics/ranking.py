"""Compare ranked lists by precision, recall and average precision."""

import re
from random import Random
from typing import Any

from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Problem, Work, check_size
from classicnlp.classroom.exercises.rules import best, ratio, total
from classicnlp.corpus import read_table
from classicnlp.errors import InputError
from classicnlp.evaluation import evaluate_ranking
from classicnlp.report import Formula, Mark, Report, Table, number, tr

CREDIT = "Manning, Raghavan & Schütze, Introduction to Information Retrieval, ch. 8"
MAX_SYSTEMS, MAX_RANKS = 3, 30
Data = dict[str, Any]

_COLUMNS = ("system", "système"), ("results", "résultats"), ("relevant", "pertinents", "total")


def point() -> str:
    return tr("lists with the same precision and recall differ in average precision")


def canonical() -> Data:
    """Exercise 8.8 of the book."""
    return {"lists": {"A": "RNRNNNNNRR", "B": "NRNNRRRNNN"}, "relevant": 4}


def draw(random: Random) -> Data | None:
    results = "RRRR".ljust(random.randint(7, 14), "N")
    lists = {name: "".join(random.sample(results, len(results))) for name in "AB"}
    return if_apart(lists, random.randint(5, 12))


def if_apart(lists: dict[str, str], relevant: int) -> Data | None:
    a, b = (evaluate_ranking(p, total_relevant=relevant).average_precision for p in lists.values())
    return {"lists": lists, "relevant": relevant} if min(a, b) < 0.85 * max(a, b) else None


def read(own: Own) -> Data:
    """`RNRN | NRRN | 5`, or a table of systems, their results and the relevant total."""
    if own.path is None:
        totals = {float(part) for part in own.parts if part.isdecimal()}
        patterns = [part for part in own.parts if not part.isdecimal()]
        check_size(tr("Systems"), len(patterns), MAX_SYSTEMS)
        lists = dict(zip("ABC", patterns, strict=False))
    elif own.sentence:
        raise InputError(
            tr("Give the lists in a table or with {option}, not both.", option=sentence_option())
        )
    else:
        table = read_table(
            own.path, [n for names in _COLUMNS for n in names], encoding=own.encoding
        )
        check_size(tr("Systems"), len(table.rows), MAX_SYSTEMS)
        lists = dict(zip(table.values(*_COLUMNS[0]), table.values(*_COLUMNS[1]), strict=True))
        if len(lists) < len(table.rows) or not all(lists):
            raise InputError(tr("In {path}, give each system a name of its own.", path=own.path))
        j = table.column(*_COLUMNS[2])
        totals = {table.number(row, j) for row in table.rows if row.cells[j]}
    lists = {name: re.sub(r"[\s,;]", "", p.upper()).replace("P", "R") for name, p in lists.items()}
    relevant = totals.pop() if len(totals) == 1 else None
    are_lists = all(re.fullmatch("N*R[RN]*", pattern) for pattern in lists.values())
    if len(lists) < 2 or not are_lists or not relevant or not relevant.is_integer():
        raise InputError(
            tr(
                "Give two or three lists of R (relevant) and N, each with an R, and one number of "
                "relevant documents in the collection, such as {example}.",
                example=sentence_option("RNRN | NRRN | 5"),
            )
        )
    check_size(tr("Results in a list"), max(map(len, lists.values())), MAX_RANKS)
    if relevant < (found := max(pattern.count("R") for pattern in lists.values())):
        raise InputError(
            tr(
                "A list has {found} relevant results, but the collection only {total}.",
                found=found,
                total=relevant,
            )
        )
    return {"lists": lists, "relevant": int(relevant)}


def solve(data: Data) -> Problem:
    lists, R, work = data["lists"], data["relevant"], Work()
    scores = {name: evaluate_ranking(pattern, total_relevant=R) for name, pattern in lists.items()}
    is_recall = tr("This is the recall. Precision divides by the number of results.")
    for name, s in scores.items():
        found, n = len(s.relevant_ranks), len(s.ids)
        label = tr("precision of {name}", name=name)
        work.number(label, s.precision, ratio(found, n), {is_recall: s.recall})
        swapped = tr("This is the precision. Recall divides by the number of relevant documents.")
        label = tr("recall of {name}", name=name)
        work.number(label, s.recall, ratio(found, R), {swapped: s.precision})
    work.ask(tr("The whole lists"), tr("Work out the precision and the recall of each list."))

    averages = {}
    for name, s in scores.items():
        precisions = [
            work.number(
                tr("at relevant result {i}", i=i), p, ratio(i, rank), {is_recall: ratio(i, R)}
            )
            for i, (rank, p) in enumerate(
                zip(s.relevant_ranks.tolist(), s.precisions, strict=True), 1
            )
        ]
        summed = total(precisions)
        mistakes = {
            tr("Divide by all the relevant documents, not only those that were found."): (
                summed / len(precisions)
            ),
            tr("Divide by the number of relevant documents, not of results."): summed / len(s.ids),
        }
        averages[name] = work.number(f"AP({name})", s.average_precision, summed / R, mistakes)
        work.ask(
            tr("System {name}", name=name),
            tr("Work out the precision at the rank of each relevant result, then the average, AP."),
        )
    top, *others = sorted(scores, key=lambda name: -scores[name].average_precision)
    work.choice(tr("best system"), top, lists, best(averages.items()))
    work.ask(tr("The verdict"), tr("Which system has the best average precision?"))
    twins = [name for name in others if scores[name].recall == scores[top].recall]
    twins = [name for name in twins if scores[name].precision == scores[top].precision]
    lesson = tr(
        "Precision and recall ignore the order, and cannot tell {top} from {other}. Average "
        "precision can: it rewards relevant results that come early, and gives {top} {value}.",
        top=top,
        other=", ".join(twins),
        value=number(scores[top].average_precision, 3),
    )
    length, letter = max(map(len, lists.values())), tr("R (relevant)")[0]
    rows = [
        [name, *(Mark(letter) if x == "R" else x.strip() for x in pattern.ljust(length))]
        for name, pattern in lists.items()
    ]
    statement = Report(
        tr(
            "Search engines answer the same query. Each result is {relevant} or N (not relevant). "
            "Relevant documents in the whole collection: {n}.",
            relevant=tr("R (relevant)"),
            n=R,
        ),
        Table([tr("rank"), *map(str, range(1, length + 1))], rows),
        Formula(tr("precision = relevant results / results")),
        Formula(tr("recall = relevant results / relevant documents")),
        Formula(tr("AP = sum of the precisions at the relevant results / relevant documents")),
    )
    return work.problem(tr("Evaluating a ranking"), statement, lesson * bool(twins))
