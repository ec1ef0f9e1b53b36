"""Variants are right, varied and fair, and canonical versions give the published figures."""

from functools import cache

import pytest

from classicnlp import InputError
from classicnlp.classroom import exercise
from classicnlp.classroom.exercises.rules import evaluate
from classicnlp.classroom.exercises.topics import topic_names
from classicnlp.report import using_locale
from tests.classroom.exercises import plain_loops

# What sets one sentence or layout apart from another.
LAYOUTS = {
    "cky": lambda data: data["words"],
    "viterbi": lambda data: data["words"],
    "edit-distance": lambda data: data["source"],
    "forward": lambda data: data["words"],
    "ibm1": lambda data: data["pairs"],
    "noisy-channel": lambda data: data["f"],
    "ngram": lambda data: data["words"],
    "tfidf": lambda data: data["terms"][:2],
    "rocchio": lambda data: data["terms"][0],
    "ranking": lambda data: data["lists"],
    "knn": lambda data: sorted(data["points"]),
    "naive-bayes": lambda data: sorted(set(data["labels"])),
    "hmm-counts": lambda data: data["words"],
    "knn-table": lambda data: data["measures"],
}


@cache
def canonical(topic):
    return exercise(topic)


def by_label(topic):
    return {step.label: step.answer for step in canonical(topic).problem.steps}


def confirm(variant):
    expected = getattr(plain_loops, variant.topic.replace("-", "_"))(variant.data)
    found = [step.answer for question in variant.problem.questions for step in question.steps]
    assert found == [x if isinstance(x, str) else pytest.approx(x, 1e-9, 0) for x in expected]
    for step in variant.problem.steps:  # The arithmetic that the key prints gives its answer.
        if step.rule is not None:
            value = evaluate(step.rule, variant.answers)
            assert value == step.answer or abs(value - step.answer) < 1e-9 * abs(step.answer)


@pytest.mark.parametrize("topic", topic_names())
def test_each_topic_has_its_second_opinion(topic):
    assert topic in LAYOUTS, "Add to LAYOUTS what sets one of its variants apart from another."
    assert hasattr(plain_loops, topic.replace("-", "_")), "Add its answers to plain_loops.py."


@pytest.mark.parametrize("topic", LAYOUTS)
@pytest.mark.slow
def test_200_seeds_give_valid_and_varied_variants_of_equal_difficulty(topic):
    variants = [exercise(topic, seed=seed) for seed in range(200)]
    for variant in variants:
        confirm(variant)
        assert max(step.tolerance for step in variant.problem.steps) < 0.03
    assert len({tuple(variant.answers.values()) for variant in variants}) >= 100
    assert len({repr(LAYOUTS[topic](variant.data)) for variant in variants}) >= 10
    shapes = {tuple(len(q.steps) for q in variant.problem.questions) for variant in variants}
    assert len(shapes) == 1


@pytest.mark.parametrize("topic", LAYOUTS)
def test_the_canonical_version_is_right_and_makes_its_point(topic):
    confirm(canonical(topic))
    assert canonical(topic).problem.lesson


@pytest.mark.parametrize("topic", LAYOUTS)
def test_a_variant_depends_on_its_seed_and_not_on_the_locale(topic):
    english = exercise(topic, seed=7, variant=3)
    with using_locale("fr"):
        french = exercise(topic, seed=7, variant=3)
    assert (french.code, french.data, french.answers) == (
        english.code,
        english.data,
        english.answers,
    )
    assert french.sheet().page.title != english.sheet().page.title
    assert exercise(topic, seed=8, variant=3).data != english.data


@pytest.mark.parametrize("topic", LAYOUTS)
def test_three_digits_pass_and_each_foreseen_mistake_fails_with_a_reason(topic):
    variant, named = exercise(topic, seed=1), 0
    by_hand = {}
    for step in variant.problem.steps:
        value = step.answer if step.rule is None else evaluate(step.rule, by_hand)
        by_hand[step.number] = value if isinstance(value, str) else float(f"{value:.3g}")
        for mistake in step.mistakes.values():
            verdict = variant.check(step.number, evaluate(mistake, variant.answers))
            assert not verdict
            assert verdict.message in step.mistakes
            named += 1
    assert {judgment.status for judgment in variant.mark(by_hand).judgments} == {"right"}
    assert named >= 5


def test_la_petite_brise():
    """Jauvin, TÉLUQ course INF1901; the probabilities come from enumerating every path."""
    assert by_label("viterbi")["best tags, in order"] == "DÉT NOM VERBE DÉT NOM"
    assert by_label("viterbi")["their probability"] == pytest.approx(
        1.44703125e-10, abs=0, rel=1e-9
    )
    assert by_label("forward")["P(sentence)"] == pytest.approx(2.76210738e-10, abs=0, rel=1e-8)


def test_messages_a_to_d():
    classes = [by_label("knn")[f"{name}: class for k = {k}"] for k in (1, 3) for name in "ABCD"]
    assert " ".join(classes) == "normal spam normal spam normal spam spam spam"
    assert canonical("knn").data["new"] == [[2, 2], [8, 7], [7, 1], [1, 9]]


@pytest.mark.parametrize(
    ("topic", "label", "published"),
    [
        ("ibm1", "t(la | the)", 0.6364),  # Koehn, chapter 4: t(the | das) after two iterations.
        ("ibm1", "t(maison | the)", 0.1818),
        ("naive-bayes", "P(Chine, d)", 0.0003012),  # Manning et al., example 13.1.
        ("naive-bayes", "P(autre, d)", 0.0001355),
        ("ranking", "AP(A)", 0.6),  # Their exercise 8.8.
        ("ranking", "AP(B)", 0.4929),
        ("rocchio", "q(promo)", 4.25),  # Their "cheap CDs".
        ("rocchio", "q(frissons)", 0),
        ("tfidf", "w(chlorophylle, botanique)", 2.197),  # Jauvin.
        ("tfidf", "idf(le)", 0),
    ],
)
def test_textbook_figures(topic, label, published):
    assert by_label(topic)[label] == pytest.approx(published, rel=3e-4)


def test_the_lesson_lasts_55_minutes_and_meets_the_misconceptions():
    from classicnlp.classroom.exercises.topics.knn.lesson import phases

    assert sum(minutes for minutes, *_ in phases()) == 55
    concepts = canonical("knn").problem.concepts
    wrong = " ".join(text for c in concepts for key, text in c.options.items() if key != c.answer)
    assert len(concepts) == 4
    assert all(idea in wrong for idea in ("understands the text", "always better", "correctly"))
    assert all(canonical("knn").check(c.number, f"{c.answer.upper()})") for c in concepts)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"topic": "vitterbi"}, "Did you mean 'viterbi'"),
        ({"topic": "knn", "variant": 2}, "Give one, such as seed=7"),
        ({"topic": "knn", "seed": -1}, "seed must be a whole number"),
        ({"topic": "knn", "seed": 1, "variant": " "}, "unless it is a name"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        exercise(**arguments)
