"""A sentence's lemmas, each with where it came from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from classicnlp.lexicon.rules import Rule
from classicnlp.report import Explained, Report, Table, to_frame, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Lemma(NamedTuple):
    """`source` is "corpus", "lexicon", "rule" or "unchanged".

    `clue` is the form that the corpus has, the lexicon's category, or the rule's ending. Of the
    `total` cases of that clue in training, `votes` agree.
    """

    word: str
    tag: str
    lemma: str
    source: str
    clue: str = ""
    votes: int = 0
    total: int = 0
    rule: Rule | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Lemmas(Explained):
    """One `Lemma` a word. It iterates over them."""

    found: tuple[Lemma, ...]

    @property
    def lemmas(self) -> list[str]:
        return [item.lemma for item in self]

    def __iter__(self) -> Iterator[Lemma]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)

    def __repr__(self) -> str:
        return f"<Lemmas {' '.join(self.lemmas)}>"

    def explain(self) -> Report:
        """Each word's lemma, its source, and the counts behind it."""
        sources = _sources()
        header = [tr("word"), tr("tag"), tr("lemma"), tr("source"), tr("evidence")]
        return Report(Table(header, [[*x[:3], sources[x.source], _evidence(x)] for x in self]))

    def plot(self) -> "Figure":
        """How many lemmas came from each source."""
        from classicnlp.report.style import plot_values

        counts = Counter(item.source for item in self)
        shown = {name: counts[source] for source, name in _sources().items()}
        return plot_values(
            list(shown), list(shown.values()), tr("Where the lemmas came from"), tr("words")
        )

    def to_frame(self) -> Any:
        """One row a word."""
        return to_frame({name: [getattr(x, name) for x in self] for name in Lemma._fields[:-1]})


def rule_text(rule: Rule) -> str:
    """Such as `-ux → -l`."""
    change = f"-{rule.cut or '∅'} → -{rule.add or '∅'}" if rule.cut or rule.add else ""
    return ", ".join(filter(None, ["A → a" * rule.lower, change])) or tr("no change")


def _sources() -> dict[str, str]:
    return {
        "corpus": tr("corpus"),
        "lexicon": tr("lexicon"),
        "rule": tr("rule"),
        "unchanged": tr("no change"),
    }


def _evidence(item: Lemma) -> str:
    counts = {"n": item.votes, "total": item.total, "tag": item.tag}
    if item.source == "corpus":
        return tr("{n} of {total} {total:occurrence|occurrences}", n=item.votes, total=item.total)
    if item.rule is not None:
        rule, ending = rule_text(item.rule), f"-{item.clue}" if item.clue else None
        return tr(
            "{rule}: {n} of {total} {tag}[[ in {ending}]]", rule=rule, ending=ending, **counts
        )
    if item.total:
        return tr(
            "listed as {category}, right for {n} of {total} {tag}",
            category=item.clue or "∅",
            **counts,
        )
    return item.clue
