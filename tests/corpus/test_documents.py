"""Reading documents, queries, judgments and runs."""

import contextlib

import docx
import pytest
import typst
from hypothesis import given, strategies as st

from classicnlp import InputError, ModelWarning, corpus
from classicnlp.corpus import (
    Collection,
    cut_passages,
    read_documents,
    read_judgments,
    read_queries,
    read_run,
    read_synonyms,
    write_judgments,
    write_run,
)


def test_a_folder_of_every_format(tmp_path, file):
    file("d10.TXT", "Le cœur\r\nde l’été".encode("cp1252"))
    file("d2.md", "# Le **cœur**\n\nde [l’été](page.html)")
    page = (
        "<style>p {}</style><h1>Le c<b>&oelig;</b>ur</h1><!-- non -->de<br>l’été<script>x</script>"
    )
    file("e\u0301te\u0301/page.html", page)
    file("e\u0301te\u0301/page_fichiers/pub.html", "publicité")
    word = docx.Document()
    word.add_paragraph("Le cœur")
    word.add_table(1, 1).cell(0, 0).text = "de l’été"
    word.save(tmp_path / "x.docx")
    file("x.pdf", typst.compile("Le cœur de l’été".encode()))
    for name, content in {"a.png": "x", "b.txt": "", "c.pdf": "x", ".DS_Store": "x"}.items():
        file(name, content)
    with pytest.warns(ModelWarning, match=r"a\.png.*b\.txt \(empty\).*c\.pdf"):
        documents = read_documents(tmp_path)
    assert list(documents) == ["d2", "d10", "x.docx", "x.pdf", "été/page"]
    assert {" ".join(text.split()) for text in documents.values()} == {"Le cœur de l’été"}
    assert list(documents.skipped) == ["a.png", "b.txt", "c.pdf"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Mes textes;\n;\nIdentifiant;TEXTE\n1;un chat\n2;un chien\n"),
        ("a.csv", "texte\nun chat\nun chien\n"),
        ("a.csv", "réf;titre;contenu\n1;un;chat\n2;un;chien\n"),
        ("a.tsv", "1\tun chat\n2\tun chien\n"),
        ("a.jsonl", '{"_id": 1, "text": "un chat"}\n\n{"ID": "2", "title": "un", "text": "chien"}'),
        ("a.json", '[{"texte": "un chat"},\n{"texte": "un chien"}]'),
        ("a.all", ".I 001\n.T\nun\n.A\nDupont\n.W\nchat\n.I 2\n.W\nun chien\n"),
        ("a.xml", "<top><num> Number: 1 <title> un chat </top><top><num>2</num><title>un chien"),
        ("a.txt", "un chat\nun chien\n"),
        ("a.txt", "un\nchat\n\nun\nchien\n"),
        ("a.txt", "1. un chat\n2. un chien\n"),
        ("a.txt", "1\tun chat\n2\tun chien\n"),
    ],
)
def test_one_file_of_documents(file, name, content):
    found = read_documents(file(name, content))
    assert {id: " ".join(text.split()) for id, text in found.items()} == {
        "1": "un chat",
        "2": "un chien",
    }


def test_a_blank_line_joins_no_queries(file):
    assert list(read_queries(file("q.txt", "a\nb\n\nc\n")).values()) == ["a", "b", "c"]


def test_passages(file):
    path = file("roman.txt", "M. Fogg entre\nici. Il rit. Elle dort encore. Fin.")
    assert read_documents(path, passages=3) == {
        "roman#1": "M. Fogg entre\nici.",
        "roman#2": "Il rit. Elle dort encore.",
        "roman#3": "Fin.",
    }


@given(st.text("Ab .!\n»", max_size=40), st.integers(1, 4))
def test_passages_lose_no_text(text, words):
    assert "".join("".join(cut_passages({"a": text}, words).values()).split()) == "".join(
        text.split()
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("qrels", "q1 0 d1 2\nq1  0\td2 0\n\nq1 0 d1 2\n"),
        ("a.txt", "query-id corpus-id score\nq1 d1 2\nq1 d2 0\n"),
        ("a.csv", "Jugements;;\nDocument;Requête;Pertinence\nd1;q1;2,0\nd2;q1;non\n"),
        ("a.tsv", "q1\t0\td1\t2\nq1\t0\td2\t0\n"),
    ],
)
def test_judgments(file, name, content):
    assert read_judgments(file(name, content)) == {"q1": {"d1": 2, "d2": 0}}


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.tsv"])
def test_writing_and_reading_back(tmp_path, name):
    run = {"q1": {"=d1": 0.25, "é": 0.25, "d3": 1e-9}}
    write_run(tmp_path / name, run)
    assert read_run(tmp_path / name) == run
    assert list(read_run(tmp_path / name)["q1"]) == ["é", "=d1", "d3"]
    write_judgments(tmp_path / name, {"q1": {"d1": 2, "d2": -1}})
    assert read_judgments(tmp_path / name) == {"q1": {"d1": 2, "d2": -1}}


@pytest.mark.parametrize(
    ("read", "name", "content", "message"),
    [
        (read_documents, "a.csv", "id;texte\na;x\na;y\n", "line 3: the id 'a' .*line 2"),
        (read_documents, "a.csv", "id;texte\n;x\nb;y\n", "line 2 has no id"),
        (read_documents, "a.csv", "id;blabla\na;x\n", "no column 'text'.*blabla"),
        (read_documents, "a.csv", "id;titre;blabla\na;x;y\n", "no column 'text'"),
        (read_documents, "a.csv", "id;texte\n", "empty"),
        (read_documents, "a.jsonl", '{"text": "a"}\n{"texte"', "line 2 is not JSON"),
        (read_documents, "a.jsonl", '{"id": "a"}', "no field 'text'"),
        (read_documents, "a.docx", "x", "not a readable Word"),
        (lambda path: read_documents(path.parent), "a.png", "x", "empty.*a.png"),
        (read_judgments, "a", "q 0 d 1\nq 0 d 2\n", "line 2.*'d'"),
        (read_judgments, "a", "q 0 d\n", "line 1: 'd' is not a number"),
        (read_run, "a", "q d\n", "line 1 has 2 fields"),
        (read_synonyms, "a", "a, b\nc\n", "line 2"),
        (lambda path: write_run(path, {"q": {"mon cours": 1}}), "a", "", "'mon cours'.*csv"),
        (lambda path: Collection({"a": ""}, {}, {"q": {"b": 1}}), "a", "", "unknown document 'b'"),
    ],
)
def test_faults_are_named(file, read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(file(name, content))


PIECES = [*'\n\t;,"{}:= 1', "id", "texte", "query", '{"text":', ".I 1\n", "<top>", "<![", "sep="]


@given(
    st.binary(max_size=60) | st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p).encode())
)
@pytest.mark.slow
def test_any_bytes_give_a_result_or_a_message(tmp_path_factory, data):
    for suffix in (".txt", ".csv", ".tsv", ".xlsx", ".jsonl", ".html", ".md", ".docx", ".pdf"):
        path = tmp_path_factory.getbasetemp() / f"any{suffix}"
        path.write_bytes(data)
        for read in (read_documents, read_judgments, read_run, read_synonyms):
            with contextlib.suppress(InputError):
                assert len(read(path)) > 0


def test_the_bundled_collection():
    data = corpus.load("gazette")
    assert len(set(data.documents.values())) == 132
    assert len({id[:-2] for id in data.documents}) == 6
    assert list(data.queries) == list(data.judgments) == [f"q{n}" for n in range(1, 21)]
    assert {grade for grades in data.judgments.values() for grade in grades.values()} == {1, 2}


def test_cranfield_and_piaf(real):
    cranfield, piaf = real("cranfield"), real("piaf")
    assert (len(cranfield.documents), list(cranfield.queries)[-1]) == (1400, "225")
    assert cranfield.queries["3"].startswith("what problems of heat conduction")
    assert (cranfield.judgments["1"]["184"], cranfield.judgments["1"]["486"]) == (3, 0)
    assert (len(piaf.documents), len(piaf.queries)) == (761, 3835)
