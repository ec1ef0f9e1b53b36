"""The report on a ceiling analysis."""

from typing import TYPE_CHECKING

from classicnlp.report import Bullets, Mark, Report, Table, fixed, percent, tr

if TYPE_CHECKING:
    from classicnlp.pipeline.ceiling import Ceiling


def points(gain: float) -> str:
    return ("+" if gain >= 0 else "") + fixed(100 * gain, 2)


def report(found: "Ceiling") -> Report:
    rows = [
        [
            name,
            *(percent(share, 2) for share in step[:4]),
            Mark(points(step.gain)) if name == found.best and step.gain else points(step.gain),
        ]
        for name, step in found.steps.items()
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
            step=list(found.steps)[-1],
            score=percent(found.score, 2),
        ),
        Table([tr("step"), *header, tr("gain")], rows),
        Bullets(legend),
        _verdict(found),
    )


def _verdict(found: "Ceiling") -> str:
    gain = found.steps[found.best].gain
    if gain <= 0:
        return tr("No step has anything to gain on this text.")
    best = tr("The step to improve is {step}: {gain} points.", step=found.best, gain=points(gain))
    if found.weakest == found.best:
        return f"{best} {tr('It is also the weakest.')}"
    weakest = tr(
        "The weakest is {step}, but making it perfect gives only {gain}.",
        step=found.weakest,
        gain=points(found.steps[found.weakest].gain),
    )
    return f"{best} {weakest}"
