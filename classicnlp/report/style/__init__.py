"""The plot style, and the drawings that several topics share. It imports matplotlib."""

from classicnlp.report.style.bars import plot_bars, plot_values as plot_values
from classicnlp.report.style.labels import place_labels
from classicnlp.report.style.theme import (
    BLACK,
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    HATCHES,
    HIGHLIGHT,
    MARKERS,
    PALE,
    SKY,
    VERMILION,
    figure_bytes,
    heat_map,
    new_figure,
    save_figure,
    series,
    styled,
)
from classicnlp.report.style.trellis import plot_path as plot_path, plot_trellis as plot_trellis

__all__ = [
    "BLACK",
    "BLUE",
    "COLOURS",
    "GREEN",
    "GREY",
    "HATCHES",
    "HIGHLIGHT",
    "MARKERS",
    "PALE",
    "SKY",
    "VERMILION",
    "figure_bytes",
    "heat_map",
    "new_figure",
    "place_labels",
    "plot_bars",
    "save_figure",
    "series",
    "styled",
]
