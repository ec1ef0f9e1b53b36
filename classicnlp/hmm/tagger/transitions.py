"""A tagger's transitions: relative frequencies, smoothed by Witten and Bell's interpolation.

    P(s | h) = (c(h, s) + k · T(h) · P(s | shorter h)) / (c(h) + k · T(h))

T(h) is the number of distinct states seen after the history h: the more varied its past, the more
a history leans on the shorter one. A trigram leans on the bigram, a bigram of states on the bigram
of their tags, and that on the tags' frequencies.
"""

import numpy as np

from classicnlp.errors import check_limit
from classicnlp.hmm.tagger.counting import MAX_TABLE_CELLS
from classicnlp.report import in_python, option, tr


def witten_bell(counts: np.ndarray, shorter: np.ndarray, k: float) -> np.ndarray:
    """Each row of `counts` as a distribution. A row with no count is `shorter`'s."""
    weight = k * np.maximum(np.count_nonzero(counts, axis=1), 1)[:, None]
    smoothed: np.ndarray = (counts + weight * shorter) / (counts.sum(axis=1)[:, None] + weight)
    return smoothed


def estimate(
    trigrams: np.ndarray, tag_of: np.ndarray, order: int, k: float
) -> tuple[np.ndarray, np.ndarray]:
    """The row of each history, (S,) or (S, S), and the table of log a(state | history)."""
    a, b, c, n = trigrams.T
    S, K = len(tag_of), tag_of.max() + 1
    advice = tr("Lower own_states.") if in_python() else tr("Use fewer tags.")
    check_limit(tr("States × states"), S * S, MAX_TABLE_CELLS, advice)
    tag_pairs = _table(tag_of[b], tag_of[c], n, K, K)
    tag_totals = tag_pairs.sum(axis=0)
    by_tag = witten_bell(tag_pairs, tag_totals / tag_totals.sum(), k)
    # Half a count more, because a tag whose words all have their own states is never seen itself.
    seen = np.bincount(c, n, S) + 0.5
    share_of_tag = seen / np.bincount(tag_of, seen)[tag_of]
    A = witten_bell(_table(b, c, n, S, S), by_tag[np.ix_(tag_of, tag_of)] * share_of_tag, k)
    if order == 2:
        return np.arange(S), np.log(A)

    pairs, row = np.unique(a * S + b, return_inverse=True)
    bigram = option("order", 2)
    advice = tr("Use {option}.", option=bigram) if bigram else tr("Use fewer tags.")
    check_limit(tr("Histories × states"), len(pairs) * S, MAX_TABLE_CELLS, advice)
    histories = np.tile(np.arange(S), (S, 1))  # An unseen pair uses the bigram's row.
    histories.flat[pairs] = S + np.arange(len(pairs))
    after_pairs = witten_bell(_table(row, c, n, len(pairs), S), A[pairs % S], k)
    return histories, np.log(np.vstack([A, after_pairs]))


def _table(i: np.ndarray, j: np.ndarray, n: np.ndarray, rows: int, columns: int) -> np.ndarray:
    return np.bincount(i * columns + j, n, rows * columns).reshape(rows, columns)
