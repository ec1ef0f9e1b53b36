"""The one plot style: large type for a projector, and never colour alone.

The colours are Okabe and Ito's colour-blind palette. Each comes with its own marker, dash and
hatch, so that a greyscale photocopy says the same thing. Figures do not pass through pyplot, so
they need no screen and leave the user's own settings alone.
"""

import functools
import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from classicnlp.errors import check_choice
from classicnlp.report.locale import using_locale
from classicnlp.storage import FilePath, write_file
from classicnlp.wording import get_locale, number, tr

P = ParamSpec("P")

BLUE, VERMILION, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, BLACK, GREY = "#E69F00", "#56B4E9", "#000000", "#777777"
PALE, HIGHLIGHT = "#EEEEEE", "#FFE9A8"
COLOURS = (BLUE, VERMILION, GREEN, BLACK, PURPLE, ORANGE, SKY, GREY)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
DASHES = ("-", "--", "-.", ":") * 2
HATCHES = ("", "//", "..", "xx", "\\\\", "++", "oo", "--")

_SETTINGS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 14,
    "axes.titlesize": 16,
    "axes.prop_cycle": cycler(color=COLOURS) + cycler(linestyle=DASHES),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#DDDDDD",
    "legend.fontsize": 13,
    "lines.linewidth": 2.5,
    "lines.markersize": 8,
    "image.cmap": "Blues",
    "savefig.dpi": 150,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "text.parse_math": False,  # A user's dollar signs are text.
    "svg.hashsalt": "classicnlp",  # The same figure gives the same file.
}


class _Figure(Figure):
    """Keeps the style while it is drawn, which is when matplotlib makes the ticks."""

    def draw(self, renderer: Any) -> None:
        with mpl.rc_context(_SETTINGS):
            super().draw(renderer)

    def _repr_png_(self) -> bytes:
        return figure_bytes(self, "png", dpi=90)


def new_figure(width: float = 9, height: float = 5.5) -> Figure:
    """An empty figure, sized in inches. Call it from a `@styled` function."""
    figure = _Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def styled(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    """Run a plotting function in the toolkit's style, and write its ticks in the locale."""

    @functools.wraps(draw)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with mpl.rc_context(_SETTINGS):
            figure = draw(*args, **kwargs)
        for axes in figure.axes:
            for axis in (axes.xaxis, axes.yaxis):
                if isinstance(axis.get_major_formatter(), _DEFAULT_FORMATTERS):
                    axis.set_major_formatter(functools.partial(_tick, get_locale()))
                    axis.set_minor_formatter(ticker.NullFormatter())
        return figure

    return wrapper


_DEFAULT_FORMATTERS = (ticker.ScalarFormatter, ticker.LogFormatter)


def _tick(locale: str, value: float, position: int) -> str:
    # Linear ticks can land a rounding error away from 0; logarithmic ones are powers of ten.
    is_power_of_ten = f"{value:.9e}".startswith("1.000000000")
    with using_locale(locale):
        return number(value if is_power_of_ten else round(value, 12), digits=7)


def series(index: int) -> dict[str, Any]:
    """Colour, marker and dash of a plot's `index`-th curve, as keywords for `Axes.plot`."""
    k = index % len(COLOURS)
    return {"color": COLOURS[k], "marker": MARKERS[k], "linestyle": DASHES[k]}


def heat_map(
    axes: Axes,
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    label: Callable[[Any], str] = lambda value: number(value, digits=2),
    shades: np.ndarray | None = None,
) -> None:
    """A matrix with each nonzero value written in its cell, shaded by `shades` or by its size."""
    shades = np.abs(values) if shades is None else shades
    darkest = float(shades.max(initial=0)) or 1.0
    axes.imshow(shades, vmin=0, vmax=darkest, aspect="auto")
    slanted = len(columns) > 3 and max(map(len, columns)) > 3
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(columns)), columns, **(slant if slanted else {}))
    axes.set_yticks(range(len(rows)), rows)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    for i, j in np.argwhere(values):
        ink = "white" if shades[i, j] > 0.6 * darkest else BLACK
        axes.text(j, i, label(values[i, j]), ha="center", va="center", color=ink, fontsize=12)


def figure_bytes(figure: Figure, kind: str, dpi: int = 150) -> bytes:
    """A figure as "png", "svg" or "pdf", with no date in it."""
    undated: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
    check_choice(tr("picture format"), kind, undated)
    output = io.BytesIO()
    with mpl.rc_context(_SETTINGS):
        figure.savefig(output, format=kind, dpi=dpi, metadata=undated[kind])
    return output.getvalue()


def save_figure(figure: Figure, path: FilePath) -> None:
    """Write a figure in the format that the file's extension names."""
    write_file(path, figure_bytes(figure, Path(path).suffix.lower().lstrip(".")))
