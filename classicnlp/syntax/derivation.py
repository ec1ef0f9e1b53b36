"""A dependency tree with the steps that built it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classicnlp.corpus import TaggedSentence
from classicnlp.errors import InputError, check_integer, check_limit, listing
from classicnlp.report import Explained, Mark, Report, Table, fixed, quoted, to_frame, tr
from classicnlp.syntax.clues import Template, Value
from classicnlp.syntax.transitions import Configuration

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_DRAWN = 80
_MOST_STEPS, _MOST_WORDS, _MOST_CLUES = 120, 3, 12


class Decision(NamedTuple):
    """A perceptron's choice. `weights` has a row for each template and a column for each class."""

    classes: Sequence[str]  # Those that were allowed, best first.
    templates: Sequence[Template]
    values: Sequence[tuple[Value, ...]]
    weights: np.ndarray

    @property
    def scores(self) -> dict[str, float]:
        totals = self.weights.sum(axis=0).round(2).tolist()
        return dict(zip(self.classes, totals, strict=True))

    def clue(self, k: int) -> str:
        values = ("+".join(v) if isinstance(v, tuple) else str(v) for v in self.values[k])
        return f"{' '.join(self.templates[k])} = {' '.join(value or '∅' for value in values)}"

    def deciding(self) -> str:
        """The clue that most favours the choice over the runner-up."""
        if len(self.classes) < 2:
            return tr("the only move allowed")
        gaps = self.weights[:, 0] - self.weights[:, 1]
        if gaps.max() <= 0:
            return tr("a tie: the first move wins")
        return f"{self.clue(int(gaps.argmax()))} (+{fixed(gaps.max(), 2)})"

    def table(self, caption: str) -> Table:
        """The weights for the three best classes, which add up to their scores."""
        weights = self.weights[:, :3]
        gaps = np.abs(weights[:, 0] - weights[:, :2][:, -1])
        order = np.argsort(-gaps, kind="stable")
        shown, rest = order[:_MOST_CLUES], order[_MOST_CLUES:]
        rows = [(self.clue(k), weights[k]) for k in shown]
        rows.append((tr("{n} other {n:clue|clues}", n=len(rest)), weights[rest].sum(axis=0)))
        best, *others = (fixed(score, 2) for score in weights.sum(axis=0))
        cells = [[name, *(fixed(weight, 2) for weight in row)] for name, row in rows]
        total = [tr("score"), Mark(best), *others]
        return Table([tr("clue"), *self.classes[:3]], [*cells, total], caption=caption)


class Step(NamedTuple):
    """A move, with the stack and the buffer before it. The oracle's steps have no decisions."""

    stack: tuple[int, ...]
    buffer: range
    move: str
    relation: str
    choice: Decision | None = None
    naming: Decision | None = None

    @property
    def action(self) -> str:
        return f"{self.move}({self.relation})" if self.relation else self.move


def step_from(c: Configuration, move: str, relation: str, *decisions: Decision | None) -> Step:
    buffer = range(c.buffer[0], c.buffer[-1] + 1) if c.buffer else range(0)
    return Step(tuple(c.stack), buffer, move, relation, *decisions)


@dataclass(frozen=True, eq=False, repr=False)
class Derivation(Explained):
    """`sentence` has the heads and relations that the `steps` gave it.

    `lost` lists the words, from 1, whose gold head the oracle could not reach.
    """

    sentence: TaggedSentence
    steps: tuple[Step, ...]
    lost: tuple[int, ...] = ()

    @property
    def heads(self) -> list[int]:
        return list(self.sentence.heads or ())

    @property
    def relations(self) -> list[str]:
        return list(self.sentence.relations or ())

    @property
    def actions(self) -> list[str]:
        return [step.action for step in self.steps]

    def explain(self) -> Report:
        """The arcs, then the stack, the buffer and the action at each step."""
        names = ["ROOT", *self.sentence.words]
        arcs = zip(self.sentence, self.heads, self.relations, strict=True)
        rows = [[i, *pair, f"{names[h]} ({h})", r] for i, (pair, h, r) in enumerate(arcs, 1)]
        crossing = tr(
            "Arcs of this tree cross, and these moves cannot build such a tree. "
            "These words get another head: {words}.",
            words=listing(names[i] for i in self.lost),
        )
        return Report(
            Table(["", tr("word"), tr("tag"), tr("head"), tr("relation")], rows),
            crossing if self.lost else None,
            self._steps_table(),
        )

    def _steps_table(self) -> Table:
        decided = any(step.choice for step in self.steps)
        rows = []
        for k, step in enumerate(self.steps[:_MOST_STEPS], 1):
            why = [step.choice.deciding()] if step.choice else []
            rows.append([k, *self._state(step), step.action, *why])
        notes = [
            tr("shift stacks b0; left-arc attaches s0 to b0; right-arc attaches s0 to s1."),
            tr("s0 is the top of the stack, s1 is under it, and b0 starts the buffer."),
        ]
        if decided:
            notes.append(tr("In brackets, what the clue adds to the lead over the next best move."))
        if left := len(self.steps) - len(rows):
            notes.append(tr("The last {n} steps are left out.", n=left))
        header = [tr("step"), tr("stack"), tr("buffer"), tr("action")]
        return Table(header + [tr("strongest clue")] * decided, rows, note=" ".join(notes))

    def _state(self, step: Step) -> tuple[str, str]:
        def spelt(words: Sequence[int]) -> str:
            return " ".join(self.sentence[i - 1][0] if i else "ROOT" for i in words)

        stack, buffer = spelt(step.stack[-_MOST_WORDS:]), spelt(step.buffer[:_MOST_WORDS])
        return (
            f"… {stack}" if len(step.stack) > _MOST_WORDS else stack,
            f"{buffer} …" if len(step.buffer) > _MOST_WORDS else buffer,
        )

    def why(self, step: int) -> Report:
        """The clues of one step, counted from 1, and their weights for each move and relation."""
        found = self.steps[check_integer("step", step, 1, len(self.steps)) - 1]
        if found.choice is None:
            raise InputError(tr("The oracle weighs no clues: it reads the gold tree."))
        stack, buffer = self._state(found)
        return Report(
            tr(
                "Step {n}. Stack: {stack}. Buffer: {buffer}. Action: {action}.",
                n=step,
                stack=quoted(stack),
                buffer=quoted(buffer) if buffer else "∅",
                action=found.action,
            ),
            found.choice.table(tr("Choice of the move")),
            found.naming.table(tr("Choice of the relation")) if found.naming else None,
        )

    def to_frame(self) -> Any:
        """One row a word: word, tag, head, relation."""
        words = {"word": self.sentence.words, "tag": self.sentence.tags}
        return to_frame(words | {"head": self.heads, "relation": self.relations})

    def plot(self) -> "Figure":
        """The arcs, over the sentence."""
        from classicnlp.syntax.views.arcs import plot_arcs

        check_limit(tr("Words to draw"), len(self.sentence), MAX_DRAWN, "")
        return plot_arcs(self.sentence.words, self.sentence.tags, self.heads, self.relations)

    def __repr__(self) -> str:
        return f"<Derivation of {len(self.sentence)} words in {len(self.steps)} steps>"
