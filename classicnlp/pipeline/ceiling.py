"""Ceiling analysis: what the whole chain would score if a step were perfect.

Each step is replaced by the gold standard *alone*, and *cumulatively*, with all those before it.
The cumulative gains share the chain's errors out between the steps, and add up to all of them.
The step to improve is the one that gains most. It need not be the one that scores worst: the
later steps may not care about its mistakes.
"""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from classicnlp.errors import InputError, listing, remark
from classicnlp.evaluation.entities import Matches
from classicnlp.pipeline.chain import Pipeline
from classicnlp.pipeline.document import Document
from classicnlp.pipeline.gold import perfect_step
from classicnlp.pipeline.steps import run_step
from classicnlp.report import Bullets, Explained, Mark, Report, Table, fixed, percent, to_frame, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class StepScores(NamedTuple):
    """All are F₁. The first two measure the step's own output; the others, the last step's."""

    own: float  # Given perfect input.
    in_chain: float  # Given what the earlier steps really make.
    alone: float  # With this step perfect.
    cumulative: float  # With this step and all the earlier ones perfect.
    gain: float  # `cumulative`, less that of the step before.


@dataclass(frozen=True, eq=False, repr=False)
class Ceiling(Explained):
    """`score` is the F₁ of the last step in `steps`, from raw text."""

    score: float
    steps: dict[str, StepScores]

    @property
    def best(self) -> str:
        """The step with the greatest cumulative gain. A tie goes to the earliest."""
        return max(self.steps, key=lambda name: round(self.steps[name].gain, 12))

    @property
    def weakest(self) -> str:
        """The step with the lowest score of its own. A tie goes to the earliest."""
        return min(self.steps, key=lambda name: round(self.steps[name].own, 12))

    def __repr__(self) -> str:
        return f"<Ceiling: score {self.score:.4f}, most to gain at {self.best!r}>"

    def explain(self) -> Report:
        rows = [
            [
                name,
                *(percent(share, 2) for share in step[:4]),
                Mark(_points(step.gain)) if name == self.best and step.gain else _points(step.gain),
            ]
            for name, step in self.steps.items()
        ]
        header = [tr("own F"), tr("in the chain"), tr("perfect alone"), tr("perfect so far")]
        legend = [
            tr("Own F: the step's output, given perfect input. In the chain: given real input."),
            tr("Perfect alone: the final F if the gold standard replaces this step only."),
            tr("Perfect so far: if it replaces the earlier steps too. The gain is in points."),
        ]
        return Report(
            tr(
                "From raw text to {step}, F = {score}.",
                step=list(self.steps)[-1],
                score=percent(self.score, 2),
            ),
            Table([tr("step"), *header, tr("gain")], rows),
            Bullets(legend),
            _verdict(self),
        )

    def to_frame(self) -> Any:
        """One row a step."""
        scores = zip(StepScores._fields, zip(*self.steps.values(), strict=True), strict=True)
        return to_frame({"step": self.steps, **dict(scores)})

    def plot(self) -> "Figure":
        """Each step's own score, beside what the chain gains as each becomes perfect."""
        from classicnlp.pipeline.plots import plot_ceiling

        own, _, _, cumulative, gains = zip(*self.steps.values(), strict=True)
        labels = list(map(_points, gains))
        return plot_ceiling(list(self.steps), own, cumulative, gains, labels, self.best, self.score)


def _points(gain: float) -> str:
    return ("+" if gain >= 0 else "") + fixed(100 * gain, 2)


def _verdict(found: Ceiling) -> str:
    gain = found.steps[found.best].gain
    if gain <= 0:
        return tr("No step has anything to gain on this text.")
    best = tr("The step to improve is {step}: {gain} points.", step=found.best, gain=_points(gain))
    if found.weakest == found.best:
        return f"{best} {tr('It is also the weakest.')}"
    weakest = tr(
        "The weakest is {step}, but making it perfect gives only {gain}.",
        step=found.weakest,
        gain=_points(found.steps[found.weakest].gain),
    )
    return f"{best} {weakest}"


def ceiling_analysis(pipeline: Pipeline, gold: Document) -> Ceiling:
    """Run the pipeline on the gold document's text, with each step perfect in turn.

    A step with no gold layer of its name runs as it is. The measure is F₁ at the last step that
    has one: a piece, a labelled token or an entity is right if its offsets and its label are.
    """
    if not isinstance(pipeline, Pipeline) or not isinstance(gold, Document) or not any(gold.tokens):
        raise InputError(
            tr(
                "ceiling_analysis takes a Pipeline and a gold document with some text, such as "
                'gold_document(tags=corpus) or load_gold("entites", "test").'
            )
        )
    order = list(pipeline.steps)
    names = [name for name in order if gold.has(name)]
    if len(names) == 2 < len(order):
        raise InputError(
            tr(
                "The gold document has no layer for {steps}. Name the steps as it does: {layers}.",
                steps=listing(order[2:]),
                layers=listing(gold.labels),
            )
        )
    if unscored := [name for name in order if name not in names]:
        remark(
            tr(
                "Not scored, for want of a gold layer of that name: {steps}.",
                steps=listing(unscored),
            )
        )

    @cache  # Trials share their first steps.
    def run(perfect: tuple[bool, ...]) -> Document:
        if not perfect:
            return Document(gold.text)
        name, document = order[len(perfect) - 1], run(perfect[:-1])
        if perfect[-1]:
            return perfect_step(name, document, gold)
        return run_step(name, pipeline.steps[name], document)

    def f1(step: str, perfect: list[str]) -> float:
        return _f1(
            step, run(tuple(name in perfect for name in order[: order.index(step) + 1])), gold
        )

    last = names[-1]
    levels = [f1(last, names[:k]) for k in range(len(names) + 1)]
    steps = {
        name: StepScores(
            own=f1(name, names[:k]),
            in_chain=f1(name, []),
            alone=f1(last, [name]),
            cumulative=levels[k + 1],
            gain=levels[k + 1] - levels[k],
        )
        for k, name in enumerate(names)
    }
    return Ceiling(levels[0], steps)


def step_scores(pipeline: Pipeline, gold: Document) -> dict[str, float]:
    """The F₁ of each step that has a gold layer, in one run from the raw text."""
    document = pipeline.run(gold.text)
    return {name: _f1(name, document, gold) for name in pipeline.steps if gold.has(name)}


def _f1(step: str, document: Document, gold: Document) -> float:
    true, found = (set(d.units(step, gold.holds_entities(step))) for d in (gold, document))
    return Matches(len(true & found), len(true), len(found)).f1
