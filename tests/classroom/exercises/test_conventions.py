"""Sheets, keys, mistakes and marking follow the course's conventions."""

import math

import pytest

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import exercise, grade, write_exercises
from classicnlp.classroom.exercises.conventions import READERS, defaults, read_conventions
from classicnlp.classroom.exercises.rules import evaluate
from classicnlp.classroom.exercises.series import Series
from classicnlp.classroom.exercises.topics import topic_named, topic_names
from classicnlp.report import Formula
from tests.classroom.exercises import plain_loops

COURSES = [
    ("tfidf", {"weighting": "ntn", "base": 10}),
    ("tfidf", {"weighting": "ltc.lnn", "base": 10}),
    ("tfidf", {"weighting": "lnc.ltc", "base": 2}),
    ("tfidf", {"weighting": "atc"}),
    ("tfidf", {"weighting": "Lsn.bpc"}),
    ("rocchio", {"alpha": 2, "beta": 0.5, "gamma": 0.15}),
    ("rocchio", {"gamma": 0}),
    ("ngram", {"add_k": 0.5, "base": 2}),
    ("ngram", {"marks": ["<d>"]}),
    ("ngram", {"marks": [], "add_k": 2}),
    ("naive-bayes", {"add_k": 0.1}),
    ("noisy-channel", {"marks": ["#"]}),
    ("viterbi", {"marks": ["<s>"]}),
    ("forward", {"marks": ["<s>"]}),
    ("hmm-counts", {"add_k": 1}),
    ("hmm-counts", {"marks": ["<s>"]}),
    ("knn", {"k": 5}),
    ("knn", {"distance": "manhattan"}),
    ("knn-table", {"k": 5, "distance": "manhattan"}),
    ("knn-table", {"distance": "cosine"}),
]


def expected(topic, data, course):
    if topic in ("viterbi", "forward"):
        return getattr(plain_loops, topic)(data | {"tables": data["tables"] | {"stop": None}})
    return getattr(plain_loops, topic.replace("-", "_").replace("tfidf", "smart"))(data, **course)


def text(handout):
    return " ".join(handout.explain().to_text(500).split())


@pytest.mark.filterwarnings("ignore:Under these conventions")
@pytest.mark.parametrize("count", [2, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("topic", "course"), COURSES, ids=str)
def test_plain_loops_confirm_the_keys(topic, course, count):
    series = Series(topic, 7, conventions=read_conventions(course))
    for variant in map(series.variant, range(1, count + 1)):
        steps = [step for question in variant.problem.questions for step in question.steps]
        assert [step.answer for step in steps] == [
            x if isinstance(x, str) else pytest.approx(x, 1e-9, 0)
            for x in expected(topic, variant.data, course)
        ]
        replayed = (s for s in steps if s.rule is not None)
        assert all(s.matches(evaluate(s.rule, variant.answers), s.answer) for s in replayed)


def test_every_convention_is_followed_by_some_topic_and_has_a_reader():
    followed = {name for topic in topic_names() for name in defaults(topic_named(topic).solve)}
    assert followed == set(READERS)


def test_best_car_insurance(tmp_path):
    """Manning et al., example 6.4, weighs the document 1, 1, 2 as 0.41, 0.41, 0.82."""
    (tmp_path / "t.csv").write_text(
        "term;d;e;f\nauto;1;1;0\nbest;0;1;0\ncar;1;0;1\ninsurance;2;0;0"
    )
    course = {"weighting": "nnc.ntn", "base": 10}
    made = exercise(
        "tfidf", source=tmp_path / "t.csv", sentence="d | best car insurance", conventions=course
    )
    found = {step.label: step.answer for step in made.problem.steps}
    assert [round(found[f"w′({t}, d)"], 2) for t in ("auto", "car", "insurance")] == [
        0.41,
        0.41,
        0.82,
    ]
    assert found["score"] == pytest.approx((math.log10(3 / 2) + 2 * math.log10(3)) / math.sqrt(6))


def test_mistakes_follow_the_conventions():
    decimal = exercise("tfidf", conventions={"base": "10"})
    assert decimal.check(2, math.log10(1.5))
    assert decimal.check(2, math.log(1.5)).message == "You used ln. Use log₁₀."
    assert "log₁₀(3 / 2)" in text(decimal.key())
    half = exercise("ngram", conventions={"add-k": "0,5"})
    assert half.check(8, exercise("ngram").answers[8]).message == "You added 1. Here k is 0.5."


@pytest.mark.parametrize("topic", ["viterbi", "forward", "hmm-counts"])
@pytest.mark.parametrize("names", ["det:D, NOM : N", {"DÉT": "D", "NOM": "N"}])
def test_tags_are_renamed_everywhere(topic, names):
    usual, ours = exercise(topic, seed=1), exercise(topic, seed=1, conventions={"tags": names})
    assert not any(tag in text(ours.key()) for tag in ("DÉT", "NOM"))
    assert list(ours.answers.values()) == [
        a.replace("DÉT", "D").replace("NOM", "N") if isinstance(a, str) else a
        for a in usual.answers.values()
    ]


@pytest.mark.filterwarnings("ignore:The exercise is sound")
@pytest.mark.parametrize("stop", [True, "le, la", "vides.txt"])
def test_the_stop_list_applies_to_tables_texts_and_queries(tmp_path, monkeypatch, stop):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "vides.txt").write_text("Le\nla\n")
    (tmp_path / "d.csv").write_text(
        "id;texte\na;le chat noir\nb;la souris\nc;le chat\nd;noir chat chat"
    )
    (tmp_path / "n.csv").write_text("classe;texte\nx;le chat noir\ny;la souris dort\ny;le rat dort")
    course = {"stop_words": stop}
    assert "le" not in exercise("tfidf", conventions=course).sheet().explain().tables[0].rows[0][0]
    made = exercise("rocchio", source="d.csv", sentence="le chat | a | b", conventions=course)
    assert (made.data["terms"], made.data["query"]) == (["chat", "noir", "souris"], [1, 0, 0])
    made = exercise("naive-bayes", source="n.csv", sentence="le chat", conventions=course)
    assert {s.label: s.answer for s in made.problem.steps}["V"] == 5


def test_the_courses_marks_are_printed_and_are_not_words(tmp_path):
    (tmp_path / "c.txt").write_text("DEB le chat dort FIN\nDEB un chien dort FIN")
    made = exercise(
        "ngram",
        source=tmp_path / "c.txt",
        sentence="le chien dort",
        conventions={"marks": "DEB FIN"},
    )
    assert made.data["corpus"][0] == ["le", "chat", "dort"]
    assert ("P(FIN | dort)" in text(made.sheet()), "<s>" in text(made.key())) == (True, False)


@pytest.mark.parametrize("topic", topic_names())
def test_formulas_can_be_hidden_from_the_sheet_only(topic):
    hidden, usual = exercise(topic, conventions={"formulas": "non"}), exercise(topic)
    assert not any(isinstance(block, Formula) for block in hidden.sheet().explain())
    assert (hidden.code, text(hidden.key())) == (usual.code, text(usual.key()))
    constants = {"rocchio": "γ = 0.25", "tfidf": "Logarithm: ln", "naive-bayes": "adding 1"}
    assert constants.get(topic, "") in text(hidden.sheet())


def test_a_folder_keeps_its_conventions(tmp_path):
    (tmp_path / "cours.toml").write_text('base = 10\nweighting = "ltc.lnn"\nk = 5')
    folder, options = tmp_path / "td", {"formats": ["markdown"]}
    write_exercises("tfidf", folder, roster=["Léa"], conventions=tmp_path / "cours.toml", **options)
    (late,) = write_exercises("tfidf", folder, roster=["Ada"], **options)
    assert [*late.answers.values()][-1] == pytest.approx(
        plain_loops.smart(late.data, "ltc.lnn", 10)[-1]
    )
    marks = grade(folder, folder / "answers.csv")
    assert list(map(marks.mark_of, marks)) == [20, 20]
    with pytest.raises(InputError, match="another exercise"):
        write_exercises("tfidf", folder, roster=["Zoé"], conventions={"base": 2}, **options)


@pytest.mark.parametrize(
    ("topic", "course", "message"),
    [
        ("ranking", {"base": 2}, "base has no effect on ranking"),
        ("viterbi", {"tags": "ARTICLE:D"}, "no tag ARTICLE"),
        ("tfidf", {"weighting": "nnn"}, "misses the topic's point"),
        ("tfidf", {"weighting": "bnn"}, "same answer"),
    ],
)
def test_a_convention_that_does_not_act_as_hoped_is_named(topic, course, message):
    with pytest.warns(ModelWarning, match=message):
        exercise(topic, seed=1, conventions=course)


@pytest.mark.parametrize(
    ("topic", "course", "message"),
    [
        ("rocchio", {"gama": 1}, "Did you mean 'gamma'"),
        ("rocchio", {"beta": "beaucoup"}, "beta must be a number"),
        ("tfidf", {"base": 1}, "base must be"),
        ("tfidf", {"weighting": "ltu"}, "SMART letters"),
        ("tfidf", {"stop_words": "absent.txt"}, "absent.txt"),
        ("ngram", {"add_k": 0}, "more than 0"),
        ("ngram", {"marks": "a b c"}, "a start mark and an end mark"),
        ("viterbi", {"tags": "DÉT:NOM"}, "same name"),
        ("viterbi", {"tags": "DÉT"}, "new names"),
        ("knn", {"distance": "cosinus"}, "knn-table"),
        ("knn-table", {"k": 9}, "only 8 examples"),
    ],
)
def test_bad_conventions(topic, course, message):
    with pytest.raises(InputError, match=message):
        exercise(topic, conventions=course)


@pytest.mark.parametrize("weighting", ["nnc", "bnn.anc", "lnn", "nnn.ntn", "Lnc", "npn", "nsn"])
def test_a_base_is_said_to_be_idle_just_when_it_changes_no_answer(weighting, recwarn):
    ten = exercise("tfidf", conventions={"weighting": weighting, "base": 10})
    is_said = any("base has no effect" in str(warning.message) for warning in recwarn)
    natural = exercise("tfidf", conventions={"weighting": weighting})
    assert is_said == (ten.answers == natural.answers) == (weighting in ("nnc", "bnn.anc"))
