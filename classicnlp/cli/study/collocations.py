"""`classicnlp study collocations`."""

from typing import Annotated

from typer import Option

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import only_with
from classicnlp.cli._shared.output import write_plot
from classicnlp.cli.study import _shared as common


@common.on_a_corpus
def command(
    opened: common.Opener,
    query: Annotated[str | None, Option("--word", metavar="QUERY", help="Look around it.")] = None,
    window: Annotated[int, Option(metavar="N", help="Words on each side of --word.")] = 5,
    measure: Annotated[
        str, Option(metavar="log-likelihood|pmi", help="What ranks the pairs.")
    ] = "log-likelihood",
    min_count: common.MinCount = 3,
    top: common.Top = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """List the words that go together, or those that keep company with --word."""
    only_with("--word", query, "window")
    found = opened().collocations(query, window=window, measure=measure, min_count=min_count)
    write_plot(found.plot, plot)
    common.give(found, top, as_json)
