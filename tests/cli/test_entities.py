"""`entities`, `evaluate entities` and `evaluate pipeline`."""

import json

import pytest

import classicnlp as cn
from classicnlp import corpus
from classicnlp.crf import CRFTagger

TEXT = "Mme Hélène Roux quitte l’Italie."


@pytest.fixture
def small(tmp_path):
    """Thirty sentences with parts of speech and entities, as a user's own file."""
    blocks = (corpus.info("entites").folder / "train.txt").read_text("utf-8").split("\n\n")
    (tmp_path / "small.txt").write_text("\n\n".join(blocks[:30]), "utf-8")
    return "small.txt"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("crf") / "ner.model"
    CRFTagger(iterations=20).fit(corpus.load("entites")).save(path)
    return path


@pytest.mark.slow
def test_no_options(run):
    assert "M. [Valjean PER] quitte [Trouville LOC]" in run("entities").out
    assert "Précision" in run("evaluate", "entities", "--locale", "fr").out
    assert "The step to improve is entities" in run("evaluate", "pipeline").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_files_as_users_save_them(run, saved, tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.replace(" Roux", "\r\nRoux").encode(encoding))
    assert json.loads(run("entities", "a.txt", "--model", saved, "--json").out) == [
        {"text": "Hélène Roux", "label": "PER", "start": 4, "end": 15},
        {"text": "Italie", "label": "LOC", "start": 25, "end": 31},
    ]


def test_formats(run, saved, tmp_path):
    def out(*options):
        return run("entities", "-", "--model", saved, *options, stdin=TEXT).out

    assert "Hélène\tI-PER\nRoux\tI-PER\n" in out("--format", "io")
    assert "Italie;LOC;25;31" in out("--format", "csv")
    assert "deciding clues" in out("--explain", "--plot", "t.svg")
    assert (tmp_path / "t.svg").exists()
    for scheme in ("bio", "io"):
        (tmp_path / scheme).write_text(out("--format", scheme), "utf-8")
    scores = run("evaluate", "entities", "--test", "bio", "--predicted", "io", "--json").out
    assert (json.loads(scores)["right"], json.loads(scores)["f1"]) == (2, 1)
    assert "No entity" in run("entities", "-", "--model", saved).out


def test_own_corpus_and_word_list(run, small, tmp_path):
    (tmp_path / "mes villes.txt").write_text("Dijon\r\nAmiens\r\n\r\nZorg\r\n")
    options = ["--train", small, "--list", "mes villes.txt", "--method", "maxent"]
    first = run("entities", "Il aime Zorg", *options, "--save", "m", "--explain").out
    assert "list1_mes_villes=first" in cn.load("m").tag("Il aime Zorg").why(2).weights
    assert run("entities", "Il aime Zorg", "--model", "m", "--explain").out == first
    assert "tenth sentence" in run("evaluate", "entities", "--train", small).err


def test_ablation(run, tmp_path, monkeypatch, small):
    monkeypatch.setattr("classicnlp.crf.ENTITY_FEATURES", ["word", "capital"])
    found = json.loads(run("evaluate", "entities", "--train", small, "--ablation", "--json").out)
    assert found["alone"]["word"] == found["without"]["capital"]


def test_pipeline_on_own_files(run, small, saved):
    def steps(*options):
        return list(json.loads(run("evaluate", "pipeline", "--json", *options).out)["steps"])[2:]

    assert steps("--train", small, "--tags-column", 2) == ["tags", "entities"]
    assert steps("--train", "phrases") == ["tags"]
    assert steps("--model", saved, "--test", small) == ["entities"]


def test_a_saved_crf_serves_the_tagging_commands(run):
    CRFTagger(iterations=10).fit(corpus.load("phrases")[:100]).save("pos")
    assert "2-3\tau" in run("tag", "Va au marché.", "--model", "pos").out
    assert "Weights" in run("tag", "Va au marché.", "--model", "pos", "--explain").out
    assert "all words" in run("evaluate", "tagger", "--model", "pos", "--test", "phrases").out
    assert "not entities" in run("entities", "--model", "pos").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("entities absent.txt", "Cannot read"),
        ("entities --train phrases", "nor a corpus of this kind"),
        ("entities --train pos.txt", "not entities"),
        ("entities --method svm", "Unknown method"),
        ("entities --model m --train entites", "trained already"),
        ("evaluate entities --model m", "--test"),
        ("evaluate pipeline --train pos.txt", "Nothing can be held out"),
        ("evaluate pipeline --train verne", "neither tags nor entities"),
    ],
)
def test_bad_input(run, tmp_path, arguments, message):
    (tmp_path / "pos.txt").write_text("le/DET chat/NOUN\n")
    outcome = run(*arguments.split())
    assert outcome.code == 2
    assert message in outcome.err
