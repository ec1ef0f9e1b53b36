"""Whether lines that should translate each other have the lengths for it."""

from collections.abc import Sequence

import numpy as np

from classicnlp.corpus.parallel.pairs import Pair
from classicnlp.errors import warn
from classicnlp.report import in_python, tr
from classicnlp.storage import FilePath

_STRETCH = 50
_FEWEST_PAIRS = 15
_RELATED = 0.4  # The correlation of log lengths is about 0.9 in translations, and 0 by chance.
# Word lists, verse and lines sorted by length cannot be judged by their lengths.
_SHORTEST = 20
_LEAST_SPREAD = 0.3


def warn_if_unrelated(path: FilePath, pairs: Sequence[Pair]) -> None:
    """Stretch by stretch, since two texts often start together and drift apart later."""
    rows = np.array([(k, len(f), len(e)) for k, (f, e) in enumerate(pairs, 1) if f and e])
    if len(rows) < _FEWEST_PAIRS:
        return
    stretches = np.array_split(rows, max(1, len(rows) // _STRETCH))
    unrelated = [stretch[0, 0] for stretch in stretches if _is_unrelated(stretch[:, 1:])]
    if len(unrelated) > len(stretches) / 20:
        warn(
            tr(
                "{path}: the two sides have unrelated lengths, first near pair {number}, so they "
                "may not translate each other line by line. To pair the sentences of two texts, "
                "use classicnlp align --sentences[[, or {function}]].",
                path=path,
                number=str(unrelated[0]),
                function="align_sentences" if in_python() else None,
            )
        )


def _is_unrelated(lengths: np.ndarray) -> bool:
    logs = np.log(lengths.T)
    telling = np.median(lengths) >= _SHORTEST and logs.std(axis=1).min() > _LEAST_SPREAD
    return bool(telling and np.corrcoef(logs)[0, 1] < _RELATED)
