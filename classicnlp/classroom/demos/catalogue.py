"""The demos by name. Each loads its topic only when it is asked for."""

import importlib
import inspect
from typing import Any

from classicnlp.classroom.demos.base import Demo
from classicnlp.errors import check_choice, remark
from classicnlp.report import tr

DEMOS = {
    "trellis": "TrellisDemo",
    "baum-welch": "BaumWelchDemo",
    "translation": "TranslationDemo",
    "vectors": "VectorsDemo",
    "search": "SearchDemo",
    "neighbours": "NeighboursDemo",
    "tree": "TreeDemo",
    "cky": "CKYDemo",
}


def demo(name: str = "trellis", **options: Any) -> Demo:
    """A live demo, which shows itself as the last line of a notebook cell.

    `name` is "trellis", "baum-welch", "translation", "vectors", "search", "neighbours", "tree"
    or "cky". The `options` give it your own text or corpus; docs/demos.md lists them.

    >>> demo("trellis", sentence="le pilote ferme la porte")
    <Demo 'trellis'>
    """
    kind = demo_class(name)
    for option in options:
        check_choice(
            tr("option of the demo {name}:", name=name), option, inspect.signature(kind).parameters
        )
    made = kind(**options)
    made._view_with()  # Data that the page cannot show is refused now, not in front of the class.
    for notice in made._notices:
        remark(notice())
    return made


def demo_class(name: str) -> type[Demo]:
    module = check_choice(tr("demo"), name, DEMOS).replace("-", "_")
    found: type[Demo] = getattr(
        importlib.import_module(f"{__package__}.pages.{module}"), DEMOS[name]
    )
    return found
