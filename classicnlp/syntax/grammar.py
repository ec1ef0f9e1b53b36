"""Probabilistic context-free grammars, typed or counted from trees."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from classicnlp.corpus import Pairs, as_tagged, read_text
from classicnlp.errors import (
    InputError,
    check_choice,
    check_integer,
    check_limit,
    check_many,
    listing,
    remark,
    warn,
)
from classicnlp.estimator import Estimator
from classicnlp.evaluation import as_trees, category, evaluate_grammar
from classicnlp.progress import progress
from classicnlp.report import Report, Table, option, quoted, to_frame, tr
from classicnlp.resources import bundled
from classicnlp.storage import FilePath, State
from classicnlp.syntax.chart import Chart
from classicnlp.syntax.cky import cky
from classicnlp.syntax.counting import count_rules
from classicnlp.syntax.fast.spans import ArrayParser
from classicnlp.syntax.notation import read_rules, write_rules
from classicnlp.syntax.readings import build_tree
from classicnlp.syntax.rules import (
    ANY,
    HELPER,
    UNKNOWN,
    Grammar,
    Rule,
    is_terminal,
    terminal,
    unknown,
)
from classicnlp.text import Text, normalize, tokenize_with_offsets

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from nltk import Tree

MAX_WORDS = 150
_MAX_WORK = 10**9  # Words³ × rules, for a chart that keeps every entry.
_MOST_RULES = 60


class _Sentence(NamedTuple):
    words: tuple[str, ...]
    tags: tuple[str, ...] | None
    leaves: tuple[str, ...]


class PCFG(Estimator):
    """A probabilistic context-free grammar: P(tree) is the product of its rules' probabilities.

    Parameters
    ----------
    horizontal : in `fit`, cut long rules into steps that remember this many children. By default
        rules stay whole.
    parent : in `fit`, count a phrase apart under each parent.
    functions : in `fit`, keep `NP-SUJ` apart from `NP`.
    language : of raw text.

    >>> chart = PCFG.from_string("P -> 'très' P [0.2] | 'bien' [0.8]").parse("très bien")
    >>> print(chart.tree, round(chart.probability, 2))
    (P très (P bien)) 0.16
    """

    rules_: list[Rule]
    start_: str

    def __init__(
        self,
        *,
        horizontal: int | None = None,
        parent: bool = False,
        functions: bool = False,
        language: str = "fr",
    ) -> None:
        self.horizontal = horizontal
        self.parent = parent
        self.functions = functions
        self.language = language

    @classmethod
    def from_string(cls, rules: str, *, language: str = "fr") -> Self:
        """A grammar in NLTK's notation. Rules may be of any length, and mix words and symbols."""
        if not isinstance(rules, str):
            raise InputError(tr("The rules are one string, not {value}.", value=f"{rules!r:.60}"))
        return cls(language=language)._keep(*read_rules(rules))

    @classmethod
    def from_file(
        cls, path: FilePath, encoding: str | None = None, *, language: str = "fr"
    ) -> Self:
        """The same, from a text file."""
        text = read_text(path, encoding)
        try:
            return cls.from_string(text, language=language)
        except InputError as error:
            raise InputError(tr("{path}: {error}", path=path, error=error)) from error

    @classmethod
    def example(cls, name: str = "brise") -> Self:
        """The bundled grammar, which gives « la petite brise la glace » two trees."""
        check_choice(tr("grammar"), name, ["brise"])
        return cls.from_file(bundled("corpora", "models", f"{name}.pcfg"), "utf-8")

    def fit(self, trees: Iterable["Tree | str"]) -> Self:
        """Count the rules of NLTK trees, or of trees in brackets."""
        given = as_trees(trees)
        h = None if self.horizontal is None else check_integer("horizontal", self.horizontal)
        if not given:
            raise InputError(tr("There is no tree to count rules from."))
        labels = {node.label() for tree in given for node in tree.subtrees()}
        if cut := sorted(label for label in labels if self._label(label) != label):
            remark(
                tr(
                    "Labels lose their function: {label} counts as {category}."
                    "[[ To keep it, give {option}.]]",
                    label=cut[0],
                    category=category(cut[0]),
                    option=option("functions", True),
                )
            )
        with self._refitting() as model:
            model._keep(*count_rules(given, h, self.parent, self._label))
        return self

    def _label(self, label: str) -> str:
        return label if self.functions else category(label)

    def _keep(self, rules: list[Rule], start: str) -> Self:
        self.rules_, self.start_, self.annotated_ = rules, start, bool(self.parent)
        if self._grammar.chains is None:
            raise InputError(
                tr("Unary rules such as A -> B and B -> A form a loop with no way out.")
            )
        return self

    @cached_property
    def _grammar(self) -> Grammar:
        self._check_fitted()
        return Grammar(self.rules_, self.start_, self.annotated_)

    @property
    def longest(self) -> int:
        """The most words that `parse` takes with a grammar of this size."""
        binary = sum(len(rule.rhs) == 2 for rule in self._grammar.rules)
        return min(MAX_WORDS, int((_MAX_WORK / max(1, binary)) ** (1 / 3)))

    def parse(self, sentence: Text | Pairs) -> Chart:
        """The CKY chart of a text, of a list of words, or of a list of (word, tag)."""
        words, tags, leaves = self._read(sentence)
        advice = tr("The time that CKY takes grows as the cube of the length: cut the sentence.")
        check_limit(tr("Words in the sentence"), len(words), self.longest, advice)
        if self._lacks_final_mark(words, leaves):
            warn(
                tr(
                    "The grammar has no rule for the final {mark}, which is left out.",
                    mark=quoted(words[-1]),
                )
            )
            words, tags, leaves = words[:-1], tags and tags[:-1], leaves[:-1]
        return Chart(self._grammar, words, tags, leaves, cky(self._grammar, leaves))

    def parse_sents(self, sentences: Iterable[Text | Pairs]) -> list["Tree"]:
        """The best tree of each sentence, with any given tags. No parse gives a flat tree.

        Every word is kept: a final mark that the grammar lacks hangs from the root.
        """
        given = [self._read(sentence) for sentence in check_many("parse_sents", sentences)]
        for k, sentence in enumerate(given, 1):
            if len(sentence.words) > MAX_WORDS:
                what = tr("Words in sentence {number}", number=str(k))
                check_limit(what, len(sentence.words), MAX_WORDS, tr("Cut it, or leave it out."))
        parser, trees, failed = ArrayParser(self._grammar), [], []
        for k, (words, tags, leaves) in enumerate(progress(given, tr("Parsing")), 1):
            n = len(words) - self._lacks_final_mark(words, leaves)
            entries = parser.best_entries(leaves[:n])
            trees.append(build_tree(self._grammar, entries, words[:n], tags and tags[:n]))
            trees[-1].extend(build_tree(self._grammar, (), words[n:], tags and tags[n:]))
            failed += [] if entries else [str(k)]
        if failed:
            warn(
                tr(
                    "No parse, and so a flat tree, for {n:sentence|sentences} {numbers} of {all}.",
                    n=len(failed),
                    numbers=listing(failed),
                    all=len(given),
                )
            )
        return trees

    def score(self, trees: Iterable["Tree | str"]) -> float:
        """Labelled-bracket F₁, given the trees' own tags."""
        return evaluate_grammar(self, trees).f1

    def _lacks_final_mark(self, words: tuple[str, ...], leaves: tuple[str, ...]) -> bool:
        is_mark = len(words) > 1 and not words[-1].strip(".!?…")
        return is_mark and leaves[-1] not in self._grammar.symbols

    def _read(self, sentence: Any) -> _Sentence:
        known = self._grammar.symbols
        if isinstance(sentence, str):
            words: list[Any] = self._words(sentence)
        else:
            words = check_many(tr("A sentence"), sentence)
        if all(isinstance(word, str) for word in words):
            return _Sentence(tuple(words), None, tuple(map(self._leaf, words)))
        [tagged] = as_tagged([words])
        leaves = (tag if tag in known else self._label(tag) for tag in tagged.tags)
        return _Sentence(tuple(tagged.words), tuple(tagged.tags), tuple(leaves))

    def _words(self, text: str) -> list[str]:
        """The tokens. Those that the grammar knows only together are joined: 'pomme de terre'."""
        tokens, words = tokenize_with_offsets(text, self.language), []
        known = self._grammar.symbols - set(UNKNOWN)
        while tokens:
            runs = [" ".join(normalize(text[tokens[0].start : t.end]).split()) for t in tokens[:5]]
            fits = [k for k, run in enumerate(runs) if self._leaf(run) in known]
            needed = fits and not all(self._leaf(t.text) in known for t in tokens[: fits[-1] + 1])
            k = fits[-1] if needed else 0
            words.append(runs[k] if k else tokens[0].text)
            del tokens[: k + 1]
        return words

    def _leaf(self, word: str) -> str:
        """The word as the grammar has it: as it is, in lower case, or as an unknown word."""
        word = normalize(word)
        spellings = terminal(word), terminal(word.lower()), unknown(word), ANY
        return next(filter(self._grammar.symbols.__contains__, spellings), spellings[0])

    def to_string(self) -> str:
        """The rules, as `from_string` reads them. Those for unknown words are left out."""
        self._check_fitted()
        return write_rules(
            (rule for rule in self.rules_ if rule.rhs[0] not in UNKNOWN), self.start_
        )

    def to_frame(self) -> Any:
        """One row a rule: lhs, rhs, probability."""
        self._check_fitted()
        lhs, rhs, probability = zip(*self.rules_, strict=True)
        return to_frame({"lhs": lhs, "rhs": map(" ".join, rhs), "probability": probability})

    def _shown(self, most: int) -> list[Rule]:
        """All the rules if they are few; otherwise the likeliest of the most varied phrases."""
        self._check_fitted()
        if len(self.rules_) <= most:
            return self.rules_
        phrases = [rule for rule in self.rules_ if not all(map(is_terminal, rule.rhs))]
        varied = Counter(lhs for lhs, _, _ in phrases if not lhs.startswith(HELPER)).most_common()
        by_size = sorted(phrases, key=lambda rule: -rule.probability)
        kept = [r for A, _ in varied[:most] for r in [r for r in by_size if r.lhs == A][:5]]
        return (kept or self.rules_)[:most]

    def explain(self) -> Report:
        """The rules, or the main ones of a large grammar."""
        shown = self._shown(_MOST_RULES)
        left = len(self.rules_) - len(shown)
        return Report(
            tr("Start symbol: {start}. Rules: {n}.", start=self.start_, n=len(self.rules_)),
            Table(
                [tr("rule"), tr("probability")],
                [[str(rule), rule.probability] for rule in shown],
                note=tr("{n} other rules are left out.", n=left) if left else "",
            ),
        )

    def plot(self) -> "Figure":
        """The probabilities of the rules, or of the main ones."""
        from classicnlp.report.style import plot_bars

        shown = self._shown(35)
        bars = [("", np.array([rule.probability for rule in shown]))]
        return plot_bars(list(map(str, shown)), bars, tr("probability"))

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = super().from_state(state)
        model.rules_ = [Rule(*rule) for rule in model.rules_]
        return model
