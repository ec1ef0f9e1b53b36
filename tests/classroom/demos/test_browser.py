"""Every demo, driven in Chromium as an instructor would."""

import pytest

from classicnlp.classroom.demos.catalogue import DEMOS

MARKUP = "<img src=x onerror=alert(1)>"


def test_home_leads_to_the_demos_in_its_locale(tab, addresses):
    tab.open(addresses["ours"], "?locale=fr")
    assert len(tab.texts("nav a")) == len(DEMOS)
    tab.page.click("text=Treillis de Viterbi")
    tab.settle()
    assert tab.text(".reading .number") == "P = 1,447 × 10−10"


def test_trellis_forcing_stepping_and_editing(show):
    tab = show("trellis")
    tab["2 NOM"].focus()
    tab.press("Enter")
    assert tab.texts(".reading .grow") == ["DÉT NOM VERBE DÉT NOM", "DÉT ADJ NOM PRON VERBE"]
    assert "2.56 times" in tab.text(".verdict")
    tab.press("Space")  # The focus has stayed on the cell.
    assert len(tab.texts(".reading")) == 1
    tab.fill("step", "2")
    assert (len(tab.texts(".cell")), tab.texts(".reading")) == (4, [])
    tab.click("next")
    assert len(tab.texts(".cell")) == 6
    tab.click("reset")
    tab.click("panel=probabilities")
    tab.fill("NOM emits brise", "0,03")
    assert tab.text(".reading .grow") == "DÉT ADJ NOM PRON VERBE"
    tab.click("restore")
    assert tab["NOM emits brise"].input_value() == "0.01"


def test_bad_input_is_explained_and_kept(show):
    tab = show("trellis", "fr")
    tab.fill("sentence", "Le chat dort.")
    assert "ne connaît pas « chat »" in tab.text(".error")
    assert tab["sentence"].input_value() == "Le chat dort."
    tab.click("model=trained")
    assert (tab.text(".error"), tab.text(".reading .grow")) == ("", "DET NOUN VERB PUNCT")


def test_a_field_in_error_can_be_mended_after_a_visit_to_the_other_tab(show):
    tab = show("translation")
    tab.fill("pairs", "le chat")
    tab.click("tab=translate")
    assert "Line 1" in tab.text(".error")  # The translator learns from these pairs too.
    tab.click("tab=align")
    assert "Line 1" in tab.text(".error")
    assert tab["pairs"].input_value() == "le chat"


@pytest.mark.parametrize(
    ("name", "clicks", "field"),
    [
        ("trellis", ["model=trained"], "sentence"),
        ("trellis", ["panel=probabilities"], "NOM emits brise"),
        ("baum-welch", ["start=random"], "text"),
        ("translation", ["tab=translate"], "proposal"),
        ("vectors", [], "text"),
        ("search", [], "query"),
        ("cky", [], "sentence"),
    ],
)
def test_typed_markup_stays_text(show, name, clicks, field):
    tab = show(name)
    for key in clicks:
        tab.click(key)
    tab.fill(field, MARKUP)
    assert "img" in tab.page.text_content(".demo").lower()
    assert tab.page.locator("img").count() == 0


def test_baum_welch_by_keyboard(show):
    tab = show("baum-welch")
    tab["iteration"].focus()
    assert tab.text(".legend b") == "−41.54"
    tab.press("ArrowRight")
    assert tab.text(".legend b") == "−36.74"


def test_translation_sliders(show):
    tab = show("translation")
    tab.fill("iteration", "20")
    assert float(tab.texts(".heat td")[0]) > 0.95  # t(la | the)
    tab.click("tab=translate")
    assert tab.text(".winner .sentence") == "The black cat sleeps."
    tab.fill("weight", "0")
    # Model 1 ignores word order, so with no language model nothing wins.
    assert tab.texts(".winner") == []
    assert tab.texts(".candidates tbody th")[:2] == ["=1", "=1"]
    assert "The cat black sleeps." in tab.texts(".sentence")


def test_vectors_follow_the_typing(show):
    tab = show("vectors")
    tab["text"].focus()
    tab.press("Control+End", "Enter")
    tab.page.keyboard.type("arbitre sifflet")
    tab.settle()
    assert tab["text"].input_value().endswith("\narbitre sifflet")
    assert tab.texts(".heat thead th")[-1] == "d9"
    tab.click("word=sifflet")
    assert tab.text(".nearest").startswith("Cosine with “sifflet”: arbitre")


def test_search_marks_move_the_ranking_and_the_focus_follows(show):
    tab = show("search")
    third = tab.page.locator(".hit .yes").nth(2).get_attribute("data-key")
    tab[third].focus()
    tab.press("Enter")
    assert tab.page.locator(".hit .yes").first.get_attribute("data-key") == third
    assert tab.texts(".hit .move")[0] == "▲ 2"
    tab.fill("beta", "0")
    assert set(tab.texts(".hit .move")) == {""}
    tab.fill("beta", "1")
    tab[third].focus()
    tab.press("Enter", "Enter")
    assert tab[third].get_attribute("aria-pressed") == "true"


def test_neighbours_drag_relabel_and_keys(show):
    tab = show("neighbours")
    tab.page.mouse.move(*tab.middle("star"))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.middle("example=9"), steps=4)
    tab.page.mouse.up()
    tab.settle()
    tab["star"].focus()
    tab.press("ArrowLeft", "ArrowLeft")
    assert tab.text("h2").startswith("★ (7, 1)")
    assert tab.text(".answer .figure") == "Answer: spam"
    tab.fill("k", "1")
    assert tab.text(".answer .figure") == "Answer: normal"
    tab["example=9"].locator(".marker").click()
    tab.settle()
    assert tab.text(".answer .figure") == "Answer: spam"
    tab.fill("reach", "2")
    assert tab.text(".answer .figure") == "Answer: I don't know"


def test_drawing_with_the_mouse_and_with_the_keyboard(show):
    tab = show("neighbours")
    tab.click("tab=drawing")
    assert tab.text(".answer .figure") == "Answer: rond"
    box, mouse = tab["pad"].bounding_box(), tab.page.mouse
    for start, end in ((50, 300), (300, 50)):
        mouse.move(box["x"] + start, box["y"] + 50)
        mouse.down()
        mouse.move(box["x"] + end, box["y"] + 300, steps=4)
        mouse.up()
    tab.settle()
    assert tab.text(".answer .figure") == "Answer: croix"
    assert tab.page.locator("svg.sheet").count() == 4
    tab.click("erase")
    assert tab.text(".answer .figure") == "Answer: —"
    tab["pad"].focus()
    tab.press("Space", "ArrowRight", "ArrowRight", "Space", "ArrowLeft", "ArrowUp")
    tab.press("Space", "ArrowDown", "ArrowDown")
    assert tab.text(".answer .figure") == "Answer: croix"


def test_tree_grows_and_follows_the_example(show):
    tab = show("tree")
    assert len(tab.texts("li.branch")) == 9
    tab.click("next")
    assert len(tab.texts("li.branch")) == 11
    before = tab.texts(".scores .term")
    tab["example"].select_option(index=3)
    tab.settle()
    assert tab.texts(".scores .term") != before
    colours = tab.page.eval_on_selector_all(
        "li .condition", "all => all.map((box) => getComputedStyle(box).borderColor)"
    )
    assert len(set(colours)) == 2
    tab["data"].select_option(label="Vehicles")
    tab.settle()
    assert (tab.text(".error"), tab["example"].input_value()) == ("", "0")
