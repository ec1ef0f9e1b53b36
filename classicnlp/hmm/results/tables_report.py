"""The report on an HMM's tables."""

import numpy as np

from classicnlp.hmm.tables import ROUNDING, Tables
from classicnlp.report import Cell, Report, Table, number, tr

MOST_STATES = 20
MOST_SYMBOLS = 24


def _cells(values: np.ndarray) -> list[Cell]:
    return [number(value, 3) if value else "·" for value in values]


def transition_table(model: Tables) -> tuple[np.ndarray, list[str], list[str]]:
    """The first states' transitions with start and stop, and the names of rows and columns."""
    states = list(model.states[:MOST_STATES])
    K = len(states)
    values = np.vstack([model.start[:K], model.transitions[:K, :K]])
    if model.stop is None:
        return values, [tr("start"), *states], states
    return np.c_[values, [0, *model.stop[:K]]], [tr("start"), *states], [*states, tr("stop")]


def tables_report(model: Tables) -> Report:
    values, rows, columns = transition_table(model)
    states, K = model.states[:MOST_STATES], len(model.states)
    transitions = Table(
        ["", *columns],
        [[name, *_cells(row)] for name, row in zip(rows, values, strict=True)],
        caption=tr("Transitions: P(column | row)"),
        note=tr("Only {n} of {all} states are shown.", n=len(states), all=K) * (len(states) < K),
    )
    caption = tr("Emissions: P(symbol | state)")
    if len(model.symbols) <= MOST_SYMBOLS:
        by_symbol = zip(model.symbols, model.emissions[:MOST_STATES].T, strict=True)
        emissions = Table(["", *states], [[w, *_cells(p)] for w, p in by_symbol], caption=caption)
    else:
        best = [[s, _likeliest(model, k)] for k, s in enumerate(states)]
        emissions = Table([tr("state"), tr("likeliest symbols")], best, caption=caption)
    short = sum(total < 1 - ROUNDING for total in model.row_totals().values())
    excerpt = tr(
        "{n} {n:row sums|rows sum} to less than 1, as in an excerpt. Nothing is renormalised.",
        n=short,
    )
    return Report(transitions, emissions, excerpt if short else None)


def _likeliest(model: Tables, k: int) -> str:
    row = model.emissions[k]
    best = np.argsort(-row, kind="stable")[:6]
    return "  ".join(f"{model.symbols[w]} ({number(row[w], 2)})" for w in best if row[w])
