"""Judging what students type."""

from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError
from classicnlp.classroom import exercise
from classicnlp.classroom.exercises import rules
from classicnlp.classroom.exercises.steps import Step, judge_all
from classicnlp.report import using_locale

with using_locale("en"):
    BRISE, KNN, TFIDF = map(exercise, ("viterbi", "knn", "tfidf"))


def status(step, answer):
    return next(judge_all([step], {1: answer})).status


@pytest.mark.parametrize(
    "answer", ["0,25", "1/4", "2.5e-1", " 25 % ", "= 0.25", "p = 2/8 ≈ 0,25", 0.25, Fraction(1, 4)]
)
def test_a_quarter(answer):
    assert status(Step(1, "p", 0.25), answer) == "right"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("0,26", "wrong"),
        ("", "blank"),
        ("-", "blank"),
        (" — ", "blank"),
        (..., "blank"),
        ("un quart", "unreadable"),
        (float("nan"), "unreadable"),
        (10**400, "unreadable"),
        (True, "unreadable"),
        ("01-avr", "unreadable"),
        ("2026-04-01 00:00:00", "unreadable"),
    ],
    ids=lambda value: f"{value!r:.12}",
)
def test_not_a_quarter(answer, expected):
    assert status(Step(1, "p", 0.25), answer) == expected


def test_the_tolerance_scales_with_the_answer():
    assert BRISE.check(12, "1,45×10^-10")
    assert BRISE.check(12, "1,447 × 10⁻¹⁰")
    assert "not 0" in BRISE.check(12, 0).message
    assert "second best reading" in BRISE.check(12, 5.65e-11).message
    assert "power of ten" in BRISE.check(12, "1,45e-9").message
    assert "not close enough" in BRISE.check(12, "1,4e-10").message
    assert not any(BRISE.check(12, wrong) for wrong in (0, 5.65e-11, 1e-10, -1.447e-10))


def test_the_likely_mistake_is_named():
    paths = 0.1125 * 0.7, 0.05 * 0.03
    assert BRISE.check(3, max(paths) * 0.005)
    assert "added the paths" in BRISE.check(3, sum(paths) * 0.005).message
    assert "forgot the emission" in BRISE.check(3, max(paths)).message
    assert "base-10 logarithm" in TFIDF.check(2, "0,176").message
    assert "base-2 logarithm" in TFIDF.check(2, "0,585").message


@pytest.mark.parametrize(
    "answer",
    ["det nom verbe det nom", "DÉT, NOM, VERBE, DÉT, NOM.", ["DÉT", "NOM", "VERBE", "DÉT", "NOM"]],
)
def test_words_in_any_case_and_spacing(answer):
    assert BRISE.check(11, answer)


def test_order_counts_only_where_it_should():
    assert not BRISE.check(11, "NOM DÉT VERBE DÉT NOM")
    assert all(KNN.check(13, answer) for answer in ("6, 4 et 5", "n°4 n°5 n°6", {4, 5, 6}, "6/5/4"))
    assert not KNN.check(13, "4 5")


def test_a_candidate_by_its_letter_or_its_words():
    channel = exercise("noisy-channel")
    assert channel.check(12, "b")
    assert channel.check(12, "It rains hard.")
    assert "word-for-word" in channel.check(12, "it rains strong").message


def test_words_that_differ_by_an_accent_stay_apart():
    step = Step(1, "class", "pêche", options={"pêche": "pêche", "péché": "péché"})
    assert [status(step, a) for a in ("pêche", "Pêche", "péché", "peche")] == ["right"] * 2 + [
        "wrong"
    ] * 2


def test_a_ruler_is_allowed_two_millimetres():
    assert [bool(KNN.check(11, d)) for d in ("3 cm", "3,3", 3.5, 4)] == [True, True, False, False]


def test_a_right_step_from_a_wrong_value_earns_its_point():
    own = {1: 0.45}  # The emission is forgotten once, and all the rest follows.
    for step in BRISE.problem.steps[1:]:
        own[step.number] = step.answer if step.rule is None else rules.evaluate(step.rule, own)
    script = BRISE.mark(own)
    assert (script.points, script.total, script.numbers("wrong")) == (16, 17, "(1)")
    assert script.numbers("carried") == "(3) (4) (5) (6) (7) (8) (9) (10) (12)"
    assert not BRISE.check(12, own[12])


def test_a_choice_follows_from_wrong_values_too():
    assert BRISE.mark({10: 1e-5, 11: "DÉT ADJ NOM PRON VERBE"}).numbers("carried") == "(11)"
    assert KNN.mark({7: 13, 8: 3, 9: "spam"}).numbers("carried") == "(8) (9)"
    assert KNN.mark({17: "9 7 13", 18: "normal"}).numbers("carried") == "(18)"


def test_a_mistake_is_named_on_the_students_own_values():
    assert "emission" in BRISE.mark({1: 0.5, 3: 0.35}).judgments[2].message


def test_zeros_earn_nothing():
    assert BRISE.mark([0] * 13).points == 0


@given(st.lists(st.text(max_size=12) | st.floats() | st.integers(), min_size=15, max_size=15))
@pytest.mark.slow
def test_any_answers_get_a_verdict(answers):
    assert len(TFIDF.mark(answers).judgments) == 15
    assert KNN.mark(answers).points <= 15


def test_a_blank_that_does_not_exist():
    with pytest.raises(InputError, match="from 1 to 17"):
        BRISE.check(18, 1)


def test_arithmetic_is_written_with_the_brackets_it_needs():
    a = rules.Rule("step", (1,))
    cases = {
        "(2 + 1) / (3 × 2)": (a + 1) / rules.product([3, a]),
        "2 − (2 − 1)": a - (a - 1),
        "√(2² + 1)": rules.apply("√", a**2 + 1),
        "2 / (3 × 10⁻⁹)": a / 3e-9,
    }
    assert [rules.written(rule, {1: 2}).replace("\u00a0", " ") for rule in cases.values()] == list(
        cases
    )


def test_a_notebook_shows_the_sheet_without_its_answers():
    assert "data:image/svg+xml" in KNN._repr_html_()
    assert "1.447" not in BRISE._repr_html_()
    assert "1.447" in BRISE.key()._repr_html_()


@pytest.mark.parametrize(
    "answer",
    [
        "la/DÉT petite/NOM brise/VERBE la/DÉT glace/NOM",
        "la_det petite_nom brise_verbe la_det glace_nom",
        "la (DÉT), petite (NOM), brise (VERBE), la (DÉT), glace (NOM)",
        "DET(la) N(petite) V(brise) DET(la) N(glace)",
        "l'/D aujourd'hui/N brise-t-il/V de/D glace/N",
        *("DET N V DET N", "D-N-V-D-N", "Dét. Nom Vb Dét. Nom", "DÉT/NOM/VERBE/DÉT/NOM"),
        "déterminant, nom, verbe, déterminant, nom",
    ],
)
def test_tags_beside_their_words_or_abbreviated(answer):
    assert BRISE.mark({11: answer}).numbers("right") == "(11)"


@pytest.mark.parametrize(
    "answer",
    [
        "la/DÉT petite/ADJ brise/NOM la/PRON glace/VERBE",
        "DÉT/DÉT ADJ/NOM NOM/VERBE PRON/DÉT VERBE/NOM",
        "D/D A/N N/V P/D V/N",
        *("D N V D", "D N V D N N", "D N V D X", "la petite brise la glace"),
    ],
)
def test_other_tags_or_both_readings_at_once(answer):
    assert BRISE.mark({11: answer}).numbers("wrong") == "(11)"


def test_an_abbreviation_must_stand_for_one_word():
    step = Step(1, "tags", "VPP ADJ", tags=("V", "ADV"))
    assert [status(step, a) for a in ("VP ADJ", "VPP AD", "V ADJ")] == [
        "right",
        "unreadable",
        "wrong",
    ]
    step = Step(1, "word", "une", options={word: word for word in ("une", "spam", "sport")})
    assert [status(step, a) for a in ("un", "sp")] == ["wrong", "unreadable"]
    assert KNN.mark({3: "N", 6: "classe spam"}).numbers("right") == "(3) (6)"
    assert exercise("ranking").check(15, "le système A")
    assert exercise("noisy-channel").check(12, "B (it rains hard)")


def test_a_class_may_be_called_minus():
    assert status(Step(1, "class", "-", options={"+": "+", "-": "-"}), "-") == "right"
