"""Each stage of question answering on its own, then the whole, then the commands."""

import json
import math
import unicodedata

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime

import classicnlp as cn
from classicnlp import InputError, ModelWarning, corpus, pipeline
from classicnlp.answers import (
    Answerer,
    evaluate_answers,
    exact_match,
    index_passages,
    read_questions,
    sliding_window,
    views,
    word_f1,
)
from classicnlp.answers.candidates import candidates
from classicnlp.answers.clues import clues
from classicnlp.answers.passages import Passage, match_sentences
from classicnlp.answers.questions import type_question
from classicnlp.answers.ranker import ranking_loss
from classicnlp.answers.sentences import Reader
from classicnlp.crf import CRFTagger
from classicnlp.lexicon import Lemmatizer
from classicnlp.report import plain
from classicnlp.syntax import DependencyParser
from tests.figures import bars, ticks

pytestmark = pytest.mark.slow  # The chain is trained first.

TRAIN = corpus.load("savoirs", "answers-train") + corpus.load("savoirs", "answers-dev")
TEST = corpus.load("savoirs", "answers-test")
WHERE, VERNE = "Où est né Jules Verne ?", TEST[0][1]


@pytest.fixture(scope="module")
def chain():
    trees = corpus.load("arbres")
    return pipeline.Pipeline(
        tags=CRFTagger().fit([*trees, *corpus.load("phrases")]),
        lemmas=Lemmatizer().fit(trees),
        syntax=DependencyParser().fit(trees),
        entities=CRFTagger().fit(corpus.load("entites")),
    )


@pytest.fixture(scope="module")
def model(chain):
    return Answerer(chain=chain).fit(TRAIN)


def annotated(text, **layers):
    """A sentence whose labels are given, so that no tagger's mistake comes in."""
    steps = {name: lambda _, given=given: given.split() for name, given in layers.items()}
    return Reader(pipeline.Pipeline(**steps))[text][0]


@pytest.mark.parametrize(
    ("answer", "expected", "exact", "f1"),
    [
        ("Au port du Havre.", "le port Havre", True, 1),
        ("l’été", unicodedata.normalize("NFD", "L'ÉTÉ"), True, 1),
        ("100\u00a0000", "100 000", True, 1),
        ("Verne Jules", "Jules Verne", False, 1),
        ("rue Pasteur, rue Curie", "rue Curie", False, 2 / 3),
        ("", "Nantes", False, 0),
    ],
)
def test_measures(answer, expected, exact, f1):
    assert (exact_match(answer, expected), word_f1(answer, expected)) == (exact, pytest.approx(f1))


@pytest.mark.parametrize(
    ("text", "tags", "kind", "focus"),
    [
        ("Où dort-il ?", "ADV VERB PRON PUNCT", "place", ""),
        ("ou dort-il", "CCONJ VERB PRON", "place", ""),
        ("Il part quand ?", "PRON VERB ADV PUNCT", "date", ""),
        ("En quelle année part-il ?", "ADP DET NOUN VERB PRON PUNCT", "date", "année"),
        ("Combien de chats ?", "ADV ADP NOUN PUNCT", "number", "chats"),
        ("Quel type de gaz ?", "DET NOUN ADP NOUN PUNCT", "which", "gaz"),
        ("Comment s’appelle-t-il ?", "ADV PRON VERB PRON PUNCT", "name", ""),
        ("Qu’est-ce qui tombe ?", "PRON AUX PRON PRON VERB PUNCT", "thing", ""),
        ("Est-ce que Paul dort ?", "AUX PRON SCONJ PROPN VERB PUNCT", "other", ""),
    ],
)
def test_question_types(text, tags, kind, focus):
    question = type_question(annotated(text, tags=tags))
    assert (question.kind, question.word(question.focus)) == (kind, focus)


def test_a_conjunction_parts_a_candidate_from_the_verb():
    question = type_question(annotated("Où est-il né ?", tags="ADV AUX PRON VERB PUNCT"))
    tags = "VERB ADP PROPN CCONJ NOUN ADP PROPN"
    sentence = annotated("Né à Nantes et mort à Amiens", tags=tags)
    [match] = match_sentences(question, {Passage("", sentence.paragraph): [sentence]})
    clue = "past conjunction", "", "place"
    parted = {c.text: clue in clues(question, match, c) for c in candidates(sentence)}
    assert (parted["Nantes"], parted["Amiens"]) == (False, True)


def test_candidates_come_from_entities_tags_and_the_parse():
    sentence = annotated(
        "Le port de Nantes accueille 20 navires.",
        tags="DET NOUN ADP PROPN VERB NUM NOUN PUNCT",
        heads="2 5 4 2 0 7 5 5",
        entities="O O O B-LOC O O O O",
    )
    found = {c.text: c.sources for c in candidates(sentence)}
    assert found["Nantes"] == ("entity", "tags", "parse")
    assert found["port de Nantes"] == found["accueille 20 navires"] == ("parse",)
    assert found["20 navires"] == ("tags", "parse")
    assert not {"de Nantes accueille", "port de", "navires."} & set(found)


@pytest.mark.parametrize(("word", "shape"), [("novembre", "DATE"), ("nombre", "NOUN")])
def test_only_months_look_like_dates(word, shape):
    question, sentence = type_question(annotated("Quand", tags="ADV")), annotated(word, tags="NOUN")
    [match] = match_sentences(question, {Passage("", word): [sentence]})
    assert clues(question, match, *candidates(sentence))["shape", shape, "date"] == 1


def test_the_loss_is_its_formula_and_the_gradient_is_its_slope():
    rng = np.random.default_rng(0)
    X, w, gain = rng.normal(size=(7, 4)), rng.normal(size=4), rng.random(7)
    question, expected = np.array([0, 0, 0, 1, 1, 2, 2]), w @ w
    for q in range(3):
        e = [math.exp(w @ x) for x in X[question == q]]
        expected -= math.log(gain[question == q] @ e / sum(e))
    loss, gradient = ranking_loss(w, X, gain, question, 2)
    assert loss == pytest.approx(expected)
    slope = approx_fprime(w, lambda w: ranking_loss(w, X, gain, question, 2)[0])
    assert gradient == pytest.approx(slope, abs=1e-5)


def test_the_sliding_window():
    assert (
        sliding_window("Qui garde le phare ?", "Un chien dort. Anne garde un lit.", 1, 1) == "Anne"
    )
    assert sliding_window("Qui ?", " … ") == ""


def test_an_answer_is_quoted_from_its_source(model):
    answer = model.answer(WHERE, corpus.load("savoirs"))
    assert "Nantes" in answer.text in answer.sentence in VERNE
    assert answer.source == "p1"
    assert model.answer_many([(WHERE, VERNE)]) == [model.answer(WHERE, VERNE).text]
    assert model.answer_many(pd.DataFrame([(WHERE, "…")])) == [""]
    assert "’" in model.answer("Qui publie Cinq semaines en ballon ?", VERNE).sentence


def test_the_working_adds_up(model):
    def value(cell):
        return float(plain(cell).replace("−", "-").strip("%"))

    answer = model.answer(WHERE, index_passages(corpus.load("savoirs")))
    *_, listed, scores = answer.explain().tables
    *rows, total = scores.rows
    for j, choice in zip((3, 5), answer.choices, strict=False):
        assert sum(value(row[j]) for row in rows) == pytest.approx(value(total[j]))
        assert value(total[j]) == pytest.approx(choice.score, abs=1e-3)
        for row in rows[:-1]:
            assert value(row[1]) * value(row[j - 1]) == pytest.approx(value(row[j]), abs=0.01)
    assert sum(value(row[-1]) for row in listed.rows) == pytest.approx(100, abs=0.4)
    axes = answer.plot().axes[0]
    assert bars(axes)[0] == pytest.approx(answer.to_frame().probability[:10])
    assert ticks(axes.yaxis)[0] == answer.text


def test_every_clue_has_a_name_and_the_heaviest_are_drawn(model):
    assert all(map(views.clue_name, model.weights_))
    drawn = np.abs(bars(model.plot().axes[0])[0])
    assert drawn == pytest.approx(sorted(map(abs, model.weights_.values()))[::-1][: len(drawn)])


def test_doubts_are_told(model):
    def said(question):
        return model.answer(question, corpus.load("savoirs")).explain(brief=True).to_text()

    assert "Not in this passage: émile, zola" in said("Où est né Émile Zola ?")
    assert "cannot say yes or no" in said("Verne est-il né à Nantes ?")
    assert "No answer" in said("Pourquoi xylophone ?")
    with pytest.warns(ModelWarning, match="One question at a time"):
        said("Où est né Jules Verne ? Quand meurt-il ?")


def test_a_long_text_is_searched_by_passages(model):
    novel = "La pluie tombe sur les toits gris. " * 3000 + VERNE
    answer = model.answer(WHERE, novel)
    assert "Nantes" in answer.text
    assert answer.source.startswith("text#")
    with pytest.raises(InputError, match="over the limit"):
        model.answer(WHERE, "verne " * 5000)


def test_scores_and_ceiling(model):
    scores = evaluate_answers(model, TEST, documents=corpus.load("savoirs"))
    given = model.answer_many([row[:2] for row in TEST])
    f1 = [word_f1(text, row[2]) for text, row in zip(given, TEST, strict=True)]
    assert scores.f1 == pytest.approx(np.mean(f1)) == scores.to_frame().f1.mean()
    assert scores.f1 > max(0.4, 2 * scores.window_f1)
    ceiling, steps = scores.ceiling, scores.ceiling.steps
    assert ceiling.score + sum(step.gain for step in steps.values()) == pytest.approx(1)
    assert steps["retrieval"].cumulative == pytest.approx(scores.f1)
    assert steps["candidates"].own > scores.f1
    assert ceiling.best == "ranking"
    assert bars(scores.plot().axes[1])[0] == pytest.approx([100 * s.gain for s in steps.values()])


def test_ceiling_blames_retrieval_when_decoys_hide_the_paragraph(model):
    decoys = {f"{n}.{k}": f"{row[0]} {k}" for n, row in enumerate(TEST) for k in range(3)}
    assert evaluate_answers(model, TEST, documents=decoys).ceiling.best == "retrieval"


def test_a_saved_model_answers_alike(model, chain, tmp_path):
    model.save(tmp_path / "m")
    again = cn.load(tmp_path / "m").set_params(chain=chain)
    assert again.answer(WHERE, VERNE).to_frame().equals(model.answer(WHERE, VERNE).to_frame())
    with pytest.warns(ModelWarning, match="lacks: entities"):
        again.set_params(chain=chain.without("entities")).answer(WHERE, VERNE)


@pytest.mark.parametrize(
    ("triples", "cause"),
    [([], "at least one"), (["abc"], "Item 1 is not"), ([(WHERE, VERNE, " ")], "empty")],
)
def test_bad_triples(chain, triples, cause):
    with pytest.raises(InputError, match=cause):
        Answerer(chain=chain).fit(triples)


def test_an_answer_that_is_no_quotation_is_reported(chain):
    with pytest.warns(ModelWarning, match="not quoted from their paragraphs.*: 2"):
        Answerer(chain=chain).fit([TEST[0], (WHERE, VERNE, "en Bretagne")])


def test_files_of_questions(tmp_path):
    table = pd.DataFrame(TEST[:6], columns=["Question", "Paragraphe", "Réponse"])
    table.iloc[:, ::-1].to_csv(tmp_path / "q.csv", sep=";", index=False, encoding="cp1252")
    assert read_questions(tmp_path / "q.csv") == TEST[:6]
    assert set(read_questions(corpus.info("savoirs").folder / "questions.json")) == {*TRAIN, *TEST}
    (tmp_path / "q.json").write_text('{"data": [{}]}')
    with pytest.raises(InputError, match="SQuAD"):
        read_questions(tmp_path / "q.json")


@pytest.mark.slow
def test_the_commands(run, chain, monkeypatch, tmp_path):
    monkeypatch.setattr(pipeline, "french", lambda without=(), **_: chain.without(*without))
    done = run("answer", "--save", "m", "--explain", "--locale", "fr")
    assert "Nantes" in done.out.split("Réponse")[-1]
    assert "corpus fetch piaf" in done.err
    (tmp_path / "dossier").mkdir()
    for name, text in {"verne": VERNE, "loire": TEST[6][1]}.items():
        (tmp_path / "dossier" / f"{name}.txt").write_text(text, "utf-8")
    for line in ([WHERE, "dossier"], ["dossier", WHERE]):
        assert json.loads(run("answer", *line, "--model", "m", "--json").out)["source"] == "verne"
    assert "Nantes" in run("answer", WHERE, VERNE, "--model", "m").out
    assert "lacks: entities" in run("answer", "--model", "m", "--without", "entities").err
    assert "neither a file" in run("answer", WHERE, "dosier/", "--model", "m").err
    (tmp_path / "q.txt").write_text(f"{WHERE}\n{TEST[6][0]}\n", "utf-8")
    run("answer", "dossier", "--questions", "q.txt", "--model", "m", "--out", "r.csv")
    assert corpus.read_table(tmp_path / "r.csv").values("passage") == ["verne", "loire"]
    scores = json.loads(run("evaluate", "answers", "--model", "m", "--json").out)
    assert scores["f1"] > scores["window_f1"]
    assert list(scores["ceiling"]) == ["retrieval", "candidates", "ranking"]
