"""The chart of one sentence: its cells, its trees, or the place where it fails."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from classicnlp.errors import InputError, check_choice, check_integer, check_limit, listing
from classicnlp.report import (
    Explained,
    Heading,
    Mark,
    Report,
    Table,
    from_log,
    number,
    percent,
    quoted,
    shortened,
    to_frame,
    tr,
)
from classicnlp.syntax import cky
from classicnlp.syntax.cky import Cell, Entry, Node, Span
from classicnlp.syntax.readings import Reading, best_first, build_tree, whole_rules
from classicnlp.syntax.rules import HELPER, UNKNOWN, Grammar, is_terminal

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from nltk import Tree

MAX_READINGS, MAX_DRAWN = 1000, 20
_MOST_WORDS, _MOST_SYMBOLS, _MOST_ROWS = 12, 4, 60


@dataclass(frozen=True, eq=False, repr=False)
class Chart(Explained):
    """`cells[i, j][A]` is the best `Entry` for the symbol A over `words[i:j]`.

    The cells are in the order that CKY fills them. `leaves` are what it started from: the words as
    the grammar spells them, in quotes, or else the given `tags`.
    """

    grammar: Grammar
    words: tuple[str, ...]
    tags: tuple[str, ...] | None
    leaves: tuple[str, ...]
    cells: dict[Span, Cell]

    @cached_property
    def path(self) -> list[Node]:
        """The (symbol, i, j) of the best tree, from the top. Empty if there is no tree."""
        top = self.grammar.start, 0, len(self.words)
        nodes = [top] if top[0] in self.cells.get(top[1:], {}) else []
        for A, i, j in nodes:
            nodes += self.cells[i, j][A].children(i, j)
        return nodes

    @cached_property
    def best(self) -> Reading | None:
        return next(iter(self.readings(1)), None)

    @property
    def tree(self) -> "Tree | None":
        """The likeliest tree, as NLTK's `Tree`; None if the sentence has no parse."""
        return self.best.tree if self.best else None

    @property
    def probability(self) -> float:
        """That of the likeliest tree."""
        return self.best.probability if self.best else 0.0

    @property
    def log_probability(self) -> float:
        return self.best.log_probability if self.best else -math.inf

    @property
    def inside(self) -> float:
        """P(words): the sum over all the trees."""
        return math.exp(self.log_inside)

    @property
    def log_inside(self) -> float:
        return self._sums[0, len(self.words)][self.grammar.start] if self.path else -math.inf

    def beta(self, symbol: str, i: int, j: int) -> float:
        """The inside probability of a symbol over `words[i:j]`."""
        cell = self._sums[check_choice(tr("span"), (i, j), self.cells)]
        return math.exp(cell.get(symbol, -math.inf))

    @cached_property
    def _sums(self) -> dict[Span, dict[str, float]]:
        return cky.inside(self.grammar, self.leaves)

    def readings(self, n: int = 3) -> list[Reading]:
        """The `n` likeliest trees, or all of them if there are fewer."""
        n = check_integer("n", n, 1, MAX_READINGS)
        found = best_first(self.grammar, self.cells, self.path[0]) if self.path else []
        return [
            Reading(build_tree(self.grammar, entries, self.words, self.tags), whole_rules(entries))
            for entries in islice(found, n)
        ]

    def ways(self, symbol: str, i: int, j: int) -> list[Entry]:
        """Every rule and split that competed for a symbol over `words[i:j]`, the winner first."""
        cell = self.cells[check_choice(tr("span"), (i, j), self.cells)]
        return cky.ways(self.grammar, self.cells, symbol, i, j) if symbol in cell else []

    @cached_property
    def fails_at(self) -> int | None:
        """The position of the first word that no sentence could have there, from 0.

        It is the number of words if the sentence stops too soon, and None if it has a tree.
        """
        return None if self.path else cky.dead_end(self.grammar, self.cells, len(self.words))[0]

    @property
    def failure(self) -> str | None:
        """Where and why the sentence has no parse, in the current locale."""
        if self.path:
            return None
        if not self.words:
            return tr("The sentence is empty.")
        given = zip(self.tags or self.words, self.leaves, strict=True)
        if unknown := [quoted(text) for text, leaf in given if leaf not in self.grammar.symbols]:
            names = listing(dict.fromkeys(unknown))
            return tr("No parse: no rule of the grammar gives {words}.", words=names)
        k, expected = cky.dead_end(self.grammar, self.cells, len(self.words))
        rules = self.grammar.of
        # Tags say more than the phrases above them, or than all the words below.
        tags = {A for A in expected if not any(set(r.rhs) & rules.keys() for r in rules.get(A, ()))}
        tags -= {r.rhs[0] for A in tags for r in rules.get(A, ())}
        wanted = listing(sorted(tags or expected - rules.keys())) or tr("the end of the sentence")
        if k == len(self.words):
            return tr(
                "No parse: the sentence stops where the grammar expects {wanted}.", wanted=wanted
            )
        return tr(
            "No parse: word {number} is {word}, where the grammar expects {wanted}.",
            number=str(k + 1),
            word=quoted(self.words[k]),
            wanted=wanted,
        )

    def explain(self, n: int = 3) -> Report:
        """The chart, the sums behind its entries, and the `n` best trees."""
        if not self.words:
            return Report(self.failure)
        pairs = zip(self.words, self.leaves, strict=True)
        unseen = listing(quoted(word) for word, leaf in pairs if leaf in UNKNOWN)
        return Report(
            tr("Not in the treebank, and read as its words seen once: {words}.", words=unseen)
            if unseen
            else None,
            tr("The tags are given, so the probabilities leave out the words.")
            if self.tags
            else None,
            self._grid() if len(self.words) <= _MOST_WORDS else None,
            self._working(),
            self.failure or self._trees(n),
        )

    def _symbols(self, span: Span) -> list[tuple[str, bool]]:
        """A cell's symbols, and whether the best tree has each: those first, then by δ."""
        cell = self.cells[span]
        used = {A for A, *where in self.path if tuple(where) == span}
        ranked = sorted(
            (A for A in cell if not is_terminal(A)),
            key=lambda A: (A not in used, A.startswith(HELPER), -cell[A].log_probability, A),
        )
        return [(A, A in used) for A in ranked]

    def _lines(self, span: Span) -> list[tuple[str, bool]]:
        symbols = self._symbols(span)
        lines = [
            (f"{shortened(A, 24)} {from_log(self.cells[span][A].log_probability)}", used)
            for A, used in symbols[:_MOST_SYMBOLS]
        ]
        more = len(symbols) - len(lines)
        return [*lines, (f"+ {number(more)}", False)] if more else lines

    def _grid(self) -> Table:
        n, rows = len(self.words), []
        for i, word in enumerate(self.words):
            cells = [
                self._lines((i, j)) or [("·", False)] if j > i else [] for j in range(1, n + 1)
            ]
            for k in range(max(map(len, cells))):
                texts = [lines[k] if k < len(lines) else ("", False) for lines in cells]
                rows.append(
                    ["" if k else f"{i} {word}", *(Mark(t) if on else t for t, on in texts)]
                )
        return Table(
            ["", *(f"{word} {j}" for j, word in enumerate(self.words, 1))],
            rows,
            caption=tr("The CKY chart"),
            note=tr(
                "A cell covers the words from its row to its column, and gives δ for each symbol. "
                "The best tree is marked. A symbol with @ is the end of a longer rule."
            ),
        )

    def _working(self) -> Table | None:
        """Every rival of every entry if that is short; otherwise the best tree's back-pointers."""
        nodes = [(A, *span) for span in self.cells for A, _ in self._symbols(span)]
        found = [(node, way) for node in nodes[: _MOST_ROWS + 1] for way in self.ways(*node)]
        note = tr("Where rules compete for a symbol, the winner is marked.")
        if len(found) > _MOST_ROWS:
            kept = set(self.path) or {(A, i, j) for A, i, j in nodes[:_MOST_ROWS]}
            found = [((A, i, j), self.cells[i, j][A]) for A, i, j in nodes if (A, i, j) in kept]
            note = tr("Only {n} of the {all} entries are shown.", n=len(found), all=len(nodes))
        contested = {node for node, way in found if way != self.cells[node[1:]][node[0]]}
        rows = []
        for (A, i, j), way in found:
            if way.rule:
                below = [node for node in way.children(i, j) if not is_terminal(node[0])]
                logs = [self.cells[a, b][B].log_probability for B, a, b in below]
                product = " × ".join([number(way.rule.probability), *map(from_log, logs)])
                delta = from_log(way.log_probability)
                wins = (A, i, j) in contested and way == self.cells[i, j][A]
                split = way.split if way.split < j else ""
                rows.append(
                    [f"{i}–{j}", str(way.rule), split, product, Mark(delta) if wins else delta]
                )
        header = [tr("span"), tr("rule"), tr("split at"), tr("product"), "δ"]
        note = f"{note} {tr('Figures are rounded to four digits.')}"
        return Table(header, rows, caption=tr("Back-pointers"), note=note) if rows else None

    def _trees(self, n: int) -> Report:
        readings = self.readings(n)
        shares = [math.exp(r.log_probability - self.log_inside) for r in readings]
        rows: list[list[Any]] = [
            [k, " ".join(reading.tags), from_log(reading.log_probability), percent(share)]
            for k, (reading, share) in enumerate(zip(readings, shares, strict=True), 1)
        ]
        if (rest := 1 - sum(shares)) > 1e-9:
            others = from_log(math.log(rest) + self.log_inside)
            rows.append(["", tr("the other trees"), others, percent(rest)])
        rows.append(["", tr("sum: the inside probability"), from_log(self.log_inside), percent(1)])
        parts = (
            Report(Heading(tr("Tree {n}", n=k)), reading.explain())
            for k, reading in enumerate(readings, 1)
        )
        header = [tr("tree"), tr("tags"), tr("probability"), tr("share")]
        return Report(*parts, Table(header, rows, caption=tr("The trees, compared")))

    def to_frame(self) -> Any:
        """One row an entry: start, end, symbol, probability, rule, split."""
        rows = [
            (i, j, A, entry.probability, str(entry.rule), entry.split)
            for (i, j), cell in self.cells.items()
            for A, entry in cell.items()
            if entry.rule
        ]
        names = "start", "end", "symbol", "probability", "rule", "split"
        return to_frame({name: [row[k] for row in rows] for k, name in enumerate(names)})

    def plot(self, n: int = 2) -> "Figure":
        """The `n` best trees; the chart, if there is none."""
        from classicnlp.syntax.views.trees import plot_trees

        if not (readings := self.readings(check_integer("n", n, 1, MAX_DRAWN))):
            return self.plot_chart()
        titles = [f"P = {from_log(reading.log_probability)}" for reading in readings]
        return plot_trees([reading.tree for reading in readings], titles)

    def plot_chart(self) -> "Figure":
        """The cells, with the best tree's back-pointers as arrows."""
        from classicnlp.syntax.views.chart import plot_chart

        if not self.words:
            raise InputError(tr("The sentence is empty."))
        check_limit(tr("Words to draw"), len(self.words), MAX_DRAWN, self.failure or "")
        pointers = [
            ((i, j), (a, b))
            for A, i, j in self.path
            for _, a, b in self.cells[i, j][A].children(i, j)
            if (a, b) != (i, j)
        ]
        return plot_chart(self.words, {span: self._lines(span) for span in self.cells}, pointers)

    def __repr__(self) -> str:
        found = f"best tree {self.probability:.4g}" if self.path else "no parse"
        return f"<Chart of {len(self.words)} words, {found}>"
