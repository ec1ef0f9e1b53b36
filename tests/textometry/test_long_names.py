"""A study of files with long names, described by a table with headers of its own."""

import re

import pytest
from hypothesis import given, strategies as st

from classicnlp import corpus
from classicnlp.report import short_names
from classicnlp.textometry import Study, study_report
from classicnlp.textometry.lafon import Urn

START = "Archives municipales - discours des vœux - "


@pytest.fixture(scope="module")
def study():
    speeches = corpus.load("voeux")
    texts, rows = {}, {}
    for n, (id, row) in enumerate(speeches.metadata.items()):
        name = f"{START}{row['annee']} - {row['commune']}"
        texts[name] = speeches[id].replace(". ", ". « ")
        rows[name] = {
            "N°": n,
            "Titre du discours": f"Discours {n}",
            "Date de lecture": f"05/01/{row['annee']}",
            "Commune": f"Communauté de communes du pays de {row['commune']}",
        }
    return Study(corpus.Documents(texts, metadata=rows))


def test_a_concordance_keeps_room_for_its_lines(study):
    text = study.concordance("climat").explain().to_text()
    assert START not in text
    assert re.search(r"…20\d\d - Valcime", text)


def test_figures_tell_the_parts_apart(study):
    for figure in (study.specificities("commune").plot(), study.course("mer", by="commune").plot()):
        names = [label.get_text() for label in figure.axes[0].get_xticklabels()]
        assert names == ["…Forgeville", "…Port-Salin", "…Valcime"]


@given(st.lists(st.text("ab _", max_size=40)), st.integers(1, 24))
def test_short_names_stay_distinct(names, width):
    short = short_names(names, width)
    assert len(set(short)) == len(set(names)) == len(set(zip(names, short, strict=True)))


def test_classes_name_a_document_once_and_keep_quotation_marks_with_their_words(study):
    found = study.classes(3)
    assert {name.partition(" = ")[0] for name in found.variables.names} <= {
        "Titre du discours",
        "Date de lecture",
        "Commune",
    }
    assert not any(segment.endswith("«") for segment in found.segments)
    assert sum(s.count("«") for s in found.segments) == "".join(study.documents.values()).count("«")


def test_the_report_follows_a_word_over_the_dates(study):
    *_, word, _ = study_report(study, "commune", queries=["climat"]).sections
    assert word.tables["years-1"].by == "Date de lecture:10"
    assert "years-1" not in study_report(study, "date:10", queries=["climat"]).sections[-2].tables


def test_an_urn_writes_no_range_of_one_term():
    text = Urn("mot", "partie", 51, 57, 14587, 73513).explain().to_text()
    assert "X = 57" in text
    assert "…" not in text
