"""`align_sentences`: a first path, a lexicon learnt along it, then a better path.

Reference: Moore (2002), Fast and accurate sentence alignment of bilingual corpora, for the passes;
Simard, Foster and Isabelle (1992) for the words that look alike.
"""

import math
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from classicnlp.errors import InputError, check_limit, check_many, check_number, warn
from classicnlp.report import tr
from classicnlp.translation.aligners.by_words import IBMModel1
from classicnlp.translation.gale_church import VARIANCE, Bead, delta
from classicnlp.translation.sentences import lattice
from classicnlp.translation.sentences.clues import Clues, Side, anchors, look_alikes, stems
from classicnlp.translation.sentences.result import SentenceAlignment

MAX_SENTENCES = 50_000
MAX_CHARACTERS = 20_000
_MOST_TRAINING_WORDS = 120
_MEDIAN_DELTA = 0.6745  # Of a normal variable.


def align_sentences(
    source: Iterable[str],
    target: Iterable[str],
    *,
    lexical: bool = True,
    ratio: float | None = None,
) -> SentenceAlignment:
    """Find which sentences of `target` translate which of `source`. Both keep their order.

    `lexical=False` is Gale and Church's method alone. `ratio` is their c, the characters of
    `target` for one of `source`; by default the texts give it.

    >>> french = ["Il pleut.", "Le train de Paris arrive en retard, et Paul attend sur le quai."]
    >>> english = ["It rains.", "The Paris train is late.", "Paul is waiting on the platform."]
    >>> align_sentences(french, english).beads
    [((0,), (0,)), ((1,), (1, 2))]
    """
    texts = _sentences("source", source), _sentences("target", target)
    # An empty string is no sentence: it keeps its number, and is in no bead.
    kept = [[k for k, sentence in enumerate(text) if sentence] for text in texts]
    full = [[sentence for sentence in text if sentence] for text in texts]
    stemmed = [list(map(stems, text)) for text in full]
    f, e = map(Side.of, full, stemmed)
    c = _ratio(f.lengths, e.lengths) if ratio is None else check_number("ratio", ratio, 0.05, 20)
    alike = [(word, word) for word in look_alikes(f, e)]
    clues = Clues(c, partners=alike if lexical else None)
    # Any one anchor may be a coincidence, which the margin forgives.
    chain = lattice.longest_chain(anchors(f, e)) if lexical else []
    points = np.array([(0, 0), *chain[2::3], tuple(map(len, full))])
    beads, costs = _search(clues, f, e, points, 40)
    if lexical and (pairs := [bead for bead in beads if all(bead)]):
        l1, l2 = np.array([[f.lengths[[*i]].sum(), e.lengths[[*j]].sum()] for i, j in pairs]).T
        c = float(l2.sum() / l1.sum()) if ratio is None and len(pairs) > 10 else c
        spread = max(1.0, float(np.median(np.abs(delta(l1, l2, c)))) / _MEDIAN_DELTA)
        partners = sorted({*alike, *_lexicon(pairs, stemmed)})
        clues = Clues(c, VARIANCE * spread**2, partners, [(len(i), len(j)) for i, j in pairs])
        beads, costs = _search(clues, f, e, lattice.corners(beads), 20)
    confidence = _confidence(clues, f, e, beads, costs)
    beads = [(tuple(kept[0][k] for k in i), tuple(kept[1][k] for k in j)) for i, j in beads]
    result = SentenceAlignment(*texts, beads, costs, confidence, c, clues.variance, lexical)
    if len(result.pairs(doubtful=False)) < min(map(len, full)) // 4:
        warn(tr("Few sentences are paired with confidence. Does one text translate the other?"))
    return result


def _sentences(name: str, given: Iterable[str]) -> list[str]:
    text = check_many("align_sentences", given)
    check_limit(tr("Sentences"), len(text), MAX_SENTENCES, tr("Align one part at a time."))
    for number, sentence in enumerate(text, 1):
        where = {"name": name, "number": str(number)}
        if not isinstance(sentence, str):
            raise InputError(tr("{name}, sentence {number} is not a string.", **where))
        if len(sentence) > MAX_CHARACTERS:
            what = tr("{name}, characters in sentence {number}", **where)
            check_limit(what, len(sentence), MAX_CHARACTERS, tr("Cut it into sentences."))
    if not any(map(str.strip, text)):
        raise InputError(tr("{name} holds no sentence.", name=name))
    return [unicodedata.normalize("NFC", sentence).strip() for sentence in text]


def _ratio(f: np.ndarray, e: np.ndarray) -> float:
    """A missing chapter misleads the totals, and shorter sentences the means: take the middle."""
    return float(np.median([1, e.sum() / f.sum(), e.mean() / f.mean()]))


def _search(
    clues: Clues, f: Side, e: Side, points: np.ndarray, margin: int
) -> tuple[list[Bead], list[float]]:
    """The best beads near these points, and the cost of each."""
    scores = clues.scores(f, e)
    table = lattice.fill(scores, lattice.corridor(points, margin))
    return lattice.best_beads(scores, table)


def _confidence(
    clues: Clues, f: Side, e: Side, beads: list[Bead], costs: list[float]
) -> list[float | None]:
    """Forward-backward: the share of the paths that go through each two-sided bead."""
    path = lattice.corners(beads)
    n, m = path[-1]
    before = lattice.fill(clues.scores(f, e), lattice.corridor(path, 4), np.logaddexp)
    backwards = clues.scores(f.backwards(), e.backwards())
    after = lattice.fill(backwards, lattice.corridor((path[-1] - path)[::-1], 4), np.logaddexp)
    total = lattice.cell(before, n, m)
    logs = [
        lattice.cell(before, *start) - cost + lattice.cell(after, n - i, m - j) - total
        for cost, (start, (i, j)) in zip(costs, pairwise(path.tolist()), strict=True)
    ]
    return [math.exp(min(x, 0)) if all(bead) else None for bead, x in zip(beads, logs, strict=True)]


def _lexicon(beads: list[Bead], stemmed: list[list[list[str]]]) -> list[tuple[str, str]]:
    """Only words linked more than once: a wrong bead must not vouch for itself."""
    pairs = (
        [[word for k in side for word in text[k]] for side, text in zip(bead, stemmed, strict=True)]
        for bead in beads
    )
    usable = [(f, e) for f, e in pairs if f and e and max(len(f), len(e)) <= _MOST_TRAINING_WORDS]
    if not usable:
        return []
    entries = IBMModel1().fit(usable).lexicon(min_count=1.2, min_share=0.15).entries
    return [(entry.source, entry.target) for entry in entries]
