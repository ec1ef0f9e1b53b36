"""The user's material is kept, and the pointer does what was meant."""

import pytest

TYPED = [
    ("trellis", "sentence", "la belle porte"),
    ("baum-welch", "text", "1 1 3 3\n2 1"),
    ("translation", "pairs", "le hibou ||| the owl\nle loup ||| the wolf"),
    ("vectors", "text", "un chat gris\nun chien gris\nun train"),
    ("search", "query", "voiture électrique"),
    ("cky", "sentence", "le pilote ferme la porte"),
]


def kept(tab, field):
    """What the field holds, on whichever tab it is."""
    return tab.page.evaluate("JSON.parse(Object.values(sessionStorage)[0]).state")[field]


@pytest.mark.parametrize(("name", "field", "text"), TYPED)
def test_no_button_and_no_reload_loses_what_was_typed(show, name, field, text):
    tab = show(name)
    assert tab["undo"].count() == 0
    tab.fill(field, text)
    asked_of_theirs = 0
    for key in [*(f"try={n + 1}" for n in range(len(tab.texts(".numbers button")))), "reset"]:
        tab.click(key)
        assert tab.text(".error") == ""
        if kept(tab, field) == text:
            asked_of_theirs += 1
        else:
            tab.click("undo")
            assert (kept(tab, field), tab["undo"].count()) == (text, 0)
    assert asked_of_theirs >= 1
    tab.click("reset")
    tab.page.reload()
    tab.settle()
    tab.click("undo")
    tab.page.reload()
    tab.settle()
    assert kept(tab, field) == text
    if name == "translation":
        tab.click("tab=align")
    assert tab[field].input_value() == text


def test_the_next_suggestion_comes_back_to_their_material(show):
    tab = show("vectors")
    tab.fill("text", "un chat\nun chien")
    tab.click("try=4")
    assert len(tab.texts(".matrix thead th")) == 10
    tab.click("try=3")
    assert tab["text"].input_value() == "un chat\nun chien"


def test_undoing_keeps_what_was_typed_since(show):
    tab = show("vectors")
    tab.fill("text", "un chat\nun chien")
    tab.click("reset")
    tab.fill("text", "un train\nune gare")
    for first in ("un chat", "un train"):
        tab.click("undo")
        assert tab["text"].input_value().startswith(first)


def test_an_edited_model_is_marked_and_survives_the_tabs(show):
    tab = show("trellis")
    tab.click("panel=probabilities")
    assert tab.texts(".badge") == []
    tab.fill("NOM emits brise", "0,03")
    tab.click("2 VERBE")
    tab.click("model=hand")
    assert len(tab.texts(".reading")) == 2
    for key in ("model=trained", "model=hand", "restore", "undo"):
        tab.click(key)
    tab.page.reload()
    tab.settle()
    assert tab["NOM emits brise"].input_value() == "0,03"
    assert (tab.text(".badge"), tab.text(".reading .grow")) == (
        "edited model",
        "DÉT ADJ NOM PRON VERBE",
    )


def test_edited_pairs_teach_the_translator(show):
    tab = show("translation")
    tab.fill("pairs", "le hibou ||| the owl\nun hibou ||| an owl\nle hibou dort ||| the owl sleeps")
    tab.click("tab=translate")
    tab.fill("sentence", "Le hibou dort.")
    assert tab.text(".winner .sentence") == "The owl sleeps."
    tab.click("corpus")
    assert "Learnt from the 3 pairs under “Align”." in tab.text(".card > .note")


def test_a_result_has_a_name_and_opens(show):
    tab = show("search", on="theirs")
    tab.fill("query", "ecole")
    tab.click("open=chapitre-01")
    assert tab.text("article .text").endswith("page0.")
    tab.click("close")
    assert tab.texts(".hit .link") == ["chapitre-01"]


def test_a_double_click_marks_one_document(show):
    tab = show("search")
    third = tab.page.locator(".hit .yes").nth(2).get_attribute("data-key")
    tab.page.mouse.move(*tab.middle(third))
    for count in (1, 2):  # The list moves between the two.
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.settle()
    marked = tab.page.locator('.hit [aria-pressed="true"]')
    assert (marked.count(), marked.get_attribute("data-key")) == (1, third)


def test_quick_clicks_on_an_arrow_all_count(show):
    tab = show("baum-welch")
    tab["next"].dblclick()
    tab.settle()
    assert tab["iteration"].input_value() == "2"


def test_the_star_is_dragged_off_an_example_without_relabelling_it(show):
    tab = show("neighbours")
    for example, point in (("example=9", "(8, 1)"), ("example=12", "(5, 7)")):
        tab.page.mouse.move(*tab.middle("star"))
        tab.page.mouse.down()
        tab.page.mouse.move(*tab.middle(example), steps=3)
        tab.page.mouse.up()
        tab.settle()
        assert tab.text("h2").startswith(f"★ {point}")
    tab.page.mouse.click(*tab.middle("star"))
    tab.settle()
    assert tab.texts(".changed") == tab.texts(".badge") == []
