"""`classicnlp study`: its report and its subcommands."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from classicnlp import corpus

COMMANDS = "frequencies growth segments concordance course collocations"
COMMANDS += " specificities correspondence classes"
ODD = "<script>alert(1)</script>"


@pytest.mark.parametrize("name", COMMANDS.split())
def test_each_command_prints_or_writes_its_whole_table(run, name):
    assert run("study", name).out.count("\n") > 5
    rows = json.loads(run("study", name, "--json").out)
    assert run("study", name, "--out", "a.csv", "--plot", "a.svg").code == 0
    table = corpus.read_table("a.csv")
    assert (list(table.header), len(table.rows)) == (list(rows[0]), len(rows))
    assert Path("a.svg").read_text().count("<path") > 10


@pytest.fixture
def novels(run):
    speeches = corpus.load("voeux")
    Path("romans").mkdir()
    for id, text in speeches.items():
        Path(f"romans/v{id}.txt").write_text(f"{text}\n=SOMME(1) zut {ODD}", encoding="utf-8")
    names = {"Valcime": ODD, "Forgeville": "=1+1", "Port-Salin": "$a_b$"}
    rows = [
        [f"v{id}", names[x["commune"]], x["commune"] == "Valcime"]
        for id, x in speeches.metadata.items()
    ]
    corpus.write_table("romans.csv", ["fichier", "auteur", "montagne"], [*rows, ["v99", "x", ""]])
    return "romans", "--metadata", "romans.csv", "--by", "auteur"


@pytest.mark.slow
def test_the_report_is_one_page_with_its_files_and_keeps_text_as_text(run, novels):
    assert run("study", *novels, "--word", "zut", "--out", "rapport/1").code == 0
    page = BeautifulSoup(Path("rapport/1/index.html").read_text(encoding="utf-8"), "html.parser")
    assert not page("script")
    assert all(image["src"].startswith("data:") for image in page("img"))
    links = {a["href"] for a in page("a") if a["href"][0] != "#"}
    assert links | {"index.html"} == {path.name for path in Path("rapport/1").iterdir()}
    assert len(page("img")) == sum(name.endswith(".svg") for name in links) == 6
    for said in (
        f"{ODD} over-uses: ",
        "rows with no file: v99",
        "auteur and montagne are confounded",
    ):
        assert said in page.get_text()
    assert "\n'=1+1;" in Path("rapport/1/specificities.csv").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_report_replaces_an_earlier_one_and_nothing_else(run, novels):
    assert run("study", "--word", "mer", "--word", "neige", "--out", "r").code == 0
    Path("r/notes.csv").write_text("à moi", encoding="utf-8")
    assert run("study", "--out", "r").code == 0
    assert Path("r/notes.csv").exists()
    assert not Path("r/concordance-2.csv").exists()
    Path("documents.csv").write_text("à moi", encoding="utf-8")
    assert "no report wrote: documents.csv" in run("study", "--out", ".").err
    assert "inside the corpus" in run("study", *novels, "--out", "romans/r").err


def test_a_tiny_text_gets_what_can_be_had(run):
    Path("a.txt").write_text("Il pleut.\n\nLe vent.\nLa mer.\n")
    code, out, err = run("study", "a.txt", "--locale", "fr")
    assert code == 0
    assert "un seul document" in err
    assert "Trop peu de texte" in out
    for option, place in [((), ["a", 4]), (("--lines",), ["4", 1])]:
        (line,) = json.loads(run("study", "concordance", "mer", "a.txt", "--json", *option).out)
        assert [line["document"], line["line"]] == place


def test_sub_corpora_and_urns(run):
    where = "--where", "commune=Valcime,Forgeville", "--where", "annee=2010-2019"
    lines = json.loads(run("study", "concordance", "climat", *where, "--json").out)
    assert [line["annee"] for line in lines] == ["2015", "2016"]
    assert run("study", "specificities", "--word", "Mer").out.count("An urn holds") == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--by auteur", "Unknown variable 'auteur'"),
        ("nulle-part", "neither a file nor a corpus"),
        ("--where commune", "--where takes"),
        ("concordance mer --sort up", "Unknown sort"),
        ("correspondence --words 1", "too small"),
        ("frequencies --unit lemma --language en", "Only French"),
    ],
)
def test_mistakes(run, line, message):
    code, _, err = run("study", *line.split())
    assert code == 2
    assert message in err
