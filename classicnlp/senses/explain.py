"""The reports on clusters, senses, decisions, concordances and pseudo-words."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from classicnlp.report import Mark, Report, Table, fixed, number, percent, quoted, tr

if TYPE_CHECKING:
    from classicnlp.senses.clues import SenseDecision
    from classicnlp.senses.clustering import Clustering
    from classicnlp.senses.concordance import Concordance, Occurrence
    from classicnlp.senses.pseudo import PseudoWordScores

_MOST_EDGES, _MOST_CLUSTERS, _MOST_WORDS, _MOST_CLUES, _SIDE = 30, 30, 18, 12, 36


def clustering(result: "Clustering") -> Report:
    graph = result.to_networkx()
    edges = sorted(graph.edges(data=True), key=lambda edge: -edge[2]["weight"])
    rule = tr(
        "An edge is kept if its ends share at least {n} {n:neighbour|neighbours}.", n=result.shared
    )
    if result.neighbours:
        rule += " " + tr(
            "Only each node's {k} nearest count, and each end must be among the other's.",
            k=result.neighbours,
        )
    rows = [
        [f"{u} – {v}", e["weight"], e["shared"], Mark(tr("yes")) if e["kept"] else tr("no")]
        for u, v, e in edges[:_MOST_EDGES]
    ]
    caption = tr(
        "Edges kept: {n} of {total}", n=sum(e["kept"] for *_, e in edges), total=len(edges)
    )
    note = tr("Only the {n} heaviest are shown.", n=len(rows)) if len(edges) > len(rows) else ""
    header = [tr("edge"), tr("weight"), tr("shared neighbours"), tr("edge kept")]
    groups = [
        [str(head), sum(e["kept"] for e in graph[head].values()), len(nodes), _some(nodes)]
        for head, nodes in list(result.clusters.items())[:_MOST_CLUSTERS]
    ]
    return Report(
        rule,
        Table(header, rows, caption=caption, note=note),
        Table(
            [tr("head"), tr("its links"), tr("size"), tr("members")],
            groups,
            note=clusters_left_out(len(result.clusters) - len(groups)),
        ),
        tr("In no cluster: {nodes}.", nodes=_some(result.outliers)) if result.outliers else None,
    )


def clusters_left_out(n: int) -> str:
    return tr("{n} smaller {n:cluster is|clusters are} left out.", n=n) if n > 0 else ""


def _some(items: Sequence[Any]) -> str:
    return ", ".join(map(str, items[:_MOST_WORDS])) + ("…" if len(items) > _MOST_WORDS else "")


def senses(word: str, words: dict[str, Any], counts: dict[str, int], nodes: int) -> Report:
    total = sum(counts.values())
    rows = [[s, counts[s], percent(counts[s] / total), _some(words[s])] for s in words]
    return Report(
        tr(
            "{word}: {total} {total:occurrence|occurrences}, {nodes} context words, "
            "{n} {n:sense|senses}.",
            word=quoted(word),
            total=total,
            nodes=nodes,
            n=len(words),
        ),
        Table(
            [tr("sense"), tr("count"), tr("share"), tr("words")],
            rows[:_MOST_CLUSTERS],
            note=clusters_left_out(len(rows) - _MOST_CLUSTERS),
        ),
    )


def strongest(result: "SenseDecision") -> tuple[list[str], np.ndarray]:
    """Row names and weights: the words that part the senses most, the rest, and the total."""
    words = sorted(result.clues, key=lambda word: -np.ptp(result.clues[word]))
    names, rows = words[:_MOST_CLUES], [result.clues[word] for word in words[:_MOST_CLUES]]
    if rest := words[_MOST_CLUES:]:
        names.append(tr("the other words"))
        rows.append(tuple(np.sum([result.clues[word] for word in rest], axis=0)))
    return [*names, tr("total")], np.array([*rows, tuple(result.scores.values())])


def decision(result: "SenseDecision") -> Report:
    names, weights = strongest(result)
    rows: list[list[Any]] = [
        [name, *(number(round(x, 2)) for x in row)]
        for name, row in zip(names, weights, strict=True)
    ]
    winner = 1 + list(result.scores).index(result.label)
    rows[-1][winner] = Mark(rows[-1][winner])
    tied = list(result.scores.values()).count(result.scores[result.label]) > 1
    return Report(
        Table([tr("word"), *result.scores], rows),
        tr("The context does not decide, so the commoner sense is chosen.") if tied else None,
        tr("Sense: {sense}.", sense=result.label),
    )


def concordance(found: "Concordance", most: int) -> Report:
    tables = []
    for sense, count in Counter(found.senses).most_common():
        lines = [o for o in found.occurrences if o.sense == sense]
        shown = [lines[i * count // min(most, count)] for i in range(min(most, count))]
        caption = tr(
            "{sense}: {n} {n:occurrence|occurrences}",
            sense=found.word if sense is None else str(sense),
            n=count,
        )
        rows = [[o.line + 1, *_key_word_in_context(o)] for o in shown]
        note = tr("{n} of them are shown.", n=most) if count > most else ""
        header = [tr("line"), tr("before"), "", tr("after")]
        tables.append(Table(header, rows, caption=caption, note=note))
    return Report(*tables)


def _key_word_in_context(occurrence: "Occurrence") -> list[Any]:
    left, right = " ".join(occurrence.left.split()), " ".join(occurrence.right.split())
    return [
        left if len(left) <= _SIDE else "…" + left[-_SIDE:].split(" ", 1)[-1],
        Mark(occurrence.word),
        right if len(right) <= _SIDE else right[:_SIDE].rsplit(" ", 1)[0] + "…",
    ]


def method_names() -> dict[str, str]:
    return {
        "supervised": tr("supervised"),
        "induced": tr("induced senses"),
        "random_words": tr("clusters of random words"),
        "shuffled": tr("shuffled clusters"),
        "most_frequent": tr("most frequent sense"),
    }


def pseudo_word(result: "PseudoWordScores") -> Report:
    floor = result.accuracy["most_frequent"]
    rows = [
        [
            name,
            percent(result.accuracy[method]),
            fixed(100 * (result.accuracy[method] - floor), 1),
        ]
        for method, name in method_names().items()
    ]
    return Report(
        tr(
            "{word} stands for {counts}. Each passage is tested once, in {folds} folds.",
            word=quoted(result.concordance.word),
            counts=", ".join(f"{word} ({number(n)})" for word, n in result.counts.items()),
            folds=len(set(result.folds)),
        ),
        Table([tr("method"), tr("accuracy"), tr("points gained")], rows),
        tr(
            "Share of the rarer word's contexts that held the other: {share}.",
            share=percent(result.overlap),
        ),
    )
