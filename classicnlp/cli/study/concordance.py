"""`classicnlp study concordance`."""

from shutil import get_terminal_size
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
    sort: Annotated[
        str, Option(metavar="text|left|right|match", help="The lines' order.")
    ] = "text",
    width: Annotated[int | None, Option(metavar="N", help="Characters on each side.")] = None,
    top: common.Top = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """Show each occurrence of a query in its context; --plot draws where they are."""
    not_with(tr("a concordance"), True, "tags", "stop_words", "ignore")
    study = opened(tags=None, stop_words=False, ignore=None)
    if width is None:  # On a screen, what the other columns leave.
        taken = min(24, max(map(len, study.documents))) + len(query or "") + 26
        width = (
            80
            if printed or as_json
            else max(12, (get_terminal_size((110, 0)).columns - taken) // 2)
        )
    found = study.concordance(query or common.WORD, by=by, sort=sort, width=width)
    write_plot(found.plot, plot)
    common.give(found, top, as_json)
