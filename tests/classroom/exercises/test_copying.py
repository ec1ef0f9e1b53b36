"""What a neighbour's answers, one constant and an honest slip earn, over 30 variants."""

from collections import Counter
from functools import cache
from statistics import fmean

import pytest

from classicnlp.classroom import exercise, grade, write_exercises
from classicnlp.classroom.exercises.rules import evaluate
from classicnlp.classroom.exercises.topics import topic_names
from classicnlp.corpus import read_table

pytestmark = pytest.mark.filterwarnings("ignore:Hardly any answer")
CLASSES = [
    pytest.param(topic, seed, marks=[] if (topic, seed) == ("tfidf", 7) else pytest.mark.slow)
    for topic in topic_names()
    for seed in (7, 1, 2026)
]


@pytest.fixture(scope="module")
def a_class(tmp_path_factory):
    @cache
    def made(topic, seed):
        folder = tmp_path_factory.mktemp("td")
        return folder, write_exercises(topic, folder, variants=30, seed=seed, formats=())

    return made


def by_hand(variant, slip=None):
    """Each step from those before it, to three digits. The blank `slip` is 30 % too large."""
    values = {}
    for step in variant.problem.steps:
        value = step.answer if step.rule is None else evaluate(step.rule, values)
        value = step.answer if value is None else value  # The slip has made a tie.
        if step.number == slip:
            value = 1.3 * value + 2 * step.margin
        values[step.number] = float(f"{value:.3g}") if isinstance(value, int | float) else value
    return list(values.values())


def first_number(variant):
    return next(n for n, answer in variant.answers.items() if answer and isinstance(answer, float))


def mean(marks):
    return fmean(map(marks.mark_of, marks))


@pytest.mark.parametrize(("topic", "seed"), CLASSES)
@pytest.mark.parametrize("has_slipped", [False, True])
def test_a_neighbours_answers(a_class, hand_in, topic, seed, has_slipped):
    folder, made = a_class(topic, seed)
    neighbour = {mine.code: made[i - 1] for i, mine in enumerate(made)}
    copies = {code: by_hand(v, has_slipped and first_number(v)) for code, v in neighbour.items()}
    marks = grade(folder, hand_in(copies))
    assert mean(marks) < 7
    assert sum(neighbour[s.code].code in s.resembles for s in marks) >= 27
    assert not any(s.numbers("carried") for s in marks if s.resembles)


@pytest.mark.parametrize(("topic", "seed"), CLASSES)
def test_one_constant_everywhere(a_class, hand_in, topic, seed):
    folder, made = a_class(topic, seed)
    commonest = Counter(a for v in made for a in v.answers.values()).most_common(2)
    for constant in {0, 1, "1/3", *dict(commonest)}:
        marks = grade(folder, hand_in({v.code: [constant] * len(v.answers) for v in made}))
        assert mean(marks) < 4, constant


@pytest.mark.parametrize(("topic", "seed"), CLASSES)
def test_an_honest_slip_keeps_its_carried_points(a_class, hand_in, topic, seed):
    folder, made = a_class(topic, seed)
    scripts = {v.code: by_hand(v, first_number(v)) for v in made}
    for script, variant in zip(grade(folder, hand_in(scripts)), made, strict=True):
        assert script.resembles == ()
        assert script.points == variant.mark(scripts[script.code]).points >= script.total - 2


def test_the_report_names_the_sheet_and_accuses_nobody(a_class, hand_in, tmp_path):
    folder, (first, second, *_) = a_class("tfidf", 7)
    marks = grade(folder, hand_in({first.code: by_hand(second), second.code: by_hand(second)}))
    assert [script.resembles for script in marks] == [(second.code,), ()]
    listed = marks.explain().tables[-1]
    assert (len(listed.rows), "A wrong code" in listed.note) == (1, True)
    marks.to_csv(tmp_path / "notes.csv")
    comment = read_table(tmp_path / "notes.csv").values("comment")[0]
    assert comment.startswith(
        f"These answers fit sheet {second.code} better than sheet {first.code}"
    )


def test_students_who_share_a_problem_do_not_resemble_each_other(tmp_path, hand_in):
    made = write_exercises("ranking", tmp_path, variants=3, sentence="RNR | NRR | 4", formats=())
    marks = grade(tmp_path, hand_in({v.code: by_hand(made[0], 5) for v in made}))
    assert [(s.resembles, s.numbers("carried")) for s in marks] == [((), "(7)")] * 3


def test_ones_do_not_follow_from_ones():
    assert exercise("ngram").mark([1] * 14).numbers("carried") == ""
    assert exercise("ngram").mark([1, 1, 0.5, 1, 1, 0.5]).numbers("carried") == "(6)"
