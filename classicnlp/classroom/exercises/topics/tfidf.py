"""Weigh two documents by count × ln(N / df), find a keyword, and work out their cosine."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Blank, Problem, Work
from classicnlp.classroom.exercises.rules import Rule, apply, best, product, ratio, total
from classicnlp.classroom.exercises.topics._shared.counts import (
    Data,
    counts_table,
    read_counts,
    shuffled,
)
from classicnlp.errors import InputError, check_choice
from classicnlp.report import Formula, Report, Table, quoted, tr
from classicnlp.vectors import TfIdf

CREDIT = "Christian Jauvin, TÉLUQ, INF1901"
# A function word, a word of the whole field, and three narrower ones.
THEMES = (
    "le match penalty arbitre dopage",
    "de recette safran four levure",
    "la planète comète orbite cratère",
    "et musique hautbois concert solfège",
    "un voyage escale billet visa",
    "les élèves dictée classe cantine",
    "le film cascade acteur doublage",
    "des plantes bouture graine compost",
    "la santé vaccin fièvre insomnie",
    "une ville tramway quartier péage",
    "du travail grève salaire télétravail",
    "la mer récif marée chalutier",
)


def point() -> str:
    return tr("a document's most frequent word is not its heaviest")


def canonical() -> Data:
    counts = {
        "botanique": [12, 3, 2, 0, 0],
        "biologie": [10, 1, 0, 0, 0],
        "sport": [15, 0, 0, 4, 3],
    }
    terms = ["le", "photosynthèse", "chlorophylle", "match", "but"]
    return {"terms": terms, "counts": counts, "pair": ["botanique", "biologie"]}


def draw(random: Random) -> Data | None:
    common, field, *narrow = random.choice(THEMES).split()
    others = [f"d{n}" for n in range(3, random.randint(5, 8) + 1)]
    counts = drawn_counts(random, others, [len(others) - n for n in (1, 2, 1, 0)])
    terms = [common, field, *random.sample(narrow, 3)]
    data = shuffled(random, terms, counts) | {"pair": ["d1", "d2"]}
    return data if keyword_of(data) == terms[2] else None


def drawn_counts(random: Random, others: list[str], most: Sequence[int]) -> dict[str, list[int]]:
    """Five terms in d1, d2 and `others`. Each but the first is in at `most` so many others."""
    holders = [
        ["d1", "d2", *others],
        ["d1", "d2", *random.sample(others, random.randint(1, most[0]))],
        ["d1", *random.sample(others, random.randint(0, most[1]))],
        ["d2", *random.sample(others, random.randint(0, most[2]))],
        random.sample(others, random.randint(1, most[3])),
    ]
    sizes = (8, 15), (4, 7), (1, 3), (1, 4), (1, 4)
    rows = [
        {name: random.randint(*size) for name in names}
        for names, size in zip(holders, sizes, strict=True)
    ]
    return {name: [row.get(name, 0) for row in rows] for name in holders[0]}


def read(own: Own) -> Data:
    """Counts or documents. The sentence, if any, names the two to compare: `d1 | d3`."""
    data = read_counts(own)
    pair = [check_choice(tr("document"), name, data["counts"]) for name in own.parts]
    if pair and (len(pair) != 2 or pair[0] == pair[1]):
        raise InputError(
            tr(
                "Name two different documents, such as {example}.",
                example=sentence_option("d1 | d3"),
            )
        )
    return data | {"pair": pair or list(data["counts"])[:2]}


def _model(data: Data) -> TfIdf:
    counts = data["counts"]
    return TfIdf().fit(np.array(list(counts.values())), terms=data["terms"], ids=list(counts))


def keyword_of(data: Data) -> str:
    return _model(data).keywords(data["pair"][0], 1)[0][0]


def solve(data: Data) -> Problem:
    terms, counts, pair, work = data["terms"], data["counts"], data["pair"], Work()
    model, N = _model(data), len(counts)
    weights, similarity = model.weights_.toarray(), model.cosine(*pair)
    if not all(model.df_):
        unused = repr(terms[model.df_.argmin()])
        raise InputError(tr("{term} is in no document: it has no idf. Remove it.", term=unused))
    if not all(similarity.lengths):
        empty = pair[similarity.lengths.index(0)]
        raise InputError(
            tr("All the weights of {name} are 0. Give it a term that another lacks.", name=empty)
        )
    idf = {}
    for term, df, value in zip(terms, model.df_.tolist(), model.idf_, strict=True):
        occurrences = sum(row[terms.index(term)] for row in counts.values())
        mistakes = {
            tr("You used the base-10 logarithm. Use the natural one, ln."): math.log10(N / df),
            tr("You used the base-2 logarithm. Use the natural one, ln."): math.log2(N / df),
            tr("You forgot the logarithm."): N / df,
            tr("The fraction is upside down."): math.log(df / N),
            tr("df counts documents, not occurrences."): math.log(N / occurrences),
        }
        idf[term] = work.number(f"idf({term})", value, apply("ln", ratio(N, df)), mistakes)
    w: list[dict[str, Rule]] = [{}, {}]
    for vector, name in zip(w, pair, strict=True):
        for j, term in enumerate(terms):
            if tf := counts[name][j]:
                mistakes = {tr("You forgot to multiply by the count."): idf[term]}
                value, rule = weights[model.row(name), j], product([tf, idf[term]])
                vector[term] = work.number(f"w({term}, {name})", value, rule, mistakes)
    rows = [[t, Blank(idf[t]), *(Blank(v[t]) if t in v else "0" for v in w)] for t in terms]
    work.ask(
        tr("The weights"),
        tr("Work out each term's idf, then its weight in {a} and in {b}.", a=pair[0], b=pair[1]),
        Table([tr("term"), "idf", *(f"w, {name}" for name in pair)], rows),
        working=Report(*model.explain(pair, terms).tables),
    )

    keyword = model.keywords(pair[0], 1)[0][0]
    commonest = terms[int(np.argmax(counts[pair[0]]))]
    by_count = {tr("This is the most frequent term. Compare the weights."): commonest}
    if is_clear := work.side_choice(tr("keyword"), keyword, terms, best(w[0].items()), by_count):
        work.ask(tr("A keyword"), tr("Which term weighs most in {name}?", name=pair[0]))

    shared = total(w[0][term] * w[1][term] for term in terms if term in w[0] and term in w[1])
    dot = work.number(f"{pair[0]} · {pair[1]}", similarity.dot, shared)
    lengths = []
    for name, vector, length in zip(pair, w, similarity.lengths, strict=True):
        squares = total(weight**2 for weight in vector.values())
        slips = {
            tr("You forgot the square root."): squares,
            tr("Square the weights, add them, then take the root."): total(vector.values()),
        }
        lengths.append(work.number(f"‖{name}‖", length, apply("√", squares), slips))
    slips = {tr("Divide by the product of the lengths, not their sum."): dot / total(lengths)}
    work.number(tr("cosine"), similarity.value, dot / product(lengths), slips)
    work.ask(tr("The cosine"), tr("How alike are the two documents, by their weights?"))
    lesson = tr(
        "The most frequent term of {name} is {commonest}, but the heaviest is {keyword}. A term "
        "weighs much when it is frequent here and rare elsewhere; one that is in every document "
        "weighs 0.",
        name=pair[0],
        commonest=quoted(commonest),
        keyword=quoted(keyword),
    )
    statement = Report(
        tr(
            "The table gives tf, the count of each term in each of N = {N} documents. A term's df "
            "is the number of documents that hold it, and ln is the natural logarithm.",
            N=N,
        ),
        counts_table(terms, counts),
        Formula("w = tf × idf = tf × ln(N / df)"),
        Formula("cos(a, b) = a · b / (‖a‖ × ‖b‖)"),
    )
    return work.problem(
        tr("TF-IDF and the cosine"), statement, lesson * (is_clear and keyword != commonest)
    )
