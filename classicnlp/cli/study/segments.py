"""`classicnlp study segments`."""

from typing import Annotated

from typer import Option

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.output import write_plot
from classicnlp.cli.study import _shared as common


@common.on_a_corpus
def command(
    opened: common.Opener,
    min_length: Annotated[int, Option(metavar="N", help="The fewest words.")] = 3,
    min_count: common.MinCount = 3,
    top: common.Top = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """List the runs of words that come back."""
    found = opened().repeated_segments(min_length=min_length, min_count=min_count)
    write_plot(found.plot, plot)
    common.give(found, top, as_json)
