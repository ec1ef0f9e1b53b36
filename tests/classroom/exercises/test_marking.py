"""Marking a table of answers against a saved exercise."""

import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import grade, write_exercises
from classicnlp.classroom.marking.scheme import read_scheme
from classicnlp.corpus import read_table, write_table
from classicnlp.report import using_locale

pytestmark = pytest.mark.filterwarnings("ignore:.* has no column for q")
ROSTER = ["Léa Martin", "Yann Roy", "=Ada"]


@pytest.fixture(scope="module")
def td(tmp_path_factory):
    folder = tmp_path_factory.mktemp("td")
    with using_locale("en"):
        return folder, write_exercises(
            "viterbi", folder, roster=ROSTER, seed=5, formats=(), conventions={"pointers": False}
        )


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
        ("code;q1;q2\n{0};-;–\n", "no answer yet"),
        ("1. Nom,2. Code,3. δ\nLéa Martin,{0},1\n", "“1. Nom” has a number but is not an answer"),
        ("Q1 Code;Q2 δ\n{0};1\n", "“Q1 Code” has a number but is not an answer"),
        ("Nom,Prénom,Response 1\nRoy,Yann,part 1: 0.1; part 2: 0.2; part 3: \n", "Moodle quiz"),
        ('Nom,Prénom,Réponse 1\nRoy,Yann,"partie 1\u00a0: 0,1; partie 2\u00a0: "\n', "Moodle quiz"),
        ('Nom,Prénom,"Note/20,00","Q. 1 /20,00"\nRoy,Yann,"9,00","9,00"\n', "Moodle quiz"),
        ("code;1;2;3;4;5\n{0};1;0;1;1;0,5\n{1};1;1;1;1;1\n", "holds marks, not answers"),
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


@pytest.mark.slow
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


@pytest.fixture
def perfect(td, tmp_path):
    """Léa's perfect script, under these headers and beside these other columns."""

    def marked(headers, others=None):
        others = {"code": td[1][0].code} if others is None else others
        answers = list(td[1][0].answers.values())
        write_table(tmp_path / "r.csv", [*others, *headers], [[*others.values(), *answers]])
        return grade(td[0], tmp_path / "r.csv").scripts[0]

    return marked


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "form",
    [
        *(
            "q{}.",
            "Q{} (sur 1)",
            "Q{} : V(1, DÉT)",
            "Q{} /1",
            "Q.{}",
            "Q{:02}",
            "q_{}",
            "Q{} : NOM(2)",
        ),
        *("Question n°{}", "Réponse {} :", "Réponse à la question {}", "R{}", "Case {}", "n° {}"),
        *("({})", "{})", "{}. δ(2, ADJ)", "({}) δ₁(DÉT), la", "Treillis [q{}]", "Q{} - 2 points"),
    ],
)
def test_headers_as_people_write_them(perfect, form):
    assert perfect(map(form.format, range(1, 14))).points == 13


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "others",
    [
        {"ID": 1, "Heure de début": "8:00", "Nom": "", "Élève": "Léa Martin", "Points - q1": 0},
        {"Horodateur": "x", "NOM": "Martin", "Prénom(s)": "Léa", "q1 [Score]": "0 / 1"},
        {"1. Votre nom": "Léa Martin", "2. Groupe": "A"},
        {"Nom": "Léa Martin", "Les six lettres en haut à droite": "variante {}"},
    ],
)
def test_what_forms_add(td, perfect, others):
    others = {header: str(cell).format(td[1][0].code.lower()) for header, cell in others.items()}
    script = perfect([f"{n + 2}. q{n}" for n in range(1, 14)], others)
    assert (script.student, script.points) == ("Léa Martin", 13)


def test_a_missing_question_and_an_unused_column_are_named(perfect):
    with pytest.warns(ModelWarning) as caught:
        script = perfect(["q1", "deuxième", "q3a", *(f"q{n}" for n in range(4, 14))])
    missing, unused = (str(warning.message) for warning in caught)
    assert ("no column for q2, q3," in missing, script.points) == (True, 11)
    assert unused.endswith("not used: “deuxième”, “q3a”.")


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_our_own_marks_are_not_answers(td, tmp_path, locale):
    with using_locale(locale):
        grade(td[0], td[0] / "answers.csv").to_csv(tmp_path / "notes.csv")
    with pytest.raises(InputError, match="holds marks, not answers"):
        grade(td[0], tmp_path / "notes.csv")


def test_a_class_with_nothing_right_is_questioned(mark):
    with pytest.warns(ModelWarning, match="Hardly any answer"):
        mark("code;1;2;3;4\n{0};5;6;7;8\n{1};5;6;7;9\n{2};ok;ok;ok;ok\n")


def test_a_dash_is_no_answer_and_nobody_is_left_off_the_report(mark):
    with pytest.warns(ModelWarning, match="another's sheet"):
        marks = mark("nom;code;q1;q2\nYann Roy;{0};-;1\nZoé;;-;-\n")
    assert marks.scripts[0].judgments[0].status == "blank"
    assert marks.absent == ("Léa Martin", "=Ada", "Zoé")


def test_a_name_that_is_longer_than_the_rosters(mark, td):
    with pytest.warns(ModelWarning, match="Léa Anne Martin → Léa Martin"):
        marks = mark("nom;q1\nLéa Anne Martin;1\n")
    assert (marks.scripts[0].code, "Léa Martin" in marks.absent) == (td[1][0].code, False)


def test_marks_replace_only_earlier_marks(td, mark, tmp_path):
    marks = mark("code;q1\n{0};1\n")
    for name in ("responses.csv", "Responses.CSV", "answers.csv", "EXERCISE.json", "sheets.md"):
        with pytest.raises(InputError, match="belongs to an exercise"):
            marks.to_csv(td[0] / name)
    with pytest.raises(InputError, match="holds students' answers"):
        marks.to_csv(tmp_path / "reponses.csv")
    for _ in range(2):
        marks.to_csv(tmp_path / "notes.csv")
    assert read_table(tmp_path / "notes.csv").values("total")[0] == "13"


def test_numbers_as_they_are_written_at_school(tmp_path, hand_in):
    (brise,) = write_exercises("viterbi", tmp_path / "a", formats=())
    for text in ("1,45.10^-10", "1,447.10-10", "1,45 x 10^(-10)", "δ = 1,45E-10"):
        (script,) = grade(tmp_path / "a", hand_in({brise.code: [""] * 11 + [text]}))
        assert script.numbers("right") == "(12)", text
    (cds,) = write_exercises("rocchio", tmp_path / "b", formats=())
    (script,) = grade(tmp_path / "b", hand_in({cds.code: [""] * 4 + ["4 1/4", "", "3 1/2"]}))
    assert script.numbers("right") == "(5) (7)"


def test_an_unexplained_mistake_is_not_among_the_commonest_in_any_locale(mark):
    with using_locale("fr"):
        assert len(mark("code;q1\n{0};7\n").explain().tables) == 1


def test_an_absence_and_a_mean_typed_in_the_table_are_no_scripts(mark):
    marks = mark("nom;code;q1;q2\nLéa Martin;{0};0,1;\nYann Roy;{1};abs.;ABS\nMoyenne;;0,1;")
    assert [script.student for script in marks] == ["Léa Martin"]
    assert marks.absent == ("Yann Roy", "=Ada")


def test_namesakes_get_their_student_numbers(tmp_path):
    (tmp_path / "c.csv").write_text("Nom;Matricule\nAda Roy;1\nBob;2\nROY Ada;3", "utf-8")
    made = write_exercises("ranking", tmp_path / "td", roster=tmp_path / "c.csv", formats=())
    assert [variant.student for variant in made] == ["Ada Roy (1)", "Bob", "ROY Ada (3)"]
    rows = (["Ada Roy", variant.code, variant.answers[1]] for variant in made[::2])
    write_table(tmp_path / "form.csv", ["nom", "code", "q1"], rows)
    marks = grade(tmp_path / "td", tmp_path / "form.csv")
    assert [(s.student, s.points) for s in marks] == [("Ada Roy (1)", 1), ("ROY Ada (3)", 1)]
