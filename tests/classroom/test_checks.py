"""Every check accepts its solution, and rejects an untouched cell and its typical mistakes."""

import pytest

from classicnlp import InputError
from classicnlp.classroom import check
from classicnlp.classroom.checks import Exercise, chapter_exercises, chapter_names
from classicnlp.corpus import parse_number


@pytest.mark.parametrize("chapter", chapter_names())
def test_chapter(chapter):
    for name, exercise in chapter_exercises(chapter).items():
        assert exercise.judge(exercise.solution), name
        for untouched in (..., None, lambda *_: None):
            assert not exercise.judge(untouched), name
        assert len(exercise.mistakes) >= 2, name
        for message, mistake in exercise.mistakes.items():
            verdict = exercise.judge(mistake)
            assert (verdict.passed, verdict.message) == (False, message), name


def test_an_unforeseen_mistake_gets_a_counter_example():
    double = Exercise(lambda x: 2 * x, {}, cases=[(2,), (3,)])
    assert (
        "arguments 3, your function gives 9; it should give 6"
        in double.judge(lambda x: x * x).message
    )
    assert "ZeroDivisionError" in double.judge(lambda x: x / 0).message
    assert "function itself" in double.judge(4).message


def test_tolerance_scales_with_the_answer():
    tiny = Exercise(1.447e-10, {}, tolerance=0.01)
    assert tiny.judge("1,45×10^-10")
    assert not tiny.judge(0)
    assert not tiny.judge(5.65e-11)


def test_unknown_exercise():
    with pytest.raises(InputError, match="Unknown chapter"):
        check("nowhere.nothing", 1)


@pytest.mark.parametrize(
    "text", ["0,25", "1/4", "2.5e-1", "25 %", "2,5×10^-1", "2,5 x 10⁻¹", "2.5*10**(-1)", ",25"]
)
def test_typed_numbers(text):
    assert parse_number(text) == 0.25


@pytest.mark.parametrize("text", ["", "abc", "1/0", "1,2,3", "nan", "1e999", "2x100"])
def test_not_numbers(text):
    assert parse_number(text) is None
