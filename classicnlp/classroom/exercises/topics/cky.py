"""Fill in a CKY chart, choose between two trees, and weigh the best against their sum."""

from collections.abc import Callable, Iterable
from functools import cache
from graphlib import CycleError, TopologicalSorter
from random import Random
from string import ascii_lowercase
from typing import Any

from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Blank, Problem, Work, check_size
from classicnlp.classroom.exercises.rules import Rule, Term, best, maximum, product, ratio, total
from classicnlp.errors import InputError
from classicnlp.report import Code, Formula, Report, Table, number, percent, quoted, tr
from classicnlp.syntax import PCFG, Chart, Entry, is_terminal

CREDIT = "Manning and Schütze, Foundations of Statistical Natural Language Processing"
Data = dict[str, Any]  # "rules" are [lhs, rhs, probability], the start symbol's first; "words".
Node = tuple[str, int, int]

# The verb, and what the last three words can go with as well as with the verb.
_SCENES = """
    observe le marin avec une lunette; salue le voisin avec un chapeau
    photographie le chat sur un toit; cherche la clé dans un tiroir
    dessine la barque sur une plage; attend le facteur devant une porte
    surveille le voleur avec une caméra; filme le danseur sur une place
    répare la lampe dans un atelier; regarde le peintre sous un arbre
    appelle le garçon avec un sifflet; lit la lettre sur une table
"""
_NAMES = ("Anne", "Léa", "Omar", "Paul")


def point() -> str:
    return tr("the best tree holds only a part of the sentence's probability")


def canonical() -> Data:
    """Their “astronomers saw stars with ears”, in French."""
    names = {'"Anne"': 0.1, '"Paul"': 0.18, '"Lyon"': 0.18, '"Léa"': 0.14}
    words = {"V": {'"filme"': 1}, "PRÉP": {'"à"': 1}}
    return _data(["Anne", "filme", "Paul", "à", "Lyon"], 0.3, {"GN GP": 0.4} | names, words)


def draw(random: Random) -> Data:
    scene = random.choice(_SCENES.strip().replace("\n", ";").split(";"))
    words = [random.choice(_NAMES), *scene.split()]
    name, verb, the, noun, preposition, a, other = (f'"{word}"' for word in words)
    on_verb, on_noun = random.sample([0.15, 0.2, 0.25, 0.3, 0.35, 0.4], 2)
    proper = random.choice([0.1, 0.15, 0.2, 0.25])

    def two(first: str, second: str) -> dict[str, float]:
        p = random.choice([1, 2, 3, 4, 6, 7, 8, 9])
        return {first: p / 10, second: (10 - p) / 10}

    phrases = {"GN GP": on_noun, "DÉT NOM": round(1 - on_noun - proper, 2), name: proper}
    tags = {"V": two(verb, '"voit"'), "PRÉP": two(preposition, '"de"')}
    return _data(words, on_verb, phrases, tags | {"DÉT": two(the, a), "NOM": two(noun, other)})


def _data(words: list[str], on_verb: float, GN: dict[str, float], tags: Data) -> Data:
    GV = {"V GN": round(1 - on_verb, 2), "GV GP": on_verb}
    rows: Data = {"P": {"GN GV": 1}, "GV": GV, "GN": GN, "GP": {"PRÉP GN": 1}} | tags
    rules = [[A, rhs.split(), p] for A, row in rows.items() for rhs, p in row.items()]
    return {"rules": rules, "words": words}


def read(own: Own) -> Data:
    if not own.sentence:
        raise InputError(tr("Give the sentence to parse: {option}.", option=sentence_option()))
    grammar = PCFG.from_file(own.path, own.encoding) if own.path else PCFG.example()
    check_size(tr("Rules"), len(grammar.rules_), 100)
    check_size(tr("Words in the sentence"), len(own.sentence.split()), 8)
    chart = grammar.parse(own.sentence)
    check_size(tr("Words in the sentence"), len(chart.words), 8)
    if chart.failure:
        raise InputError(chart.failure)
    rules = sorted(grammar.rules_, key=lambda rule: rule.lhs != grammar.start_)
    return {"rules": [[A, list(rhs), p] for A, rhs, p in rules], "words": list(chart.words)}


def vary(data: Data, random: Random) -> Data | None:
    """Numbers near the instructor's, with the same best tree. Each symbol keeps its sum."""
    rules = [list(rule) for rule in data["rules"]]
    for giver in rules:
        taker = random.choice([rule for rule in rules if rule[0] == giver[0]])
        moved = round(giver[2] * random.choice((0, 0.2, 0.4)), 2)
        giver[2] = round(giver[2] - moved, 12)
        taker[2] = round(taker[2] + moved, 12)
    other = data | {"rules": rules}
    theirs, ours = _chart(data), _chart(other)
    return other if (ours.tree, _nodes(ours)) == (theirs.tree, _nodes(theirs)) else None


def _chart(data: Data) -> Chart:
    lines = (f"{A} -> {' '.join(rhs)} [{p}]" for A, rhs, p in data["rules"])
    return PCFG.from_string("\n".join(lines)).parse(data["words"])


def _nodes(chart: Chart) -> list[Node]:
    """The symbols of each cell, each after those that it is made from."""
    nodes: list[Node] = []
    for (i, j), cell in chart.cells.items():
        made_from = {
            A: [w.rule.rhs[0] for w in chart.ways(A, i, j) if w.rule and w.split == j]
            for A in sorted(cell)
        }
        try:
            nodes += [(A, i, j) for A in TopologicalSorter(made_from).static_order()]
        except CycleError:
            raise InputError(tr("Unary rules that loop cannot be worked out by hand.")) from None
    return [node for node in nodes if not is_terminal(node[0])]


def solve(data: Data) -> Problem:
    chart, work = _chart(data), Work()
    nodes, top = _nodes(chart), chart.path[0]
    ways = cache(lambda node: sorted(chart.ways(*node), key=lambda way: (way.split, way.rule)))

    def terms(node: Node, values: dict[Node, Term]) -> list[list[Term]]:
        """The factors of each way: its rule, then its children."""
        return [
            [w.rule.probability, *(values[c] for c in w.children(*node[1:]) if c in values)]
            for w in ways(node)
            if w.rule
        ]

    forgot = tr("You forgot the probability of the rule.")
    delta: dict[Node, Term] = {}
    for node in nodes:
        factors, answer = terms(node, delta), chart.cells[node[1:]][node[0]].probability
        if len(factors) == len(factors[0]) == 1:  # A word's rule is copied, not worked out.
            delta[node] = factors[0][0]
            continue
        mistakes: dict[str, Term] = {
            tr("You added the rivals. CKY keeps only the best one."): _over(total, factors),
            forgot: maximum(product(f[1:]) for f in factors),
        }
        delta[node] = work.number(_named("δ", node), answer, _over(maximum, factors), mistakes)
    work.ask(
        tr("The CKY chart"),
        tr(
            "Fill in δ, from the shortest spans to the longest. A cell covers the words from its "
            "row to its column."
        ),
        _grid(chart, delta),
    )

    rivals = []
    for node in (node for node in nodes if len(ways(node)) > 1):
        named = dict(zip(ascii_lowercase, ways(node), strict=False))
        wording = {letter: _way(way, node) for letter, way in named.items()}
        winner = next(x for x, way in named.items() if way == chart.cells[node[1:]][node[0]])
        scores = best(zip(named, map(product, terms(node, delta)), strict=True))
        if work.side_choice(_named("←", node), winner, named, scores, wording=wording):
            rivals += [[_named("←", node), f"{x}. {text}"] for x, text in wording.items()]
    if rivals:
        work.ask(
            tr("Back-pointers"),
            tr("Where rules compete, give the letter of the winner. Then draw the best tree."),
            Table([tr("back-pointer"), tr("rivals")], rivals),
            working=Report(Code(chart.readings(1)[0].brackets)),
        )

    beta = dict(delta)
    for node in nodes:
        factors = terms(node, beta)
        if len(factors) > 1 or factors != terms(node, delta):
            mistakes = {tr("This is δ, the best tree alone. β adds up all the trees."): delta[node]}
            beta[node] = work.number(
                _named("β", node), chart.beta(*node), _over(total, factors), mistakes
            )
    share, lesson = chart.probability / chart.inside, ""
    if beta[top] != delta[top]:
        mistakes = {tr("Divide δ by β, not β by δ."): ratio(beta[top], delta[top])}
        work.number(tr("share of the best tree"), share, ratio(delta[top], beta[top]), mistakes)
        lesson = tr(
            "The best tree holds {share} of the sentence's probability. The same chart gives both: "
            "a maximum for the tree, a sum for the sentence.",
            share=percent(share),
        )
    if beta != delta:
        work.ask(
            tr("The probability of the sentence"),
            tr("β is δ with a sum in place of the maximum. These are the cells where they differ."),
        )
    if not work.values:
        raise InputError(tr("This sentence leaves nothing to work out. Give a longer one."))
    return work.problem(tr("The CKY algorithm"), _statement(chart), lesson)


def _over(combine: Callable[[Iterable[Term]], Rule], factors: list[list[Term]]) -> Rule:
    return combine(map(product, factors))


def _named(letter: str, node: Node) -> str:
    return "{}({}, {}, {})".format(letter, *node)


def _way(way: Entry, node: Node) -> str:
    return f"{way.rule}, k = {way.split}" if way.split < node[2] else str(way.rule)


def _statement(chart: Chart) -> Report:
    used = [
        r for r in chart.grammar.rules if all(B in chart.leaves for B in filter(is_terminal, r.rhs))
    ]
    rows: dict[str, list[str]] = {chart.grammar.start: []}
    for lhs, rhs, p in sorted(used, key=lambda rule: is_terminal(rule.rhs[0])):
        rows.setdefault(lhs, []).append(f"{' '.join(rhs)} [{number(p, 12)}]")
    return Report(
        tr(
            "This grammar parses the sentence {sentence}. The rules for other words are left out. "
            "Positions are between the words, from 0 to {n}.",
            sentence=quoted(" ".join(chart.words)),
            n=len(chart.words),
        ),
        Table(
            [tr("symbol"), tr("rules")], [[f"{A} →", "  |  ".join(row)] for A, row in rows.items()]
        ),
        Formula("δ(A, i, j) = max_{B, C, k} P(A → B C) × δ(B, i, k) × δ(C, k, j)"),
    )


def _grid(chart: Chart, delta: dict[Node, Term]) -> Table:
    n = len(chart.words)
    cells: dict[tuple[int, int], list[str]] = {}
    for (A, i, j), value in delta.items():
        shown = Blank(value) if isinstance(value, Rule) else number(float(value), 12)
        cells.setdefault((i, j), []).extend([f"{A} ", shown, " "])
    rows = [
        [f"{i} {word}", *(cells.get((i, j), "·" if j > i else "") for j in range(1, n + 1))]
        for i, word in enumerate(chart.words)
    ]
    return Table(["", *(f"{word} {j}" for j, word in enumerate(chart.words, 1))], rows)
