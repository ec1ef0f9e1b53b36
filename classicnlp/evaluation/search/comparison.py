"""Several search systems side by side: a table, curves, and a test against the first one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from classicnlp.errors import InputError, check_choice, warn
from classicnlp.evaluation.search.runs import (
    Judgments,
    RunScores,
    evaluate_run,
    measure_label,
    measure_named,
)
from classicnlp.evaluation.significance import PairedTest, paired_test
from classicnlp.report import Explained, Mark, Report, Table, fixed, in_python, number, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("map", "P_5", "P_10", "Rprec", "recip_rank", "ndcg_cut_10")
_MOST_QUERIES = 20
_DEPTH = 1000


@dataclass(frozen=True, eq=False, repr=False)
class RunComparison(Explained):
    """Each system's `scores`, and its `tests` on `measure` against the first, the baseline."""

    scores: dict[str, RunScores]
    measure: str
    tests: dict[str, PairedTest]

    @property
    def baseline(self) -> str:
        return next(iter(self.scores))

    def __getitem__(self, system: str) -> RunScores:
        return self.scores[check_choice("system", system, self.scores)]

    def differences(self, system: str) -> dict[str, float]:
        """By query: this system's value minus the baseline's."""
        found = self.tests[check_choice("system", system, self.tests)].differences
        return dict(zip(self[system].queries, found.tolist(), strict=True))

    def _name(self, system: str) -> str:
        return {"before": tr("before"), "after": tr("after")}.get(system, system)

    def table(self) -> Table:
        """The means, with the best of each column highlighted."""
        columns = {measure_label(name): name for name in (self.measure, *_COLUMNS)}
        means = [[scores[name] for name in columns.values()] for scores in self.scores.values()]
        best = [max(column) for column in zip(*means, strict=True)]
        rows = [
            [
                self._name(system),
                *(
                    Mark(fixed(x)) if x == top and self.tests else fixed(x)
                    for x, top in zip(row, best, strict=True)
                ),
            ]
            for system, row in zip(self.scores, means, strict=True)
        ]
        caption = tr("Means over {n} {n:query|queries}", n=len(self[self.baseline].queries))
        return Table([tr("system"), *columns], rows, caption=caption)

    def by_query(self) -> Table:
        """The measure for each query; if there are many, those where the systems differ most."""
        values = [scores.per_query(self.measure) for scores in self.scores.values()]
        rows = {query: [found[query] for found in values] for query in values[0]}
        shown, note = list(rows), ""
        if len(rows) > _MOST_QUERIES:
            shown = sorted(rows, key=lambda q: min(rows[q]) - max(rows[q]))[:_MOST_QUERIES]
            note = tr("The {n} queries where the systems differ most.", n=_MOST_QUERIES)
        return Table(
            [tr("query"), *map(self._name, self.scores)],
            [[query, *map(fixed, rows[query])] for query in shown],
            caption=tr("{measure}, query by query", measure=measure_label(self.measure)),
            note=note,
        )

    def explain(self, *, queries: bool = False) -> Report:
        """The table and the tests; with `queries`, the table by query too."""
        rows = [
            [self._name(name), fixed(t.mean), t.wins, t.losses, t.ties, number(t.p_value, 2)]
            for name, t in self.tests.items()
        ]
        header = [tr("system"), tr("difference"), tr("wins"), tr("losses"), tr("ties"), "p"]
        caption = tr(
            "{measure}: difference from {baseline}",
            measure=measure_label(self.measure),
            baseline=self._name(self.baseline),
        )
        meaning = next((test.meaning() for test in self.tests.values()), "")
        return Report(
            self.table(),
            Table(header, rows, caption=caption) if rows else None,
            meaning,
            self.by_query() if queries else None,
            self[self.baseline].notes(),
        )

    def plot(self, system: str | None = None) -> "Figure":
        """The 11-point curves, and the differences by query of `system` (by default the best)."""
        from classicnlp.evaluation.plots import plot_curves

        curves = {self._name(name): scores.eleven_point for name, scores in self.scores.items()}
        if not self.tests:
            return plot_curves(curves)
        system = system or max(self.tests, key=lambda name: self.tests[name].mean)
        title = (
            f"{measure_label(self.measure)} ({self._name(system)} − {self._name(self.baseline)})"
        )
        return plot_curves(curves, self.differences(system), title)

    def __repr__(self) -> str:
        means = ", ".join(f"{name} {s[self.measure]:.4f}" for name, s in self.scores.items())
        return f"<RunComparison of {self.measure}: {means}>"


def compare_runs(
    systems: Mapping[str, Any],
    judgments: Judgments,
    *,
    queries: Mapping[str, Any] | None = None,
    k: int = _DEPTH,
    measure: str = "map",
    test: str = "randomisation",
    seed: int = 0,
) -> RunComparison:
    """Compare named systems; the first is the baseline.

    A system is a run, or an index, which then answers `queries` with `k` results each. A
    `Collection` may stand for both the judgments and the queries.
    """
    measure_named(measure)
    if not isinstance(systems, Mapping) or not systems:
        example = '{"cosine": run, "BM25": other_run}'
        raise InputError(tr("Name the systems to compare: {example}.", example=example))
    indexes = any(hasattr(system, "search_many") for system in systems.values())
    if in_python() and not indexes and (queries is not None or k != _DEPTH):
        warn(tr("The systems are runs already, so queries and k have no effect."))
    queries = getattr(judgments, "queries", None) if queries is None else queries
    scores = {}
    for name, system in systems.items():
        searches = hasattr(system, "search_many")
        if searches and not queries:
            raise InputError(
                tr(
                    "{name} is an index, so give the queries too: {how}.",
                    name=repr(name),
                    how="queries={id: text}",
                )
            )
        run = system.search_many(queries, k=k) if searches else system
        scores[str(name)] = evaluate_run(run, judgments)
    (_, first), *others = [(name, found.per_query(measure)) for name, found in scores.items()]
    tests = {
        name: paired_test(first.values(), values.values(), test, seed=seed)
        for name, values in others
    }
    return RunComparison(scores, measure, tests)
