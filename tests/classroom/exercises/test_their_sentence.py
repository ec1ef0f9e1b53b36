"""Sheets from the instructor's readings, tagged sentences or table of measures."""

import math
from functools import cache
from statistics import fmean

import pytest

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import exercise, grade, write_exercises
from classicnlp.classroom.exercises.series import Series
from classicnlp.hmm import HMM
from tests.classroom.exercises import plain_loops

BOUCHER = (
    "le/DÉT boucher/NOM sale/VERBE la/DÉT tranche/NOM",
    "le/DÉT boucher/NOM sale/ADJ la/PRON tranche/VERBE",
)
FLIES = (
    "time/N flies/V like/P an/D arrow/N",
    "time/N flies/N like/V an/D arrow/N",
    "time/N flies/N like/P an/D arrow/N",
)
PORTE = ("la/D belle/A porte/N la/P cache/V", "la/D belle/N porte/V la/D cache/N")
FRUITS = """Nom du fruit;poids;sucre;acidité;famille;origine
Reine des reinettes;150;11,5;6;pomme;Loire
Golden;170;12;4;Pomme;Alpes
Granny;160;10;8;pomme;Sud
Comice;200;13;2;poire;Anjou
Williams;168;12;3;poire;Nord
Conférence;210;14;1;poire;Nord
Mystère;166;12;3;?;
"""


def tags(reading):
    return tuple(pair.split("/")[1] for pair in reading.split())


def answers(variant):
    return {step.label: step.answer for step in variant.problem.steps}


@cache
def series(topic, readings):
    return Series(topic, 7, readings=readings)


@pytest.mark.parametrize("count", [3, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("topic", ["viterbi", "forward"])
@pytest.mark.parametrize("readings", [BOUCHER, PORTE, FLIES], ids=["boucher", "porte", "flies"])
def test_the_readings_come_out_in_order_on_every_sheet(topic, readings, count):
    variants = [series(topic, readings).variant(n) for n in range(1, count + 1)]
    for variant in variants:
        found = getattr(plain_loops, topic)(variant.data)  # It asserts that greedy tagging fails.
        assert list(variant.answers.values()) == [
            x if isinstance(x, str) else pytest.approx(x, 1e-9, 0) for x in found
        ]
        scores = plain_loops.trellis(variant.data, max)[1]
        assert sorted(scores, key=scores.get, reverse=True)[: len(readings)] == list(
            map(tags, readings)
        )
        tables = variant.data["tables"]
        rows = [
            tables["start"],
            tables["stop"],
            *tables["transitions"].values(),
            *tables["emissions"].values(),
        ]
        assert all(p == round(p, 2) for row in rows for p in row.values())
    assert len({repr(variant.data) for variant in variants}) == count
    assert len({len(variant.answers) for variant in variants}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("topic", ["viterbi", "forward"])
def test_a_neighbours_answers_to_the_same_sentence(tmp_path, hand_in, topic):
    made = write_exercises(topic, tmp_path, variants=30, seed=7, reading=BOUCHER, formats=())
    marks = grade(
        tmp_path, hand_in({v.code: made[i - 1].answers.values() for i, v in enumerate(made)})
    )
    assert fmean(map(marks.mark_of, marks)) < 7
    assert sum(made[i - 1].code in s.resembles for i, s in enumerate(marks)) >= 27


def test_the_model_is_saved_for_the_demo(tmp_path):
    made = exercise("viterbi", reading=BOUCHER, conventions={"marks": "<s>"})
    made.to_toml(tmp_path / "m.toml")
    model = HMM.from_toml(tmp_path / "m.toml")
    best = model.viterbi(model.sentence)
    assert (tuple(best.tags), model.stop) == (tags(BOUCHER[0]), None)
    assert best.probability == pytest.approx(answers(made)["their probability"], 1e-9, 0)


def test_tags_alone_follow_a_sentence():
    alone = ["DÉT NOM VERBE DÉT NOM", "det nom ADJ PRON verbe"]
    made = exercise("viterbi", sentence="le boucher sale la tranche", reading=alone)
    assert made.data == exercise("viterbi", reading=BOUCHER).data


@pytest.mark.parametrize(
    ("readings", "message"),
    [
        (["il/P voit/V", "il/P voit/N"], "greedy tagging fails"),
        (["a/X b/Y c/Z d/X e/Y", "a/Y b/Y c/Z d/Y e/Y"], "two separate places"),
    ],
)
def test_what_the_sentence_does_not_allow_is_said(readings, message):
    with pytest.warns(ModelWarning, match=message):
        made = exercise("viterbi", reading=readings)
    assert answers(made)["best tags, in order"] == " ".join(tags(readings[0]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reading": BOUCHER[0]}, "at least two readings"),
        ({"reading": [BOUCHER[0]] * 2}, "all different"),
        ({"reading": [BOUCHER[0], "le/DÉT boucher sale/ADJ"]}, "give each word its tag"),
        ({"reading": [BOUCHER[0], PORTE[0]]}, "does not have the words"),
        ({"reading": BOUCHER, "source": "brise"}, "not both"),
        ({"reading": BOUCHER, "topic": "tfidf"}, "forward, viterbi"),
    ],
)
def test_bad_readings(options, message):
    with pytest.raises(InputError, match=message):
        exercise(**{"topic": "viterbi"} | options)


def test_a_sentence_alone_shows_the_reading_chosen():
    with pytest.warns(ModelWarning, match="le/DET boucher/NOUN .* with reading="):
        exercise("viterbi", sentence="le boucher sale la tranche")


def test_arrows_earn_points_and_follow_the_students_own_cells():
    brise = exercise("viterbi")
    assert brise.check(15, brise.answers[15].lower())
    assert not brise.check(15, "PRON PRON")
    script = brise.mark({3: 0.9, 4: 1e-9, 15: "NOM NOM"})
    assert (brise.answers[15], script.numbers("carried")) == ("ADJ NOM", "(15)")


def test_counting_from_a_tagged_file(tmp_path):
    lines = "Le/D chat/N dort/V\nla/D ferme/N dort/V\nle/D chat/N ferme/V\n"
    lines += "la/D ferme/N brûle/V\nil/P dort/V"
    (tmp_path / "t.txt").write_text(lines, "utf-8")
    found = answers(exercise("hmm-counts", source=tmp_path / "t.txt", sentence="Le chat ferme."))
    assert (found["P(D | start)"], found["P(ferme | V)"], found["best tags, in order"]) == (
        0.8,
        0.2,
        "D N V",
    )
    assert found["their probability"] == pytest.approx(0.8 * 0.5 * 0.5 * 0.2)
    for sentence, message in [("le hibou dort", "lacks hibou"), ("dort le chat", "dort")]:
        with pytest.raises(InputError, match=message):
            exercise("hmm-counts", source=tmp_path / "t.txt", sentence=sentence)


def test_neighbours_in_a_table_of_named_rows(tmp_path, caplog):
    (tmp_path / "f.csv").write_text(FRUITS, "cp1252")
    with caplog.at_level("INFO", "classicnlp"):
        made = exercise("knn-table", source=tmp_path / "f.csv", sentence="Autre : 152 ; 11 ; 6,5")
    assert "Not used: origine" in caplog.text
    assert made.answers[2] == pytest.approx(math.sqrt(16 + 0 + 1))
    assert [made.answers[n] for n in range(7, 11)] == [
        "Williams",
        "poire",
        "Golden Granny Williams",
        "pomme",
    ]
    assert made.check(19, "granny, Reine des reinettes, williams")
    slipped = made.mark({3: 99, 9: "williams, golden, reine des reinettes"})
    assert slipped.numbers("carried") == "(9)"
    with pytest.raises(InputError, match="hang on a tie"):
        exercise("knn-table", source=tmp_path / "f.csv", conventions={"k": 2})
    with pytest.raises(InputError, match="one number for each of poids, sucre, acidité"):
        exercise("knn-table", source=tmp_path / "f.csv", sentence="1 ; 2")


@pytest.mark.filterwarnings("ignore:The exercise is sound")
def test_a_textbooks_thirteen_terms_are_accepted(tmp_path):
    rows = "".join(f"t{n};{n + 1};{n % 3};{n % 2}\n" for n in range(25))
    (tmp_path / "t.csv").write_text(f"terme;a;b;c\n{rows}")
    assert len(exercise("tfidf", source=tmp_path / "t.csv").data["terms"]) == 25


def test_a_line_of_means_is_not_classified(tmp_path):
    rows = "nom;x;classe\na;1;p\nb;2;p\nc;4;q\nd;9;q\ne;3,4;\nMoyenne;3,88;"
    (tmp_path / "f.csv").write_text(rows, "utf-8")
    assert exercise("knn-table", source=tmp_path / "f.csv").data["new"] == {"e": [3.4]}


@pytest.mark.slow
def test_only_the_first_of_many_readings_are_put_in_order():
    paths = (["AB"[n >> i & 1] for i in range(6)] for n in range(0, 60, 3))
    readings = [" ".join(map("/".join, zip("uvwxyz", path, strict=True))) for path in paths]
    with pytest.warns(ModelWarning, match="give reading [2-7] its place"):
        made = exercise("viterbi", reading=readings)
    assert made.problem.model.viterbi("u v w x y z").tags == ["A"] * 6
