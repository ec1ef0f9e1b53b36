"""`classicnlp search`, `lsa` and `evaluate search`."""

import json

import pytest

from classicnlp.corpus import read_run, read_table

TEXTS = {"a": "Le jaguar chasse en forêt.", "b": "Le moteur de la Jaguar.", "c": "La forêt dort."}


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "docs").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "docs" / f"{name}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "queries.txt").write_text("q1: jaguar\nq2: moteur\n")
    (tmp_path / "qrels").write_text("q1 0 a 1\nq1 0 b 0\nq2 0 b 1\n")


def ids(outcome):
    return [hit["id"] for hit in json.loads(outcome.out)["hits"]]


def test_no_options(run):
    assert "[voitures] [électriques]" in run("search", "--locale", "fr").out
    assert "hôpital" in run("lsa").out.split("Nearest to")[1]
    systems = json.loads(run("evaluate", "search", "--json").out)["systems"]
    assert list(systems) == ["tfidf", "bm25", "lsa"]


def test_a_folder_feedback_and_a_saved_index(run, tmp_path):
    assert ids(run("search", "docs", "jaguar", "--json", "--save", "index")) == ["b", "a"]
    assert ids(run("search", "docs", "-", "--json", stdin="foret")) == ["c", "a"]
    marks = ["--relevant", "a", "--nonrelevant", "b", "--plot", "move.svg"]
    assert ids(run("search", "--model", "index", "jaguar", "--json", *marks)) == ["a", "b", "c"]
    assert (tmp_path / "move.svg").stat().st_size > 1000
    assert "q × w" in run("search", "docs", "jaguar", "--explain").out
    assert "No document holds" in run("search", "docs", "tigre").out


def test_a_thesaurus(run, tmp_path):
    (tmp_path / "syn.txt").write_text("fauve: jaguar, moteur")
    found = run("search", "docs", "fauve", "--thesaurus", "syn.txt", "--refuse", "moteur", "--json")
    assert json.loads(found.out)["weights"] == {"jaguar": 0.5}


def test_the_interactive_loop(run):
    result = run("search", "docs", "-i", stdin="+1\njaguar\n+9\n+2 -1\n?1\n=3\nq\nmoteur\n")
    assert result.code == 0
    assert "Type a query first" in result.err
    assert "no result 9" in result.err
    assert "Rank 1: a" in result.out
    assert result.out.split("=3")[1].split("search>")[0].strip() == TEXTS["c"]


def test_accepting_suggestions_in_the_loop(run):
    before, after = run("search", "gazette", "grippe", "-i", stdin="*\nvirus\n").out.split(
        "accept "
    )
    assert "sante14" not in before
    assert "sante14" in after
    assert "refused" in after


def test_from_queries_to_a_run_to_its_measures(run, tmp_path):
    run("search", "docs", "--queries", "queries.txt", "--run", "mine.run")
    assert list(read_run(tmp_path / "mine.run")["q1"]) == ["b", "a"]
    saved = run("evaluate", "search", "--run", "mine.run", "--judgments", "qrels", "--json")
    assert json.loads(saved.out)["systems"]["mine.run"]["map"] == 0.75
    files = ["--queries", "queries.txt", "--judgments", "qrels", "--out", "out.csv"]
    assert run("evaluate", "search", "docs", "--ranking", "tfidf", *files).code == 0
    assert read_table(tmp_path / "out.csv").values("map") == ["0,5", "1"]


def test_feedback_and_kappa(run):
    found = json.loads(run("evaluate", "search", "--feedback", "rocchio", "--json").out)
    assert found["tests"]["after"]["difference"] > 0.1
    judges = ["--judgments", "qrels", "--second-judge", "qrels", "--json"]
    assert json.loads(run("evaluate", "search", *judges).out)["kappa"] == 1


def test_lsa_files(run, tmp_path):
    outputs = ["--plot", "map.svg", "--scree", "scree.svg", "--vectors", "v.csv", "--save", "lsa"]
    first = run("lsa", "docs", "--word", "jaguar", "--similar", "a", "--json", *outputs)
    assert (
        first.out
        == run("lsa", "--model", "lsa", "--word", "jaguar", "--similar", "a", "--json").out
    )
    assert read_table(tmp_path / "v.csv").values("name")[-4:] == ["moteur", "a", "b", "c"]
    assert "forêt" in (tmp_path / "map.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("search cours/ jaguar", "cours/"),
        ("search cours -i", "cours"),
        ("search docs jaguar --relevant z", "'z'"),
        ("search docs jaguar --tiers x", "--tiers"),
        ("search docs --relevant a", "query"),
        ("search docs jaguar --ranking bm", "bm25"),
        ("lsa docs --word tigre", "'tigre'"),
        ("evaluate search docs", "--judgments"),
        ("evaluate search docs --judgments qrels", "--queries"),
        ("evaluate search --judgments qrels", "unknown document 'a'"),
        ("evaluate search --measure bleu", "'bleu'"),
    ],
)
def test_bad_input(run, arguments, message):
    result = run(*arguments.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
