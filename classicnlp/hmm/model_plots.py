"""Pictures of whole models: an HMM's tables, a tagger's transitions, a Baum-Welch run."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from classicnlp.hmm.explain_models import MOST_STATES, MOST_SYMBOLS, tag_pairs, transition_table
from classicnlp.report import fixed, number, tr
from classicnlp.report.style import heat_map, new_figure, series, styled

if TYPE_CHECKING:
    from classicnlp.hmm.chain import Chain
    from classicnlp.hmm.counting import Counts
    from classicnlp.hmm.model import HMM
    from classicnlp.hmm.training_run import BaumWelchRun


def _probability(p: float) -> str:
    return number(round(p, 3), 2) if p >= 0.0005 else "≈0"


@styled
def plot_hmm(model: "HMM") -> Figure:
    values, rows, columns = transition_table(model)
    emissions = model.emissions[:MOST_STATES]
    shown = np.sort(np.argsort(-emissions.max(axis=0), kind="stable")[:MOST_SYMBOLS])
    figure = new_figure(max(11, 3.5 + 1.3 * len(columns)), 2.6 + 0.32 * max(len(shown), len(rows)))
    left, right = figure.subplots(1, 2)
    heat_map(left, values, rows, columns, _probability)
    left.set_title(tr("Transitions: P(column | row)"))
    heat_map(right, emissions[:, shown].T, model.symbols.decode(shown), rows[1:], _probability)
    right.set_title(tr("Emissions: P(symbol | state)"))
    if emissions[:, shown].shape != model.emissions.shape:
        figure.supxlabel(tr("Only part of the model is shown."), fontsize=12)
    return figure


@styled
def plot_tagger(chain: "Chain", counts: "Counts") -> Figure:
    pairs = tag_pairs(chain, counts)
    shares = 100 * pairs / pairs.sum(axis=1, keepdims=True)
    shown = np.sort(np.argsort(-pairs[:-1].sum(axis=1), kind="stable")[:MOST_STATES]).tolist()
    tags = [chain.tags[k] for k in shown]
    figure = new_figure(5 + 0.45 * len(tags), 2.8 + 0.36 * len(tags))
    axes = figure.subplots()
    values = shares[np.ix_([-1, *shown], [*shown, -1])].round()
    heat_map(axes, values, [tr("start"), *tags], [*tags, tr("stop")], lambda x: fixed(x, 0))
    axes.set(title=tr("Tag that follows, in % of each row"))
    return figure


@styled
def plot_run(run: "BaumWelchRun") -> Figure:
    curves = {tr("Log-likelihood of the training text"): run.log_likelihoods}
    if run.accuracies:
        curves[tr("Held-out accuracy (%)")] = [100 * accuracy for accuracy in run.accuracies]
    figure = new_figure(2 + 5 * len(curves), 4.5)
    for i, (title, values) in enumerate(curves.items()):
        axes = figure.add_subplot(1, len(curves), i + 1)
        axes.plot(values, markevery=1 + len(values) // 30, **series(i))
        axes.set(title=title, xlabel=tr("iteration"))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.grid()
    return figure
