"""`classicnlp study frequencies`."""

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.output import write_plot
from classicnlp.cli.study import _shared as common


@common.on_a_corpus
def command(
    opened: common.Opener,
    by: common.By = None,
    top: common.Top = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """List every word's count; with --by, its count in each part."""
    found = opened().lexical_table(by) if by else opened().frequencies()
    write_plot(found.plot, plot)
    common.give(found, top, as_json)
