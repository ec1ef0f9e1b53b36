"""The main path of every demo in Debian's Firefox, over WebDriver BiDi.

Playwright drives only its own build of Firefox.
"""

import itertools
import json
import re
import shutil
import subprocess
from contextlib import closing

import pytest

from classicnlp.classroom.demos.catalogue import DEMOS
from tests.classroom.demos.test_layout import FAULTS

ENTER = "\ue007"
SETTLED = """new Promise(function wait(done) {
    document.querySelector('.demo[aria-busy="false"]') ? done(0) : setTimeout(wait, 20, done);
})"""


class Firefox:
    """One tab. Each action waits for Python's answer."""

    def __init__(self, socket):
        self.socket, self.ids, self.faults = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1024, "height": 768}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            self.faults += [reply["params"]["text"]] * (reply["params"]["level"] == "error")
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression})))()"
        target = {"context": self.tab}
        found = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert found["type"] == "success", found
        return json.loads(found["result"]["value"])

    def open(self, address):
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")
        self.evaluate(SETTLED)

    def texts(self, selector):
        return self.evaluate(
            f"[...document.querySelectorAll({selector!r})].map((e) => e.textContent)"
        )

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])
        self.evaluate(SETTLED)

    def press(self, *keys):
        """The mouse goes down on the first control, and up on the last."""
        moves = []
        for key in keys:
            box = self.evaluate(
                f"document.querySelector(`[data-key='{key}']`).getBoundingClientRect()"
            )
            x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            moves.append({"type": "pointerMove", "x": x, "y": y})
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        self.act("pointer", [moves[0], down, *moves[1:], up])

    def type(self, key, text):
        self.press(key)
        self.evaluate("document.activeElement.select() ?? 0")
        self.act(
            "key", [{"type": t, "value": c} for c in text + ENTER for t in ("keyDown", "keyUp")]
        )


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not shutil.which("firefox-esr"):
        pytest.skip("needs firefox-esr on PATH")
    import websocket  # JupyterLab's server depends on it.

    profile = tmp_path_factory.mktemp("firefox")
    command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", x) for x in process.stderr)))[0]
            socket = websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
            with closing(socket):
                yield Firefox(socket)
        finally:
            process.terminate()


@pytest.fixture
def show(browser, addresses):
    def open_demo(name):
        browser.open(f"{addresses['ours']}/{name}?locale=fr")
        return browser

    yield open_demo
    browser.evaluate("sessionStorage.clear() ?? 0")
    assert browser.faults == []


@pytest.mark.parametrize("name", DEMOS)
def test_every_suggestion_can_be_read(show, name):
    tab = show(name)
    for n in tab.texts(".numbers button"):
        tab.press(f"try={n}")
        assert tab.texts('.numbers [aria-pressed="true"]') == [n]
        assert (n, tab.evaluate(f"({FAULTS.rstrip().rstrip(';')})()")) == (n, [])
        assert tab.texts(".error") == [""]


def test_forcing_retyping_and_reloading(show):
    tab = show("trellis")
    tab.press("2 NOM")
    assert "2,56 fois" in tab.texts(".verdict")[0]
    tab.press("panel=probabilities")
    tab.type("NOM emits brise", "0,03")
    assert show("trellis").texts(".reading .grow") == ["DÉT ADJ NOM PRON VERBE"]


def test_dragging_the_star(show):
    tab = show("neighbours")
    tab.press("star", "example=9")
    assert tab.texts("h2")[0].startswith("★ (8 ; 1)")
