"""Marking a table of answers against a saved exercise."""

import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import grade, write_exercises
from classicnlp.classroom.marking.scheme import read_scheme
from classicnlp.corpus import read_table
from classicnlp.report import using_locale

ROSTER = ["Léa Martin", "Yann Roy", "=Ada"]


@pytest.fixture(scope="module")
def td(tmp_path_factory):
    folder = tmp_path_factory.mktemp("td")
    with using_locale("en"):
        return folder, write_exercises("viterbi", folder, roster=ROSTER, seed=5, formats=())


@pytest.fixture
def mark(td, tmp_path):
    def marked(text, **options):
        path = tmp_path / "reponses.csv"
        path.write_text(text.format(*(variant.code for variant in td[1])), encoding="utf-8")
        return grade(td[0], path, **options)

    return marked


def test_the_answer_table_gets_full_marks(td):
    marks = grade(td[0], td[0] / "answers.csv")
    assert [(s.student, marks.mark_of(s)) for s in marks] == [(name, 20) for name in ROSTER]


def test_the_scheme_keeps_every_step_whole(td):
    saved = read_scheme(td[0]).variants
    assert all(saved[variant.code].steps == variant.problem.steps for variant in td[1])


def test_a_folder_in_format_1_is_still_marked(tmp_path):
    (tmp_path / "r.csv").write_text("q1;q2;q3;q4;q5;q6;q7;q8;q9\n2/3;1/2;2/3;;1;1/2;0,375;;\n")
    (script,) = grade(Path(__file__).parent / "format-1", tmp_path / "r.csv")
    assert [j.status for j in script.judgments[:7]] == [
        *["right"] * 3,
        "blank",
        "right",
        "wrong",
        "carried",
    ]


def test_rows_by_name_or_by_code_with_credit_for_carried_steps(td, mark, tmp_path):
    right = td[1][0].answers
    doubled = ";".join(f"{2 * right[n]}".replace(".", ",") for n in (1, 2, 3))
    marks = mark(f"Prénom;Nom;Variante;Q1;Q 2;3\nlea;MARTIN;;{doubled}\n;;{{2}};x;;\n", out_of=13)
    lea, ada = marks
    assert (lea.numbers("wrong"), lea.numbers("carried"), marks.mark_of(lea)) == (
        "(1) (2)",
        "(3)",
        1,
    )
    assert (ada.student, ada.points, marks.absent) == ("=Ada", 0, ("Yann Roy",))
    assert "Unreadable, so given no point: =Ada (1)." in str(marks.explain())
    marks.to_csv(tmp_path / "notes.csv")
    table = read_table(tmp_path / "notes.csv")
    assert (table.values("points"), table.values("q3")) == (["1", "0", ""], ["1", "0", ""])
    assert "'=Ada" in (tmp_path / "notes.csv").read_text(encoding="utf-8")


def test_a_fraction_that_a_spreadsheet_made_a_date_is_pointed_out(td, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["code", "q1", "q2"])
    book.active.append([td[1][0].code, datetime.date(2026, 4, 1), td[1][0].answers[2]])
    book.save(tmp_path / "r.xlsx")
    (script,) = grade(td[0], tmp_path / "r.xlsx")
    assert (script.points, "into a date" in script.judgments[0].message) == (1, True)


def test_a_student_with_anothers_sheet_is_marked_on_it(td, mark):
    with pytest.warns(ModelWarning, match="another's sheet"):
        (script,) = mark(f"nom,code,q1\nYann Roy,{{0}},{td[1][0].answers[1]}\n")
    assert script.points == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("code;q1\n{0}X;1\n", "Unknown code in .*line 2.*Did you mean"),
        ("nom;q1\nLéa Marten;1\n", "Did you mean 'Léa Martin'"),
        ("groupe;q1\nA;1\n", "does not say which sheet"),
        ("code;q1\n{0};1\n{0};2\n", "line 3 is a second row for Léa Martin"),
        ("code;q1;1\n{0};1;2\n", "two columns for answer 1"),
        ("code;q14\n{0};1\n", "has 13 blanks"),
        ("code;note\n{0};1\n", "no column of answers"),
        ("code;q1\n{0};\n", "no answer yet"),
    ],
)
def test_a_table_that_cannot_be_marked(mark, text, message):
    with pytest.raises(InputError, match=message):
        mark(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "has no exercise.json"), ("[1", "damaged"), ('{"version": 2}', "newer classicnlp")],
)
def test_a_folder_that_cannot_be_read(tmp_path, content, message):
    if content:
        (tmp_path / "exercise.json").write_text(content)
    with pytest.raises(InputError, match=message):
        grade(tmp_path, "r.csv")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 300), st.integers(0, 30), st.binary(max_size=8))
@pytest.mark.filterwarnings("ignore::classicnlp.ModelWarning")
def test_any_damage_gives_marks_or_an_input_error(td, tmp_path, at, cut, noise):
    data = (td[0] / "answers.csv").read_bytes()
    (tmp_path / "r.csv").write_bytes(data[:at] + noise + data[at + cut :])
    try:
        assert grade(td[0], tmp_path / "r.csv").explain().tables
    except InputError as error:
        assert "r.csv" in str(error)
