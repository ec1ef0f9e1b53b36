"""A hand-set model as students and instructors use it."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp import InputError, ModelWarning
from classicnlp.hmm import HMM
from classicnlp.resources import bundled
from classicnlp.wording import using_options

BRISE = HMM.example("brise")
SENTENCE = "la petite brise la glace"
SOURCE = bundled("corpora", "models", "brise.toml").read_text(encoding="utf-8")


def coin(**changes):
    tables = {
        "start": {"B": 0.5, "A": 0.5},
        "transitions": {s: {"A": 0.5, "B": 0.5} for s in "BA"},
        "emissions": {s: {"x": 0.5, "y": 0.5} for s in "BA"},
    }
    return HMM.from_tables(**tables | changes)


def test_a_sentence_as_a_student_types_it():
    assert BRISE.viterbi("La petite  brise la GLACE.").words == SENTENCE.split()
    assert HMM.example("ice-cream").viterbi("2331").words == ["2", "3", "3", "1"]


def test_an_empty_sentence():
    assert BRISE.viterbi("").tags == BRISE.greedy("").tags == BRISE.readings("")[0].tags == []
    assert BRISE.forward_backward("").probability == 1


def test_ties_go_to_the_alphabet_whatever_the_row_order():
    assert coin().states == ("B", "A")
    assert coin().viterbi("x y x").tags == coin().greedy("x y x").tags == ["A"] * 3
    assert coin().viterbi_many(["x y x"]) == [coin().readings("x y x")[0].tags] == [["A"] * 3]


def test_greedy_takes_the_wrong_turn():
    assert BRISE.greedy(SENTENCE).tags == ["DÉT", "ADJ", "NOM", "PRON", "VERBE"]
    assert BRISE.reading(SENTENCE, "DÉT DÉT DÉT DÉT DÉT").probability == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BRISE.viterbi("la petite mange"), "'mange' is not among.*--train"),
        (lambda: BRISE.viterbi_many(["la glace", "", "le zèbre"]), "Sentence 3: 'zèbre'"),
        (lambda: BRISE.viterbi("mal il porte", {0: "ADV"}), r"probability 0 at 'il' \(position 1"),
        (lambda: BRISE.viterbi("il porte une"), "no path can stop after 'une'"),
        (lambda: BRISE.viterbi(SENTENCE, force={"la": "DÉT"}), "positions 0, 3"),
        (lambda: BRISE.viterbi(SENTENCE, force={5: "DÉT"}), "from 0 to 4, not 5"),
        (lambda: BRISE.viterbi(SENTENCE, force={2: "VERB"}), "Did you mean 'VERBE'"),
        (lambda: BRISE.viterbi(SENTENCE, force={2: "ADV"}), "With brise=ADV.*at 'brise'"),
        (lambda: BRISE.viterbi(SENTENCE, force={2: "NOM", "brise": "VERBE"}), "both"),
        (lambda: BRISE.viterbi_many(SENTENCE), "takes a list"),
        (lambda: BRISE.readings(SENTENCE, n=10**9), "over the limit"),
        (lambda: coin(start={"A": 0.7, "B": 0.7}), "start sums to 1.4"),
        (lambda: coin(stop={"A": 0.1}), r"transitions\+stop.A sums to 1.1"),
        (lambda: coin(start={"C": 1}), "'C' is not a state"),
        (lambda: coin(start={"A": math.nan}), "from 0 to 1"),
        (lambda: coin(emissions={"A": {1: 1.0}}), "non-empty strings"),
        (lambda: coin(transitions={}).sample(2), "all the transitions of . are 0"),
        (lambda: coin().sample(), "never stops"),
    ],
)
@pytest.mark.filterwarnings("ignore::classicnlp.ModelWarning")
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message) as english:
        call()
    cn.set_locale("fr")
    with pytest.raises(InputError) as french:
        call()
    assert str(french.value) != str(english.value)


@pytest.mark.parametrize("words", [[1, 2], [["la"]]])
def test_words_are_strings(words):
    for call in (lambda: BRISE.viterbi(words), lambda: BRISE.viterbi_many([["la"], words])):
        with pytest.raises(InputError, match="list of strings"):
            call()


def test_advice_is_what_the_user_can_follow():
    for flags, ending in (({"train": "--train"}, "words: --train phrases."), ({}, "emissions.")):
        with using_options(flags), pytest.raises(InputError) as error:
            BRISE.viterbi("la mer")
        assert str(error.value).endswith(ending)


def test_a_table_replaced_after_use_is_the_one_that_decodes():
    model = coin()
    assert model.viterbi("x").tags == ["A"]
    model.start = np.array([0.9, 0.1])
    assert model.viterbi("x").tags == ["B"]


def test_nothing_given_is_lost_in_silence(monkeypatch):
    assert coin(sentence=["x", "y"]).sentence == "x y"
    with pytest.warns(ModelWarning, match="emissions of A, .l'. is spelt in two ways"):
        coin(emissions={"A": {"l'": 0.5, "l’": 0.2}, "B": {"x": 1}})
    monkeypatch.setattr("classicnlp.hmm.sampling.MAX_LENGTH", 5)
    endless = HMM("AB", "x", [1, 0], [[1, 0], [0, 0]], [[1], [1]], stop=[0, 1])
    with pytest.warns(ModelWarning, match="not stopped after 5 words"):
        assert len(endless.sample()) == 5


@pytest.mark.slow
def test_a_hundred_thousand_words_do_not_underflow():
    trellis = coin().viterbi(["x"] * 100_000)
    assert trellis.log_probability == pytest.approx(200_000 * math.log(0.5))
    text = trellis.explain().to_text().replace("\u00a0", " ")
    assert "1.002 × 10⁻⁶⁰²⁰⁶" in text
    assert "Only the first 40 of 100,000 words" in text


def test_a_faint_state_survives_until_it_is_the_only_one_left():
    stay = {"A": {"A": 1}, "B": {"B": 1}}
    model = coin(transitions=stay, emissions={"A": {"x": 1}, "B": {"x": 0.01, "y": 0.99}})
    posteriors = model.forward_backward(["x"] * 500 + ["y"])
    assert posteriors.log_probability == pytest.approx(math.log(0.495) + 500 * math.log(0.01))
    np.testing.assert_allclose(posteriors.of("B"), 1)


def test_sampling_is_seeded_and_follows_the_tables():
    model = HMM.example("ice-cream")
    assert list(model.sample(seed=3)) == list(model.sample(seed=3))
    pairs = Counter(model.sample(5000))
    assert pairs["3", "H"] / sum(pairs[n, "H"] for n in "123") == pytest.approx(0.7, abs=0.03)
    with pytest.warns(ModelWarning, match="rescaled"):
        BRISE.sample()


def test_excerpt_rows_are_reported():
    assert "7 rows sum to less than 1" in BRISE.explain().to_text()


def test_files_round_trip(tmp_path):
    odd = coin(emissions={"A": {'"\\\n': 0.25, "été.": 1e-7}, "B": {"#": 1}})
    for model in (BRISE, odd):
        model.to_toml(tmp_path / "m.toml")
        model.save(tmp_path / "m.cnlp")
        assert HMM.from_toml(tmp_path / "m.toml").to_tables() == model.to_tables()
        assert cn.load(tmp_path / "m.cnlp").to_tables() == model.to_tables()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_toml_as_instructors_type_and_save_it(tmp_path, encoding):
    head, body = SOURCE.split("[start]")
    body = body.replace('"', "").replace("= 0.25", "= 1/4").replace("0.", "0,")
    (tmp_path / "é.toml").write_bytes(f"{head}[start]{body}".replace("\n", "\r\n").encode(encoding))
    assert HMM.from_toml(tmp_path / "é.toml").to_tables() == BRISE.to_tables()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[start]", "[strat]", "Did you mean 'start'"),
        ("= 0.45", "= ", "line 12"),
        ("0.45", "45", "m.toml: In start"),
    ],
)
def test_toml_mistakes(tmp_path, old, new, message):
    (tmp_path / "m.toml").write_text(SOURCE.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        HMM.from_toml(tmp_path / "m.toml")


def test_a_toml_mistake_in_french(tmp_path):
    cn.set_locale("fr")
    (tmp_path / "m.toml").write_text(SOURCE.replace("= 0.45", "= "), encoding="utf-8")
    with pytest.raises(InputError, match=r"TOML valide.: voyez la ligne 12, colonne \d+\. Écrivez"):
        HMM.from_toml(tmp_path / "m.toml")


@given(st.integers(0, len(SOURCE)), st.integers(0, 30), st.text('[]{}=."\n,/ a1é-', max_size=6))
def test_any_edit_gives_a_model_or_an_input_error(tmp_path_factory, start, length, text):
    path = tmp_path_factory.getbasetemp() / "edited.toml"
    path.write_text(SOURCE[:start] + text + SOURCE[start + length :], encoding="utf-8")
    try:
        assert max(HMM.from_toml(path).row_totals().values()) < 1.001
    except InputError as error:
        assert "edited.toml" in str(error)


def test_every_result_explains_itself():
    cn.set_locale("fr")
    trellis = BRISE.viterbi(SENTENCE, force={2: "NOM"})
    assert "2,56 fois moins probable" in trellis.explain().to_text()
    assert "0,0005231 × 0,01 = 5,231" in trellis.cell("brise", "NOM").explain().to_text()
    for result in (BRISE, trellis, BRISE.greedy(SENTENCE), BRISE.forward_backward(SENTENCE)):
        assert "DÉT" in result._repr_html_()
