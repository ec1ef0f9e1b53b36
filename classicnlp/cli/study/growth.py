"""`classicnlp study growth`."""

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.output import write_plot
from classicnlp.cli.study import _shared as common


@common.on_a_corpus
def command(
    opened: common.Opener,
    by: common.By = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """Show how the vocabulary grows, in the corpus or in each part."""
    found = opened().growth(by)
    write_plot(found.plot, plot)
    common.give(found, None, as_json)
