"""A CKY chart's cells, entries and trees, in the form that `static/cky.js` draws."""

from typing import Any

from classicnlp.classroom.demos.base import Data
from classicnlp.report import from_log, number, quoted, tr
from classicnlp.syntax import Chart, is_terminal

_SYMBOLS, _WAYS = 5, 20  # The most shown of a cell, and of an entry.

Node = tuple[str, int, int]


def key_of(node: Node) -> str:
    return "{1} {2} {0}".format(*node)


def symbols_in(chart: Chart, span: tuple[int, int], marked: set[Node]) -> list[str]:
    """A cell's symbols, likeliest first. Of too many, those of the tree on show stay in sight."""
    cell = chart.cells[span]
    ranked = sorted((A for A in cell if not is_terminal(A)), key=lambda A: -cell[A].log_probability)
    return (
        ranked
        if len(ranked) <= _SYMBOLS
        else sorted(ranked, key=lambda A: (A, *span) not in marked)
    )


def cell_view(chart: Chart, span: tuple[int, int], symbols: list[str], marked: set[Node]) -> Data:
    entries = [
        {
            "key": key_of((A, *span)),
            "symbol": A,
            "delta": from_log(chart.cells[span][A].log_probability, 3),
            "marked": (A, *span) in marked,
        }
        for A in symbols[:_SYMBOLS]
    ]
    return {"span": span, "entries": entries, "more": len(symbols) - len(entries)}


def usual_entry(
    chart: Chart, entries: dict[tuple[int, int], list[str]], is_done: bool
) -> Node | None:
    """The entry to explain until one is clicked: the root, or one of the last cell filled."""
    if is_done and chart.path:
        return chart.path[0]
    spans = list(entries)[::-1] if is_done else list(entries)[-1:]
    return next(((entries[span][0], *span) for span in spans if entries[span]), None)


def _words(chart: Chart, i: int, j: int) -> str:
    return quoted(" ".join(chart.words[i:j]))


def empty_note(chart: Chart, i: int, j: int) -> str:
    return tr("No rule builds anything over {words}.", words=_words(chart, i, j))


def working(chart: Chart, node: Node) -> Data:
    symbol, i, j = node
    ways, rows = chart.ways(*node), []
    for way in ways[:_WAYS]:
        children = [child for child in way.children(i, j) if not is_terminal(child[0])]
        logs = [chart.cells[a, b][B].log_probability for B, a, b in children]
        sides = chart.words[i : way.split], chart.words[way.split : j]
        rows.append(
            {
                "rule": str(way.rule),
                "split": " | ".join(map(" ".join, sides)) if way.split < j else "",
                "factors": [number(way.rule.probability if way.rule else 1, 3)]
                + [from_log(log, 3) for log in logs],
                "product": from_log(way.log_probability, 3),
                "children": list(map(key_of, children)),
            }
        )
    notes = [tr("A symbol with @ is the end of a longer rule.")] * (
        "@" in symbol + str(ways[0].rule)
    )
    if len(ways) > 1 and ways[0].log_probability - ways[1].log_probability < 1e-9:
        notes.append(tr("A tie goes to the leftmost split, then to the alphabet."))
    if len(ways) > _WAYS:
        notes.append(tr("The best {n} ways of {all}.", n=_WAYS, all=len(ways)))
    title = tr("{symbol} over {words}", symbol=symbol, words=_words(chart, i, j))
    return {"key": key_of(node), "title": title, "ways": rows, "note": " ".join(notes)}


def subtree(chart: Chart, node: Node) -> Any:
    """Where an entry's back-pointers lead, as `[label, child, child…]`."""
    symbol, i, j = node
    if is_terminal(symbol):
        return chart.words[i]
    return [symbol, *(subtree(chart, child) for child in chart.cells[i, j][symbol].children(i, j))]


def branches(tree: Any) -> Any:
    return tree if isinstance(tree, str) else [tree.label(), *map(branches, tree)]


def nodes_of(tree: Any, start: int = 0) -> list[Node]:
    found, end = [], start
    for child in tree:
        found += [] if isinstance(child, str) else nodes_of(child, end)
        end += 1 if isinstance(child, str) else len(child.leaves())
    return [(tree.label(), start, end), *found]


def brackets(tree: Any) -> str:
    """The groups of words. The drawing has the labels, which would double the length."""
    if isinstance(tree, str):
        return tree
    inside = " ".join(map(brackets, tree))
    return inside if len(tree) == 1 else f"[{inside}]"
