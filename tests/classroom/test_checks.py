"""Every check accepts its solution, and rejects an untouched cell and its typical mistakes."""

import pickle
import sys

import numpy as np
import pytest

from classicnlp import InputError
from classicnlp.classroom import check
from classicnlp.classroom.checks import Exercise, chapter_exercises, chapter_names
from classicnlp.classroom.labs import probe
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


@pytest.mark.parametrize("chapter", chapter_names())
def test_a_right_answer_survives_the_trip_from_a_kernel(chapter, monkeypatch):
    for name, exercise in chapter_exercises(chapter).items():
        monkeypatch.setattr(sys.modules["__main__"], "found", exercise.solution, raising=False)

        def ask(*case):
            request = pickle.dumps(("found", case or None, {})).hex()
            return pickle.loads(bytes.fromhex(probe.answer(request)))[1]

        assert exercise.judge(ask if exercise.takes_function else ask(), seed=0), name


def test_cases_are_fresh_unless_seeded():
    seen = []
    double = Exercise(lambda x: 2 * x, draw=lambda random: random.random())
    for seed in (None, None, 1, 1):
        seen.append(found := [])
        assert double.judge(lambda x, found=found: found.append(x) or 2 * x, seed)
    assert not set(seen[0]) & set(seen[1])
    assert seen[2] == seen[3]


def test_a_mistake_that_few_cases_reveal_is_always_named():
    size = Exercise(abs, {"Mind the sign.": lambda x: x}, draw=lambda r: r.randint(-1, 20))
    assert {size.judge(lambda x: x, seed).message for seed in range(50)} == {"Mind the sign."}


def test_a_view_sets_order_aside_but_not_shape():
    digits = Exercise(list, cases=[("ab",)], view=sorted)
    assert digits.judge(lambda text: np.array(["b", "a"]))
    assert "gives 3; it should give ['a', 'b']" in digits.judge(lambda text: 3).message


def test_an_instructors_own_checks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "td.py").write_text("from classicnlp.classroom import Exercise\n")
    with pytest.raises(InputError, match=r"td.py needs a function exercises"):
        check("td.n", 3)
    with (tmp_path / "td.py").open("a") as file:
        file.write("def exercises(): return {'n': Exercise(3, {'One short.': 2})}")
    assert check("td.n", 3)
    assert check("td.n", 2).message == "One short."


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
