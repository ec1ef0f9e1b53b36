"""Move a query by Rocchio's formula, and see which unjudged document now comes first."""

from random import Random

import numpy as np

from classicnlp.classroom.exercises.conventions import StopWords
from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Blank, Problem, Work
from classicnlp.classroom.exercises.rules import Term, best, maximum, product, total
from classicnlp.classroom.exercises.topics._shared.counts import (
    Data,
    counts_table,
    document_meant,
    query_counts,
    read_counts,
    shuffled,
    without,
)
from classicnlp.errors import InputError, check_choice
from classicnlp.report import Formula, Report, Table, number, tr
from classicnlp.retrieval import Index, Query, rocchio

CREDIT = "Manning, Raghavan & Schütze, Introduction to Information Retrieval, ch. 9"
ALPHA, BETA, GAMMA = 1, 0.75, 0.25
# An ambiguous word, two words of one of its senses, and two of the other.
THEMES = (
    "jaguar jungle félin moteur vitesse",
    "avocat salade noyau tribunal procès",
    "souris fromage rongeur clavier écran",
    "vol avion escale police cambriolage",
    "glace vanille cornet patin hockey",
    "grève syndicat salaire sable marée",
    "opéra ténor livret gâteau chocolat",
    "python serpent écaille code script",
    "mousse forêt lichen dessert crème",
    "carte route boussole atout poker",
    "bourse action dividende étudiant dossier",
    "canon poudre boulet chorale refrain",
)


def point() -> str:
    return tr("feedback changes the ranking")


def canonical() -> Data:
    """The book's "cheap CDs" exercise in French, with d3 and d4 added to be ranked."""
    terms = ["promo", "cd", "dvd", "super", "logiciel", "frissons"]
    counts = {"d1": [2, 2, 0, 0, 1, 0], "d2": [1, 0, 1, 0, 0, 1]}
    counts |= {"d3": [1, 0, 3, 0, 0, 1], "d4": [0, 2, 0, 0, 2, 0]}
    marks = {"relevant": ["d1"], "nonrelevant": ["d2"]}
    return {"terms": terms, "counts": counts, "query": [3, 2, 1, 1, 0, 0]} | marks


def draw(random: Random, *, beta: float = BETA, gamma: float = GAMMA) -> Data | None:
    word, *rest = random.choice(THEMES).split()
    senses = random.sample([rest[:2], rest[2:]], 2)

    def document(least: int, most: int, on_topic: bool) -> list[int]:
        own, stray = random.choices(range(1, 7), k=2), random.choices((0, 0, 1, 2), k=2)
        return [random.randint(least, most), *(own + stray if on_topic else stray + own)]

    judged = [document(1, 4, True), document(1, 4, True), document(1, 4, False)]
    unjudged = random.sample([document(1, 2, True), document(3, 5, False)], 2)
    # Some weight must come out negative, for the student to raise it to 0.
    if gamma and not any(beta * (a + b) / 2 < gamma * c for a, b, c in zip(*judged, strict=True)):
        return None
    counts = {f"d{n}": row for n, row in enumerate(judged + unjudged, 1)}
    data, weight = shuffled(random, [word, *senses[0], *senses[1]], counts), random.randint(1, 3)
    query = [weight * (term == word) for term in data["terms"]]
    return data | {"query": query, "relevant": ["d1", "d2"], "nonrelevant": ["d3"]}


def read(own: Own, *, stop_words: StopWords = False) -> Data:
    """Counts or documents, and `query | relevant documents | nonrelevant documents`."""
    data, parts = read_counts(own, stop_words), own.parts
    if len(parts) not in (2, 3):
        raise InputError(
            tr(
                "Give the query, the relevant documents and any nonrelevant ones, "
                "such as {example}.",
                example=sentence_option("jaguar | d1, d2 | d3"),
            )
        )
    query = query_counts(parts[0], data["terms"], stop_words)
    for mark, part in zip(("relevant", "nonrelevant"), [*parts[1:], ""], strict=False):
        names = [part] if part in data["counts"] else part.split("," if "," in part else None)
        names = [document_meant(name.strip(), data["counts"]) for name in names]
        data[mark] = [check_choice(tr("document"), name, data["counts"]) for name in names]
        data[mark] = list(dict.fromkeys(data[mark]))
    if len(data["counts"]) - len({*data["relevant"], *data["nonrelevant"]}) < 2 or not any(query):
        raise InputError(
            tr("Give a query, and leave at least two documents unjudged, to be ranked.")
        )
    return data | {"query": query}


def solve(
    data: Data,
    *,
    alpha: float = ALPHA,
    beta: float = BETA,
    gamma: float = GAMMA,
    stop_words: StopWords = False,
) -> Problem:
    data = without(stop_words, data)
    terms, counts, q0, work = data["terms"], data["counts"], data["query"], Work()
    good, bad = data["relevant"], data["nonrelevant"]
    unjudged = [name for name in counts if name not in good + bad]
    index = Index(weighting="nnn").fit({d: np.array(row) for d, row in counts.items()}, terms=terms)
    asked = {term: float(n) for term, n in zip(terms, q0, strict=True) if n}
    query = Query(" ".join(asked), tuple(asked), asked, ())
    moved = rocchio(index, query, good, bad, alpha=alpha, beta=beta, gamma=gamma)

    def rank(weights: list[Term], vector: Query, when: str, title: str) -> str:
        """Ask for the scores under one query. The first document, or nothing after a tie."""
        found = {hit.id: hit.score for hit in index.search(vector, len(counts))}
        scores = {}
        for name in unjudged:
            pairs = zip(weights, counts[name], strict=True)
            rule = total(product(pair) for pair in pairs if all(pair))
            scores[name] = work.number(f"{when} · {name}", found.get(name, 0), rule)
        first: str = max(unjudged, key=lambda name: found.get(name, 0))
        label = tr("first for {query}", query=when)
        is_clear = work.side_choice(label, first, unjudged, best(scores.items()))
        prompt = tr("Score {documents} with {query}.", documents=", ".join(unjudged), query=when)
        work.ask(title, f"{prompt} {tr('Which comes first?')}" if is_clear else prompt)
        return first * is_clear

    before = rank(q0, query, "q₀", tr("Before"))

    rows, q = [], []
    for j, term in enumerate(terms):
        liked, disliked = (total(counts[d][j] for d in names) for names in (good, bad))
        summed = tr("You added the documents. A centroid is their mean.")
        mean = liked / len(good) if len(good) > 1 else liked
        R = work.number(f"R({term})", moved.relevant_centroid.get(term, 0), mean, {summed: liked})
        NR = disliked / len(bad) if len(bad) > 1 else disliked
        kept = q0[j] if alpha == 1 else product([alpha, q0[j]])
        pulled, pushed = total([kept, product([beta, R])]), product([gamma, NR])
        mistakes = {
            tr("A negative weight becomes 0."): pulled - pushed,
            tr("Subtract the nonrelevant documents: do not add them."): pulled + pushed,
            tr("You forgot the nonrelevant documents."): pulled,
            tr("You forgot the original query."): maximum([0, product([beta, R]) - pushed]),
            summed: maximum([0, total([kept, product([beta, liked])]) - pushed]),
        }
        rule = maximum([0, pulled - pushed])
        q.append(work.number(f"q({term})", moved.weights.get(term, 0), rule, mistakes))
        rows.append([term, Blank(R), Blank(q[-1])])
    work.ask(
        tr("The new query"),
        tr("Work out the centroid R, then the new query q."),
        Table([tr("term"), "R", "q"], rows),
        working=Report(*moved.explain().tables),
    )
    after = rank(list(q), moved, "q", tr("After"))
    lesson = tr(
        "{after} now comes first, although nobody judged it. The query has taken on the words of "
        "the relevant documents, even those that the user never typed.",
        after=after,
    )
    a, b, c = map(number, (alpha, beta, gamma))
    statement = Report(
        tr(
            "The table gives the counts of a query q₀ and of some documents. The user marks as "
            "relevant: {good}; as nonrelevant: {bad}. R and NR are the centroids (the means) of "
            "these two groups. A document's score is its dot product with the query, on raw "
            "counts.",
            good=", ".join(good),
            bad=", ".join(bad) or "—",
        ),
        counts_table(terms, {"q₀": q0} | counts),
        Formula(f"q = {f'{a} × ' * (alpha != 1)}q_{{0}} + {b} × R − {c} × NR"),
        tr("A negative weight becomes 0."),
    )
    return work.problem(
        tr("Relevance feedback"),
        statement,
        lesson * (after not in (before, "")),
        givens=f"α = {a} ; β = {b} ; γ = {c}.",
    )
