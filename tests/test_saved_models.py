"""Models saved by a release must open, and answer alike, in every later one.

Never rewrite a file of `tests/saved/`. For a new kind or format, add a case and run this module:
it writes only what is missing.
"""

import json
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import classicnlp as cn
from classicnlp.corpus import Lexicon, TaggedSentence
from classicnlp.loading import savable_classes
from classicnlp.ngram import NgramModel
from classicnlp.pipeline import Pipeline
from classicnlp.storage import FORMAT_VERSION

KINDS = {kind.__name__: kind for kind in savable_classes()}
FOLDER = Path(__file__).parent / "saved"
TEXTS = ["un avocat plaide au tribunal devant le juge", "un avocat mûr en salade de tomates"] * 4
TEXTS += ["le juge du tribunal plaide", "une salade de tomates"]
LABELS = ["droit", "cuisine"] * 5
ASKED = ["le juge et son avocat", "avocat en salade"]
BRISE = "la petite brise la glace"
PAIRS = [("le chat dort", "the cat sleeps"), ("le chien", "the dog"), ("un chien", "a dog")]
TAGGED = [[("il", "PRON"), ("va", "VERB"), ("à", "ADP"), ("le", "DET"), ("port", "NOUN")]]
CHAIN = Pipeline(tags=lambda words: ["NUM" if w.isdigit() else "NOUN" for w in words])
TREE = TaggedSentence(
    TAGGED[0],
    lemmas=["lui", "aller", "à", "le", "port"],
    heads=[2, 0, 5, 5, 2],
    relations=["nsubj", "root", "case", "det", "obl"],
)
LEXICON = Lexicon([("port", "port", "NOM"), ("lac", "lac", "NOM"), ("vont", "aller", "VERB")])


def fitted(*data, **options):
    return lambda kind: kind(**options).fit(*data)


def through_arpa(kind):
    with tempfile.TemporaryDirectory() as folder:
        kind(order=2).fit(TEXTS).to_arpa(Path(folder, "model.arpa"))
        return kind.from_arpa(Path(folder, "model.arpa"))


CLASSIFIER = fitted(TEXTS, LABELS), lambda m: m.predict(ASKED)
ALIGNER = fitted(PAIRS), lambda m: m.align("le chien dort", "the dog sleeps").posteriors
TAGGER = fitted(TAGGED), lambda m: [m.tag("il va au lac").tags, m.tag("il va").probability]
CASES = {
    "Analyzer": (lambda kind: kind(stem=True, stop_words=True), lambda m: m(TEXTS[1])),
    "Vocabulary": (lambda kind: kind(["la", "brise"]), lambda m: m.encode(["brise", "mer"])),
    "MajorityBaseline": CLASSIFIER,
    "RandomBaseline": CLASSIFIER,
    "HMM": (lambda kind: kind.example("brise"), lambda m: m.viterbi("la glace").log_probability),
    "HMMTagger": TAGGER,
    "NgramModel": (fitted(TEXTS), lambda m: m.perplexity(ASKED)),
    "TfIdf": (fitted(TEXTS), lambda m: m.transform(ASKED).toarray()),
    "LSA": (fitted(TEXTS), lambda m: m.transform(ASKED)),
    "Index": (fitted(TEXTS, ranking="lsa"), lambda m: m.search_many(ASKED, 3)),
    "Thesaurus": (fitted(TEXTS), lambda m: m.related("juge")),
    "KNN": CLASSIFIER,
    "NaiveBayes": (CLASSIFIER[0], lambda m: m.predict_proba(ASKED)),
    "MaxEnt": (CLASSIFIER[0], lambda m: m.predict_proba(ASKED)),
    "LinearSVM": (CLASSIFIER[0], lambda m: m.decision_function(ASKED)),
    "IBMModel1": ALIGNER,
    "IBMModel2": ALIGNER,
    "HMMAligner": ALIGNER,
    **dict.fromkeys(["IBMModel3", "IBMModel4", "IBMModel5"], ALIGNER),
    "Translator": (fitted(PAIRS), lambda m: m.translate("un chat").text),
    "Translator-phrases": (fitted(PAIRS, phrases=True), lambda m: m.translate("un chat").text),
    "CRFTagger": TAGGER,
    "MaxEntTagger": TAGGER,
    "ADTree": (fitted(TEXTS, LABELS, steps=2), lambda m: m.decision_function(ASKED)),
    "Delta": (fitted(TEXTS, LABELS, words=8), lambda m: m.distances(ASKED)),
    "FrequentWords": (fitted(TEXTS, words=8), lambda m: m.transform(ASKED)),
    "Ngrams": (lambda kind: kind(n=(2, 3), characters=True), lambda m: m(ASKED[1])),
    "Lexicon": (
        lambda kind: kind([("chevaux", "cheval", "NOM", 3)]),
        lambda m: m.lookup("Chevaux"),
    ),
    "Lemmatizer": (
        fitted([TaggedSentence([("chapeaux", "NOUN")], lemmas=["chapeau"])]),
        lambda m: m.lemmatize([("bateaux", "NOUN")]).lemmas,
    ),
    "PCFG": (
        fitted(["(S (NP (D le) (A petit) (N chat)) (V dort))"], horizontal=1, parent=True),
        lambda m: m.parse("le petit loup dort").probability,
    ),
    "DependencyParser": (
        fitted([TaggedSentence(TAGGED[0], heads=[2, 0, 5, 5, 2])], iterations=2),
        lambda m: m.parse(TAGGED[0]).heads,
    ),
    "Answerer": (
        fitted([("Quand plaide Léa ?", "Léa plaide en 1900 au tribunal.", "1900")], chain=CHAIN),
        lambda m: (
            m.set_params(chain=CHAIN).answer("Quand part Tom ?", "Tom part en 1850.").probabilities
        ),
    ),
    "Corrector": (
        fitted([("jgue", "juge")], lexicon=TEXTS),
        lambda m: m.correct("salde").candidates[0].product,
    ),
    "NgramModel-katz": (fitted(TEXTS, smoothing="katz"), lambda m: m.perplexity(ASKED)),
    "SenseInducer": (
        fitted([TEXTS[0], TEXTS[1]] * 6, word="avocat", window=0),
        lambda m: m.predict(ASKED),
    ),
    "SenseClassifier": (fitted(TEXTS, LABELS, word="avocat"), lambda m: m.predict(ASKED)),
    # Options that add something to the file.
    "Analyzer-lemmas": (lambda kind: kind(lemmas=LEXICON), lambda m: m("Ils vont au lac")),
    **{
        f"{name}-lexicon": (fitted(TAGGED, lexicon=LEXICON), TAGGER[1])
        for name in ("HMMTagger", "CRFTagger", "MaxEntTagger")
    },
    "Lemmatizer-lexicon": (
        fitted([TREE], lexicon=LEXICON),
        lambda m: [(x.lemma, x.source) for x in m.lemmatize([("vont", "VERB"), ("il", "PRON")])],
    ),
    "DependencyParser-relations": (
        fitted([TREE], iterations=3),
        lambda m: [m.parse(TREE).heads, m.parse(TREE).relations],
    ),
    "PCFG-typed": (
        lambda kind: kind.example("brise"),
        lambda m: [(r.brackets, r.probability) for r in m.parse(BRISE).readings(2)],
    ),
    "NgramModel-arpa": (through_arpa, lambda m: m.perplexity(ASKED)),
    "Corrector-context": (
        lambda kind: kind([*TEXTS, "dé"], context=NgramModel().fit([*TEXTS, "un dé"])).fit(),
        lambda m: [c[:3] for c in m.correct("dé", "une salade", "tomates").candidates],
    ),
    "IBMModel4-classes": (
        fitted(PAIRS, source_classes={"chat": "N", "chien": "N"}, target_classes={"the": "D"}),
        ALIGNER[1],
    ),
}
SAVED = sorted(FOLDER.glob("*/*.cnlp"))


def leaves(value):
    """An answer as a flat list of numbers and strings."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        value = list(value.items())
    return (
        [x for item in value for x in leaves(item)] if isinstance(value, list | tuple) else [value]
    )


def test_every_kind_has_a_file_in_the_current_format():
    names = {path.stem for path in SAVED if path.parent.name == str(FORMAT_VERSION)}
    assert names == set(CASES) >= set(KINDS)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_opens_and_answers_as_it_did(path, tmp_path):
    model, ask = cn.load(path), CASES[path.stem][1]
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    close = [pytest.approx(x, rel=1e-5, abs=1e-9) if isinstance(x, float) else x for x in expected]
    assert leaves(ask(model)) == close
    model.save(tmp_path / "again")
    assert leaves(ask(cn.load(tmp_path / "again"))) == leaves(ask(model))
    assert not hasattr(model, "explain") or model.explain().to_html()


@settings(max_examples=100)
@given(st.sampled_from(SAVED), st.floats(0, 0.999))
def test_a_cut_file_is_refused(tmp_path_factory, path, share):
    cut, data = tmp_path_factory.getbasetemp() / "cut.cnlp", path.read_bytes()
    cut.write_bytes(data[: int(share * len(data))])
    with pytest.raises(cn.InputError, match="cut short"):
        cn.load(cut)


if __name__ == "__main__":
    for name, (build, ask) in CASES.items():
        path, kind = FOLDER / str(FORMAT_VERSION) / f"{name}.cnlp", name.split("-")[0]
        if not path.exists():
            model = build(KINDS[kind])
            answer = json.dumps(leaves(ask(model)), ensure_ascii=False)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".json").write_text(answer + "\n", encoding="utf-8")
            model.save(path)
