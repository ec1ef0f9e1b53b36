"""Unseen marks and numbers, in the three taggers."""

import pytest

import classicnlp as cn
from classicnlp import corpus
from classicnlp.crf import CRFTagger, MaxEntTagger
from classicnlp.hmm import HMMTagger, Likes

KINDS = [HMMTagger, CRFTagger, MaxEntTagger]
MARKS = [*"«»“”‹›„‘—–‒―…¿¡{}•*", "?!", "!!!", "--", "....", "***"]
NUMBERS = ["3,14", "10\u00a0000", "417", "½", "−3", "1.5"]
# The French Treebank's names. The only rare marks are symbols, as in Sequoia.
TEXT = """le/D chat/N dort/V ./PONCT
il/CL dit/V "/PONCT oui/ADV "/PONCT ,/PONCT il/CL dort/V ./PONCT
-/PONCT il/CL voit/V 12/CARD chats/N (/PONCT 250/CARD chiens/N )/PONCT !/PONCT"""
ROWS = [[tuple(pair.split("/")) for pair in line.split()] for line in TEXT.splitlines()] * 25
ROWS += [[("chat", "N"), ("&", "C"), ("chien", "N")], [("le", "D"), ("$", "N")]]


@pytest.fixture(scope="module", params=KINDS)
def tagger(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("likes") / "tagger.cnlp"
    request.param().fit(ROWS).save(path)
    return cn.load(path)


@pytest.mark.parametrize(
    ("known", "tokens", "likes"),
    [
        ('" - ... ( ) ! , %', "« » “ — – … { } ?! ¿ € ‰", '" " " - - ... ( ) ! , % %'),
        ("`` '' -- .", "« » “ ” — …", "`` '' `` '' -- ."),
        ("7 1789 2,5 12,75", "3 2024 3,5 3,14159 ½", "7 1789 2,5 12,75 1789"),
    ],
)
def test_the_nearest_like(known, tokens, likes):
    assert list(map(Likes(known.split()).nearest, tokens.split())) == likes.split()


def test_words_and_symbols_are_not_taken_for_punctuation():
    assert set(map(Likes([",", "."]).nearest, ["chat", "12e", "€", "+", "&", "3", ""])) == {None}


def test_marks_are_punctuation_even_where_a_noun_is_expected(tagger):
    sentences = [[mark, "le", mark, "dort", mark] for mark in MARKS]
    found = tagger.tag_sents(sentences)
    assert {tag for sentence in found for tag in sentence.tags[::2]} == {"PONCT"}
    assert found == [list(tagger.tag(words)) for words in sentences]
    assert found.words == sentences


def test_numbers_and_currencies(tagger):
    found = tagger.tag_sents([["il", "voit", number, "chats"] for number in NUMBERS])
    assert {sentence.tags[2] for sentence in found} == {"CARD"}
    assert tagger.tag("le €").tags == ["D", "N"]


def test_a_number_has_only_the_tags_of_numbers():
    tagger = HMMTagger().fit(ROWS[:3])
    assert tagger.tag(["le", "3,14", "dort"]).tags[1] == "CARD"
    assert (tagger.guess("3,14")["CARD"], tagger.guess("«")["PONCT"]) == (1, 1)


def test_the_working_names_the_stand_in_and_own_features_read_the_text():
    def guillemet(words, i):
        return words[i] in ("«", "&")

    found = CRFTagger(["bias", "word", guillemet]).fit(ROWS).tag("« oui »")
    weights = found.why(0).weights
    assert set(weights) == {'stand-in="', 'word="', "bias", "guillemet"}
    total = sum(weight for weight, _ in weights.values())
    assert total == pytest.approx(found.word_scores[found.path[0], 0])


def test_weights_set_by_hand_have_no_stand_in():
    model = CRFTagger.from_weights(["bias", "word"], {"bias": {"X": 1}, "word=.": {"STOP": 2}})
    assert model.tag(". !").tags == ["STOP", "X"]


def test_a_mark_seen_once_is_no_noun():
    tagger = HMMTagger().fit(corpus.load("phrases"))
    assert tagger.tag("Le « dort dans la —").tags[1::4] == ["PUNCT", "PUNCT"]


def test_dialogue_with_sequoia(real):
    tags = HMMTagger().fit(real("sequoia")).tag("« Oui ! — Non. »").tags
    assert [tags[i] for i in (0, 2, 3, 5, 6)] == ["PUNCT"] * 5
