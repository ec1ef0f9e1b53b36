"""The quiz, read back by the rules of MoodleDocs' "Moodle XML format" and "Embedded Answers"."""

import base64
import html
import re
from xml.etree import ElementTree

import pytest

from classicnlp.classroom import exercise
from classicnlp.classroom.exercises.steps import Step
from classicnlp.classroom.exercises.topics import topic_names
from classicnlp.classroom.worksheets.moodle import field, to_moodle
from classicnlp.report import using_locale

FIELD = re.compile(r"\{1:(NUMERICAL|MULTICHOICE):([^{}]*)\}")
ALTERNATIVE = re.compile(r"(=|%0%)(.+?)(?:(?<!&amp;)#(.*))?")
SLACK = 1e-14  # What old versions of Moodle add to every tolerance.


def quiz(*variants):
    data = to_moodle(variants, lambda picture: b"\x89PNG")
    assert data.startswith(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    return ElementTree.fromstring(data)


def fields(text):
    """Each field's kind and its (is right, answer, feedback) alternatives."""
    assert text.count("{") == text.count("}") == len(FIELD.findall(text))
    return [
        (kind, [(m[1] == "=", m[2], m[3]) for m in map(ALTERNATIVE.fullmatch, body.split("~"))])
        for kind, body in FIELD.findall(text)
    ]


def reply(alternatives, value):
    """Moodle takes the first interval that holds the value."""
    for is_right, answer, feedback in alternatives:
        centre, tolerance = map(float, answer.split(":"))
        if abs(value - centre) <= tolerance + SLACK:
            return is_right, feedback
    return False, None


@pytest.mark.parametrize("topic", topic_names())
def test_each_blank_is_a_field_that_takes_the_keys_answer(topic):
    with using_locale("fr"):
        variant = exercise(topic, seed=3)
        root = quiz(variant)
    assert root[0].find("category/text").text.startswith("$course$/top/classicnlp/")
    text = root.find("question[@type='cloze']/questiontext[@format='html']/text").text
    numbers = [int(n) for n in re.findall(r"\((\d+)\) \{1:", text)]
    assert sorted(numbers) == [s.number for q in variant.problem.questions for s in q.steps]
    for number, (kind, alternatives) in zip(numbers, fields(text), strict=True):
        step = variant.problem.steps[number - 1]
        assert sum(is_right for is_right, *_ in alternatives) == 1
        if kind == "NUMERICAL":
            assert reply(alternatives, step.answer) == (True, "C’est juste.")
        else:
            assert len(alternatives) > 1
            assert [a for is_right, a, _ in alternatives if is_right] == [step.options[step.answer]]
    assert "À retenir" in root.find("question[@type='cloze']/generalfeedback/text").text


def test_la_petite_brise_passes_alone():
    _, alternatives = fields(quiz(exercise("viterbi"))[1].find("questiontext/text").text)[11]
    assert reply(alternatives, 1.45e-10)[0]
    assert reply(alternatives, 0) == (False, None)
    assert reply(alternatives, 5.65e-11) == (
        False,
        "This is the probability of the second best reading.",
    )


def test_an_answer_near_moodles_own_slack_is_asked_in_units():
    text = field(Step(1, "p", 3.2e-15), {})
    assert text.endswith(" × 10<sup>−15</sup>")
    assert [reply(fields(text)[0][1], value)[0] for value in (3.2, 0)] == [True, False]


def test_figures_are_embedded_and_fractions_are_on_moodles_list():
    root = quiz(exercise("knn", seed=1), exercise("knn", seed=2))
    kinds = [question.get("type") for question in root]
    assert kinds == ["category", "cloze", "cloze", "category", *["multichoice"] * 4]
    for part in ("questiontext", "generalfeedback"):
        file = root[1].find(f"{part}/file[@encoding='base64']")
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in root[1].find(f"{part}/text").text
        assert base64.b64decode(file.text) == b"\x89PNG"
    for question in root.findall("question[@type='multichoice']"):
        assert sorted(a.get("fraction") for a in question.findall("answer")) == ["0", "0", "100"]
        assert all(a.find("feedback/text").text for a in question.findall("answer"))
        assert question.find("single").text == "true"


def test_the_instructors_words_stay_text(tmp_path):
    awkward = "{1:SA:=a~b#c}\\<i>&"
    path = tmp_path / "lists.csv"
    path.write_text(f"system;results;total\n{awkward};RN;1\n=x\x07;NR;1\n", encoding="utf-8")
    text = quiz(exercise("ranking", source=path))[1].find("questiontext/text").text
    assert "<i>" not in text
    found = fields(text)
    (right,) = (answer for is_right, answer, _ in found[-1][1] if is_right)
    assert (len(found), html.unescape(html.unescape(right))) == (9, awkward)


@pytest.mark.parametrize("topic", ["ngram", "knn"])
def test_the_french_quiz_advises_the_point_and_no_fraction(topic):
    with using_locale("fr"):
        text = quiz(exercise(topic))[1].find("questiontext/text").text
    assert ("0.333 ou 1.45e-10" in text, "0,333" in text, "pas de fraction" in text) == (
        True,
        False,
        True,
    )


def test_no_formula_or_name_becomes_an_emoticon(tmp_path):
    faces = ["(h)", "(y)", "(n)", ":-)", ":(", "8-)", "(martin)"]
    path = tmp_path / "lists.csv"
    path.write_text(f"system;results;total\n{' '.join(faces)};RN;1\nn;NR;1\n", encoding="utf-8")
    root = quiz(exercise("ngram"), exercise("ranking", source=path))
    text = " ".join(root.itertext())
    assert [face for face in faces if face in text] == []
    assert all(face in text.replace("\u2060", "") for face in [*faces, "c(h)", "AP(n)"])
