"""Documents with variables: tables, sub-folders, DataFrames, Iramuteq, TEI, annotated files."""

import csv
import io
from itertools import permutations

import openpyxl
import pytest

from classicnlp import corpus
from classicnlp.corpus import Documents, read_documents
from classicnlp.errors import InputError, ModelWarning
from classicnlp.text import word_frequencies


@pytest.fixture
def novels(file):
    file("romans/Hugo_Misérables_r01.txt", "Il pleut. Le vent souffle. Tout dort.")
    file("romans/Sand_Indiana_r02.txt", "Elle rit.")
    return file("romans/Sand_Lélia_r10.txt", "Elle part.").parent


@pytest.mark.parametrize(
    "keys",
    [
        ("Hugo_Misérables_r01", "Sand_Indiana_r02", "Sand_Lélia_r10"),
        ("Hugo_Misérables_r01.txt", "romans\\Sand_Indiana_r02.TXT", "sand lelia r10"),
        ("r01", "r02", "r10"),
        ("1", "2", "10"),
        ("Misérables", "Indiana", "Le\u0301lia"),
    ],
)
def test_a_table_is_joined_on_the_name_or_on_an_id_in_it(novels, file, keys):
    rows = zip(("Hugo", "Sand", "Sand"), keys, (1862, 1832, 1833), strict=True)
    lines = [";".join(map(str, row)) for row in rows][::-1]
    table = file("romans/t.csv", "Mes romans\n\nauteur;clé;année\n" + "\n".join(lines))
    found = read_documents(novels, metadata=table)
    assert [found.metadata[id]["année"] for id in found] == ["1862", "1832", "1833"]
    assert found.skipped == {}


def test_rows_with_no_file_and_files_with_no_row_are_named(novels, file):
    table = file("t.csv", "auteur,id\nHugo,r01\nSand,r02\nZola,r03\n")
    with pytest.warns(ModelWarning) as caught:
        found = read_documents(novels, metadata=table, id="id")
    messages = [str(warning.message).partition(": ")[2] for warning in caught]
    assert messages == ["rows with no file: r03.", "files with no row: Sand_Lélia_r10."]
    with pytest.warns(ModelWarning, match="no value for auteur: Sand_Lélia_r10"):
        assert list(found.partition("auteur")) == ["Hugo", "Sand"]


def test_one_row_may_describe_all_the_works_of_an_author(novels, file):
    found = read_documents(novels, metadata=file("t.csv", "auteur;sexe\nSand;f\nHugo;m\n"))
    assert list(found.variable("sexe").values()) == ["m", "f", "f"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a;b\nx;y\n", "No column of .* names these documents"),
        ("id;x\nr01;a\nr02;b\nr10;c\nr01;d\n", "line 5: .* described twice, here and in row 2"),
    ],
)
def test_tables_that_cannot_be_joined(novels, file, table, message):
    with pytest.raises(InputError, match=message):
        read_documents(novels, metadata=file("t.csv", table))


def test_sub_folders_are_variables_and_passages_inherit_them(file, tmp_path):
    file("Hugo/a.txt", "Il pleut. Tout dort.")
    file("Hugo/vers/b.txt", "Demain.")
    found = read_documents(tmp_path, passages=2)
    assert found.metadata == {
        "Hugo/a#1": {"folder": "Hugo"},
        "Hugo/a#2": {"folder": "Hugo"},
        "Hugo/vers/b#1": {"folder": "Hugo", "folder2": "vers"},
    }
    assert list(found.partition("Dossier")) == ["Hugo"]
    assert found.partition("document")["Hugo/a"] == ["Hugo/a#1", "Hugo/a#2"]


def test_other_columns_and_fields_are_variables(file):
    table = file("a.csv", "id;auteur;texte;an\nx;Zola;Il pleut.;\n")
    lines = file("a.jsonl", '{"id": "x", "auteur": "Zola", "text": "Il pleut.", "an": null}')
    for path in (table, lines):
        assert read_documents(path).metadata == {"x": {"auteur": "Zola"}}


def test_data_frames(novels):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"an": [1862, None], "texte": ["Oui.", "Non."]}, index=["r01", "r02"])
    found = read_documents(frame)
    assert found == {"r01": "Oui.", "r02": "Non."}
    assert found.metadata == {"r01": {"an": "1862"}, "r02": {}}
    assert read_documents(found.to_frame()).metadata == found.metadata
    with pytest.warns(ModelWarning, match="no row"):
        assert list(read_documents(novels, metadata=frame).variable("an").values()) == ["1862"]


def test_sub_corpora_groups_and_spellings(remarks):
    rows = [("Zola", "1877"), ("zola", "1885-03-02"), ("Zola", "vers 1880"), ("Sand", "1832")]
    metadata = {str(i): {"auteur": a, "année": y} for i, (a, y) in enumerate(rows)}
    found = Documents(dict.fromkeys(metadata, "x"), metadata=metadata)
    decades = {"1830-1839": ["3"], "1870-1879": ["0"], "1880-1889": ["1", "2"]}
    assert found.partition("Annee:10") == decades
    assert list(found.where({"année": "1878-1890"}, auteur=["ZOLA", "Sand"])) == ["1", "2"]
    assert remarks() == ["auteur: 'zola' is read as 'Zola'."]
    for call, message in [
        (lambda: found.partition("autuer"), "Did you mean 'auteur'"),
        (lambda: found.partition("auteur:10"), "for 0 it is 'Zola'"),
        (lambda: found.where(auteur="Hugo"), "The values are: Sand, Zola"),
        (lambda: found.where(auteur="Sand", année=1877), "No document meets"),
        (lambda: Documents({"a": "x"}).partition("auteur"), "have none"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
    assert corpus.combine([found, found]).metadata["2/3"]["auteur"] == "Sand"


IRAMUTEQ = (
    "\n**** *sexe_f *annee_1969\nBonsoir.\n\nBonne année.\n****  *sexe_m\t*ville_Le_Mans \nMerci."
)


def test_iramuteq(file):
    found = read_documents(file("f/voeux.txt", IRAMUTEQ))
    assert found == {"1": "Bonsoir.\n\nBonne année.", "2": "Merci."}
    assert found.metadata["1"] == {"sexe": "f", "annee": "1969"}
    assert found.metadata["2"] == {"sexe": "m", "ville": "Le_Mans"}
    novel = file("f/roman.txt", "Un.\n\n****\n\nDeux.")
    assert list(read_documents(novel.parent)) == ["roman", "voeux#1", "voeux#2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mon corpus\n**** *a_1\nOui.", "precedes the first .* Mon corpus"),
        ("**** *a_1\n-*travail\nOui.", "themes .* travail"),
        ("**** *a_1 Denis *a_2\nOui.", r"line 1: not read: Denis, \*a_2"),
    ],
)
def test_what_an_iramuteq_file_leaves_is_named(file, text, message):
    with pytest.warns(ModelWarning, match=message):
        assert read_documents(file("a.txt", text)) == {"a": "Oui."}


TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
<title>Le Port</title>
<author><forename>Anne</forename><surname>Onyme</surname></author></titleStmt>
<publicationStmt><date>2020</date></publicationStmt>
<sourceDesc><bibl><date when="1851-02">hiver</date></bibl></sourceDesc></fileDesc></teiHeader>
<text><front><p>Préface</p></front><body><p>Un <hi>cœur</hi><note>Sic.</note> bat
  <choice><sic>for</sic><corr>fort</corr></choice>, long-<lb break="no"/>
temps.</p><lg><l>Un vers</l><l>Un autre</l></lg></body></text></TEI>"""


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-15", "utf-16"])
def test_tei(file, encoding):
    path = file("port.xml", f'<?xml version="1.0" encoding="{encoding}"?>{TEI}'.encode(encoding))
    found = read_documents(path)
    assert found == {"port": "Un cœur bat fort, longtemps.\n\nUn vers\nUn autre"}
    header = {"author": "Anne Onyme", "title": "Le Port", "date": "1851-02", "year": "1851"}
    assert found.metadata == read_documents(path.parent).metadata == {"port": header}
    assert list(read_documents(file("b.xml", f"<teiCorpus>{TEI}{TEI}</teiCorpus>"))) == ["1", "2"]


def test_malformed_xml_is_named_and_no_outside_entity_is_read(file):
    with pytest.raises(InputError, match=r"a\.xml is not well-formed XML, at line 2"):
        read_documents(file("a.xml", "<TEI><body>\n<p></body></TEI>"))
    other = file("other.txt", "ailleurs")
    declared = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other.as_uri()}">]><TEI><body>&x;</body></TEI>'
    with pytest.raises(InputError, match="undefined entity"):
        read_documents(file("b.xml", declared))
    with pytest.warns(ModelWarning, match="a.xml .*not well-formed"):
        assert list(read_documents(other.parent)) == ["other"]


def test_conllu_keeps_its_annotation(file):
    def sentence(*words):
        rows = (f"{i}\t{w}\t{m}\t{t}" + "\t_" * 6 for i, (w, m, t) in enumerate(words, 1))
        return "\n".join(rows) + "\n\n"

    rain = sentence(("Il", "il", "PRON"), ("pleut", "pleuvoir", "VERB"), (".", ".", "PUNCT"))
    text = f"# newdoc id = a\n# meta::an = 1900\n{rain}{rain}# newdoc id = b\n{rain}"
    found = read_documents(file("x.conllu", text))
    assert found == {"a": "Il pleut.\nIl pleut.", "b": "Il pleut."}
    assert found.metadata == {"a": {"an": "1900"}, "b": {}}
    passages = corpus.cut_passages(found, 2)
    assert list(passages.values()) == ["Il pleut."] * 3
    assert [s.lemmas for s in passages.tagged["a#2"]] == [["il", "pleuvoir", "."]]


def test_treetagger_keeps_its_annotation(file):
    rows = "Zorg\tNAM\t<unknown>\ndort\tVER:pres\tdormir\n.\tSENT\t.\n"
    assert read_documents(file("a.txt", rows)).tagged["a"][0].lemmas == ["Zorg", "dormir", "."]
    found = read_documents(file("b.txt", f'<text id="x" an="1">\n{rows}</text>\n<text>\n{rows}'))
    assert found == {"x": "Zorg dort.", "2": "Zorg dort."}
    assert found.metadata["x"]["an"] == "1"
    with pytest.raises(InputError, match="line 4: expected a word, a tag and a lemma"):
        read_documents(file("c.tt", rows + "seul\n"))


def test_documents_are_not_taken_for_a_parallel_corpus():
    assert word_frequencies(Documents({"a": "Oui, oui."})).counts == {"oui": 2}


@pytest.mark.parametrize(("more", "lemmas"), [("", None), ("\tx\t0.9", ["x", "x"])])
def test_treetagger_with_fewer_or_more_columns(file, more, lemmas):
    found = read_documents(file("f/a.txt", f"Viens\tVER:impe{more}\n!\tSENT{more}\n").parent)
    assert (found.tagged["a"][0].tags, found.tagged["a"][0].lemmas) == (
        ["VER:impe", "SENT"],
        lemmas,
    )


def test_years_as_spreadsheets_write_them():
    def dated(*years):
        return Documents(dict.fromkeys(years, "x"), metadata={y: {"an": y} for y in years})

    found = dated("1862", "1862.0", "1\u00a0863", "03/04/1864", "3 Apr 1865")
    assert list(found.partition("an:10")) == ["1860-1869"]
    assert list(found.where(an=1862)) == ["1862", "1862.0"]
    with pytest.raises(InputError, match="'1,862'"):
        dated("1,862").partition("an:10")


ROWS = [
    ("Les", "DET:ART", "le"),
    ("élèves", "NOM", "élève"),
    (",", "PUN", ","),
    ('"', "PUN:cit", '"'),
    (";", "PUN", ";"),
    ("dorment", "VER:pres", "dormir"),
    (".", "SENT", "."),
    ("Le", "DET:ART", "le"),
    ("vent", "NOM", "vent"),
    ("!", "SENT", "!"),
]


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize(("name", "separator"), [("a.txt", ","), ("a.csv", ";"), ("a.tt", "\t")])
@pytest.mark.parametrize("header", [[], [("mot", "étiquette", "lemme")]])
def test_treetagger_saved_again_by_a_spreadsheet(file, order, name, separator, header):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([r[j] for j in order] for r in header + ROWS)
    path = file(f"f/{name}", saved.getvalue())
    documents = read_documents(path), read_documents(path.parent)
    for found in (corpus.read_tagged(path), *(x.tagged["a"] for x in documents)):
        read = [list(zip(s.words, s.tags, s.lemmas, strict=True)) for s in found]
        assert read == [ROWS[:7], ROWS[7:]]


def test_treetagger_markup_saved_again_by_a_spreadsheet(file):
    rows = '"<text id=""x"" an=""1"">";;\n<unknown>;NAM;Zorg\n.;SENT;.\n;;\n</text>;;\n'
    found = read_documents(file("a.csv", rows))
    assert (found, found.metadata["x"]["an"]) == ({"x": "Zorg."}, "1")


def test_sent_in_another_file_is_no_sign_of_treetagger(file):
    assert read_documents(file("a.csv", "id,state,text\nM1,SENT,Oui.\n")) == {"M1": "Oui."}
    rows = "1\tOui\toui\tINTJ\tINT" + "\t_" * 5 + "\n2\t.\t.\tPUNCT\tSENT" + "\t_" * 5
    assert read_documents(file("b.txt", rows)).tagged["b"][0].tags == ["INTJ", "PUNCT"]


@pytest.mark.parametrize("typed", ["Oui.\n*** *sexe_m", "\nOui. **** *sexe_m"])
def test_a_mistyped_starred_line_is_named(file, typed):
    with pytest.warns(ModelWarning, match=r"line 3: \*sexe_m is read as text"):
        assert len(read_documents(file("a.txt", f"**** *sexe_f\n{typed}\nNon."))) == 1


def test_the_sheet_that_names_the_documents_is_joined(novels, tmp_path, remarks):
    book = openpyxl.Workbook()
    book.active.append(["Lisez-moi : corpus du mémoire"])
    sheet = book.create_sheet("Romans")
    for row in [["Cote", "An"], ["r01", 1862], ["r02", 1832], ["r10", 1833], [None, "Total"]]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    for key in (None, "cote"):
        with pytest.warns(ModelWarning, match="rows with no file: Total"):
            found = read_documents(novels, metadata=tmp_path / "t.xlsx", id=key)
        assert list(found.variable("an").values()) == ["1862", "1832", "1833"]
    assert "t.xlsx [Romans] is joined on its column 'Cote'" in remarks()[0]


def test_a_long_title_is_found_in_a_file_name(file):
    title = "Pourquoi l'eau de la ville n'a pas le même goût d'un quartier à l'autre"
    folder = file(f"f/Gazette - 2020 - {title}.txt", "Oui.").parent
    found = read_documents(folder, metadata=file("t.csv", f"titre;rubrique\n{title} ?;Santé\n"))
    assert list(found.partition("rubrique")) == ["Santé"]


def test_variables_as_people_name_and_type_them():
    values = ["Sports", "Économie", "Economie", "économie.", "Économie", "ou", "où", "Culture"]
    rows = {
        str(i): {"Rubrique du journal": value, "Date_début": 1, "Date fin": 2, "Author name": "A"}
        for i, value in enumerate(values)
    }
    found = Documents(dict.fromkeys(rows, "x"), metadata=rows)
    assert list(found.partition("rubrique")) == ["Culture", "Économie", "ou", "où", "Sports"]
    assert len(found.where(rubrique="economie", auteur="A")) == 4
    with pytest.raises(InputError, match="Unknown variable 'date'"):
        found.partition("date")


def test_a_table_that_could_be_joined_wrongly(file):
    for name in ("entretien 1 Marie", "entretien 2 Paul"):
        folder = file(f"f/{name}.txt", "Oui.").parent

    def sexes(table, **options):
        found = read_documents(folder, metadata=file("t.csv", table), **options)
        return list(found.variable("sexe").values())

    sorted_again = "N°;Prénom;Sexe\n1;Paul;m\n2;Marie;f\n"
    with pytest.warns(ModelWarning, match="'N°' and 'Prénom' both name the documents"):
        sexes(sorted_again)
    assert sexes(sorted_again, id="prénom") == ["f", "m"]
    converted = "âge;nom;sexe\n2;entretien 1 Marie.odt;f\n1;entretien 2 Paul.doc;m\n"
    assert sexes(converted) == ["f", "m"]
    with pytest.raises(InputError, match="no header: its first row describes 'entretien 1 Marie'"):
        sexes("entretien 1 Marie.txt;f\nentretien 2 Paul.txt;m\n")


def test_treetagger_with_a_further_column_of_labels(file):
    path = file("a.txt", "Zorg\tNAM\tB-PER\ndort\tVER:pres\tO\n.\tSENT\tO\n")
    assert corpus.read_tagged(path)[0].tags == ["B-PER", "O", "O"]


def test_a_treetagger_row_with_cells_to_spare_is_an_error(file):
    with pytest.raises(InputError, match="line 3"):
        read_documents(file("a.tt", "le\tDET\nla\tDET\n2\t\tle\t.\tSENT\n"))
