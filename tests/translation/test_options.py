"""An option acts, or the user is told that it does not."""

import logging

import pytest

import classicnlp as cn
from classicnlp import ModelWarning, corpus
from classicnlp.ngram import NgramModel
from classicnlp.translation import HMMAligner, IBMModel1, IBMModel2, Translator

pytestmark = pytest.mark.filterwarnings("error::classicnlp.ModelWarning")
PAIRS = corpus.load("quotidien")[::4]
SENTENCE = "le chat noir mange une pomme"


def search(translator):
    return translator.translate(SENTENCE).stacks


@pytest.mark.parametrize("phrases", [False, True])
@pytest.mark.parametrize("change", [{"beam": 1}, {"options": 1}, {"max_jump": 0}])
def test_options_of_decoding_act_at_once(phrases, change, tmp_path):
    translator = Translator(phrases).fit(PAIRS)
    before = search(translator)
    expected = search(Translator(phrases, **change).fit(PAIRS))
    assert search(translator.set_params(**change)) == expected != before
    translator.save(tmp_path / "m")
    assert search(cn.load(tmp_path / "m")) == expected


def test_they_are_checked_when_they_act():
    translator = Translator().fit(PAIRS)
    with pytest.raises(cn.InputError, match="beam must be"):
        search(translator.set_params(beam=0))
    with pytest.raises(cn.InputError, match="Give a beam"):
        translator.set_params(beam=None).translate("le " * 9)


def test_the_threshold_of_links_acts_at_once():
    aligner = HMMAligner().fit(PAIRS)
    before = aligner.align_many(PAIRS)
    expected = HMMAligner(threshold=0.9).fit(PAIRS).align_many(PAIRS)
    assert aligner.set_params(threshold=0.9).align_many(PAIRS) == expected != before
    assert aligner.align(*PAIRS[0]).threshold == 0.9


@pytest.mark.parametrize(
    ("model", "data", "use", "change"),
    [
        (Translator(), PAIRS, search, {"phrases": True, "order": 1, "target_language": "fr"}),
        (IBMModel1(), PAIRS, lambda m: m.align(*PAIRS[0]).probability, {"null": False}),
        (IBMModel2(), PAIRS, lambda m: m.align(*PAIRS[0]).probability, {"iterations": 1}),
        (HMMAligner(), PAIRS, lambda m: m.align(*PAIRS[0]).probability, {"max_jump": 2}),
        (NgramModel(), PAIRS.sources, lambda m: m.perplexity([SENTENCE]), {"discount": 0.1}),
    ],
)
def test_other_options_wait_whole_for_the_next_fit(model, data, use, change):
    before, options = use(model.fit(data)), model.get_params()
    with pytest.warns(ModelWarning, match=f"until the next fit: {', '.join(change)}"):
        assert use(model.set_params(**change)) == before
    assert use(model.set_params(**options)) == before
    assert use(model.set_params(**change).fit(data)) != before


def test_a_part_that_is_trained_again_leaves_no_stale_memory():
    words, language = IBMModel1().fit([("chat", "cat")]), NgramModel(2).fit(["cat"])
    translator = Translator.from_tables(words, language)
    assert translator.translate("chat").text == "Cat"
    words.fit([("chat", "tomcat"), ("chat", "puss")])
    for favourite in ("tomcat", "puss"):
        language.fit([favourite])
        assert translator.translate("chat").stacks[-1][0].words == (favourite,)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: NgramModel(k=0.5).fit(["a"]), "k has no effect.*kneser-ney"),
        (lambda: NgramModel(1, smoothing="mle", weights=[1]).fit(["a"]), "weights"),
        (lambda: Translator(max_phrase_length=2).fit(PAIRS[:3]), "max_phrase_length has no effect"),
        (lambda: Translator.from_tables({"a": {"b": 1}}, {"a": {"b": 1}}, order=4), "order"),
        (
            lambda: HMMAligner(agreement=False, threshold=0.5).fit(PAIRS[:3]).align("le", "the"),
            "threshold has no effect",
        ),
    ],
)
def test_an_option_without_effect_is_named(work, message):
    with pytest.warns(ModelWarning, match=message):
        work()


def test_skipped_pairs_are_counted(caplog):
    with caplog.at_level(logging.INFO, "classicnlp"):
        IBMModel1().fit([("le", "the"), ("", "a")])
    assert caplog.messages == ["Skipped, since a side is empty: 1 pair."]
