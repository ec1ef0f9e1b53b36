"""Reports on whole models: an HMM's tables, a tagger's counts, a Baum-Welch run."""

from typing import TYPE_CHECKING

import numpy as np

from classicnlp.hmm.tables import ROUNDING
from classicnlp.report import Cell, Heading, Report, Table, fixed, from_log, number, percent, tr

if TYPE_CHECKING:
    from classicnlp.hmm.chain import Chain
    from classicnlp.hmm.counting import Counts
    from classicnlp.hmm.model import HMM
    from classicnlp.hmm.training_run import BaumWelchRun

MOST_STATES = 20
MOST_SYMBOLS = 24
_MOST_ITERATIONS = 25


def _cells(values: np.ndarray) -> list[Cell]:
    return [number(value, 3) if value else "·" for value in values]


def transition_table(model: "HMM") -> tuple[np.ndarray, list[str], list[str]]:
    """The first states' transitions with start and stop, and the names of rows and columns."""
    states = list(model.states[:MOST_STATES])
    K = len(states)
    values = np.vstack([model.start[:K], model.transitions[:K, :K]])
    if model.stop is None:
        return values, [tr("start"), *states], states
    return np.c_[values, [0, *model.stop[:K]]], [tr("start"), *states], [*states, tr("stop")]


def hmm(model: "HMM") -> Report:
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


def _likeliest(model: "HMM", k: int) -> str:
    row = model.emissions[k]
    best = np.argsort(-row, kind="stable")[:6]
    return "  ".join(f"{model.symbols[w]} ({number(row[w], 2)})" for w in best if row[w])


def file_comment() -> str:
    return tr("A hidden Markov model for classicnlp. What is absent is 0; no row may exceed 1.")


def tag_pairs(chain: "Chain", counts: "Counts") -> np.ndarray:
    """How often each tag follows each other, (K + 1, K + 1). The last is the sentence boundary."""
    _, before, after, n = counts["trigrams"].T
    pairs = np.zeros((len(chain.tags) + 1,) * 2)
    np.add.at(pairs, (chain.tag_of[before], chain.tag_of[after]), n)
    return pairs


def tagger(chain: "Chain", counts: "Counts") -> Report:
    emissions, words = counts["emissions"], counts["words"]
    pairs, names = tag_pairs(chain, counts), [*chain.tags, tr("stop")]
    rows = []
    for k in np.argsort(-emissions.sum(axis=0), kind="stable")[:MOST_STATES]:
        commonest = np.argsort(-emissions[:, k], kind="stable")[:4]
        following = np.argsort(-pairs[k], kind="stable")[:3]
        shares = pairs[k] / pairs[k].sum()
        rows.append(
            [
                names[k],
                emissions[:, k].sum(),
                " ".join(words[w] for w in commonest if emissions[w, k]),
                "  ".join(f"{names[j]} {percent(shares[j], 0)}" for j in following if shares[j]),
            ]
        )
    K = len(chain.tags)
    return Report(
        Heading(tr("Trigram tagger") if chain.order == 3 else tr("Bigram tagger")),
        tr(
            "Counted on {n} words, {distinct} of them distinct. Tags: {tags}. "
            "States of one word's own: {own}.",
            n=emissions.sum(),
            distinct=len(words),
            tags=K,
            own=len(counts["own"]),
        ),
        Table(
            [tr("tag"), tr("words"), tr("commonest words"), tr("most often followed by")],
            rows,
            note=tr("Only {n} of {all} states are shown.", n=len(rows), all=K) * (len(rows) < K),
        ),
    )


def run(found: "BaumWelchRun") -> Report:
    logs, last = found.log_likelihoods, found.iterations
    shown = np.unique(np.linspace(0, last, min(last + 1, _MOST_ITERATIONS)).round().astype(int))
    header = [tr("iteration"), "P(corpus)", "ln P", tr("gain")]
    rows: list[list[Cell]] = [
        [i, from_log(logs[i]), fixed(logs[i]), fixed(logs[i] - logs[i - 1]) if i else None]
        for i in shown
    ]
    if found.accuracies:
        header.append(tr("held-out accuracy"))
        rows = [[*row, percent(found.accuracies[i])] for row, i in zip(rows, shown, strict=True)]
    note = tr("Only {n} of {all} iterations are shown.", n=len(shown), all=last + 1)
    return Report(
        Heading("Baum-Welch"),
        Table(header, rows, note=note * (len(shown) <= last)),
        tr("It has converged: the last iteration gained next to nothing.")
        if found.converged
        else tr("It ran out of iterations before converging."),
        hmm(found.model),
    )
