"""The decoder and phrase extraction against exhaustive search."""

import math
import random
from itertools import product

import pytest
from hypothesis import given, strategies as st

from classicnlp.ngram import END, NgramModel
from classicnlp.translation import extract_phrases
from classicnlp.translation.decoder import Option, Search, decode, future_scores
from classicnlp.translation.indexing.bitext import encode
from classicnlp.translation.indexing.phrase_table import build_phrase_table
from classicnlp.translation.translator.nbest import paths

MODEL = NgramModel(3).fit(map(list, ["abc", "bca", "aab", "cb"]))


def language_model(state, words, last):
    return MODEL.automaton.read(state, MODEL.ids((*words, END) if last else words))


def random_options(m, seed):
    draw, options = random.Random(seed), {}
    for start, stop in product(range(m), range(1, m + 1)):
        if stop == start + 1 or (stop > start and draw.random() < 0.5):
            scores = sorted((-3 * draw.random() for _ in range(2)), reverse=True)
            words = (tuple(draw.choices("abc", k=draw.randint(k, 2))) for k in (1, 0))
            pairs = zip(words, scores, strict=True)
            options[start, stop] = [Option(start, stop, w, (), (), s, s) for w, s in pairs]
    return options


def every_translation(options, left, limit, end=0, words=(), score=0.0):
    if not left and words:
        yield score + MODEL.log_probability_many([words])[0]
    for (start, stop), found in options.items():
        span = set(range(start, stop))
        if (
            span <= left
            and abs(start - end) <= limit
            and (start == min(left) or stop - min(left) <= limit)
        ):
            for o in found:
                total = score + o.score - 0.4 * abs(start - end)
                yield from every_translation(
                    options, left - span, limit, stop, words + o.words, total
                )


@pytest.mark.parametrize(("m", "limit"), [(1, 0), (3, 0), (3, 9), (4, 2), (4, 3), (4, 9)])
@pytest.mark.parametrize("seed", range(3))
def test_every_path_in_order(m, limit, seed):
    options = random_options(m, seed)
    search = Search(None, math.inf, limit, -0.4)
    stacks = decode(m, options, language_model, MODEL.automaton.start, search)
    expected = sorted(every_translation(options, set(range(m)), limit), reverse=True)
    assert [score for score, _ in paths(stacks[-1])] == pytest.approx(expected)
    assert m < 3 or any(h.recombined for stack in stacks for h in stack)


@pytest.mark.parametrize("limit", range(6))
def test_the_narrowest_beam_never_dead_ends(limit):
    for seed in range(15):
        search = Search(1, 1.0, limit, 1.0)  # Jumps are rewarded, to tempt it.
        stacks = decode(8, random_options(8, seed), language_model, 0, search)
        assert stacks[-1][0].covered == 0b11111111


def test_future_takes_the_best_cut_of_each_gap():
    scores = {(0, 1): -1, (1, 2): -2, (2, 3): -4, (1, 3): -5, (0, 2): -9}
    future = future_scores(3, {s: [Option(*s, (), (), (), x, x)] for s, x in scores.items()})
    assert [future(covered) for covered in (0b000, 0b010, 0b100, 0b111)] == [-6, -5, -3, 0]


@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 3)), max_size=6), st.integers(1, 5))
def test_extraction_against_the_definition(links, longest):
    f, e = list("abcde"), list("wxyz")
    expected = [
        (" ".join(f[a:b]), " ".join(e[c:d]))
        for a, b, c, d in product(range(5), range(6), range(4), range(5))
        if max(b - a, d - c) <= longest
        and any(a <= j < b for j, _ in links)
        and all((a <= j < b) == (c <= i < d) for j, i in links)
    ]
    assert extract_phrases(f, e, links, longest) == expected


def test_phrase_scores_by_hand():
    pairs = [("chat noir", "black cat"), ("chat", "tomcat"), ("du chat", "cat"), ("a b", "c")]
    links = [{(0, 1), (1, 0)}, {(0, 0)}, {(1, 0)}, {(0, 0), (1, 0)}]
    table = build_phrase_table(encode(pairs, ("fr", "en"), True), links, 3)
    assert [pair[:3] for pair in table.pairs(["chat"])] == [
        ("chat", "cat", 2),
        ("chat", "tomcat", 1),
    ]
    assert table.pairs(["chat"])[0][3:] == pytest.approx((2 / 3, 2 / 3, 1, 2 / 3))
    assert table.pairs(["a", "b"])[0][3:] == pytest.approx((1 / 3, 1, 1 / 4, 1))
    assert table.links_of(table.rows(["chat", "noir"]).start) == ((0, 1), (1, 0))
    assert [pair.target for pair in table.pairs(["b"])] == ["c"]  # Never seen alone.
    assert table.pairs(["noir", "chat"]) == table.pairs(["zut"]) == []
