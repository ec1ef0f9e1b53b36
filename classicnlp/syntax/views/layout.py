"""Drawings laid out in inches, so that the figure grows with the sentence and no text overlaps."""

from collections.abc import Iterable, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classicnlp.report.style import new_figure

LETTER = 0.125  # The width of a letter, with room to spare.


def centres(
    columns: Iterable[Iterable[str]], gaps: Sequence[float] = ()
) -> tuple[list[float], float]:
    """The middle of each column of texts, and the whole width. Column i keeps `gaps[i]` around."""
    widths = [0.25 + max(map(_width, texts)) for texts in columns]
    x = [width / 2 for width in widths[:1]]
    for i in range(1, len(widths)):
        x.append(
            x[-1] + max((widths[i - 1] + widths[i]) / 2, 0.25 + max(gaps[i - 1 : i + 1] or [0]))
        )
    return x, x[-1] + widths[-1] / 2 if x else 1


def _width(text: str) -> float:
    return LETTER * (len(text) + 0.3 * sum(map(str.isupper, text)))


def sheet(width: float, bottom: float, top: float) -> tuple[Figure, Axes]:
    """A blank figure whose coordinates are inches."""
    figure = new_figure(width + 0.6, top - bottom)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-0.3, width + 0.3), ylim=(bottom, top))
    axes.set_axis_off()
    return figure, axes
