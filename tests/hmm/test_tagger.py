"""The trained tagger."""

import random

import pytest

import classicnlp as cn
from classicnlp import InputError, corpus
from classicnlp.corpus.tagged.conllu import UPOS
from classicnlp.evaluation import evaluate_tagger
from classicnlp.hmm import HMM, HMMTagger

TAGS = ["DET", "NOUN", "VERB"]
TINY = [list(zip(s.split(), TAGS, strict=True)) for s in ("le chat dort", "le chien mange")]
PHRASES = corpus.load("phrases")
TAGGER = HMMTagger().fit(PHRASES)


@pytest.mark.parametrize("order", [2, 3])
def test_an_unknown_word_and_an_empty_sentence_leave_the_model_unchanged(order, tmp_path):
    tagger = HMMTagger(order=order).fit(TINY)
    tagger.save(tmp_path / "before")
    assert tagger.tag("le hibou dort").tags == TAGS
    assert list(tagger.tag("")) == []
    assert tagger.tag_sents([[], ["le", "chat", "dort"], ""]) == [[], TINY[0], []]
    tagger.save(tmp_path / "after")
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


def test_contractions_by_context():
    tagged = dict(TAGGER.tag("Il mange des pommes au bord du lac."))
    assert (tagged["des"], tagged["au"], tagged["du"]) == ("DET", "ADP+DET", "ADP+DET")
    assert dict(TAGGER.tag("La porte des voisins est ouverte."))["des"] == "ADP+DET"
    assert dict(TAGGER.tag(cn.tokenize("Il va au port.")))["au"] == "ADP+DET"


def test_contractions_are_learned_from_bare_pairs_too():
    assert HMMTagger().fit([list(s) for s in PHRASES]).tag("Il va au port.").tags[2] == "ADP+DET"


def test_an_unknown_word_is_never_a_contraction():
    found = TAGGER.tag_sents(
        [f"Il parle {word} chat ." for word in ("zau", "Zaux", "xdu", "blaquel")]
    )
    assert {tag for sentence in found for _, tag in sentence} <= UPOS


def test_suffixes_guess_unknown_words():
    assert next(iter(TAGGER.guess("zorglubement"))) == "ADV"
    assert next(iter(TAGGER.guess("Zorglub"))) == "PROPN"
    test = corpus.load("phrases", "test")
    assert TAGGER.score(test) > HMMTagger(suffix_length=0).fit(PHRASES).score(test)


def test_sentence_order_does_not_matter():
    shuffled = random.Random(0).sample(PHRASES, len(PHRASES))
    texts = corpus.load("phrases", "test").texts
    assert HMMTagger().fit(shuffled).tag_sents(texts) == TAGGER.tag_sents(texts)


def test_forcing_and_explaining():
    trellis = TAGGER.viterbi("La petite ferme la porte.", force={"ferme": "NOUN"})
    assert trellis.tags[2] == "NOUN"
    assert trellis.ratio >= 1
    assert "best tags of each column" in trellis.explain().to_text()
    assert "maximum times the emission" in trellis.cell(2, "NOUN").explain().to_text()
    assert "Trigram tagger" in TAGGER._repr_html_()


def test_the_excerpt_is_an_editable_model(tmp_path):
    tagger, sentence = HMMTagger(2, own_states=0).fit(PHRASES), "Le hibou du voisin dort."
    tagger.excerpt(sentence).to_toml(tmp_path / "m.toml")
    model = HMM.from_toml(tmp_path / "m.toml")
    edited, trained = model.viterbi(model.sentence), tagger.tag(sentence)
    assert edited.tags == trained.tags
    assert edited.log_probability == pytest.approx(trained.log_probability)


def test_saving_and_refitting(tmp_path):
    TAGGER.save(tmp_path / "t.cnlp")
    loaded, texts = cn.load(tmp_path / "t.cnlp"), PHRASES.texts[:50]
    assert loaded.tag_sents(texts) == TAGGER.tag_sents(texts)
    assert loaded.fit(TINY).tag("le hibou dort").tags == TAGS


def test_new_options_act_at_the_next_fit_and_a_failed_fit_loses_nothing(monkeypatch):
    tagger = HMMTagger().fit(TINY)
    assert tagger.tag("le chat dort").factors[2].history == "DET NOUN"
    assert tagger.set_params(order=2).fit(TINY).tag("le chat dort").factors[2].history == "NOUN"
    monkeypatch.setattr("classicnlp.hmm.tagger.transitions.MAX_TABLE_CELLS", 1)
    with pytest.raises(InputError, match="States × states"):
        tagger.fit(PHRASES[:5])
    assert tagger.tag("le chat dort").tags == TAGS


def test_a_guess_ignores_how_accents_are_typed():
    assert TAGGER.guess("zorglube\u0301e") == TAGGER.guess("zorglubée")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HMMTagger().tag("le"), "not trained"),
        (lambda: HMMTagger().fit([]), "no tagged sentence"),
        (lambda: HMMTagger(4).fit(TINY), "order"),
        (lambda: HMMTagger().fit([[("w", str(i)) for i in range(1001)]]), "over the limit"),
        (lambda: TAGGER.tag_sents("le chat"), "takes a list"),
        (lambda: TAGGER.excerpt("le chat"), "bigram"),
        (lambda: TAGGER.viterbi("le chat", force={0: "VERB"}), "It allows: DET"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message) as english:
        call()
    cn.set_locale("fr")
    with pytest.raises(InputError) as french:
        call()
    assert str(french.value) != str(english.value)


def test_words_and_tags_differ_in_number():
    with pytest.raises(InputError, match="3 words but 2 tags"):
        HMMTagger().fit([["le", "chat", "dort"]], [TAGS[:2]])


def test_evaluation_counts():
    test = [[("le", "DET"), ("hibou", "NOUN"), ("dort", "ADJ")]]
    scores = evaluate_tagger(HMMTagger().fit(TINY), test, TINY)
    assert (scores.accuracy, scores.known_accuracy, scores.unknown_accuracy) == (2 / 3, 0.5, 1)
    assert scores.baseline == 1 / 3
    assert scores.errors == {("dort", "ADJ", "VERB"): 1}


@pytest.mark.parametrize(("order", "least"), [(3, 0.9755), (2, 0.968)])
def test_sequoia(real, order, least):
    assert HMMTagger(order).fit(real("sequoia")).score(real("sequoia", "test")) >= least
