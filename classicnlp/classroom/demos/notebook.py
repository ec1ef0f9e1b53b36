"""The notebook door: a widget that talks over the kernel's own channel, and a still picture."""

import base64
import importlib.util
import json
import uuid
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from classicnlp.classroom.demos.assets import assets
from classicnlp.classroom.demos.fields import MAX_REQUEST_BYTES, too_large
from classicnlp.report import tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


# JupyterLab writes "model not found" in place of a widget whose kernel is gone.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea:has(.classicnlp-still) "
    ".jupyter-widgets.jp-OutputArea-output:not(:has(*)) { display: none }</style>"
)


def outputs(text: str, still: "Figure", live: Callable[[], Any]) -> list[dict[str, Any]]:
    """The widget, then a picture, which the widget hides for as long as it lives.

    In one output, the picture would be lost with the kernel: a front end shows only the richest.
    """
    from classicnlp.report.style import figure_bytes

    picture = base64.b64encode(figure_bytes(still, "png", dpi=80)).decode()
    if importlib.util.find_spec("anywidget") is None:
        advice = tr("This is a still picture. For the live demo, run: pip install anywidget")
        first, mark = [], ""
    else:
        advice, made = tr("This is a still picture. For the live demo, run the cell."), live()
        first, mark = [made._repr_mimebundle_()[0] | {"text/plain": text}], made.setup["mark"]
    html = (
        f'<div class="classicnlp-still {mark}"><img alt="" src="data:image/png;base64,{picture}">'
        f"<p><em>{advice}</em></p></div>{_HIDE_DEAD_WIDGET}"
    )
    return [*first, {"text/plain": text, "image/png": picture, "text/html": html}]


def widget(name: str, first: dict[str, Any], answer: Callable[[Any], dict[str, Any]]) -> Any:
    """It carries the modules and the first view, so it draws even while the kernel is busy."""
    mark = f"demo-{uuid.uuid4().hex}"
    made = _widget_class()(setup={"name": name, "files": assets(), "first": first, "mark": mark})

    def reply(_: Any, message: dict[str, Any], buffers: Any) -> None:
        request = message.get("request")
        fits = len(json.dumps(request)) <= MAX_REQUEST_BYTES
        found = answer(request) if fits else {"error": too_large()}
        made.send({"id": message.get("id"), "reply": found})

    made.on_msg(reply)
    return made


@cache
def _widget_class() -> Any:
    import anywidget
    import traitlets

    class DemoWidget(anywidget.AnyWidget):
        _esm = assets()["widget.js"]
        setup = traitlets.Dict().tag(sync=True)

    return DemoWidget
