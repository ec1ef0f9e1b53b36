"""Pictures of an index and of a list of results."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from classicnlp.report import shortened, tr
from classicnlp.report.style import BLUE, COLOURS, HATCHES, new_figure, place_labels, styled
from classicnlp.vectors import TfIdf

_TERMS = 5


@styled
def plot_index(tfidf: TfIdf) -> Figure:
    """Document frequency against rank, on logarithmic axes, with a few terms named."""
    figure = new_figure()
    axes = figure.subplots()
    order = np.argsort(-tfidf.df_, kind="stable")
    df = np.maximum(tfidf.df_[order], 1)
    named = np.unique(np.geomspace(1, len(df), 7).astype(int))
    axes.loglog(np.arange(1, len(df) + 1), df, color=BLUE)
    axes.plot(named, df[named - 1], "o", color=BLUE)
    axes.set(xlabel=tr("terms, from the commonest to the rarest"), ylabel=tr("postings (df)"))
    axes.margins(0.12)
    words = [shortened(tfidf.spelling(tfidf.vocabulary_[t]), 20) for t in order[named - 1]]
    place_labels(axes, np.column_stack([named, df[named - 1]]), words, [{}] * len(words))
    return figure


@styled
def plot_hits(hits: dict[str, dict[str, float]], scores: list[float], title: str) -> Figure:
    """A stacked bar for each id's parts. Negative parts, which LSA can give, go to the left."""
    parts = list(hits.values())
    size: Counter[str] = Counter()
    for found in parts:
        size.update({term: abs(value) for term, value in found.items()})
    named = [term for term, _ in size.most_common(_TERMS)]
    stacks = [(term, np.array([found[term] for found in parts])) for term in named]
    if len(size) > len(named):
        rest = np.array(scores) - sum(values for _, values in stacks)
        stacks.append((tr("other terms"), rest))
    figure = new_figure(9, 2.6 + 0.36 * len(hits))
    axes = figure.subplots()
    y, right, left = np.arange(len(hits)), np.zeros(len(hits)), np.zeros(len(hits))
    bars = []
    for i, (_, values) in enumerate(stacks):
        start = np.where(values >= 0, right, left)
        look: dict[str, Any] = {"color": COLOURS[i], "hatch": HATCHES[i], "edgecolor": "white"}
        bars.append(axes.barh(y, values, left=start, **look)[0])
        right, left = right + np.maximum(values, 0), left + np.minimum(values, 0)
    axes.set_yticks(y, [shortened(id, 28) for id in hits])
    axes.invert_yaxis()
    axes.set(xlabel="score", title=shortened(title, 56))
    if bars:
        names = [shortened(term, 20) for term, _ in stacks]
        figure.legend(bars, names, loc="outside lower center", ncols=3)
    return figure
