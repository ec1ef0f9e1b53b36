"""`classicnlp study course`."""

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
    query: common.Query = None,
    by: common.By = None,
    slices: Annotated[int, Option(metavar="N", help="Equal slices of the text.")] = 10,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """Follow a word over the years, or any variable, or else along the text."""
    not_with(tr("a word's course"), True, "tags", "stop_words", "ignore")
    not_with("--by", by, "slices")
    found = opened(tags=None, stop_words=False, ignore=None).course(
        query or common.WORD, by=by, slices=slices
    )
    write_plot(found.plot, plot)
    common.give(found, None, as_json)
