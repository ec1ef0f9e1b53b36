"""Edit distance and correction, against published figures, enumeration and NLTK."""

import gzip
import json
import random
from pathlib import Path

import nltk
import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError, ModelWarning, load
from classicnlp.ngram import NgramModel
from classicnlp.spelling import Corrector, edit_distance
from classicnlp.spelling.corrector import ranked
from classicnlp.spelling.nearby import Nearby
from classicnlp.text import fewest_edits
from tests import figures

words = st.text("abé", max_size=5)
# Jurafsky and Martin, Speech and Language Processing, after Kernighan, Church and Gale (1990).
ACRESS = {
    "actress": (9321, 0.000117),
    "cress": (220, 1.44e-06),
    "caress": (686, 1.64e-06),
    "access": (37038, 2.09e-07),
    "across": (120844, 9.3e-06),
    "acres": (12874, 3.21e-05 + 3.42e-05),
}


def test_acress():
    assert {word: len(fewest_edits(word, "acress", 1)) for word in ACRESS} == {
        word: 1 + (word == "acres") for word in ACRESS
    }
    found = ranked("acress", ACRESS, lambda w: ACRESS[w][0] / 404253213, lambda _, w: ACRESS[w][1])
    assert [c.word for c in found[:3]] == ["across", "actress", "acres"]
    assert [c.product * 1e9 for c in found[:3]] == pytest.approx([2.78006, 2.69771, 2.11141], 1e-5)


def test_intention_execution():
    assert edit_distance("intention", "execution").distance == 5
    found = edit_distance("intention", "execution", substitution=2)
    assert "1 + 2 + 2 + 1 + 2 = 8" in found.explain().to_text()
    assert figures.cells(found.plot().axes[0])[9, 9] == "↖8"


@given(words, words, st.sampled_from([1, 1.5, 2]))
def test_the_distance_is_nltks_and_the_alignment_pays_it(a, b, cost):
    found = edit_distance(a, b, substitution=cost)
    assert found.distance == nltk.edit_distance(a, b, substitution_cost=cost)
    found = edit_distance(a, b, insertion=2, deletion=0.5, substitution=cost, swap=True)
    _, sources, targets, costs = zip(*found.alignment, strict=True) if a + b else [()] * 4
    assert ("".join(sources), "".join(targets), sum(costs)) == (a, b, found.distance)


@given(words, st.lists(words.filter(bool), min_size=1, max_size=30, unique=True))
def test_the_fast_search_and_the_edits_agree_with_the_table(typed, lexicon):
    distances = {word: edit_distance(word, typed, swap=True).distance for word in lexicon}
    near = {word for word in lexicon if distances[word] <= 2}
    assert not typed or set(Nearby(lexicon)(typed)) == near
    lengths = {word: {len(way) for way in fewest_edits(word, typed)} for word in lexicon}
    assert lengths == {word: {distances[word]} if word in near else set() for word in lexicon}


def test_pairs_teach_the_channel():
    lexicon = {"bain": 1, "pain": 1}
    for letter in "bp":
        corrector = Corrector(lexicon).fit([("mon", letter + "on")] * 5)
        assert corrector.correct("main").word == letter + "ain"
    assert ["p", "m", "5", "5", "1"] in map(str.split, corrector.explain().to_text().splitlines())


def test_the_shown_factors_make_the_shown_product():
    found = Corrector({"école": 3, "colle": 1}, power=1).fit().correct("ecole")
    assert [(c.prior, c.channel) for c in found.candidates[:1]] == [pytest.approx((0.75, 0.1))]
    assert "#[é→e]c 0.75 0.1 0.075" in " ".join(found.explain().to_text().split())
    assert figures.bars(found.plot().axes[0])[0] == pytest.approx([75, 25])
    assert found.to_frame()["posterior"].sum() == pytest.approx(1)


def test_context_tells_a_from_à_and_spares_words_that_it_never_saw():
    text = ["il va à la gare", "il a faim", "elle va à la mer", "elle a un cœur"] * 20
    model = NgramModel(3).fit(text)
    corrector = Corrector([*text, "soeur"], context=model).fit()
    assert corrector.correct_text("Il va a la gare. Elle à un sœur.").text == (
        "Il va à la gare. Elle a un sœur."
    )


def test_names_numbers_and_layout_stay():
    corrector = Corrector("le chat dort porte-avions préférée la porte avons Fog").fit()
    text = "Fogg :\tle chta  dort, 3chta\r\n\n- chta@x.fr, la preferee, le porte-avoins, zzzzzz"
    found = corrector.correct_text(text)
    assert found.text == (
        "Fogg :\tle chat  dort, 3chta\r\n\n- chta@x.fr, la préférée, le porte-avions, zzzzzz"
    )
    assert [(c.line, c.word) for c in found.changes][:2] == [(1, "chat"), (3, "préférée")]
    assert (found.names, found.unknown) == (("Fogg",), ("zzzzzz",))
    assert corrector.correct_many(["Chta", "CHTA", "12", ""]) == ["Chat", "CHAT", "12", ""]


def test_a_first_word_gets_a_suggestion_which_is_applied_on_request(run):
    words = "le chat dort peut-être il voit reins ici"
    text = "— Chta dort.\nPeut-etre il voit Reims. Reims dort. CHTA dort. Il dort."
    found = Corrector(words).fit().correct_text(text)
    assert found.text == text
    assert [(c.line, c.word) for c in found.suggestions] == [(1, "Chat"), (2, "Peut-être")]
    applied = Corrector(words).fit().correct_text(text, first_words=True)
    assert applied.text == text.replace("Chta", "Chat").replace("etre", "être")
    assert (applied.names, applied.suggestions) == (("Reims", "CHTA"), ())
    Path("mots.txt").write_text(words, encoding="utf-8")
    line = ["spell", "Chta dort.", "--lexicon", "mots.txt"]
    assert "without --first-words: Chta → Chat" in run(*line, "--out", "changes.csv").err
    assert run(*line, "--first-words").out == "Chat dort.\n"


@pytest.mark.parametrize("context", [None, NgramModel().fit(["le chat"])])
def test_a_repeated_word_is_looked_up_once(monkeypatch, context):
    asked, search = [], Nearby.__call__
    monkeypatch.setattr(Nearby, "__call__", lambda s, word: asked.append(word) or search(s, word))
    text = "le chat " if context else "le chta "
    found = Corrector("le chat", context=context).fit().correct_text(text * 50)
    assert found.text == "le chat " * 50
    assert asked == (["le", "chat"] if context else ["chta"])


def test_what_cannot_be_used_is_named():
    with pytest.warns(ModelWarning, match="maison → villa"):
        corrector = Corrector("chat").fit([("maison", "villa")])
    for call, message in [
        (lambda: corrector.correct("a" * 51), "limit"),
        (lambda: edit_distance("a" * 501, "b"), "limit"),
        (lambda: Corrector().fit(), "needs words"),
        (lambda: Corrector("chat").fit(["ab"]), "not a pair"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def test_the_command(run):
    Path("mots.txt").write_text("le chat dort", encoding="utf-8")
    Path("fautes.csv").write_text("tapé;voulu\ndrot;dort\n", encoding="utf-8")
    line = ["--lexicon", "mots.txt", "--train", "fautes.csv"]
    code, out, err = run("spell", "le chta dort", *line, "--save", "m")
    assert (code, out, "chta" in err) == (0, "le chat dort\n", True)
    changes = json.loads(run("spell", "drot", "--model", "m", "--json").out)["changes"]
    assert changes == [{"line": 1, "typed": "drot", "word": "dort"}]


def test_a_folder_s_changes_name_their_file_and_can_be_given_back(run):
    Path("copies").mkdir()
    Path("copies/léa.txt").write_text("le chat\ndrot", encoding="utf-8")
    Path("copies/tom.txt").write_text("le chta", encoding="utf-8")
    Path("mots.txt").write_text("le chat dort", encoding="utf-8")
    run("spell", "copies", "--lexicon", "mots.txt", "--out", "changes.csv")
    assert Path("changes.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "document;line;typed;correction",
        "léa;2;drot;dort",
        "tom;1;chta;chat",
    ]
    again = run("spell", "chat", "--lexicon", "mots.txt", "--train", "changes.csv", "--save", "m")
    assert "Warning" not in again.err
    assert load("m").made_ == Corrector("a").fit([("drot", "dort"), ("chta", "chat")]).made_


@pytest.mark.parametrize(("counts", "best"), [((1, 900), "chut"), ((900, 1), "chat")])
def test_a_frequency_list_gives_its_counts(run, counts, best):
    Path("mots.txt").write_text("chat {}\r\nchut\t{}\r\n".format(*counts), encoding="utf-8")
    assert run("spell", "chot", "--lexicon", "mots.txt").out == f"{best}\n"


def test_arpa_files_under_their_other_names(run):
    Path("mots.txt").write_text("il va a à la gare", encoding="utf-8")
    NgramModel().fit(["il va à la gare"] * 9 + ["il a"]).to_arpa("fr.lm")
    line = ["spell", "il va a la gare", "--lexicon", "mots.txt", "--context"]
    assert run(*line, "fr.lm").out == "il va à la gare\n"
    Path("fr.arpa.gz").write_bytes(gzip.compress(Path("fr.lm").read_bytes()))
    assert "Unpack it" in run(*line, "fr.arpa.gz").err


def test_wicopaco(real):
    pairs = [real("wicopaco", part) for part in ("train", "dev", "test")]
    assert sum(map(len, pairs)) == 25739
    typed, meant = zip(*random.Random(0).sample(pairs[1], 400), strict=True)
    found = Corrector(lexicon=real("lexique")).fit(pairs[0]).correct_many(typed)
    assert sum(map(str.__eq__, found, meant)) > 0.87 * 400
