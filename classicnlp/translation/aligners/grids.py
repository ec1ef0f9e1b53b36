"""Tables of words by words, and the formula of each model, as the aligners' reports show them."""

from collections.abc import Collection, Sequence

import numpy as np

from classicnlp.corpus import Link
from classicnlp.report import Formula, Mark, Table, number, tr

MOST_WORDS = 25
_WORDS = "P(f, a | e) = Π_{i} n(φ_{i} | e_{i}) × P(φ_{0}) × Π_{j} t(f_{j} | e_{a(j)})"
_FORMULAS = {
    "IBMModel3": _WORDS + " × Π_{i} φ_{i}! × Π_{j} d(j | a_{j}, l, m)",
    "IBMModel4": _WORDS + " × Π_{j} d(j − o_{j})",
    "IBMModel5": _WORDS + " × Π_{j} d(v(j) − v(o_{j}))",
    "IBMModel1": "P(f | e) = Π_{j} Σ_{i} t(f_{j} | e_{i}) / (l + 1)",
    "IBMModel2": "P(f | e) = Π_{j} Σ_{i} q(i | j, l, m) × t(f_{j} | e_{i})",
    "HMMAligner": "P(f | e) = Σ_{a} Π_{j} P(a_{j} − a_{j−1}) × t(f_{j} | e_{a(j)})",
}


def formula(model: str, null: bool) -> Formula:
    return Formula(_FORMULAS[model] if null else _FORMULAS[model].replace("(l + 1)", "l"))


def cut_note(*lengths: int) -> str:
    note = tr("Only the first {n} words of each side are shown.", n=MOST_WORDS)
    return note if max(lengths) > MOST_WORDS else ""


def grid(
    cells: Sequence[Sequence[str]],
    rows: Sequence[str],
    columns: Sequence[str],
    caption: str,
    marked: Collection[Link] = (),
) -> Table:
    body = [
        [word, *(Mark(x) if (j, i) in marked else x for i, x in enumerate(cells[j][:MOST_WORDS]))]
        for j, word in enumerate(rows[:MOST_WORDS])
    ]
    note = cut_note(len(rows), len(columns))
    return Table(["f \\ e", *columns[:MOST_WORDS]], body, caption=caption, note=note)


def written(values: np.ndarray) -> list[list[str]]:
    return [[number(x) for x in row] for row in values[:MOST_WORDS, :MOST_WORDS]]
