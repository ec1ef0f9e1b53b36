"""The lemmatiser: each source in its turn, with its working."""

import pytest
from hypothesis import given, strategies as st

import classicnlp as cn
from classicnlp import InputError
from classicnlp.corpus import TaggedSentence
from classicnlp.lexicon import Lemmatizer, Lexicon
from classicnlp.lexicon.rules import Rule
from tests.figures import bars, ticks


def sentence(text):
    words, tags, lemmas = zip(*(item.split("/") for item in text.split()), strict=True)
    return TaggedSentence(zip(words, tags, strict=True), lemmas=lemmas)


TRAIN = [
    sentence("Les/DET/le chevaux/NOUN/cheval vont/VERB/aller à/ADP/à Rome/PROPN/Rome"),
    sentence("il/PRON/lui ferme/VERB/fermer la/DET/le ferme/NOUN/ferme zorgs/NOUN/_"),
    sentence("canaux/NOUN/canal tuyaux/NOUN/tuyau sont/VERB/être"),
]
LEXICON = Lexicon(
    [
        *[("ferme", "fermer", "VER"), ("ferme", "ferme", "NOM"), ("vont", "aller", "VER")],
        *[("chevaux", "cheval", "NOM"), ("canaux", "canal", "NOM"), ("sont", "être", "VER")],
        *[("porte", "porte", "NOM", 9), ("porte", "porter", "VER"), ("oeufs", "oeuf", "NOM")],
        *[("étau", "étau", "NOM"), ("gnôles", "gnole", "NOUN")],
    ]
)
MODEL = Lemmatizer(lexicon=LEXICON).fit(TRAIN)


@pytest.mark.parametrize(
    ("word", "tag", "lemma", "source"),
    [
        ("ferme", "VERB", "fermer", "corpus"),
        ("Ferme", "NOUN", "ferme", "corpus"),
        ("-t-il", "PRON", "lui", "corpus"),
        ("porte", "VERB", "porter", "lexicon"),
        ("porte", "NOUN", "porte", "lexicon"),
        ("œufs", "NOUN", "œuf", "lexicon"),
        ("gnôles", "NOUN", "gnole", "lexicon"),  # Its category is the tag itself.
        ("bocaux", "NOUN", "bocal", "rule"),
        ("étaux", "NOUN", "étau", "rule"),  # The commoner rule gives no lemma of the lexicon.
        ("Porte", "PROPN", "Porte", "rule"),
        ("zorgs", "X", "zorgs", "unchanged"),
    ],
)
def test_each_source(word, tag, lemma, source):
    assert MODEL.lemma(word, tag)[2:4] == (lemma, source)


@given(st.text("abÉé-", min_size=1), st.text("abÉé-", min_size=1))
def test_a_rule_makes_the_lemma_that_it_came_from(word, lemma):
    assert Rule.between(word, lemma)(word) == lemma


def test_the_working_gives_the_counts():
    found = MODEL.lemmatize([("bocaux", "NOUN"), ("porte", "VERB"), ("la", "DET")])
    text = found.explain().to_text()
    assert "-ux → -l: 2 of 3 NOUN in -aux" in text
    assert "listed as VER, right for 3 of 3 VERB" in text and "1 of 1 occurrence" in text
    assert list(found.to_frame()["source"]) == ["rule", "lexicon", "corpus"]
    assert bars(found.plot().axes[0]) == [[1, 1, 1, 0]]


def test_the_model_shows_its_commonest_rule():
    (axes,) = MODEL.plot().axes
    assert (ticks(axes.yaxis)[0], bars(axes)[0][0]) == ("NOUN  -ux → -l", 2)
    assert "-ux → -l" in MODEL.explain().to_text()


def test_many_sentences_saved_and_scored(tmp_path):
    MODEL.save(tmp_path / "a")
    model = cn.load(tmp_path / "a")
    found = model.lemmatize_sents([[("au", "ADP+DET"), ("bocaux", "NOUN")], []])
    assert [s.lemmas for s in found] == [["à", "le", "bocal"], []]
    assert model.score([sentence("porte/VERB/porter étaux/NOUN/étal x/X/_")]) == 0.5


def test_there_must_be_something_to_learn_from():
    with pytest.raises(InputError, match="no lemma to learn from"):
        Lemmatizer().fit([[("a", "X")]])
    assert Lemmatizer(lexicon=LEXICON).fit([]).lemma("porte", "VER").lemma == "porter"
