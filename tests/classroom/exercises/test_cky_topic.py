"""The topic `cky` on published figures and on the instructor's own grammar."""

import pytest

from classicnlp import InputError
from classicnlp.classroom import exercise


def by_label(variant):
    return {step.label: step.answer for step in variant.problem.steps}


def test_the_canonical_version_has_the_figures_of_astronomers():
    """Manning and Schütze, chapter 11."""
    found = by_label(exercise("cky"))
    assert (found["δ(P, 0, 5)"], found["β(P, 0, 5)"]) == (0.0009072, 0.0015876)


def test_a_sentence_alone_uses_the_bundled_grammar():
    found = by_label(exercise("cky", sentence="la petite brise la glace"))
    assert (found["δ(P, 0, 5)"], found["β(P, 0, 5)"]) == (8.64e-5, 1.264e-4)


def test_variants_of_ones_own_sentence_keep_its_best_tree():
    variants = [exercise("cky", sentence="la petite brise la glace", seed=k) for k in range(5)]
    assert len({by_label(variant)["δ(P, 0, 5)"] for variant in variants}) == 5
    assert {by_label(variant)["←(P, 0, 5)"] for variant in variants} == {"a"}


def test_a_tie_is_not_asked(tmp_path):
    (tmp_path / "g.txt").write_text("S -> S S [0,4] | 'a' [0,6]")
    found = by_label(exercise("cky", source=tmp_path / "g.txt", sentence="a a a"))
    assert "←(S, 0, 3)" not in found and found["share of the best tree"] == 0.5


@pytest.mark.parametrize(
    ("rules", "sentence", "message"),
    [
        ("S -> 'a'", "b", "No parse"),
        ("S -> 'a'", "a", "nothing to work out"),
        ("S -> 'a'", None, "Give the sentence"),
        ("S -> S S | 'a'", "a " * 9, "limit of 8"),
        ("S -> A | 'a'\nA -> S", "a", "loop"),
    ],
)
def test_what_makes_no_exercise(tmp_path, rules, sentence, message):
    (tmp_path / "g.txt").write_text(rules)
    with pytest.raises(InputError, match=message):
        exercise("cky", source=tmp_path / "g.txt", sentence=sentence)
