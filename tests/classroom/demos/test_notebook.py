"""The notebook door: its still picture, and the widget in a real JupyterLab."""

import base64
import importlib.util
import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest

from classicnlp.classroom.demos.catalogue import DEMOS

WIDGET = "application/vnd.jupyter.widget-view+json"
PREFIX = "user/camille/"
CELL = """import classicnlp
from classicnlp.classroom.demos import demo
classicnlp.set_locale("fr")
demo("trellis")"""


@pytest.fixture
def displayed(monkeypatch):
    def outputs(shown):
        found = []
        monkeypatch.setattr("IPython.display.display", lambda *all, raw: found.extend(all))
        shown._ipython_display_()
        return found

    return outputs


@pytest.mark.parametrize("name", DEMOS)
def test_the_widget_comes_with_a_picture(bundled, displayed, name):
    live, still = displayed(bundled(name))
    assert WIDGET in live
    assert base64.b64decode(still["image/png"]).startswith(b"\x89PNG")


def test_without_anywidget_the_picture_says_how_to_get_it(bundled, displayed, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    (still,) = displayed(bundled("trellis"))
    assert still["image/png"] in still["text/html"]
    assert "pip install anywidget" in still["text/html"]


def test_the_widget_has_the_size_limit_too(bundled):
    widget, sent = bundled("vectors")._widget(), []
    widget.send = sent.append
    widget._handle_custom_msg({"id": "1", "request": {"state": {"text": "a" * 1_000_001}}}, [])
    assert sent == [
        {"id": "1", "reply": {"error": "This is too much text for a demo. Shorten it."}}
    ]


@pytest.fixture
def lab(browser, tmp_path):
    """A JupyterLab under a URL prefix, as on a hub, with its own settings and a free port."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)], metadata=kernel)
    nbformat.write(book, tmp_path / "cours.ipynb")
    folders = {f"JUPYTER_{n}_DIR": str(tmp_path / n) for n in ("CONFIG", "DATA", "RUNTIME")}
    folders["IPYTHONDIR"] = str(tmp_path / "ipython")
    token = secrets.token_hex()
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        f"--ServerApp.base_url=/{PREFIX}",
        f"--IdentityProvider.token={token}",
        # Left on, these would have JupyterLab itself look for news and packages.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with (tmp_path / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders, stderr=log)
    try:
        yield f"http://127.0.0.1:{_port(tmp_path, process)}", token
    finally:
        process.terminate()
        process.wait(30)


def _port(folder, process):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        if "is running at" in (folder / "log").read_text():
            return json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())["port"]
        time.sleep(0.2)
    pytest.fail((folder / "log").read_text())


def test_the_trellis_in_jupyterlab_under_a_prefix(lab, tab):
    origin, token = lab
    tab.page.set_viewport_size({"width": 1024, "height": 768})
    tab.open(origin, f"{PREFIX}lab/tree/cours.ipynb?token={token}")
    tab.page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
    )
    tab.page.click(".jp-Cell .cm-content")
    tab.page.keyboard.press("Control+Enter")
    tab.settle()
    still = tab.page.locator(".classicnlp-still img")
    still.wait_for(state="attached")
    assert not still.is_visible()
    drawn, cell = (tab.page.locator(name).bounding_box() for name in (".demo", ".jp-Cell"))
    assert drawn["x"] + drawn["width"] <= cell["x"] + cell["width"]
    tab.click("2 NOM")
    assert "2,56 fois" in tab.text(".verdict")
    # Enter and letters are the demo's own here: a, b and d d would add and delete cells.
    tab.press("Enter", "a", "d", "d")
    assert len(tab.texts(".reading")) == 1
    tab["sentence"].clear()
    tab["sentence"].press_sequentially("la belle porte")
    tab.press("Enter")
    assert tab.text(".reading .grow") == "DÉT ADJ NOM"
    assert tab.page.locator(".jp-Cell").count() == 1
    # The next day: the notebook was saved, and its kernel is gone.
    tab.page.evaluate("""async () => {
        const { context, sessionContext } = jupyterapp.shell.currentWidget;
        await context.save();
        await sessionContext.shutdown();
    }""")
    assert tab.faults == []
    tab.page.reload()
    dead = tab.page.get_by_text("model not found")
    dead.wait_for(state="attached")
    still.wait_for()
    assert not dead.is_visible()
    tab.page.goto("about:blank")  # Before the server stops, which the page would report.
    tab.faults.clear()  # JupyterLab logs the lost widget.
