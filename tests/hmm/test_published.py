"""Jauvin's « la petite brise » (TÉLUQ INF1901) and Eisner's ice creams (2002)."""

import math

import numpy as np
import pytest

from classicnlp.hmm import HMM, baum_welch

BRISE = HMM.example("brise")
ICE = HMM.example("ice-cream")


def close(value):
    return pytest.approx(value, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("sentence", "best", "p", "second", "p2", "total"),
    [
        (
            "la petite brise la glace",
            "DÉT NOM VERBE DÉT NOM",
            1.44703125e-10,
            "DÉT ADJ NOM PRON VERBE",
            5.64975e-11,
            2.76210738e-10,
        ),
        (
            "le pilote ferme la porte",
            "DÉT NOM VERBE DÉT NOM",
            3.472875e-10,
            "DÉT NOM VERBE PRON VERBE",
            1.27575e-11,
            3.83717383125e-10,
        ),
        (
            "la porte ferme mal",
            "DÉT NOM VERBE ADV",
            2.268e-08,
            "DÉT NOM NOM ADV",
            1.512e-09,
            2.8620495e-08,
        ),
        (
            "il porte une belle robe",
            "PRON VERBE DÉT ADJ NOM",
            2.74640625e-10,
            "PRON NOM DÉT ADJ NOM",
            3.13875e-13,
            2.749545e-10,
        ),
        (
            "les poules du couvent couvent",
            "DÉT NOM PRÉP NOM VERBE",
            1.5876e-12,
            "DÉT NOM PRÉP NOM NOM",
            8.82e-13,
            2.5133004e-12,
        ),
    ],
)
def test_brise(sentence, best, p, second, p2, total):
    trellis = BRISE.viterbi(sentence)
    assert (trellis.tags, trellis.probability) == (best.split(), close(p))
    runner_up = BRISE.readings(sentence, n=2)[1]
    assert (runner_up.tags, runner_up.probability) == (second.split(), close(p2))
    assert BRISE.forward_backward(sentence).probability == close(total)


def test_brise_factors():
    factors = BRISE.viterbi("la petite brise la glace").factors
    assert [f.transition for f in factors[1:]] == [0.7, 0.3, 0.35, 0.7]
    assert [f.emission for f in factors] == [0.25, 0.005, 0.005, 0.25, 0.02]


@pytest.mark.parametrize("force", [{2: "NOM"}, {"brise": "NOM"}, {"Brise": "nom"}])
def test_brise_forced(force):
    trellis = BRISE.viterbi("la petite brise la glace", force=force)
    assert trellis.tags == ["DÉT", "ADJ", "NOM", "PRON", "VERBE"]
    assert trellis.probability == close(5.64975e-11)
    assert trellis.ratio == close(2.5612305854241337)


ITERATIONS = {
    0: {
        "start": [0.5, 0.5],
        "transitions": [[0.8, 0.1], [0.1, 0.8]],
        "stop": [0.1, 0.1],
        "emissions": [[0.7, 0.2, 0.1], [0.1, 0.2, 0.7]],
        "p": 9.12756490829306e-19,
        "hot": [0.8709421349545214, 0.7523352785788651, 0.4934859633154051, 0.7754239035432042],
    },
    1: {
        "start": [0.12905786504547845, 0.8709421349545214],
        "transitions": [
            [0.8757409712497057, 0.10896019525279561],
            [0.09251702731703433, 0.8651579682017199],
        ],
        "stop": [0.015298833497498962, 0.04232500448124583],
        "emissions": [
            [0.6765023794925903, 0.21881943609724855, 0.10467818441016126],
            [0.05837230308554728, 0.4250865363512729, 0.5165411605631799],
        ],
        "p": 1.1041423664467735e-16,
        "hot": [0.9879413227720848, 0.5721474356096402, 0.6225183590440765, 0.9668583750535543],
    },
    10: {
        "start": [1.2887470963691076e-13, 0.9999999999998711],
        "transitions": [
            [0.9337227857627931, 0.06627721423718064],
            [0.07184142981344951, 0.8650084588813408],
        ],
        "stop": [2.6477519333253292e-14, 0.06315011130520956],
        "emissions": [
            [0.6407041021857195, 0.14808710106463818, 0.2112087967496428],
            [0.00015765944055979236, 0.5341316672238943, 0.46571067333554605],
        ],
        "p": 4.513572822841109e-16,
        "hot": [0.999999999999995, 0.0009221557893287431, 0.645896277248867, 0.9999999999999823],
    },
}


@pytest.mark.parametrize("iterations", ITERATIONS)
@pytest.mark.parametrize("copies", [1, 2], ids=["plain", "fast"])
def test_ice_cream(iterations, copies):
    published = ITERATIONS[iterations]
    run = baum_welch(ICE, [ICE.sentence] * copies, iterations=iterations)
    assert len(run.log_likelihoods) == len(run.models) == iterations + 1
    for table in ("start", "transitions", "stop", "emissions"):
        np.testing.assert_allclose(getattr(run.model, table), published[table], rtol=1e-9)
    assert math.exp(run.log_likelihoods[-1] / copies) == close(published["p"])
    days = run.model.forward_backward(ICE.sentence).of("H")[[0, 10, 26, 32]]
    np.testing.assert_allclose(days, published["hot"], rtol=1e-9)
