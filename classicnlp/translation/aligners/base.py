"""What the alignment models share: the table t(f | e), and going from words to links."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from classicnlp.corpus import Link
from classicnlp.errors import InputError, check_choice, check_integer, check_many
from classicnlp.estimator import SettledEstimator
from classicnlp.report import Report, tr
from classicnlp.text import LANGUAGES, Text, Vocabulary, normalize
from classicnlp.translation.aligners.grids import formula, grid, written
from classicnlp.translation.aligners.lexicon import Lexicon, build_lexicon
from classicnlp.translation.aligners.results import Alignment
from classicnlp.translation.aligners.word_table import WordTable
from classicnlp.translation.indexing.bitext import (
    MAX_WORDS,
    NULL,
    Bitext,
    Pairs,
    check_pairs,
    encode,
    read_words,
)
from classicnlp.translation.indexing.cells import WordPairs, batches, cell_values
from classicnlp.translation.model1 import best_links

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_ITERATIONS = 1_000
MAX_HISTORY_VALUES = 2_000_000


class Aligner(SettledEstimator):
    """A model of P(f | e) that explains each word of f by a word of e.

    `log_likelihoods_` holds log P(corpus) before each iteration and after the last. On a small
    corpus `history_` holds the table at the same moments; on a large one it is empty.

    A new model gives `_train`, which passes each table to `_keep`, and `_posteriors`; its formula
    goes in `grids`.
    """

    MAX_WORDS: ClassVar[int] = MAX_WORDS
    iterations: int
    lowercase: bool
    source_language: str
    target_language: str
    source_: Vocabulary
    target_: Vocabulary
    source_counts_: np.ndarray
    target_counts_: np.ndarray
    log_likelihoods_: list[float]
    history_: list[np.ndarray]

    def fit(self, pairs: Pairs) -> Self:
        """Learn t(f | e) from (f, e) pairs. A pair with an empty side is skipped."""
        self._check_options()
        languages = self.source_language, self.target_language
        bitext = encode(check_pairs("fit", pairs), languages, self.lowercase, training=True)
        return self.fit_encoded(bitext)

    def fit_encoded(self, bitext: Bitext) -> Self:
        """`fit`, on pairs whose words are numbered already."""
        with self._refitting() as model:
            model.settings_ = self.get_params()
            model.source_, model.target_ = bitext.f.vocabulary, bitext.e.vocabulary
            model.source_counts_ = np.bincount(bitext.f.words)
            model.target_counts_ = np.bincount(bitext.e.words)
            model.log_likelihoods_, model.history_ = [], []
            model._train(bitext)
        return self

    def probability(self, word: str, given: str | None, *, iteration: int | None = None) -> float:
        """t(word | given), now or after an earlier `iteration`. `given=None` is NULL."""
        return float(self.table([word], [given], iteration=iteration)[0, 0])

    def table(
        self, words: Iterable[str], given: Iterable[str | None], *, iteration: int | None = None
    ) -> np.ndarray:
        """t(f | e), with one row for each of `words` and one column for each of `given`."""
        self._check_fitted()
        f = self.source_.encode(map(self._spelled, check_many("words", words)))
        e = self.target_.encode(map(self._spelled, check_many("given", given)))
        return self._learnt.look_up(self._table_at(iteration), f[:, None], e)

    def translations(self, given: str | None, n: int = 5) -> dict[str, float]:
        """The n words f with the highest t(f | given); equals are in alphabetical order."""
        self._check_fitted()
        e = self.target_.ids.get(self._spelled(given), -1)
        found = np.flatnonzero((self.e_ == e) & (self.t_ > 0))
        best = found[np.argsort(-self.t_[found].round(12), kind="stable")][: check_integer("n", n)]
        return dict(zip(self.source_.decode(self.f_[best]), self.t_[best].tolist(), strict=True))

    def align(self, f: Text, e: Text) -> Alignment:
        """The links of one pair, with the posterior probabilities that they come from."""
        bitext = self._encode([(f, e)])
        source, target = self._read(f, e)
        posteriors = np.zeros((len(source), len(target) + 1))
        links: set[Link] = set()
        log_probability = 0.0 if not source else -np.inf
        for _, tables in self._tables(bitext):
            found, log_probability = self._posteriors(*tables)
            posteriors = found[:, 0].astype(float)
            links = _link_sets(self._links(*tables))[0]
        t = self.table(source, [None, *target])
        return Alignment(source, target, links, posteriors, t, log_probability, **self._method())

    def align_many(self, pairs: Pairs) -> list[set[Link]]:
        """One set of (f index, e index) for each pair."""
        return self.align_encoded(self._encode(check_pairs("align_many", pairs)))

    def align_encoded(self, bitext: Bitext) -> list[set[Link]]:
        """`align_many`, on pairs whose words are numbered already."""
        links: list[set[Link]] = [set() for _ in range(len(bitext))]
        for numbers, tables in self._tables(bitext):
            chosen = _link_sets(self._links(*tables))
            for number, found in zip(numbers.tolist(), chosen, strict=True):
                links[number] = found
        return links

    def lexicon(self, *, min_count: float = 0.5, min_share: float = 0.1) -> Lexicon:
        """The pairs expected to be linked `min_count` times, and for `min_share` of f's uses."""
        self._check_fitted()
        return build_lexicon(self._learnt, min_count, min_share)

    def explain(self, iteration: int | None = None) -> Report:
        """The likelihood and the main entries of t at each iteration, or the table after one."""
        self._check_fitted()
        rule = formula(type(self).__name__, self._has_null)
        if iteration is None and self.log_likelihoods_:
            return self._learnt.explain_training(rule, self.log_likelihoods_, self.history_)
        f, e, note = self._learnt.commonest_words(self._has_null)
        cells = written(self.table(f, e, iteration=iteration))
        if iteration is None:
            by_hand = tr("The probabilities are set by hand.")
            return Report(by_hand, rule, grid(cells, f, e, "t(f | e)"), note)
        caption = tr("t(f | e) after {n} {n:iteration|iterations}", n=iteration)
        return Report(grid(cells, f, e, caption), note)

    def plot(self, given: str | None = None) -> "Figure":
        """t(f | given) over the iterations, for its likeliest f; with no word, the likelihood."""
        from classicnlp.translation.aligners import plots

        self._check_fitted()
        if given is None and self.log_likelihoods_:
            return plots.plot_likelihood(self.log_likelihoods_)
        if given is None:
            f, e, note = self._learnt.commonest_words(self._has_null)
            return plots.plot_matrix(self.table(f, e), f, e, f"t(f | e)\n{note}")
        if not (best := self.translations(given)):
            raise InputError(
                tr("{word} is not a word of the target side. Give a word of e.", word=repr(given))
            )
        if len(self.history_) < 2:
            return plots.plot_bars({f"t({f} | {given})": t for f, t in best.items()}, "")
        tables = [self.table(best, [given], iteration=k) for k in range(len(self.history_))]
        return plots.plot_translations(list(best), given, np.hstack(tables))

    @property
    def expected_counts(self) -> np.ndarray:
        """c(f, e) for each entry of `t_`, as the last E-step that was used gave it."""
        return self._learnt.expected_counts

    @property
    def _has_null(self) -> bool:
        return bool(self.settings_.get("null", True))

    def _train(self, bitext: Bitext) -> None:
        raise NotImplementedError

    def _posteriors(self, *tables: np.ndarray) -> tuple[np.ndarray, float]:
        """P(a_j = i) as (m, B, l + 1), and log P(f | e), from the cells of `_directions`."""
        raise NotImplementedError

    def _method(self) -> dict[str, Any]:
        return {"model": type(self).__name__, "null": self._has_null}

    def _directions(self) -> list[np.ndarray]:
        return [self.t_]

    def _links(self, *tables: np.ndarray) -> np.ndarray:
        """The chosen links, as an (m, B, l) mask."""
        return best_links(self._posteriors(*tables)[0])

    def _check_options(self) -> None:
        check_integer("iterations", self.iterations, 0, MAX_ITERATIONS)
        check_choice("source_language", self.source_language, LANGUAGES)
        check_choice("target_language", self.target_language, LANGUAGES)

    def _keep(self, pairs: WordPairs, t: np.ndarray, counts: np.ndarray | None) -> None:
        """Record the table, and the counts that gave it; before any, words count as they occur."""
        self.f_, self.e_, self.t_ = pairs.f, pairs.e, t
        self.totals_ = self.target_counts_.astype(float)
        if counts is not None:
            self.totals_ = np.bincount(pairs.e, counts, minlength=len(self.target_))
        rounds = 1 + self.iterations + self.settings_.get("model1_iterations", 0)
        if rounds * len(t) <= MAX_HISTORY_VALUES:
            self.history_.append(t)

    def _table_at(self, iteration: int | None) -> np.ndarray:
        last = max(len(self.log_likelihoods_) - 1, 0)
        if iteration is None or check_integer("iteration", iteration, 0, last) == last:
            return self.t_
        if not self.history_:
            raise InputError(tr("Earlier tables are kept only for small corpora. Use fewer pairs."))
        return self.history_[iteration]

    @cached_property
    def _learnt(self) -> WordTable:
        words = self.source_, self.target_, self.source_counts_, self.target_counts_
        return WordTable(*words, self.f_, self.e_, self.t_, self.totals_)

    def _tables(self, bitext: Bitext) -> Iterator[tuple[np.ndarray, list[np.ndarray]]]:
        """Each batch's pair numbers, and its cells' values in each direction."""
        if not len(bitext):
            return
        pairs, found = batches(bitext)
        f = self.source_.encode(bitext.f.vocabulary)[pairs.f]
        e = self.target_.encode(bitext.e.vocabulary)[pairs.e]
        directions = [self._learnt.look_up(values, f, e) for values in self._directions()]
        for batch, tables in zip(found, cell_values(found, directions), strict=True):
            yield batch.pairs, tables

    def _encode(self, pairs: list[tuple[Text, Text]]) -> Bitext:
        self._check_fitted()
        languages = self.settings_["source_language"], self.settings_["target_language"]
        return encode(pairs, languages, self.settings_["lowercase"])

    def _read(self, f: Text, e: Text) -> tuple[list[str], list[str]]:
        self._check_fitted()
        lowercase = self.settings_["lowercase"]
        return (
            read_words(f, self.settings_["source_language"], lowercase),
            read_words(e, self.settings_["target_language"], lowercase),
        )

    def _spelled(self, word: str | None) -> str:
        if word is None or (word == NULL and NULL not in self.target_ and NULL not in self.source_):
            return ""
        if not isinstance(word, str):
            raise InputError(tr("A word is a string, not {word}.", word=f"{word!r:.60}"))
        word = word.lower() if self.settings_["lowercase"] else word
        return word if word in self.source_ or word in self.target_ else normalize(word)


def _link_sets(chosen: np.ndarray) -> list[set[Link]]:
    """From an (m, B, l) mask."""
    pair, j, i = np.nonzero(chosen.transpose(1, 0, 2))
    links = list(zip(j.tolist(), i.tolist(), strict=True))
    edges = np.searchsorted(pair, np.arange(chosen.shape[1] + 1)).tolist()
    return [set(links[start:stop]) for start, stop in pairwise(edges)]
