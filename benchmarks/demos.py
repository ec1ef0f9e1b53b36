"""Chromium at 1280 × 720 drives `classicnlp demo`, which runs in a process of its own.

A click's time runs from the browser's event to the first frame painted with Python's answer.
Every suggestion is clicked, then each control of a list, once, on a server that has not seen them,
so no answer comes from a cache. The rows on real corpora time Python's answer alone.
"""

import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks._harness import Row, timed
from classicnlp import corpus
from classicnlp.classroom.demos import demo

TITLE = "Live demos"

# Keys of the controls to click; a pair is a field or slider, and its new value.
ACTIONS: dict[str, list[Any]] = {
    "trellis": [
        *("2 NOM", "previous", "next", "panel=probabilities", ("NOM emits brise", "0,03")),
        *("model=trained", ("sentence", "Le vieux pilote ferme la porte du hangar avant la nuit.")),
    ],
    "baum-welch": ["next", ("iteration", "12"), "start=random", ("seed", "7"), ("states", "4")],
    "translation": [
        *("next", ("iteration", "12"), "null", "tab=translate", ("weight", "0.4")),
        ("sentence", "Il y a une souris blanche dans la petite cuisine."),
    ],
    "vectors": ["table=tfidf", "word=match", "stem", "table=lsa", "documents"],
    "search": [
        "yes=sante01",
        ("beta", "1.5"),
        ("gamma", "0.6"),
        "open=sante01",
        ("query", "voiture électrique"),
    ],
    "neighbours": [
        ("k", "15"),
        ("reach", "10"),
        "example=9",
        "rescale",
        "tab=drawing",
        "pad",
        "erase",
    ],
    "cky": [
        *("previous", "next", "reading=2", "panel=probabilities", ('NOM → "brise"', "0,9")),
        ("sentence", "le pilote ferme la porte avec un marteau dans la ferme"),
    ],
    "tree": ["next", ("steps", "10"), ("steps", "20"), "nary"],
}
_STOPWATCH = """() => {
    const demo = document.querySelector(".demo");
    let start;
    for (const type of ["pointerdown", "click", "input", "change"]) {
        const note = (event) => demo.ariaBusy === "false" && (start = event.timeStamp);
        addEventListener(type, note, true);
    }
    window.laps = [];
    new MutationObserver(() => {
        const from = start;
        const lap = () => laps.push(performance.now() - from);
        if (demo.ariaBusy === "false") requestAnimationFrame(() => setTimeout(lap));
    }).observe(demo, { attributeFilter: ["aria-busy"] });
}"""


def rows() -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "classicnlp", "demo", "--no-browser", "--locale", "fr"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
    try:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            for name, actions in ACTIONS.items():
                laps = _laps(page, address + name, actions)
                ours = f"median {statistics.median(laps):.0f} ms, slowest {max(laps):.0f} ms"
                work = f"`{name}`, {len(laps)} clicks"
                yield Row(work, ours)
    finally:
        server.terminate()
        server.wait()
    yield from _real_corpora()


def _laps(page: Any, address: str, actions: list[Any]) -> list[float]:
    page.goto(address)
    page.wait_for_selector(".demo")
    page.evaluate(_STOPWATCH)
    suggestions = [f"try={n + 1}" for n in range(page.locator(".numbers button").count())]
    for action in [*suggestions, "reset", *actions]:
        key, value = (action, None) if isinstance(action, str) else action
        control, done = page.locator(f"[data-key='{key}']"), page.evaluate("laps.length")
        if value is None:
            control.click()
        else:
            control.fill(value)
            control.blur()
        # Polled seldom, so that waiting takes no time from what is measured.
        page.wait_for_timeout(150)
        while page.evaluate("laps.length") == done:
            page.wait_for_timeout(150)
    return page.evaluate("laps")


def _real_corpora() -> Iterator[Row]:
    cranfield = corpus.load("cranfield")
    marks = dict.fromkeys(cranfield.relevant("1")[:3], "yes")
    sentence = "Le gouvernement a présenté hier un projet de loi sur la réforme des retraites."
    cases = [
        ("trellis", "Sequoia", {"train": corpus.load("sequoia")}, {"sentence": sentence}),
        ("search", "Cranfield", {"documents": cranfield, "language": "en"}, {"marks": marks}),
        (
            "translation",
            "Tatoeba",
            {"pairs": corpus.load("tatoeba")},
            {"tab": "translate", "sentence": "Il y a une souris dans la cuisine."},
        ),
    ]
    for name, source, options, changes in cases:
        shown, opening = timed(lambda: demo(name, **options))  # noqa: B023 (called at once)
        answer = timed(lambda: shown._view_with(**changes))[1]  # noqa: B023
        yield Row(
            f"`{name}` on {source}", f"{opening:.2g} s to open, {1000 * answer:.0f} ms to answer"
        )
