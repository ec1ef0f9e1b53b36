"""The translator as a student uses it."""

import copy
import math
from itertools import permutations, product

import pytest
from hypothesis import given, settings, strategies as st

import classicnlp as cn
from classicnlp import corpus
from classicnlp.evaluation.translation import evaluate_translation
from classicnlp.ngram import NgramModel
from classicnlp.translation import Translator
from classicnlp.translation.translator.lengths import LengthModel
from classicnlp.translation.translator.writing import write_sentence

TRAIN, DEV, TEST = (corpus.load("quotidien", split) for split in ("train", "dev", "test"))
TABLE = {"the": {"le": 0.5}, "cat": {"chat": 0.8}, "black": {"noir": 0.6}, "dark": {"noir": 0.9}}
BIGRAMS = {
    "<s>": {"the": 0.5},
    "the": {"black": 0.2, "dark": 0.1, "cat": 0.4},
    "black": {"cat": 0.3},
    "dark": {"cat": 0.1},
    "cat": {"</s>": 0.5},
}


@pytest.fixture(scope="module", params=[False, True], ids=["words", "phrases"])
def translator(request):
    return Translator(request.param).fit(TRAIN)


def test_new_sentences(translator):
    sentences = ["la maison est petite", "Le chat noir dort.", "Où est Paul ?", "", "."]
    expected = ["The house is small", "The black cat sleeps.", "Where is Paul?", "", "."]
    assert translator.translate_many(sentences) == expected
    assert [translator.translate(s).text for s in sentences] == expected
    assert translator.translate(sentences[1]).links >= {(1, 2), (2, 1), (3, 3)}
    assert translator.translate("elle a une voiture bleue").text == "She has a blue car"
    assert not set(TEST.sources + DEV.sources) & set(TRAIN.sources)
    assert evaluate_translation(translator.translate_many(TEST.sources), TEST.targets).bleu > 55


def test_an_unknown_word_is_copied_and_flagged(translator):
    found = translator.translate("Zoé mange une pomme verte.")
    assert (found.text, found.unknown) == ("Zoé eats a green apple.", ["Zoé"])
    assert "copied: Zoé" in found.explain().to_text()
    assert translator.translate("le chat voit iPhone").text.endswith("iPhone")


def test_candidates_multiply_out(translator):
    found = translator.translate("mon père a une voiture bleue", n=4)
    assert len({c.text for c in found.candidates}) == 4
    assert sorted(found.candidates, key=lambda c: -round(c.score, 9)) == found.candidates
    for c in found.candidates:
        assert c.p_e == pytest.approx(math.prod(f.probability for f in c.fluency.factors))
        assert c.p_f_given_e == pytest.approx(c.p_length * math.prod(p[2] for p in c.pieces))
        assert c.product == pytest.approx(c.p_e * c.p_f_given_e)
    assert all(len(h.covered) == k for k, stack in enumerate(found.stacks) for h in stack)


def test_own_candidates_score_as_the_decoder_does(translator):
    found = translator.translate("le chat noir dort").best
    own = translator.compare(
        "le chat noir dort", ["Hello", "the cat black sleeps", found.text + "."]
    )
    assert [c.text for c in own.candidates] == [found.text, "The cat black sleeps", "Hello"]
    assert own.best.features == pytest.approx(found.features)
    assert own.candidates[2].p_f_given_e < 1e-12


def test_without_the_language_model_order_stays_french(translator):
    assert translator.translate("un lapin jaune", lm_weight=0).text == "A rabbit yellow"
    assert translator.translate("un lapin noir").text == "A black rabbit"


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from(["ne", "de", "le", "?", "Zut", "<s>", "</s>", "NULL", "."]), min_size=1
    )
)
def test_no_empty_output(translator, words):
    found = translator.translate(words[:12])
    assert found.text
    assert found.explain(details=True, stacks=True).tables


def test_saving_and_copying(translator, tmp_path):
    expected = translator.translate_many(TEST.sources[:5])
    translator.save(tmp_path / "m")
    for same in (cn.load(tmp_path / "m"), copy.deepcopy(translator)):
        assert same.translate_many(TEST.sources[:5]) == expected
        assert same.fit([("chat", "tomcat")]).translate("chat").text == "Tomcat"


def test_reports(translator):
    cn.set_locale("fr")
    found = translator.translate("le chat noir dort")
    assert "●●●●" in found.explain(stacks=True).to_text()
    assert "P(cat | the black)" in found.best.explain().to_text()
    assert "Modèle de langue" in translator.explain().to_text()


def test_english_to_french():
    back = Translator(True, source_language="en", target_language="fr").fit(TRAIN.swapped())
    found = back.translate_many(["Where is the school?", "I like cheese."])
    assert found == ["Où est l'école\u00a0?", "J'aime le fromage."]


def test_french_elision_follows_the_next_word():
    words = ["je", "aime", "le", "hibou", "d'", "paul", "et", "la", "eau"]
    assert write_sentence(words, [], {"paul": "Paul"}, "fr") == "J'aime le hibou de Paul et l'eau"


def test_hand_set_tables():
    translator = Translator.from_tables(TABLE, BIGRAMS)
    best = translator.translate("le chat noir").best
    assert best.text == "The black cat"
    assert (best.p_e, best.p_f_given_e) == pytest.approx((0.015, 0.5 * 0.8 * 0.6 / 27))
    assert translator.translate("le chat noir", lm_weight=0).text == "The cat dark"
    assert translator.translate("le chat noir", lm_weight=0.1).text == "The dark cat"
    assert translator.translate("noir le").best.p_e == 0


def test_words_against_exhaustive_search():
    table = TABLE | {"NULL": {"le": 0.3}}
    model = NgramModel(2).fit(["the black cat", "a dark night", "dark cat", "cat"])
    translator = Translator.from_tables(table, model, beam=None, max_jump=9)
    choices = product([["the"], []], [["cat"]], [["black"], ["dark"]])
    every = [list(e) for parts in choices for e in permutations(w for p in parts for w in p)]
    expected = translator.compare("le chat noir", every).candidates
    found = translator.translate("le chat noir", n=99).candidates
    assert {c.text: c.score for c in found} == pytest.approx({c.text: c.score for c in expected})


@pytest.mark.slow
def test_tuning_repairs_bad_weights():
    translator = Translator(True).fit(TRAIN)
    translator.weights_ |= {"words": -4.0, "jumps": 1.0}
    scores = translator.tune(DEV[:25], rounds=2).tuning_
    assert max(scores) > scores[0] + 10
    now = evaluate_translation(translator.translate_many(DEV[:25].sources), DEV[:25].targets)
    assert now.bleu == pytest.approx(max(scores))
    assert "there is" in [pair.target for pair in translator.phrase_pairs("Il y a")]


def test_monolingual_text_reaches_the_language_model():
    translator = Translator().fit(TRAIN, monolingual=["The yellow rabbit."] * 3)
    assert translator.translate("le lapin jaune").text == "The yellow rabbit"


@pytest.mark.parametrize("phrases", [False, True])
def test_a_single_pair(phrases):
    assert Translator(phrases).fit([("a b c d", "w x y z")]).translate("a b c d").text


def test_lengths_are_a_distribution():
    model = LengthModel({(3, 3): 4, (4, 3): 1})
    for l in (3, 7):
        assert sum(model.probability(m, l) for m in range(60)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda t: Translator().translate("le"), "not trained"),
        (lambda t: Translator().translate_many([]), "not trained"),
        (lambda t: Translator(beam=0).fit(TEST), "beam"),
        (lambda t: Translator(target_language="de").fit(TEST), "target_language"),
        (lambda t: Translator().fit(TEST).tune(DEV), "phrases=True"),
        (lambda t: Translator(beam=None).fit(TEST).translate("le " * 9), "Give a beam"),
        (lambda t: t.translate_many("le chat"), "takes a list"),
        (lambda t: t.translate_many(["le", "le " * 101]), "sentence 2: 101"),
        (lambda t: t.translate("le", lm_weight=-1), "lm_weight"),
        (lambda t: t.compare("le", []), "candidates"),
    ],
)
def test_bad_input(translator, work, message):
    with pytest.raises(cn.InputError, match=message):
        work(translator)
