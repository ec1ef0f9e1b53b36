"""AER, BLEU and chrF, by hand and against NLTK."""

import math

import pytest

from classicnlp import InputError
from classicnlp.corpus import GoldLinks
from classicnlp.evaluation.alignment import evaluate_alignment
from classicnlp.evaluation.translation import evaluate_translation


def test_alignment_scores():
    found, sure = {(0, 0), (1, 1), (2, 2), (3, 3)}, {(0, 0), (1, 2), (4, 4)}
    possible = sure | {(1, 1), (2, 2)}
    scores = evaluate_alignment([found], [GoldLinks(sure, possible)])
    assert (scores.precision, scores.recall, scores.aer) == pytest.approx((3 / 4, 1 / 3, 3 / 7))
    assert "1 − (1 + 3) / (4 + 3)" in scores.explain().to_text()


@pytest.mark.slow
def test_aer_is_nltks():
    from nltk.translate import alignment_error_rate

    found, sure, possible = {(0, 0), (1, 1), (3, 3)}, {(0, 0), (1, 2)}, {(0, 0), (1, 2), (1, 1)}
    scores = evaluate_alignment([found], [GoldLinks(sure, possible)])
    assert scores.aer == pytest.approx(alignment_error_rate(sure, found, possible))


def test_links_are_pooled_over_pairs():
    assert evaluate_alignment([{(0, 0)}, set()], [{(0, 0)}, {(0, 0), (1, 1)}]).recall == 1 / 3
    assert evaluate_alignment([set()], [{(0, 0)}]).aer == 1


def test_bleu_by_hand():
    scores = evaluate_translation(["The cat sleeps on a bed"], ["the cat sleeps on the big bed"])
    assert (scores.matches, scores.totals) == ((5, 3, 2, 1), (6, 5, 4, 3))
    expected = math.exp(1 - 7 / 6) * (5 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** 0.25
    assert scores.bleu == pytest.approx(100 * expected)
    assert 0 < scores.chrf < 100


def test_typography_and_case():
    texts = ["L'école est là\u00a0!", ""], ["l’école est là\u202f!", ""]
    scores = evaluate_translation(*texts)
    assert (scores.bleu, scores.chrf, scores.empty) == pytest.approx((100, 100, 1))
    assert evaluate_translation(*texts, lowercase=False).bleu < 100


@pytest.mark.parametrize(
    ("measure", "arguments", "message"),
    [
        (evaluate_translation, (["a"], ["a", "b"]), "1 translations and 2"),
        (evaluate_translation, ("a", "a"), "takes a list"),
        (evaluate_alignment, ([set()], []), "1 pairs"),
        (evaluate_alignment, ({(0, 0)}, {(0, 0)}), "not a set of links"),
    ],
)
def test_bad_input(measure, arguments, message):
    with pytest.raises(InputError, match=message):
        measure(*arguments)
