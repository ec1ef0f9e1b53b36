"""The report on a trained tagger's counts."""

import numpy as np

from classicnlp.hmm.results.tables_report import MOST_STATES
from classicnlp.hmm.tagger.chain import Chain
from classicnlp.hmm.tagger.counting import Counts
from classicnlp.report import Heading, Report, Table, percent, tr


def tag_pairs(chain: Chain, counts: Counts) -> np.ndarray:
    """How often each tag follows each other, (K + 1, K + 1). The last is the sentence boundary."""
    _, before, after, n = counts["trigrams"].T
    pairs = np.zeros((len(chain.tags) + 1,) * 2)
    np.add.at(pairs, (chain.tag_of[before], chain.tag_of[after]), n)
    return pairs


def counts_report(chain: Chain, counts: Counts) -> Report:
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
