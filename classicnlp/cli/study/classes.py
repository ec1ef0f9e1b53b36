"""`classicnlp study classes`."""

from typing import Annotated

from typer import Option

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.output import write_plot
from classicnlp.cli.study import _shared as common
from classicnlp.report import tr


@common.on_a_corpus
def command(
    opened: common.Opener,
    classes: common.ClassCount = 5,
    size: Annotated[int, Option(metavar="N", help="Words in a segment.")] = 40,
    top: common.Top = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """Find Reinert's classes of segments; --plot draws their tree."""
    not_with(tr("classes, which never count function words"), True, "stop_words")
    found = opened().classes(classes, size=size)
    write_plot(found.plot, plot)
    common.give(found, top, as_json)
