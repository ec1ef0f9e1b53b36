"""The most frequent words, which tell more of who writes than of what is written about.

TF-IDF gives `de`, `que` and `mais` no weight, since every text holds them. Here they are all that
is kept, and what counts is their rate.
"""

from typing import Any, Self

import numpy as np

from classicnlp.errors import InputError, check_integer, check_limit, warn
from classicnlp.estimator import Estimator, check_analyzer
from classicnlp.report import Report, Table, tr
from classicnlp.text import Analyzer, Vocabulary
from classicnlp.vectors.counting import count_rows, count_terms
from classicnlp.vectors.documents import rows_of
from classicnlp.vectors.weighting import Sparse

MAX_CELLS = 50_000_000
_MOST_SHOWN = 20


class FrequentWords(Estimator):
    """Each text as the rates of the corpus's `words` commonest terms, per thousand of its terms.

    Without `relative`, they are counts. `fit` learns `vocabulary_`, commonest first with ties in
    alphabetical order, and `totals_`.

    >>> FrequentWords(2).fit_transform(["le chat et le rat", "le chien et un os"]).tolist()
    [[400.0, 200.0], [200.0, 200.0]]
    """

    analyzer_: Analyzer
    totals_: np.ndarray
    vocabulary_: Vocabulary

    def __init__(
        self,
        words: int = 300,
        *,
        relative: bool = True,
        analyzer: Analyzer | None = None,
        language: str = "fr",
    ) -> None:
        self.words, self.relative = words, relative
        self.analyzer, self.language = analyzer, language

    def fit(self, documents: Any, y: Any = None) -> Self:
        """Find the commonest terms of these texts."""
        self.fit_transform(documents)
        return self

    def fit_transform(self, documents: Any, y: Any = None) -> np.ndarray:
        """Fit, and return the rates, documents by words."""
        n = check_integer("words", self.words, 1)
        analyzer = check_analyzer(self.analyzer or Analyzer(self.language))
        counts, terms, _ = count_rows(_texts(documents), None, analyzer, ("nnn", "nnn"))
        if len(terms) < n:
            warn(tr("The texts hold only {found} different terms, not {n}.", found=len(terms), n=n))
        totals = counts.sum(axis=0)
        commonest = np.argsort(-totals, kind="stable")[:n]
        with self._refitting() as model:
            model.analyzer_, model.totals_ = analyzer, totals[commonest]
            model.vocabulary_ = Vocabulary(terms.decode(commonest))
            return model._rates(counts, commonest)

    def transform(self, documents: Any) -> np.ndarray:
        """The rates of the same terms in other texts."""
        self._check_fitted()
        counts, terms, _ = count_terms(_texts(documents), self.analyzer_)
        return self._rates(counts, terms.encode(self.vocabulary_.words))

    def explain(self) -> Report:
        """The first terms, with their counts in the corpus."""
        self._check_fitted()
        rows = list(zip(self.vocabulary_.words[:_MOST_SHOWN], self.totals_, strict=False))
        note = tr("The first {shown} of {n} are shown.", shown=len(rows), n=len(self.totals_))
        return Report(Table([tr("term"), tr("count")], rows, note=note))

    def _rates(self, counts: Sparse, columns: np.ndarray) -> np.ndarray:
        """A column of −1 is a term that these texts lack."""
        shape = counts.shape[0], len(columns)
        check_limit(tr("Texts × words"), shape[0] * shape[1], MAX_CELLS, tr("Keep fewer words."))
        table = np.zeros(shape)
        table[:, columns >= 0] = counts[:, columns[columns >= 0]].toarray()
        lengths = np.maximum(counts.sum(axis=1), 1)[:, None]
        return 1000 * table / lengths if self.relative else table


def _texts(documents: Any) -> list[Any]:
    if not isinstance(texts := rows_of(documents), list):
        raise InputError(tr("FrequentWords takes texts, not rows of numbers."))
    return texts
