"""The notebook door: a widget that talks over the kernel's own channel, and a still picture."""

import base64
import importlib.util
import json
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from classicnlp.classroom.demos.assets import assets
from classicnlp.classroom.demos.fields import MAX_REQUEST_BYTES, too_large
from classicnlp.report import tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def mimebundle(text: str, still: "Figure", live: Callable[[], Any]) -> dict[str, Any]:
    """The front end shows the richest of these that it can: GitHub and nbconvert, the picture."""
    from classicnlp.report.style import figure_bytes

    picture = base64.b64encode(figure_bytes(still, "png", dpi=80)).decode()
    bundle: dict[str, Any] = {"text/plain": text, "image/png": picture}
    if importlib.util.find_spec("anywidget") is None:
        advice = tr("This is a still picture. For the live demo, run: pip install anywidget")
        image = f'<img alt="" src="data:image/png;base64,{picture}">'
        return bundle | {"text/html": f"{image}<p><em>{advice}</em></p>"}
    shown: dict[str, Any] = live()._repr_mimebundle_()[0]
    return shown | bundle


def widget(name: str, first: dict[str, Any], answer: Callable[[Any], dict[str, Any]]) -> Any:
    """It carries the modules and the first view, so it draws even while the kernel is busy."""
    made = _widget_class()(setup={"name": name, "files": assets(), "first": first})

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
