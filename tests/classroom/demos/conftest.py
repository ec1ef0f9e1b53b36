"""The demos, a server on a free loopback port, and a browser that notes what goes wrong."""

import shutil
import threading
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

from classicnlp.classroom.demos import demo
from classicnlp.classroom.demos.catalogue import DEMOS
from classicnlp.classroom.demos.server import make_server
from tests.classroom.demos import material


@pytest.fixture(scope="session")
def bundled():
    """`bundled("trellis")` is that demo on its own data, made once."""
    return cache(demo)


@contextmanager
def serving(demos):
    with make_server(demos) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.port}"
        server.shutdown()


@pytest.fixture(scope="session")
def addresses(bundled):
    """One server on our examples, and one on material that is unlike them."""
    with serving(map(bundled, DEMOS)) as ours, serving(material.theirs()) as theirs:
        yield {"ours": ours, "theirs": theirs}


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which notebooks need.
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, ignore_default_args=["--hide-scrollbars"]
        )


class Tab:
    """A page whose controls are found by their keys. Each action waits for Python's answer."""

    def __init__(self, page):
        self.page, self.faults, self.origin = page, [], None
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.faults.append(m.text))
        page.on("request", self._note_if_outside)

    def _note_if_outside(self, request):
        if not request.url.removeprefix("blob:").startswith((f"{self.origin}/", "data:")):
            self.faults.append(f"outside request: {request.url}")

    def open(self, origin, path):
        if self.page.url.startswith("http"):
            self.page.evaluate("sessionStorage.clear()")  # The last test's edits.
        self.origin = origin
        self.page.goto(f"{origin}/{path}")

    def settle(self):
        self.page.wait_for_selector('.demo[aria-busy="false"]')

    def __getitem__(self, key):
        return self.page.locator(f"[data-key='{key}']")

    def click(self, key):
        self[key].click()
        self.settle()

    def fill(self, key, text):
        self[key].fill(text)
        self[key].blur()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def texts(self, selector):
        found = self.page.locator(selector).all_text_contents()
        return [" ".join(text.split()) for text in found]

    def text(self, selector):
        (only,) = self.texts(selector)
        return only

    def rows(self, selector, cells):
        """The texts of the `cells` in each row that can be seen."""
        script = """(rows, cells) => rows.filter((row) => row.checkVisibility()).map(
            (row) => [...row.querySelectorAll(cells)].map((cell) => cell.textContent))"""
        return self.page.locator(selector).evaluate_all(script, cells)

    def middle(self, key):
        box = self[key].bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture(scope="module")
def _tab(browser):
    return Tab(browser.new_page())


@pytest.fixture
def tab(_tab):
    """Every test that uses it also checks for console errors and outside requests."""
    _tab.faults.clear()
    yield _tab
    assert _tab.faults == []


@pytest.fixture
def show(tab, addresses):
    """Opens a demo, on "ours", on "theirs", or on the demo that is given."""
    with ExitStack() as servers:

        def open_demo(name, locale="en", on="ours", size=(1280, 720)):
            origin = addresses.get(on) or servers.enter_context(serving([on]))
            tab.page.set_viewport_size({"width": size[0], "height": size[1]})
            tab.open(origin, f"{name}?locale={locale}")
            tab.settle()
            return tab

        yield open_demo
