"""`classicnlp align` and `evaluate alignment`."""

import json
import textwrap

import pytest

CORPUS = "le chat ||| the cat\nvide |||\nchat noir ||| black cat\nle chien ||| the dog\n"


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "c.txt").write_text(CORPUS)
    (tmp_path / "gold").write_text("0-0 1-1\n\n0-1 1-0\n0-0 1?1\n")
    (tmp_path / "f").write_text("a\nb\n")
    (tmp_path / "e").write_text("x y\nz\n")


def test_example(run):
    assert "Liens\u00a0: 0-0 1-2 2-1" in run("align", "--locale", "fr").out


@pytest.mark.parametrize("options", [[], ["-r"], ["--symmetrize", "grow-diag-final-and"]])
def test_one_line_out_for_each_line_in(run, options):
    found = run("align", "-", "--method", "ibm1", *options, stdin=CORPUS)
    assert found.out == "0-0 1-1\n\n0-1 1-0\n0-0 1-1\n"
    assert "Skipped for an empty side: 1 (2)" in found.err


def test_the_left_side_comes_first_in_both_directions(run):
    assert run("align", "f", "e", "--method", "ibm1", "--reverse").out == "0-0 0-1\n0-0\n"


def test_words_lie_between_spaces_unless_tokenized(run):
    raw = "l'eau dort. ||| water sleeps.\n"
    found = run("align", "-", "--json", stdin=raw)
    assert json.loads(found.out)[0]["source"] == ["l'eau", "dort."]
    assert "--tokenize" in found.err
    assert (
        len(json.loads(run("align", "-", "--json", "--tokenize", stdin=raw).out)[0]["source"]) == 4
    )


def test_files_written_and_read_back(run, tmp_path):
    first = run("align", "c.txt", "--save", "m", "--lexicon", "l.tsv", "--plot", "p.svg")
    assert run("align", "c.txt", "--model", "m").out == first.out
    assert "chat\tcat" in (tmp_path / "l.tsv").read_text(encoding="utf-8")
    assert "<svg" in (tmp_path / "p.svg").read_text(encoding="utf-8")
    assert "chien" in run("align", "c.txt", "--explain", "--pair", 3).out.split("Links")[0]


def test_evaluation(run, tmp_path):
    assert json.loads(run("evaluate", "alignment", "--json").out)["aer"] < 0.05
    (tmp_path / "found").write_text("0-0\n\n0-1 1-1\n0-0 1-1\n")
    scores = json.loads(run("evaluate", "alignment", "found", "gold", "--json").out)
    assert scores == pytest.approx({"precision": 0.8, "recall": 0.6, "aer": 0.3})
    own = run("evaluate", "alignment", "--test", "c.txt", "--links", "gold", "--method", "ibm1")
    assert "1 − (5 + 6) / (6 + 5)" in own.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("align nowhere", "neither a file"),
        ("align f c.txt", "2 lines but"),
        ("align c.txt --method ibm6", "Unknown method"),
        ("align c.txt --pair 9", "--pair"),
        ("align c.txt --symmetrize union -r", "--reverse"),
        ("align c.txt --symmetrize union --lexicon l.csv --explain", "--symmetrize"),
        ("align c.txt --model m --method hmm", "Leave out --method"),
        ("evaluate alignment gold", "two files"),
        ("evaluate alignment --test c.txt", "no gold links"),
    ],
)
def test_bad_input(run, arguments, message):
    found = run(*arguments.split())
    assert (found.code, message in found.err) == (2, True)


def test_a_book_with_a_paragraph_on_each_line_and_a_licence(run, tmp_path):
    french = "Le train de Paris arrive en retard" + ", et Paul attend sur le quai" * 5 + "."
    english = "The Paris train is late" + ", and Paul waits on the platform" * 5 + "."
    book = "A header.\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n{}\n"
    book += "*** END OF THE PROJECT GUTENBERG EBOOK ***\nA licence."
    (tmp_path / "f").write_text(book.format(f"Chapitre 1\n{french}"), encoding="utf-8")
    (tmp_path / "e").write_text(book.format(f"Chapter 1\n\n{textwrap.fill(english)}"))
    found = run("align", "f", "e", "--sentences")
    assert found.out == f"Chapitre 1 ||| Chapter 1\n{french} ||| {english}\n"
    assert "licence are not counted in: f" in found.err
