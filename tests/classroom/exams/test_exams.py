"""An exam, from its file to its mark sheet."""

import io
import re
import shutil
from collections import Counter
from pathlib import Path
from statistics import fmean

import pytest
from pypdf import PdfReader

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import exam, example_exam, grade, grade_exam, write_exam, write_exercises
from classicnlp.classroom.exams.questions import OwnQuestion
from classicnlp.classroom.exercises.rules import evaluate
from classicnlp.corpus import read_table, write_table
from classicnlp.report import Formula, using_locale

EXAM = """title = "Partiel"
date = 2027-03-12
[[part]]
topic = "ranking"
points = 6
[[part]]
[[part.question]]
text = "5 × 25 ?"
answer = 125
[[part.question]]
text = "Qui ?"
choices = ["Baum", "Viterbi", "Rocchio", "Bayes"]
answer = "Viterbi"
[[part.question]]
text = "Pourquoi ?"
points = 2
"""
CLASS = "N° étudiant;NOM;Prénom;Groupe de TD\n021;Martin;Léa;1\n022;Roy;Yann;2\n023;Martin;Léa;2\n"
LATE = "ID;Nom;Prénom\n022;Lovelace;Ada\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(text=EXAM, roster=CLASS, folder="p", formats=("markdown",), **options):
        (tmp_path / "e.toml").write_text(text, "utf-8")
        (tmp_path / "c.csv").write_text(roster or "", "utf-8")
        return write_exam("e.toml", folder, roster=roster and "c.csv", formats=formats, **options)

    return written


def marked(rows, **options):
    header = list(dict.fromkeys(name for row in rows for name in row))
    write_table("r.csv", header, ([row.get(name) for name in header] for row in rows))
    return grade_exam("p", "r.csv", **options)


def test_the_mark_sheet_has_numbers_groups_parts_and_the_total(write, tmp_path):
    first, second, _ = write(seed=1)
    slipped = second.answers | {"A1": 0.987, "B1": 15, "B2": "viterbi", "B3": "0,5/2"}
    sheet = marked([{"code": first.code} | first.answers, {"code": second.code} | slipped])
    sheet.to_csv("notes.csv")
    assert [row.cells[:8] for row in read_table("notes.csv").rows] == [
        ("Léa Martin", "021", "1", first.code, "6", "4", "10", "20"),
        ("Yann Roy", "022", "2", second.code, "5,6", "1,5", "7,1", "14,2"),
        ("Léa Martin", "023", "2", "", "", "", "", ""),
    ]
    success = {item.name: sheet.success(item) for item in sheet.items}
    assert [success[name] for name in ("A1", "A2", "B2", "B3")] == pytest.approx([0.5, 1, 1, 0.625])
    assert re.search(r"B1 5 × 25 \? +1 +50 ?% +0 +Answered “15”", sheet.explain().to_text(200))
    assert sheet.to_frame()["total (/10)"].tolist()[:2] == [10, 7.1]
    with pytest.raises(InputError, match="holds marks"):
        grade_exam("p", "notes.csv")
    for name in ("r.csv", "p/Responses.csv", "p/exam.json"):
        with pytest.raises(InputError, match="would replace"):
            sheet.to_csv(name)


def test_the_table_of_right_answers_earns_everything(write):
    write()
    sheet = grade_exam("p", "p/answers.csv")
    assert list(map(sheet.mark_of, sheet)) == [20] * 3
    with pytest.raises(InputError, match="no answer yet"):
        grade_exam("p")


def test_a_row_is_found_by_name_and_namesakes_by_number(write):
    _, yann, lea = write()
    rows = [
        {"Nom": "roy yann", "Numéro": 999} | yann.answers,
        {"Nom": "Léa Martin", "Numéro": 23} | lea.answers,
    ]
    assert [(p.code, p.student.number) for p in marked(rows)] == [
        (yann.code, "022"),
        (lea.code, "023"),
    ]
    with pytest.raises(InputError, match="does not say which"):
        marked([{"Nom": "Léa Martin"} | lea.answers])
    with pytest.raises(InputError, match="second row"):
        marked([{"code": lea.code} | lea.answers] * 2)


@pytest.mark.parametrize("options", [{"roster": "Léa Martin"}, {"roster": None, "variants": 1}])
def test_a_forms_own_numbers_make_nobody_absent_and_hide_no_second_row(write, options):
    (only,) = write(**options)
    row = {"ID": 1, "Nom": "Léa Martin", "Groupe": "B", "code": only.code} | only.answers
    assert marked([row]).absent == ()
    with pytest.raises(InputError, match="second row"):
        marked([row, row | {"ID": 2}])


def test_what_is_missing_or_unused_is_named(write):
    first, *_ = write()
    row = {"code": first.code, "remarque": "x", "C1": 1} | first.answers | {"B3": None}
    del row["A2"]
    with pytest.warns(ModelWarning) as told:
        sheet = marked([row])
    assert all(
        any(x in str(w.message) for w in told) for x in ("no question C1", "for A2", "remarque")
    )
    assert "meanwhile: B3" in sheet.explain().to_text(200)
    for points in (3, "bien", "1/4"):
        with pytest.raises(InputError, match="line 2, B3 is marked by hand"):
            marked([{"code": first.code} | first.answers | {"B3": points}])


def test_adding_a_student_changes_nobodys_paper(write, tmp_path):
    before = write()
    text = (tmp_path / "p/booklets.md").read_text("utf-8")
    after = write(roster=LATE, formats=["latex"])
    assert [(b.code, b.answers) for b in after[:3]] == [(b.code, b.answers) for b in before]
    assert (tmp_path / "p/booklets.md").read_text("utf-8").startswith(text.rstrip())
    assert [booklet.student.name for booklet in after[3:]] == ["Ada Lovelace"]
    alone, whole = (
        write(roster=LATE, folder="a", seed=5),
        write(roster=f"{CLASS}022;Lovelace;Ada;", folder="b", seed=5),
    )
    assert (alone[0].code, alone[0].answers) == (whole[3].code, whole[3].answers)


def test_points_and_right_answers_can_be_mended_after_the_exam(write, tmp_path):
    first, *_ = write()
    (tmp_path / "p/responses.csv").write_text("mine")
    mended = EXAM.replace("125", "[125, 15]").replace("points = 6", "points = 16")
    assert write(mended, roster=None)[0].answers == first.answers
    sheet = marked([{"code": first.code} | first.answers | {"B1": 15}])
    assert (sheet.total, sheet.mark_of(sheet.papers[0])) == (20, 20)
    assert (tmp_path / "p/responses.csv").read_text() == "mine"
    for other in (
        EXAM.replace("ranking", "ngram"),
        EXAM.replace('"Baum", "Viterbi"', '"Viterbi", "Baum"'),
    ):
        with pytest.raises(InputError, match="other parts"):
            write(other)


@pytest.mark.filterwarnings("ignore:.* has no column for")
def test_a_folder_of_version_1_is_marked_and_takes_a_late_student(write):
    shutil.copytree(Path(__file__).parent / "format-1", "p")
    before = marked([{"N° étudiant": 22, "A1": "4/10", "B1": 125, "B3": 2}])
    assert before.points_of(before.papers[0]) == 3.4
    *held, _ = write(roster=LATE)
    sheet = marked([{"code": booklet.code} | booklet.answers for booklet in held])
    assert (list(map(sheet.mark_of, sheet)), held[1].code) == ([20] * 3, before.papers[0].code)


def test_an_exam_and_an_exercise_do_not_share_a_folder(write):
    write()
    write_exercises("ranking", "td", formats=())
    with pytest.raises(InputError, match="holds an exam"):
        write_exercises("ranking", "p", overwrite=True)
    with pytest.raises(InputError, match="holds an exercise"):
        write(folder="td", overwrite=True)
    with pytest.raises(InputError, match="grade_exam"):
        grade("p", "p/answers.csv")


def test_files_are_found_beside_the_exam_and_formulas_are_hidden_by_part(tmp_path):
    (tmp_path / "t.csv").write_text("terme;a;b;c\nle;4;5;6\nchat;2;0;0\nos;1;1;0\n")
    (tmp_path / "cours.toml").write_text("base = 2\nk = 5")
    (tmp_path / "e.toml").write_text(
        'formulas = false\nconventions = "cours.toml"\n'
        '[[part]]\ntopic = "tfidf"\nfrom = "t.csv"\npoints = 1\n'
        '[[part]]\ntopic = "rocchio"\npoints = 1\nformulas = true\ngamma = 0.15\n'
    )
    booklet = exam(tmp_path / "e.toml")
    (formula,) = (block.source for block in booklet.sheet().explain() if isinstance(block, Formula))
    assert ("0.15 × NR" in formula, booklet.answers["A2"]) == (True, pytest.approx(1.58496, 1e-5))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points = 6", "points = 1,5", "line 5 cannot be read: “points = 1,5”"),
        ('"Partiel"', "« Partiel »", "line 1 cannot be read"),
        ("title", "titel", "Unknown key 'titel'.*Did you mean 'title'"),
        ("date = 2027-03-12", "duration = 90", "duration takes a text"),
        ("points = 6", "", "part 1: points is missing"),
        ("points = 6", 'points = "six"', "part 1: points must be a number"),
        ("points = 6", "points = 6\nbsae = 2", "part 1: Unknown key 'bsae'.*'base'"),
        ("points = 6", "points = 6\nsentence = 3", "part 1: sentence takes a list"),
        ("points = 6", 'points = 6\nfrom = "absent.csv"', "part 1: .*absent.csv"),
        ("points = 6\n[[part]]", "points = 6", "part 1: A part has a topic or questions"),
        ('"ranking"', '"rankin"', "part 1: Unknown topic"),
        ('topic = "ranking"', "", r"part 1: It needs a topic, or \[\[part.question\]\]"),
        ("6\n[[part]]", "6\n[[part]]\npoints = 1", "part 2: points is 1, but the questions add up"),
        ('answer = "Viterbi"', 'answer = "Vitterbi"', "part 2, question 2: Unknown answer"),
        ('answer = "Viterbi"', "", "question 2: answer is missing"),
        ("answer = 125", "answer = true", "question 1: answer takes numbers"),
        ("answer = 125", "anwser = 125", "question 1: Unknown key"),
        ('text = "Qui ?"', "", "question 2: text is missing"),
    ],
)
def test_a_mistake_in_the_file_is_named(write, tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        write(EXAM.replace(old, new, 1))
    assert not (tmp_path / "p").exists()


def test_a_part_that_everyone_shares_is_named(write, caplog):
    with caplog.at_level("INFO", "classicnlp"):
        write(EXAM.replace("points = 6", 'points = 6\nsentence = "RNR | NRR | 4"'))
    assert "1 different problem for 3 students" in caplog.text


def test_a_convention_that_no_part_follows_is_named(write):
    with pytest.warns(ModelWarning, match="no part follows these conventions: k"):
        write(f"conventions = {{k = 5}}\n{EXAM}")


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("Baum-Welch", ["baum welch", "BAUM-WELCH."], ["Baum", "b"]),
        ("O(n²)", ["o(n^2)"], ["O(n)"]),
        ("n + 1", ["N+1"], ["n - 1", "n 1"]),
        (125, ["5×25 = 125"], ["124", "cent"]),
        (1 / 3, ["0,333", "1/3"], ["0,3"]),
    ],
)
def test_own_answers_are_read_as_typed(answer, right, wrong):
    question = OwnQuestion("?", 1, [answer])
    assert [given for given in right + wrong if question.fault(given, ())] == wrong


@pytest.mark.slow
def test_booklets_have_even_pages_and_users_text_stays_text(write, tmp_path):
    awkward = '#panic("x") $y$ *z* ]'
    for lines in (1, 40):
        text = f"course = '{awkward}'\n{EXAM}lines = {lines}"
        first, *_ = write(text, formats=["pdf"], folder=f"p{lines}")
        pages = PdfReader(io.BytesIO((tmp_path / f"p{lines}/booklets.pdf").read_bytes())).pages
        own = [text for page in pages if first.code in (text := page.extract_text())]
        assert (len(own) % 2, len(pages)) == (0, 3 * len(own))
        assert [re.findall(r"(\d+) / (\d+)$", page)[0] for page in own] == [
            (str(n), str(len(own))) for n in range(1, len(own) + 1)
        ]
        assert all(part in own[0] for part in (awkward, "021", "2027-03-12"))


@pytest.mark.slow
@pytest.mark.filterwarnings("error::classicnlp.ModelWarning")
@pytest.mark.parametrize("locale", ["en", "fr"])
def test_the_bounds_on_copying_hold_for_the_example(write, locale):
    with using_locale(locale):
        made = write(example_exam(), None, variants=30, seed=7, formats=())
    by_hand = {"D3": 0}
    sheet = marked([{"code": b.code} | made[i - 1].answers | by_hand for i, b in enumerate(made)])
    assert fmean(map(sheet.mark_of, sheet)) < 7
    assert sum(made[i - 1].code in paper.resembles for i, paper in enumerate(sheet)) >= 27

    for constant in {
        0,
        1,
        *dict(Counter(a for b in made for a in b.answers.values()).most_common(2)),
    }:
        sheet = marked(
            [{"code": b.code} | dict.fromkeys(b.answers, constant) | by_hand for b in made]
        )
        assert fmean(map(sheet.mark_of, sheet)) < 4

    rows = []
    for booklet in made:  # An honest slip in the first cell of the trellis.
        values = {1: 1.3 * booklet.answers["A1"]}
        for step in booklet.variants["A"].problem.steps[1:]:
            values[step.number] = evaluate(step.rule or step.answer, values)
        rows.append(
            {"code": booklet.code} | booklet.answers | {f"A{n}": x for n, x in values.items()}
        )
    sheet = marked(rows)
    assert {(sheet.mark_of(paper), paper.resembles) for paper in sheet} == {(19.54, ())}


def test_absences_and_a_mean_typed_in_the_table_are_no_papers(write):
    first, second, third = write(seed=1)
    sheet = marked(
        [
            {"nom": "", "code": first.code} | first.answers,
            {"code": second.code, "A1": "ABS"},
            {"code": third.code} | dict.fromkeys(third.answers, "Absente"),
            {"nom": "Moyenne", "B3": 2},
        ]
    )
    assert [paper.student for paper in sheet] == [first.student]
    assert sheet.absent == (second.student, third.student)


def test_a_warning_names_its_part(write):
    idle = '[[part]]\ntopic = "viterbi"\npoints = 2\ntags = "X:Y"\n'
    with pytest.warns(ModelWarning, match="e.toml, part 3: These sheets have no tag X"):
        write(EXAM + idle)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lines\u00a0= 3", "line 17 has a no-break space"),
        ("key = «\u00a0a\u00a0»", "straight quotes"),
        ("key = " + "[" * 5000, "cannot be read"),
        ("lines = " + "9" * 5000, "cannot be read"),
        (f"answer = {['a' * 3000] * 2}", "Characters in answer: 6,000"),
    ],
    ids=["no-break space", "guillemets", "brackets", "digits", "long answers"],
)
def test_what_is_unseen_or_endless_in_the_file_is_named(write, line, message):
    with pytest.raises(InputError, match=message):
        write(EXAM + line)


def test_a_fraction_that_became_a_date_is_listed_under_your_own_question_too(write):
    first, *_ = write(seed=1)
    (paper,) = marked([{"code": first.code} | first.answers | {"B1": "2026-04-03"}])
    assert paper.note == "Unreadable, so given no point: B1."
    assert "into a date" in paper.mistakes["B1"]
