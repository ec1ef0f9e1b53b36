"""Readers use what they are given, or say that they did not."""

import zipfile

import docx
import numpy as np
import pytest
import typst

from classicnlp import InputError, ModelWarning, corpus, split_sentences, tokenize
from classicnlp.report import using_locale
from classicnlp.wording import using_options


def test_one_stray_byte(file, remarks):
    path = file("a.txt", "été\n".encode() + b"\xe9")
    with using_options({"encoding": "--encoding"}):
        corpus.read_text(path)
    assert remarks() == [
        f"Read as windows-1252, not as Unicode: {path}. "
        "If the accents are wrong, name the encoding with --encoding."
    ]
    with pytest.raises(InputError, match="0xE9 on line 2"):
        corpus.read_text(path, "utf-8")


def test_unicode_and_a_named_encoding_need_no_remark(file, remarks):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        corpus.read_text(file("a.txt", "été".encode(encoding)))
    corpus.read_text(file("a.txt", b"\xe9t\xe9"), "cp1252")
    assert remarks() == []


def test_many_files_give_one_remark(file, tmp_path, remarks):
    for n in range(50):
        file(f"{n % 2}/{n}.txt", b"\xe9t\xe9")
    assert corpus.read_labelled(tmp_path).examples == ["été"] * 50
    (remark,) = remarks()
    assert "(50 in all)" in remark


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("iso-8859-15", "iso-8859-15", "cœur à 5 €"),
        ("macintosh", "mac-roman", "cœur d’été"),
        ("koi8-r", "koi8-r", "лето"),
        ("iso-8859-1", "cp1252", "cœur d’été"),
        ("windows-1252", "utf-8", "cœur d’été"),
        ("klingon", "cp1252", "cœur d’été"),
    ],
)
def test_a_pages_declared_charset(file, declared, encoding, text):
    path = file("a.html", f'<meta charset="{declared}"><p>{text}'.encode(encoding))
    assert corpus.read_documents(path) == {"1": text}


def test_a_locked_file(file, monkeypatch):
    path = file("a.csv", "a;b")

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(type(path), "open", refuse)
    with pytest.raises(InputError, match="open in Excel"):
        corpus.read_table(path)


def test_errors_are_in_french_too(file):
    with using_locale("fr"), pytest.raises(InputError, match=r"ligne 2, colonne 'x'.*cellule est"):
        corpus.read_labelled(file("a.csv", "x;classe\n;a\n2;b\n"))


def test_word_shows_its_accepted_changes(tmp_path):
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    w = docx.oxml.ns.nsdecls("w")
    content = (
        f"{run('Le ')}<w:ins>{run('petit ')}</w:ins>"
        "<w:del><w:r><w:delText>gros </w:delText></w:r></w:del>"
        f"<w:moveFrom>{run('dort ')}</w:moveFrom>"
        f"<w:sdt><w:sdtContent>{run('chat ')}</w:sdtContent></w:sdt>"
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Cliquez ici')}"
        f"</w:sdtContent></w:sdt><w:moveTo>{run('dort ')}</w:moveTo>"
        f"<w:smartTag>{run('peut')}</w:smartTag><w:r><w:noBreakHyphen/></w:r>"
        f"<w:fldSimple>{run('être')}</w:fldSimple>"
    )
    word = docx.Document()
    word.element.body.insert(0, docx.oxml.parse_xml(f"<w:p {w}>{content}</w:p>"))
    word.save(tmp_path / "a.docx")
    with zipfile.ZipFile(tmp_path / "a.docx", "a") as archive:
        note = f"<w:footnotes {w}><w:footnote><w:p>{run('Note.')}</w:p></w:footnote></w:footnotes>"
        archive.writestr("word/footnotes.xml", note)
    assert corpus.read_documents(tmp_path) == {"a": "Le petit chat dort peut-être\n\nNote."}


def test_a_pdf_gives_the_tokens_of_its_source(file, tmp_path):
    text = "Le gouvernement finira peut-être, dit-il, par influencer officiellement celui-ci. " * 9
    page = '#set page(width: 3.4cm, height: 3cm, margin: 4mm)\n#set text(lang: "fr")\n'
    file("a.pdf", typst.compile(f"{page}#set par(justify: true)\n{text}".encode()))
    assert tokenize(corpus.read_documents(tmp_path)["a"]) == tokenize(text)


def test_a_run_may_have_more_fields(file):
    assert corpus.read_run(file("run", "q Q0 d 1 0.5 bm25 k1=1.2 # x\n")) == {"q": {"d": 0.5}}
    with pytest.raises(InputError, match="7 fields"):
        corpus.read_run(file("run", "q Q0 mon texte 1 0.5 bm25\n"))


@pytest.mark.parametrize(
    "header",
    [
        "Français;Espagnol",
        "fr-CA;es_MX",
        "Phrase en français;Traduction espagnole",
        "Anglais;Traduction",
        "Texte source;Texte cible",
        "Deutsch;Français (France)",
    ],
)
@pytest.mark.parametrize(("name", "separator"), [("a.csv", ";"), ("a.txt", "\t")])
def test_a_header_of_languages(file, remarks, header, name, separator):
    pairs = corpus.read_parallel(file(name, f"{header}\nun;uno\n".replace(";", separator)))
    assert pairs == [("uno", "un") if header.startswith("Deutsch") else ("un", "uno")]
    assert "f is read from the column" in remarks()[0]


def test_a_word_list_has_no_header(file):
    rows = [("espagnol", "Spanish"), ("source", "spring"), ("de", "of"), ("phrase", "sentence")]
    assert corpus.read_parallel(file("a.csv", "\n".join(map(";".join, rows)))) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_stray_carriage_return_is_named(file, encoding):
    f, e = file("f", "un\r\nde\rux\r\n".encode(encoding)), file("e", "one\r\ntwo\r\n")
    with pytest.raises(InputError, match=r"3 lines but.*f, line 2 holds a stray carriage return"):
        corpus.read_parallel(f, e)


@pytest.mark.parametrize(
    "name",
    [
        "N° élève",
        "Nº",
        "No étudiant",
        "Numéro d’élève",
        "student_id",
        "Matricule",
        "#",
        "Code élève",
    ],
)
def test_a_column_of_numbers_that_names_the_rows(file, name):
    found = corpus.read_labelled(file("a.csv", f"{name};num_liens;classe\n17;2;a\n42;3;b\n"))
    assert (found.examples, found.ids) == ([[2], [3]], ("17", "42"))


def test_what_a_table_or_folder_leaves_is_named(file, tmp_path, remarks):
    corpus.read_labelled(file("a.csv", "texte;auteur;classe\nIl pleut.;Zola;a\n"))
    assert remarks()[0].endswith("columns not used: 'auteur'.")
    corpus.read_documents(file("a.csv", "texte;N° élève\nIl pleut.;17\n;42\n"))
    assert remarks()[1].endswith("documents with no text: 42.")
    with pytest.warns(ModelWarning, match="'rang' counts 1, 2, 3"):
        corpus.read_labelled(
            file("a.csv", "rang;classe\n" + "".join(f"{n};a\n" for n in range(1, 8)))
        )
    file("spam/1.txt", "Gagné !")
    with pytest.warns(ModelWarning, match=r"no class's folder.*a\.csv"):
        corpus.read_labelled(tmp_path)


def test_frames_and_mappings_of_examples():
    texts = {"x": "il pleut", "y": "il neige"}
    frame = np.array([["il pleut", "a"], ["il neige", "b"]], object)  # What a DataFrame gives.
    for examples, labels in [
        (frame[:, :1], frame[:, 1:]),
        (frame[:, :1].tolist(), frame[:, 1]),
        (texts, {"y": "b", "x": "a"}),
    ]:
        assert tuple(corpus.as_labelled(examples, labels)) == (list(texts.values()), ["a", "b"])


def test_a_pdf_gives_the_sentences_of_its_source_without_its_running_heads(file, remarks):
    text = " ".join(corpus.load("voeux").values()).replace("\n", " ")[:6000].rpartition(".")[0]
    page = '#set page(paper: "a7", numbering: "— 1 —", header: [Recueil de vœux])\n'
    path = file("a.pdf", typst.compile(f'{page}#"{text}."'.encode()))
    read = corpus.read_documents(path.parent)["a"]
    assert split_sentences(read) == split_sentences(f"{text}.")
    assert remarks()[0].endswith("page numbers are not read: 'Recueil de vœux', '— 1 —'.")
