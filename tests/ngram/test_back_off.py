"""Good-Turing, Katz and ARPA files."""

import math
import random
from collections import Counter
from itertools import pairwise, product

import arpa
import pytest

import classicnlp as cn
from classicnlp import InputError, corpus
from classicnlp.ngram import NgramModel, good_turing
from classicnlp.ngram.model import SMOOTHINGS
from tests import figures

TEXT = [words for words, _ in corpus.load("quotidien")]


def drawn(seed, n, letters="abcd"):
    draw = random.Random(seed)
    return [draw.choices(letters, k=draw.randint(1, 6)) for _ in range(n)]


def test_fish():
    """Jurafsky and Martin, Speech and Language Processing, second edition."""
    fish = good_turing({"carp": 10, "perch": 3, "whitefish": 2, "trout": 1, "salmon": 1, "eel": 1})
    found = fish.unseen, fish.adjusted(1), fish.probability(1)
    assert found == pytest.approx((3 / 18, 2 / 3, 1 / 27))
    assert "3 / 18" in fish.explain().to_text()
    assert figures.bars(fish.plot().axes[0]) == [[3, 1, 1, 1]]
    assert fish.to_frame()["adjusted"].tolist() == pytest.approx([2 / 3, 3, 0, 0])


@pytest.mark.parametrize(("order", "unknown"), list(product((1, 2, 3), (True, False))))
@pytest.mark.parametrize("size", [1, 8, 40, 400])
def test_katz_sums_to_one_and_leaves_no_zero(order, unknown, size):
    model = NgramModel(order, smoothing="katz", unknown=unknown).fit(drawn(size, size))
    for history in product("abcdz", repeat=order - 1):
        p = model.distribution(list(history))
        assert sum(p.values()) == pytest.approx(1)
        assert min(p.values()) > 0
        assert p["</s>"] == pytest.approx(model.probability("</s>", list(history)))


def test_katz_follows_the_paper():
    model = NgramModel(2, smoothing="katz").fit(TEXT)
    padded = [["<s>", *map(str.lower, cn.tokenize(text)), "</s>"] for text in TEXT]
    c = Counter(pair for words in padded for pair in pairwise(words))
    N, after = Counter(c.values()), {w: n for (h, w), n in c.items() if h == "chat"}
    k = len(model.explain().blocks[3].rows)
    mu = (k + 1) * N[k + 1] / N[1]
    d = {r: ((r + 1) * N[r + 1] / N[r] / r - mu) / (1 - mu) for r in range(1, k + 1)}
    seen = {w: d.get(n, 1) * n / sum(after.values()) for w, n in after.items()}
    assert {w: model.probability(w, "chat") for w in seen} == pytest.approx(seen)
    factor = model.factor("pain", "chat")
    assert factor.freed[0] == pytest.approx(1 - sum(seen.values()))
    assert factor.probability == pytest.approx(factor.levels[0].rest * factor.levels[1].probability)


@pytest.mark.parametrize(("smoothing", "order"), list(product(SMOOTHINGS, (1, 2, 3, 4))))
def test_another_reader_scores_our_arpa_file_as_we_do(smoothing, order, tmp_path):
    model = NgramModel(order, smoothing=smoothing).fit(drawn(0, 30))
    model.to_arpa(tmp_path / "m.arpa")
    asked = drawn(0, 9) + ([] if smoothing == "mle" else drawn(1, 30, "abcdz"))
    ours = [model.sentence(words).log_probability for words in asked]
    assert model.log_probability_many(asked) == pytest.approx(ours)
    (peer,) = arpa.loadf(tmp_path / "m.arpa")
    assert [peer.log_s(" ".join(words)) * math.log(10) for words in asked] == pytest.approx(ours)
    NgramModel.from_arpa(tmp_path / "m.arpa").save(tmp_path / "m.cnlp")
    again = cn.load(tmp_path / "m.cnlp")
    assert again.log_probability_many(asked) == pytest.approx(ours)
    assert [again.sentence(words).log_probability for words in asked] == pytest.approx(ours)


HAND_WRITTEN = """A comment.\r
\\data\\\r\nngram 1=3\r\nngram 2=1\r\n
\\1-grams:\n-99 <s> -0.5\n-0.3 Été\n-0.4 </s>\n
\\2-grams:\n-0.1 <s> Été\n\\end\\\n"""


def test_a_file_written_by_hand(tmp_path):
    (tmp_path / "m.arpa").write_bytes(HAND_WRITTEN.encode("cp1252"))
    model = NgramModel.from_arpa(tmp_path / "m.arpa")
    assert model.sentence("Été").probability == pytest.approx(10 ** (-0.1 - 0.4))
    assert model.probability("</s>") == pytest.approx(10 ** (-0.5 - 0.4))
    assert model.probability("hiver") == 0
    assert "0.3162 × 0.3981 = 0.1259" in model.factor("</s>").explain().to_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-0.3 Été", "0,3 Été", "line 8"),
        ("-0.1 <s> Été\n", "", "lacks"),
        ("-0.4 </s>", "-0.4 Été", "lacks"),
        ("1=3", "1=9000000", "limit"),
    ],
)
def test_a_faulty_file(tmp_path, old, new, message):
    (tmp_path / "m.arpa").write_bytes(HAND_WRITTEN.replace(old, new).encode())
    with pytest.raises(InputError, match=message):
        NgramModel.from_arpa(tmp_path / "m.arpa")
