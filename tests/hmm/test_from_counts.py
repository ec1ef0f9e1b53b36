"""`HMM.from_counts` gives the textbook's relative frequencies."""

import numpy as np
import pytest

from classicnlp import InputError
from classicnlp.hmm import HMM

TAGGED = [
    [tuple(pair.split("/")) for pair in line.split()]
    for line in ("le/D chat/N dort/V", "le/D chien/N voit/V le/D chat/N", "il/P dort/V")
]


def test_counts_by_hand_with_zeros_kept():
    model = HMM.from_counts(TAGGED)
    tables = model.to_tables()
    assert tables["start"] == {"D": 2 / 3, "P": 1 / 3}
    assert (tables["transitions"]["N"], tables["stop"]) == ({"V": 2 / 3}, {"N": 1 / 3, "V": 2 / 3})
    assert tables["emissions"]["V"] == {"dort": 2 / 3, "voit": 1 / 3}
    assert model.viterbi("le chien dort").probability == pytest.approx((2 / 3) ** 4 / 3)
    with pytest.raises(InputError, match="chat"):
        model.viterbi("il chat")


@pytest.mark.parametrize("stop", [True, False])
def test_add_k_leaves_no_zero_and_every_row_a_distribution(stop):
    model = HMM.from_counts(TAGGED, add_k=0.5, stop=stop)
    tables = model.to_tables()
    assert tables["start"]["N"] == pytest.approx(0.5 / (3 + 4 * 0.5))
    assert tables["transitions"]["N"]["V"] == pytest.approx(2.5 / 5.5 if stop else 2.5 / 4)
    assert tables["emissions"]["P"]["chat"] == pytest.approx(0.5 / (1 + 6 * 0.5))
    assert np.allclose(list(model.row_totals().values()), 1)


def test_a_tag_that_nothing_follows_has_a_row_of_zeros():
    assert HMM.from_counts(TAGGED[2:], stop=False).to_tables()["transitions"]["V"] == {}


@pytest.mark.parametrize(("tagged", "k"), [([], 0), ([[]], 0), ("le/D", 0), (TAGGED, -1)])
def test_bad_input(tagged, k):
    with pytest.raises(InputError):
        HMM.from_counts(tagged, add_k=k)
