"""From tagged sentences to a trained field: which scheme, which steps are allowed, what limits."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from classicnlp.corpus import Pairs
from classicnlp.crf.clues import design
from classicnlp.crf.feature_sets import READY_MADE
from classicnlp.crf.features import Feature
from classicnlp.crf.field import check_sentences, field_state
from classicnlp.crf.likelihood import crf_marginals, maxent_marginals
from classicnlp.crf.training import Objective, train
from classicnlp.crf.word_lists import WordList
from classicnlp.errors import check_limit, warn
from classicnlp.evaluation import OUTSIDE, convert_tags, may_follow
from classicnlp.report import tr
from classicnlp.storage import State

MAX_TAGS = 500
MAX_WORDS = 2_000_000
MAX_CELLS = 50_000_000
_LARGE = 20_000


def strict_bio(sentence: Pairs) -> Pairs:
    """The same entities with a B- on each first word: a forbidden sequence cannot be learned."""
    tags = convert_tags(tag for _, tag in sentence)
    return [(word, tag) for (word, _), tag in zip(sentence, tags, strict=True)]


def steps(tags: list[str], bio: bool, value: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """start, A and stop, filled with `value` wherever BIO does not forbid the step."""
    allowed = [[not bio or may_follow(i, j) for j in tags] for i in (OUTSIDE, *tags)]
    table = np.where(allowed, value, -np.inf)
    return table[0], table[1:], np.full(len(tags), value)


def _warn_unused(feature: Feature) -> None:
    """A ready-made feature may well find nothing in a small corpus. The user's own should not."""
    name = feature.__name__
    if isinstance(feature, WordList) and name not in READY_MADE:
        warn(
            tr(
                "No entry of the list {name} is in the training text, so it has no effect. "
                "Add some that are.",
                name=name,
            )
        )
    elif feature.__module__.partition(".")[0] != "classicnlp":
        warn(tr("The feature {name} never fires. Does it end with return?", name=name))


def fit_field(
    sentences: Sequence[Pairs],
    features: list[Feature],
    *,
    chained: bool,
    bio: bool,
    l2: float,
    iterations: int,
) -> State:
    """Train on non-empty sentences. Without `chained`, transitions stay at 0."""
    lengths = check_sentences(sentences)
    tags = sorted({tag for sentence in sentences for _, tag in sentence})
    words, fewer = int(lengths.sum()), tr("Train on fewer sentences, or with fewer tags.")
    check_limit(
        tr("Different tags"), len(tags), MAX_TAGS, tr("Are the word and tag columns swapped?")
    )
    check_limit(tr("Words to train on"), words, MAX_WORDS, tr("Train on fewer sentences."))
    check_limit(tr("Words × tags"), words * len(tags), MAX_CELLS, fewer)
    X, tables = design.learn_matrix(features, [[word for word, _ in s] for s in sentences])
    check_limit(tr("Clues × tags"), X.shape[1] * len(tags), MAX_CELLS, fewer)
    for feature, table in zip(features, tables, strict=True):
        if not table:
            _warn_unused(feature)

    number = dict(zip(tags, count()))
    y = np.array([number[tag] for sentence in sentences for _, tag in sentence])
    marginals = crf_marginals if chained else maxent_marginals
    fixed = steps(tags, bio, np.nan if chained else 0.0)
    # On a large corpus the products with X wait on memory. Single precision halves the traffic,
    # and putting the common clues side by side keeps their weights in the cache.
    order = np.argsort(-np.bincount(X.indices, minlength=X.shape[1]), kind="stable")
    X = X[:, order].astype(np.float32 if words > _LARGE else float)
    weights, losses, converged = train(Objective(marginals, X, y, lengths, fixed, l2), iterations)
    weights = weights._replace(W=weights.W[np.argsort(order)].astype(float))
    state = field_state(tags, [list(table) for table in tables], weights)
    return state | {"losses": losses, "converged": converged}
