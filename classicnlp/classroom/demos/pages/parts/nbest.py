"""The best translations under the very score that the page shows.

The decoder is steered by a score of its own, which dislikes dropping a word, so its list can miss
a sentence that a student would type at once. Here its best are edited for as long as that helps.
"""

from collections.abc import Iterator, Sequence

from classicnlp.translation import Candidate, Translator

Words = tuple[str, ...]

_SHORT = 6  # Words. Past that, there are too many ways to insert or replace one to try at a click.
_REACH = 3  # How far a word may move in one edit.


def best_translations(
    translator: Translator, sentence: str, weight: float, n: int
) -> tuple[list[Candidate], int]:
    """The n best found and the decoder's own best; and how many were tried.

    Among equals, the decoder's come first.
    """
    presenter, searcher = translator._prepare(sentence, weight)
    source = presenter.source
    scores = {c.words: c.score for c in searcher.best(source, 6 * n)[0]}
    pool = sorted({word for e in scores for word in e}) if len(source) <= _SHORT else []
    edited: set[Words] = set()
    while True:
        best = sorted(scores, key=lambda e: -round(scores[e], 9))[:n]
        if edited.issuperset(best):
            break
        near = (other for e in best if e not in edited for other in edits(e, pool))
        fresh = list(dict.fromkeys(e for e in near if e and e not in scores))
        edited.update(best)
        if fresh:
            found = {c.words: c.score for c in searcher.given(source, fresh)}
            scores |= {e: found[e] for e in fresh}
    best = list(dict.fromkeys([*best, next(iter(scores))]))
    compared = translator.compare(sentence, list(map(list, best)), lm_weight=weight).candidates
    ranks = {e: rank for rank, e in enumerate(best)}
    return sorted(compared, key=lambda c: ranks.get(tuple(c.words), n)), len(scores)


def edits(e: Words, pool: Sequence[str]) -> Iterator[Words]:
    """`e` with a word dropped or moved, or with one of `pool` put in."""
    for i, word in enumerate(e):
        rest = e[:i] + e[i + 1 :]
        yield rest
        for j in range(max(0, i - _REACH), min(len(e), i + _REACH + 1)):
            yield (*rest[:j], word, *rest[j:])
        yield from ((*e[:i], other, *e[i + 1 :]) for other in pool)
    yield from ((*e[:i], other, *e[i:]) for i in range(len(e) + 1) for other in pool)
