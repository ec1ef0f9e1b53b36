"""Curves, bars and grids of a corpus study."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from classicnlp.errors import check_limit
from classicnlp.report import fixed, quoted, short_names, shortened, tr
from classicnlp.report.style import BLUE, VERMILION, heat_map, new_figure, series, styled

MAX_PARTS = 100


def check_parts(n: int) -> None:
    check_limit(tr("Parts in a figure"), n, MAX_PARTS, tr("Use a variable with fewer values."))


@styled
def plot_urn(ks: np.ndarray, p: np.ndarray, in_tail: np.ndarray, f: int, title: str) -> Figure:
    figure = new_figure()
    axes = figure.subplots()
    axes.bar(ks, p, color=[VERMILION if inside else BLUE for inside in in_tail])
    axes.axvline(f, color=VERMILION, linestyle="--", label=tr("observed"))
    axes.set(xlabel=tr("count"), ylabel=tr("probability"), title=title)
    axes.legend()
    return figure


@styled
def plot_scores(scores: np.ndarray, terms: Sequence[str], parts: Sequence[str]) -> Figure:
    """Only over-use is shaded, so that a dark cell has one meaning."""
    check_parts(len(parts))
    figure = new_figure(max(7, 3 + 0.65 * len(parts)), 2.4 + 0.3 * len(terms))
    axes = figure.subplots()
    rows, columns = short_names(terms, 24), short_names(parts, 24)
    shown = np.where(np.abs(scores) >= 2, scores, 0)
    heat_map(axes, shown, rows, columns, lambda x: fixed(x, 0), np.sqrt(shown.clip(0)))
    axes.set_title(tr("Specificities"))
    return figure


@styled
def plot_growth(curves: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> Figure:
    check_parts(len(curves))
    figure = new_figure(10, max(5.5, 0.3 * len(curves)))
    axes = figure.subplots()
    for i, (n, V) in enumerate(curves.values()):
        axes.plot(n, V, markevery=[-1], **series(i) | {"marker": series(i + i // 8)["marker"]})
    axes.set(xlabel=tr("words"), ylabel=tr("distinct words"), xlim=0, ylim=0)
    axes.locator_params(nbins=5)
    figure.legend(axes.lines, short_names(curves, 28), loc="outside right upper")
    return figure


@styled
def plot_course(
    parts: Sequence[str], rates: np.ndarray, mean: float, by: str, query: str
) -> Figure:
    figure = new_figure(9, 5)
    axes = figure.subplots()
    axes.bar(range(len(parts)), rates, color=BLUE)
    axes.axhline(mean, color=VERMILION, linestyle="--", label=tr("whole corpus"))
    step = -(-len(parts) // 25)
    names = short_names(parts, 20)[::step]
    slant = {"rotation": 45, "ha": "right"} if len(names) * max(map(len, names)) > 50 else {}
    axes.set_xticks(range(0, len(parts), step), names, **slant)  # type: ignore[arg-type]
    axes.set(xlabel=by, ylabel=tr("per 10,000"), title=quoted(shortened(query, 50)))
    axes.margins(y=0.2)
    axes.legend(loc="upper right")
    return figure


@styled
def plot_dispersion(places: Mapping[str, np.ndarray], query: str) -> Figure:
    """A stroke for each occurrence, at its place from 0 to 1 in its part."""
    check_parts(len(places))
    figure = new_figure(10, 1.8 + 0.3 * len(places))
    axes = figure.subplots()
    axes.eventplot(
        [100 * x for x in places.values()],
        lineoffsets=range(len(places)),
        linelengths=0.7,
        linewidths=0.8,
        colors=BLUE,
        linestyles="-",
    )
    axes.set_yticks(range(len(places)), short_names(places, 32))
    axes.set(xlim=(0, 100), ylim=(len(places) - 0.5, -0.5), title=quoted(shortened(query, 50)))
    axes.set_xlabel(tr("place in the text (%)"))
    return figure
