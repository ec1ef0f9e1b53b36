"""`classicnlp study specificities`."""

from typing import Annotated

from typer import Option

from classicnlp.cli._shared import options as shared
from classicnlp.cli._shared.given import either, not_with
from classicnlp.cli._shared.output import show, wants_table, write_plot
from classicnlp.cli.study import _shared as common
from classicnlp.report import Report


@common.on_a_corpus
def command(
    opened: common.Opener,
    by: common.By = None,
    word: Annotated[str | None, Option(help="Write out the urns behind its scores.")] = None,
    top: common.Top = None,
    plot: shared.Plot = None,
    printed: shared.Printed = None,
    as_json: shared.Json = False,
) -> None:
    """List the words that each part over-uses and under-uses."""
    study = opened()
    found = study.specificities(common.parted(study, by))
    term = word and " ".join(study.texts.analyzer(word) if study.unit != "tag" else [word])
    write_plot(lambda: found.plot([term] if term else None), plot)
    if term and not (as_json or wants_table()):
        not_with("--word", True, "top")
        return show(Report(*(found.urn(term, part).explain() for part in found.parts)))
    not_with(either("--json", "--out FILE.csv"), not plot, "word")
    common.give(found, top, as_json)
