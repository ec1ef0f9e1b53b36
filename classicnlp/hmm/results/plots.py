"""Pictures of an HMM's tables, a tagger's transitions, posteriors, and a Baum-Welch run."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.report import fixed, number, shortened, tr
from classicnlp.report.style import heat_map, new_figure, series, styled

_MOST_COLUMNS = 12
_MOST_ROWS = 10
_MOST_POINTS = 200


def _probability(p: float) -> str:
    return number(round(p, 3), 2) if p >= 0.0005 else "≈0"


@styled
def plot_tables(
    values: np.ndarray,
    rows: list[str],
    columns: list[str],
    emissions: np.ndarray,
    symbols: Sequence[str],
    most_symbols: int,
) -> Figure:
    """The transitions `values`, whose first row is the start, beside those states' emissions."""
    part = emissions[: len(rows) - 1]
    shown = np.sort(np.argsort(-part.max(axis=0), kind="stable")[:most_symbols])
    figure = new_figure(max(11, 3.5 + 1.3 * len(columns)), 2.6 + 0.32 * max(len(shown), len(rows)))
    left, right = figure.subplots(1, 2)
    heat_map(left, values, rows, columns, _probability)
    left.set_title(tr("Transitions: P(column | row)"))
    heat_map(right, part[:, shown].T, [symbols[w] for w in shown], rows[1:], _probability)
    right.set_title(tr("Emissions: P(symbol | state)"))
    if part[:, shown].shape != emissions.shape:
        figure.supxlabel(tr("Only part of the model is shown."), fontsize=12)
    return figure


@styled
def plot_tag_pairs(pairs: np.ndarray, names: Sequence[str], most_tags: int) -> Figure:
    """How often each tag follows each other. The last row and column are the boundary."""
    shares = 100 * pairs / pairs.sum(axis=1, keepdims=True)
    shown = np.sort(np.argsort(-pairs[:-1].sum(axis=1), kind="stable")[:most_tags]).tolist()
    tags = [names[k] for k in shown]
    figure = new_figure(5 + 0.45 * len(tags), 2.8 + 0.36 * len(tags))
    axes = figure.subplots()
    values = shares[np.ix_([-1, *shown], [*shown, -1])].round()
    heat_map(axes, values, [tr("start"), *tags], [*tags, tr("stop")], lambda x: fixed(x, 0))
    axes.set(title=tr("Tag that follows, in % of each row"))
    return figure


@styled
def plot_posteriors(sentence: Sequence[str], names: Sequence[str], gamma: np.ndarray) -> Figure:
    as_curves = len(sentence) > _MOST_COLUMNS or not sentence
    words = [shortened(word, 15) for word in sentence[:_MOST_POINTS]]
    gamma = gamma[:, : len(words)]
    rows = np.sort(np.argsort(-gamma.sum(axis=1), kind="stable")[: 8 if as_curves else _MOST_ROWS])
    states = [names[k] for k in rows]
    figure = new_figure(11, 4.5) if as_curves else new_figure(4 + len(words), 2.2 + 0.5 * len(rows))
    axes = figure.subplots()
    if as_curves:
        for i, k in enumerate(rows):
            axes.plot(gamma[k], label=states[i], markersize=6, **series(i))
        if len(words) <= 40:
            axes.set_xticks(range(len(words)), words, rotation=90 * any(w[2:] for w in words))
        axes.set(ylim=(-0.04, 1.04), xlabel=tr("observed sequence"))
        figure.legend(loc="outside right center")
    else:
        heat_map(axes, gamma[rows], states, words, label=lambda g: fixed(g, 2))
    cut = tr("Only the first {n} of {all} words are shown.", n=len(words), all=len(sentence))
    axes.set_title(tr("P(state | whole sequence)") + f"\n{cut}" * (len(words) < len(sentence)))
    return figure


@styled
def plot_run(log_likelihoods: list[float], accuracies: list[float]) -> Figure:
    curves = {tr("Log-likelihood of the training text"): log_likelihoods}
    if accuracies:
        curves[tr("Held-out accuracy (%)")] = [100 * accuracy for accuracy in accuracies]
    figure = new_figure(2 + 5 * len(curves), 4.5)
    for i, (title, values) in enumerate(curves.items()):
        axes = figure.add_subplot(1, len(curves), i + 1)
        axes.plot(values, markevery=1 + len(values) // 30, **series(i))
        axes.set(title=title, xlabel=tr("iteration"))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.grid()
    return figure
