"""The files of an exercise: PDF, Markdown, LaTeX, and the folder that holds them."""

import io
import subprocess
import sys

import numpy as np
import pytest
import typst
from matplotlib.image import imread
from pypdf import PdfReader

from classicnlp import InputError
from classicnlp.classroom import exercise, write_exercises
from classicnlp.classroom.exercises.topics import topic_names
from classicnlp.classroom.worksheets import editable, pdf
from classicnlp.corpus import read_table
from classicnlp.report import using_locale

AWKWARD = '=1+1 #panic("x") $y$ *z* <b> \\ ] {1:SA:=a} 100%'
TEXT_ONLY = ("markdown",)


def texts(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def files(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


@pytest.mark.parametrize("topic", topic_names())
@pytest.mark.slow
def test_a_sheet_and_a_key_each_fit_one_piece_of_a4(topic):
    with using_locale("fr"):
        variant = exercise(topic, seed=2)
        sheet, key = variant.sheet().page, variant.key().page
        pages = PdfReader(io.BytesIO(pdf.merged([pdf.to_pdf(sheet), pdf.to_pdf(key)]))).pages
    assert len(pages) == (4 if topic in ("knn", "hmm-counts") else 2)
    assert [round(x / 72 * 25.4) for x in pages[0].mediabox[2:]] == [210, 297]
    markdown = editable.to_markdown([sheet])
    assert all(markdown.count(f"({number})\u00a0...") == 1 for number in variant.answers)
    # pdfLaTeX knows Windows-1252's characters. The others must have become commands.
    assert editable.to_latex([sheet, key]).encode("cp1252")


def test_the_grid_is_one_centimetre_a_unit_and_has_no_colour():
    source = pdf.source(exercise("knn").sheet().page).encode()
    page = imread(io.BytesIO(typst.compile(source, format="png", ppi=127)[0]))  # 50 pixels a cm.
    assert np.ptp(page[..., :3], axis=2).max() == 0
    ink = page[300:750, :, 0] < 0.9
    lines = np.flatnonzero(ink.mean(axis=0) > 0.7)
    starts = lines[np.diff(lines, prepend=-9) > 2]
    assert len(starts) == 11
    assert np.abs(starts - starts[0] - 50 * np.arange(11)).max() <= 1


@pytest.mark.slow
def test_a_whole_class_and_the_same_files_from_the_same_seed(tmp_path):
    for name in "ab":
        made = write_exercises("knn", tmp_path / name, roster=["Léa Martin", AWKWARD], seed=918273)
    written = files(tmp_path / "a")
    assert written == files(tmp_path / "b")
    assert {"lesson-plan.pdf", "summary.pdf", "keys.tex", "moodle.xml"} < set(written)
    sheets = texts(written["sheets.pdf"])
    assert len(sheets) == 4
    assert f"Léa Martin Variant {made[0].code}" in sheets[0]
    assert AWKWARD.replace(" ", "") in sheets[2].replace(" ", "")
    assert "Key: " in texts(written[f"keys/lea-martin-{made[0].code}.pdf"])[0]
    handed_out = [
        *sheets,
        *(written[n].decode() for n in ("sheets.md", "sheets.tex", "responses.csv")),
    ]
    assert not any("918273" in text for text in handed_out)
    assert b"918273" not in written["sheets.pdf"]
    assert r"\#panic" in handed_out[4]
    assert r"\$y\$" in handed_out[5]
    assert "\r\n\"'=1+1" in handed_out[6]
    figure = editable.picture_file(made[0].problem.pictures[0])
    assert f"[width=12.0cm]{{{figure}}}" in handed_out[5]
    assert written[figure].startswith(b"\x89PNG")
    table = read_table(tmp_path / "a/answers.csv")
    assert table.values("name") == ["Léa Martin", AWKWARD]
    assert table.values("q1") == [variant.answers[1] for variant in made]


@pytest.mark.slow
def test_the_same_seed_in_another_process(tmp_path):
    code = "from classicnlp.classroom import exercise; print(exercise('ngram', seed=7).code)"
    light = "import sys, classicnlp.classroom; assert 'scipy' not in sys.modules"
    found = subprocess.run(
        [sys.executable, "-c", f"{light}; {code}"], capture_output=True, check=True
    )
    assert found.stdout.decode().strip() == exercise("ngram", seed=7).code


@pytest.mark.slow
def test_sheets_that_are_printed_together_keep_their_own_page_numbers(tmp_path):
    made = write_exercises("hmm-counts", tmp_path, variants=11, seed=1, formats=["pdf"])
    footers = [text.split()[-2:] for text in texts((tmp_path / "sheets.pdf").read_bytes())]
    assert footers == [[variant.code, side] for variant in made for side in "12"]
    for variant in made[::10]:
        assert variant.code in texts((tmp_path / f"keys/{variant.code}.pdf").read_bytes())[0]


def test_pdflatex_gets_a_stand_in_for_a_letter_that_it_lacks():
    page = exercise("ranking", seed=1, variant="Thảo").sheet().page
    assert r"\DeclareUnicodeCharacter{1EA3}{a}" in editable.to_latex([page])


def test_without_a_seed_each_folder_gets_its_own(tmp_path):
    a, b = (write_exercises("ranking", tmp_path / n, variants=1, formats=TEXT_ONLY) for n in "ab")
    assert a[0].code != b[0].code


def test_several_sentences_are_shared_out(tmp_path):
    sentences = ["RNR | NRR | 3", "RRNN | NNRR | 3"]
    made = write_exercises("ranking", tmp_path, sentence=sentences, formats=TEXT_ONLY)
    assert [variant.data["lists"]["A"] for variant in made] == ["RNR", "RRNN"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"variants": 501}, "from 1 to 500"),
        ({"roster": [f"n{i}" for i in range(501)]}, "over the limit of 500"),
        ({"variants": 2, "roster": ["a"]}, "not both"),
        ({"formats": ["word"]}, "Unknown format"),
    ],
)
def test_bad_options_write_nothing(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        write_exercises("ranking", tmp_path / "td", **options)
    assert not (tmp_path / "td").exists()


def test_a_missing_extra_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(InputError, match="extra 'classroom'"):
        write_exercises("ranking", tmp_path / "td")
    assert not (tmp_path / "td").exists()
    assert write_exercises("ranking", tmp_path / "td", formats=["latex", "moodle"])
