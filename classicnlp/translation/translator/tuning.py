"""Minimum error rate training: the feature weights that give the best BLEU on dev pairs.

Decode, and add each sentence's n best candidates to a pool. Then move one weight at a time to the
value under which the pool's winners score best, and decode again. Och finds each move exactly;
here a grid of steps stands in, which also keeps weights from chasing narrow peaks.

Reference: Och (2003), Minimum error rate training in statistical machine translation.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from classicnlp.progress import progress
from classicnlp.report import tr

# From weights to each dev sentence's candidates, best first, as (text, features).
Decode = Callable[[dict[str, float]], list[list[tuple[str, dict[str, float]]]]]

_STEPS = np.array([0, *(sign * 0.02 * 1.5**k for k in range(10) for sign in (1, -1))])
_MOST_SWEEPS = 20


def tune_weights(
    decode: Decode, references: Sequence[str], start: Mapping[str, float], rounds: int
) -> tuple[dict[str, float], list[float]]:
    """The best weights tried, and the dev BLEU of each try, `start` included."""
    from sacrebleu.metrics.bleu import BLEU

    measures = [BLEU(lowercase=True, force=True, references=[[text]]) for text in references]
    names = list(start)
    movable = [k for k, name in enumerate(names) if name != "language_model"]  # It sets the scale.
    pools: list[dict[tuple[float, ...], list[int]]] = [{} for _ in references]
    tries, scores = [dict(start)], []
    for turn in progress(range(rounds + 1), tr("Tuning")):
        winners = []
        for pool, measure, found in zip(pools, measures, decode(tries[-1]), strict=True):
            keys = [tuple(features[name] for name in names) for _, features in found]
            for key, (text, _) in zip(keys, found, strict=True):
                if key not in pool:
                    s = measure.corpus_score([text], None)
                    pool[key] = [*s.counts, *s.totals, s.sys_len, s.ref_len]
            winners.append(pool[keys[0]])
        scores.append(_bleu(np.sum(winners, axis=0)))
        if turn < rounds:
            weights = _climb(*_padded(pools), np.array(list(tries[-1].values())), movable)
            tries.append(dict(zip(names, weights.tolist(), strict=True)))
    return tries[int(np.argmax(scores))], scores


def _climb(H: np.ndarray, statistics: np.ndarray, w: np.ndarray, movable: list[int]) -> np.ndarray:
    """Coordinate ascent. H is (sentences, candidates, features)."""
    sentences = np.arange(len(H))
    for _ in range(_MOST_SWEEPS):
        before = w.copy()
        for k in movable:
            scores, h = H @ w, H[:, :, k].copy()
            winners = [(scores + step * h).argmax(axis=1) for step in _STEPS]
            bleu = [_bleu(statistics[sentences, best].sum(axis=0)) for best in winners]
            w[k] += _STEPS[np.argmax(bleu)]
        if (w == before).all():
            break
    return w


def _padded(pools: list[dict[tuple[float, ...], list[int]]]) -> tuple[np.ndarray, np.ndarray]:
    """Features and BLEU statistics as arrays. Short pools repeat their candidates."""
    size = max(map(len, pools))
    rows = [np.arange(size) % len(pool) for pool in pools]
    H = [np.array(list(pool))[row] for pool, row in zip(pools, rows, strict=True)]
    counts = [np.array(list(pool.values()))[row] for pool, row in zip(pools, rows, strict=True)]
    return np.array(H), np.array(counts)


def _bleu(statistics: np.ndarray) -> float:
    from sacrebleu.metrics.bleu import BLEU

    s = statistics.tolist()
    return float(BLEU.compute_bleu(s[:4], s[4:8], s[8], s[9], smooth_method="exp").score)
