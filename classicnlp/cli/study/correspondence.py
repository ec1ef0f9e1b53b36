"""`classicnlp study correspondence`."""

from typing import Annotated

from typer import Option

from classicnlp.cli._shared import documents as docs, options as shared
from classicnlp.cli._shared.given import only_with
from classicnlp.cli._shared.output import write_plot
from classicnlp.cli.study import _shared as common


@common.on_a_corpus
def command(
    opened: common.Opener,
    by: common.By = None,
    words: Annotated[int, Option(metavar="N", help="How many of the commonest words.")] = 300,
    min_documents: Annotated[int, Option(metavar="N", help="Keep words that so many hold.")] = 1,
    axes: Annotated[str, Option(help="The two axes of the map.")] = "1,2",
    top: common.Top = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """Run a correspondence analysis of words by parts; --plot draws its map."""
    only_with("--plot", plot, "axes")
    study = opened()
    found = study.correspondence(common.parted(study, by), words=words, min_documents=min_documents)
    write_plot(lambda: found.plot(axes=docs.whole_numbers("--axes", axes)), plot)
    common.give(found, top, as_json)
