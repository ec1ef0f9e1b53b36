"""Weigh two documents by count × ln(N / df) or by SMART letters, and compare them."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from classicnlp.classroom.exercises.conventions import StopWords
from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Blank, Problem, Work
from classicnlp.classroom.exercises.rules import Rule, Term, apply, best, log_name, product, total
from classicnlp.classroom.exercises.topics._shared import smart
from classicnlp.classroom.exercises.topics._shared.counts import (
    Data,
    counts_table,
    document_meant,
    query_counts,
    read_counts,
    shuffled,
    without,
)
from classicnlp.classroom.exercises.vetting import Unfit
from classicnlp.errors import InputError, check_choice, warn
from classicnlp.report import Formula, Report, Table, quoted, tr
from classicnlp.text import Analyzer
from classicnlp.vectors import TfIdf
from classicnlp.vectors.weighting import idf as rarity, unit_rows

_QUERY = "q₀"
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


def check_conventions(*, weighting: str = "ntn", base: float = math.e) -> None:
    if base != math.e and not set(weighting) & set("lLtps"):
        warn(tr("base has no effect: the weighting {letters} has no logarithm.", letters=weighting))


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


def read(own: Own, *, stop_words: StopWords = False) -> Data:
    """Counts or documents. The sentence names two to compare, or one and a query: `d1 | d3`."""
    data, parts = read_counts(own, stop_words), own.parts
    known = {word for term in data["terms"] for word in Analyzer()(term)}
    parts = [document_meant(part, data["counts"]) for part in parts]
    if parts[1:] and parts[1] not in data["counts"] and known & set(Analyzer()(parts[1])):
        data["query"] = query_counts(parts[1], data["terms"], stop_words)
        parts[1] = _QUERY
    names = [*data["counts"], *[_QUERY] * ("query" in data)]
    pair = [check_choice(tr("document"), name, names) for name in parts]
    if pair and (len(pair) != 2 or pair[0] == pair[1]):
        raise InputError(
            tr(
                "Name two different documents, such as {example}.",
                example=sentence_option("d1 | d3"),
            )
        )
    return data | {"pair": pair or list(data["counts"])[:2]}


def _lettered(data: Data) -> Data:
    """Lines of a file are known by their numbers, which on a sheet would read as values."""
    if not all(map(str.isdigit, data["counts"])):
        return data
    counts = {f"d{name}": row for name, row in data["counts"].items()}
    return data | {"counts": counts, "pair": [n if n == _QUERY else f"d{n}" for n in data["pair"]]}


def _model(data: Data, weighting: str = "ntn", base: float = math.e) -> TfIdf:
    counts = data["counts"]
    return TfIdf(weighting, base=base).fit(
        np.array(list(counts.values())), terms=data["terms"], ids=list(counts)
    )


def keyword_of(data: Data) -> str:
    return _model(data).keywords(data["pair"][0], 1)[0][0]


def solve(
    data: Data, *, weighting: str = "ntn", base: float = math.e, stop_words: StopWords = False
) -> Problem:
    data, work = _lettered(without(stop_words, data)), Work()
    terms, pair, letters = data["terms"], data["pair"], (weighting[:3], weighting[-3:])
    columns = data["counts"] | ({_QUERY: data["query"]} if "query" in data else {})
    # Lengths are a question of their own, so the library weighs without them.
    model = _model(data, ".".join(f"{three[:2]}n" for three in letters), base)
    if not all(model.df_):
        unused = repr(terms[model.df_.argmin()])
        raise InputError(tr("{term} is in no document: it has no idf. Remove it.", term=unused))
    counts = [columns[name] for name in pair]
    weights = [
        model.transform(np.array([row]), query=bool(i)).toarray()[0] for i, row in enumerate(counts)
    ]
    for name, vector in zip(pair, weights, strict=True):
        if not vector.any():
            raise Unfit(
                tr("All the weights of {name} are 0. Give it a term that another lacks.", name=name)
            )
    w = _ask_weights(work, data, model, counts, weights, "c" in weighting)

    i = int(letters[0][1] == "n" != letters[1][1])  # Under lnc.ltc, only the query has an idf.
    keyword, commonest = (terms[int(np.argmax(row[i]))] for row in (weights, counts))
    by_count = {tr("This is the most frequent term. Compare the weights."): commonest}
    if is_clear := work.side_choice(tr("keyword"), keyword, terms, best(w[i].items()), by_count):
        work.ask(tr("A keyword"), tr("Which term weighs most in {name}?", name=pair[i]))

    is_cosine = "." not in weighting and weighting[2] == "n"
    if is_cosine:
        _ask_cosine(work, pair, w, weights)
    else:
        _ask_score(work, data, w, weights, letters)
    lesson = tr(
        "The most frequent term of {name} is {commonest}, but the heaviest is {keyword}. A term "
        "weighs much when it is frequent here and rare elsewhere; one that is in every document "
        "weighs 0.",
        name=pair[i],
        commonest=quoted(commonest),
        keyword=quoted(keyword),
    )
    N, is_usual = len(data["counts"]), (weighting, base) == ("ntn", math.e)
    givens = tr(
        "SMART weighting: {letters}. Logarithm: {log}.", letters=weighting, log=log_name(base)
    )
    roles = tr("{a} is weighed as a document, and {b} as a query.", a=pair[0], b=pair[1])
    statement = Report(
        tr(
            "The table gives tf, the count of each term in each of N = {N} documents. A term's df "
            "is the number of documents that hold it, and ln is the natural logarithm.",
            N=N,
        )
        if is_usual
        else tr(
            "The table gives tf, the count of each term in each of N = {N} documents. A term's df "
            "is the number of documents that hold it, and an absent term weighs 0. {givens}",
            N=N,
            givens=givens,
        ),
        roles * ("." in weighting or "query" in data),
        tr("The query does not count in df.") * ("query" in data),
        counts_table(terms, columns),
        *(
            [Formula("w = tf × idf = tf × ln(N / df)")]
            if is_usual
            else smart.formulas(letters, base)
        ),
        Formula("cos(a, b) = a · b / (‖a‖ × ‖b‖)") if is_cosine else None,
    )
    return work.problem(
        tr("TF-IDF and the cosine") if is_cosine else tr("TF-IDF weights and a score"),
        statement,
        lesson * (is_clear and keyword != commonest),
        givens=givens * is_usual,
    )


def _ask_weights(
    work: Work,
    data: Data,
    model: TfIdf,
    counts: list[list[int]],
    weights: list[np.ndarray],
    is_normalised: bool,
) -> list[dict[str, Rule]]:
    terms, pair, N, base = data["terms"], data["pair"], len(data["counts"]), model.base
    letters = model.weighting.split(".")
    kinds = [letter for letter in dict.fromkeys(three[1] for three in letters) if letter != "n"]
    titles = {letter: f"idf[{letter}]" if kinds[1:] else "idf" for letter in kinds}
    idf: dict[str, dict[str, Rule]] = {letter: {} for letter in kinds}
    for letter, column in idf.items():
        values = rarity(model.df_, N, letter, base)
        for j, (term, df) in enumerate(zip(terms, model.df_.tolist(), strict=True)):
            occurrences = sum(row[j] for row in data["counts"].values())
            rule, mistakes = (
                smart.idf(letter, N, df, base),
                smart.idf_mistakes(letter, N, df, occurrences, base),
            )
            column[term] = work.number(f"{titles[letter]}({term})", values[j], rule, mistakes)
    w: list[dict[str, Rule]] = [{}, {}]
    for vector, name, row, found, three in zip(w, pair, counts, weights, letters, strict=True):
        for term, tf, value in zip(terms, row, found, strict=True):
            if tf:
                rare = [idf[three[1]][term]] if three[1] in idf else []
                slips: dict[str, Term] = {
                    tr("You forgot to multiply by the count."): x for x in rare
                }
                slips[tr("You used the raw count. Apply the first SMART letter to it.")] = product(
                    [tf, *rare]
                )
                rule = product([smart.tf(three[0], tf, row, base), *rare])
                vector[term] = work.number(f"w({term}, {name})", value, rule, slips)
    rows = [[t, *(Blank(v[t]) if t in v else "0" for v in (*idf.values(), *w))] for t in terms]
    prompt = (
        tr("Work out each term's idf, then its weight in {a} and in {b}.", a=pair[0], b=pair[1])
        if idf
        else tr("Work out each term's weight in {a} and in {b}.", a=pair[0], b=pair[1])
    )
    is_shown = letters[0] == letters[1] and "query" not in data
    work.ask(
        tr("The weights"),
        f"{prompt} {tr('Do not normalise yet.')}" if is_normalised else prompt,
        Table([tr("term"), *titles.values(), *(f"w, {name}" for name in pair)], rows),
        working=Report(*model.explain(pair, terms).tables) if is_shown else None,
    )
    return w


def _dot(w: list[dict[str, Rule]]) -> Rule:
    return total(w[0][term] * w[1][term] for term in w[0] if term in w[1])


def _length(work: Work, name: str, vector: dict[str, Rule], weights: np.ndarray) -> Rule:
    squares = total(weight**2 for weight in vector.values())
    slips = {
        tr("You forgot the square root."): squares,
        tr("Square the weights, add them, then take the root."): total(vector.values()),
    }
    return work.number(f"‖{name}‖", float(np.linalg.norm(weights)), apply("√", squares), slips)


def _ask_cosine(
    work: Work, pair: list[str], w: list[dict[str, Rule]], weights: list[np.ndarray]
) -> None:
    dot = work.number(f"{pair[0]} · {pair[1]}", weights[0] @ weights[1], _dot(w))
    lengths = [_length(work, *vector) for vector in zip(pair, w, weights, strict=True)]
    slips = {tr("Divide by the product of the lengths, not their sum."): dot / total(lengths)}
    a, b = map(unit_rows, weights)
    work.number(tr("cosine"), a @ b, dot / product(lengths), slips)
    work.ask(tr("The cosine"), tr("How alike are the two documents, by their weights?"))


def _ask_score(
    work: Work,
    data: Data,
    w: list[dict[str, Rule]],
    weights: list[np.ndarray],
    letters: Sequence[str],
) -> None:
    """The third letter c divides a vector by its length; the score is then a dot product."""
    final, values = list(w), list(weights)
    for i, name in enumerate(data["pair"]):
        if letters[i][2] == "c":
            length, values[i] = _length(work, name, w[i], weights[i]), unit_rows(weights[i])
            final[i] = {
                term: work.number(f"w′({term}, {name})", value, w[i][term] / length)
                for term, value in zip(data["terms"], values[i], strict=True)
                if term in w[i] and value
            }
            work.ask(
                tr("Normalising {name}", name=name),
                tr("Work out its length, then w′, each weight divided by that length."),
            )
    slips = {tr("Use the normalised weights."): _dot(w)}
    work.number("score", values[0] @ values[1], _dot(final), slips)
    work.ask(tr("The score"), tr("It is the dot product of the two final vectors."))
