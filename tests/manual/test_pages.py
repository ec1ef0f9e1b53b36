"""What the manual's own pages say holds, with no site built."""

import inspect
import re
import shlex
from pathlib import Path

import pytest
import typer

from classicnlp import answers, cli, corpus, crf, evaluation, translation
from classicnlp.report import style
from manual import ROOT, equations
from tests.classroom.typography import typeset
from tests.test_public_names import command_names

PAGES = {path.stem: path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*.md")}
PAGES["README"] = (ROOT / "README.md").read_text(encoding="utf-8")


def cells(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page)
    rows = re.findall(r"(?m)^\|.*", prose)
    return [cell.strip() for row in rows for cell in re.split(r"(?<!\\)\|", row)]


def is_paragraph(cell):
    """Over 25 words, or a second sentence. A piece of code or a formula counts as one word."""
    text = re.sub(r"`[^`]*`|\$[^$]*\$", "Code", cell)
    return len(text.split()) > 25 or bool(re.search(r"(\w\w|[\d)])[.?!] [A-Z]", text))


@pytest.mark.parametrize("name", sorted(PAGES))
def test_no_cell_holds_a_paragraph(name):
    assert list(filter(is_paragraph, cells(PAGES[name]))) == []


def test_what_counts_as_a_paragraph():
    assert is_paragraph("of text files. `--encoding` names it")
    assert is_paragraph("word " * 26)
    assert not is_paragraph("`M. Roux. Il rit`, or 0.5")


def test_the_readme_is_one_screen():
    assert len(PAGES["README"].splitlines()) <= 45


def test_the_first_page_leads_to_every_other():
    linked = set(re.findall(r"\]\(([\w-]+)\.md", PAGES["index"]))
    assert set(PAGES) - linked == {"index", "README"}


def test_every_command_is_listed():
    listed = set(re.findall(r"`([\w-]+)`", PAGES["commands"].split("\n## ")[0]))
    files = [*Path(cli.__file__).parent.iterdir(), *Path(cli.__file__).parent.glob("evaluate/*")]
    assert {path.stem for path in files if path.stem[0] != "_"} - listed == set()


def test_every_command_shown_exists_with_its_flags():
    flags = dict(command_names(typer.main.get_command(cli._group(cli, []))))
    text = "\n".join(PAGES.values()).replace("\\\n", "")
    shown = re.findall(r"(?m)(?:^(?:\$ )?|`)(classicnlp [a-z][^`\n]*)", text)
    assert len(shown) > 100
    for line in shown:
        words = shlex.split(line, comments=True)
        name = next((n for n in ("/".join(words[:3]), "/".join(words[:2])) if n in flags), None)
        assert name, line
        known = {flag for n in flags if f"{n}/".startswith(f"{name}/") for flag in flags[n]}
        assert {word for word in words if word.startswith("--")} - known == set(), line


def test_each_equation_names_a_function_that_exists():
    rows = re.findall(r"(?m)^\| (?!Name \|).*", PAGES["equations"])
    assert len(rows) > 60
    for row in rows:
        named = [equations.function(name) for name in equations.names(row)]
        assert named, row
        assert all(map(inspect.isfunction, named)), row


def test_the_argument_orders_are_the_real_ones():
    doors = [answers, corpus, crf, evaluation, style, translation]
    functions = {name: getattr(door, name) for door in doors for name in door.__all__}
    calls = re.findall(r"`(\w+)\((.*?)\)`", PAGES["reference"].split("\n## ")[1])
    assert len(calls) > 20
    for name, listed in calls:
        arguments = listed.split(", ")
        assert list(inspect.signature(functions[name]).parameters)[: len(arguments)] == arguments


def commands(name):
    """Those of the three paths, in their blocks and their prose."""
    found = re.findall(r"(?m)(?:^|`)classicnlp (\w+ [^`\n]+)", PAGES[name].split("\n## ", 1)[1])
    return [shlex.split(command, comments=True) for command in found]


def test_the_french_paths_are_the_english_ones():
    assert commands("accueil") == commands("index")
    prose = PAGES["accueil"].split("---\n")[2]
    assert prose == typeset(prose)


@pytest.mark.slow
def test_the_three_paths_run(run):
    Path("textes").mkdir()
    for name, text in list(corpus.load("voeux").items())[:6]:
        Path("textes", f"{name}.txt").write_text(f"{text}\nL’amour du voyage.", encoding="utf-8")
    for command in commands("index"):
        if command[0] == "grade":
            Path("td1/responses.csv").write_bytes(Path("td1/answers.csv").read_bytes())
        if command[0] != "demo":  # It would serve until stopped, and has tests of its own.
            outcome = run(*command)
            assert (outcome.code, bool(outcome.out)) == (0, True), (command, outcome.err)
    named = re.findall(r"(?:td1|rapport)/[\w.]+\w", PAGES["index"])
    assert len(named) >= 4
    assert [name for name in named if not Path(name).is_file()] == []
    assert Path("cours/01-mots-et-corpus.ipynb").is_file()
