"""No text is cut, covered or out of sight, at either size, in either language, on any material."""

from pathlib import Path

import pytest

from classicnlp.classroom.demos import demo
from classicnlp.classroom.demos.catalogue import DEMOS
from tests.classroom.demos import material

FAULTS = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8")
SIZES = [(1024, 768), (1920, 1080)]
# What the suggestions do not reach.
MORE = {
    "trellis": ["panel=probabilities"],
    "vectors": ["table=tfidf", "documents"],
    "cky": ["panel=grammar"],
    "tree": ["next", "next", "next"],
}


@pytest.mark.parametrize("on", ["ours", "theirs"])
@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("name", DEMOS)
def test_every_suggestion_can_be_read_in_both_languages(show, name, size, on):
    tab = show(name, "fr", on, size)
    suggestions = [f"try={n + 1}" for n in range(len(tab.texts(".numbers button")))]
    for locale, words in (("fr", "À essayer"), ("en", "Things to try")):
        for key in [f"locale={locale}", *MORE.get(name, ()), *suggestions, "reset"]:
            tab[key].dispatch_event("click")  # A third of the cost of moving the mouse there.
            tab.settle()
            assert (key, tab.page.evaluate(FAULTS), tab.text(".error")) == (key, [], "")
        assert tab.text("footer b") == words


def test_the_faults_are_seen(show):
    tab = show("tree", on="theirs")
    tab.page.evaluate("""() => {
        document.querySelector(".top .term small").style.whiteSpace = "nowrap";
        document.querySelector("li .condition").textContent = "rembourseme…";
    }""")
    assert {fault.split()[0] for fault in tab.page.evaluate(FAULTS)} >= {"cut", "shortened:"}


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_long_path_stays_on_the_screen(show, size):
    tab = show("tree", "fr", size=size)
    tab.fill("steps", "20")
    assert tab.page.locator(".folding").evaluate("(e) => e.scrollHeight <= e.clientHeight")
    assert len(tab.rows("li.branch", "b")) == len(tab.texts("li.taken"))
    tab.click("whole")
    assert len(tab.rows("li.branch", "b")) == 41


def test_ten_long_class_names_are_told_apart(show):
    classes = [f"catégorie de risque numéro {n}" for n in range(10)]
    tab = show("tree", "fr", demo("tree", train=material.loans(classes)), SIZES[0])
    assert tab.page.evaluate(FAULTS) == []
    letters = tab.texts(".top .term")
    assert tab.texts(".lettered") == [
        f"{a} {name}" for a, name in zip(letters, classes, strict=True)
    ]


def test_six_sentences_keep_their_words_and_the_formula(show):
    tab = show("vectors", size=SIZES[0])
    tab.fill("text", "\n".join(" ".join(f"mot{d}{w}" for w in range(9)) for d in range(6)))
    tab.click("table=tfidf")
    assert len(tab.texts(".matrix tbody tr")) == 54
    assert "idf = ln(6 / df)" in tab.text(".caption")
    assert tab.page.locator(".demo").bounding_box()["height"] == 768


def test_a_message_leaves_the_buttons_free(show):
    tab = show("trellis", "fr", size=SIZES[0])
    tab.fill("sentence", "le chat dort")
    assert "« chat »" in tab.text(".error")
    assert tab.page.evaluate(FAULTS) == []
    tab.page.mouse.click(*tab.middle("try=2"))
    tab.settle()
    assert (tab.text(".error"), len(tab.texts(".reading"))) == ("", 2)
