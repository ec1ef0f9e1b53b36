"""Tables as spreadsheets save them."""

import zipfile

import openpyxl
import pytest

from classicnlp import InputError
from classicnlp.corpus import parse_decimal, read_table, write_table

CELLS = [("d1", "cœur d’été, enfin", "1,5"), ("d2", "deux", "2")]


def written(tmp_path, text, name="table.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize("hints", [[], ["id", "resume"]])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "id;Résumé;note\r\nd1;cœur d’été, enfin;1,5\r\nd2;deux;2\r\n",
        'ID, RÉSUMÉ, Note\nd1, "cœur d’été, enfin", "1,5"\nd2,deux,2',
        "id\trésumé\tnote\nd1\tcœur d’été, enfin\t1,5\n\nd2\tdeux\t2\t\n",
        "```csv\nid;résumé;note\nd1;cœur d’été, enfin;1,5\nd2;deux;2\n```\n",
        "sep=|\nid|résumé|note\nd1|cœur d’été, enfin|1,5\nd2|deux|2\n",
        ";Notes, 2024;;;\n;;;;\n;id;résumé;note;\n;d1;cœur d’été, enfin;1,5;\n;;;;\n;d2;deux;2;\n",
        "Résumé\nExporté le;3 mai\nid;résumé;note\nd1;cœur d’été, enfin;1,5\nd2;deux;2\n",
    ],
)
def test_one_table_in_many_forms(tmp_path, text, encoding, hints):
    table = read_table(written(tmp_path, text, encoding=encoding), hints)
    assert [row.cells for row in table.rows] == CELLS
    assert table.column("resume") == 1
    assert table.number(table.rows[0], 2) == 1.5


def test_workbooks_keep_their_row_numbers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Lisez-moi"])
    sheet = book.create_sheet("Données")
    for row in [[], ["Titre"], ["Id", "Note"], [12, 0.1], [], [13, "beaucoup"]]:
        sheet.append(row)
    book.save(tmp_path / "table.xlsx")
    table = read_table(tmp_path / "table.xlsx", ["id"])
    assert table.rows == ((4, ("12", "0.1")), (6, ("13", "beaucoup")))
    with pytest.raises(InputError, match="row 6, column 'Note': 'beaucoup'"):
        table.number(table.rows[1], 1)


def test_ods(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(x)}</table:table-row>" for x in ["mot", "été"])
    with zipfile.ZipFile(tmp_path / "table.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert read_table(tmp_path / "table.ods").values("MOT") == ["été"]


def test_one_column_keeps_its_commas(tmp_path):
    table = read_table(written(tmp_path, 'texte\nOui, non\nSi, si\n"a; b"\n'), ["texte"])
    assert table.values("texte") == ["Oui, non", "Si, si", "a; b"]


def test_stray_quotes_between_tabs_lose_no_row(tmp_path):
    path = written(tmp_path, 'a\t"Oui\nb\tnon" dit-il\nc\tfin\n', "table.tsv")
    assert [r.cells[1] for r in read_table(path, header=False).rows] == [
        '"Oui',
        'non" dit-il',
        "fin",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n;;\n", "empty"),
        ('id;x\n1;2\n2;"ouvert\n3;4\n', "line 3: a cell opens"),
        ("id,x\n1,2\n2,3\n3,un, deux\n", "line 4 has 3 cells"),
        ("id;y\n1;2\n", "no column 'x'.*id, y"),
        ("id;x;x\n1;2;3\n", "2 columns 'x'"),
        ("id;x\n1;1.200\n2;0,5\n", "line 2.*1,200 or 1200"),
        ('id,x\n1,"1,234"\n', "line 2.*1.234 or 1234"),
    ],
)
def test_faults_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        table = read_table(written(tmp_path, text), ["id", "x"])
        table.number(table.rows[0], table.column("x"))


def test_numbers():
    texts = ["1 234,5", "1\u202f234,5", "1.234,5", "1,234.5", "1,2345E3", "123450 %"]
    assert set(map(parse_decimal, texts)) == {1234.5}
    assert set(map(parse_decimal, ["", "nan", "1e999", "1,2,3", "1_0", "12 34"])) == {None}


def test_written_text_stays_text(tmp_path):
    texts = ["=1+1", "+a", "-t-il", "@x", "'=b", 'dit "oui"; puis\nnon']
    write_table(tmp_path / "out.csv", ["=mot", "x"], [[text, -0.5] for text in texts])
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf'=mot;x\r\n'=1+1;-0,5\r\n")
    assert read_table(tmp_path / "out.csv").values("=mot") == texts


def test_a_stray_cell_far_below_keeps_its_row_number(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["mot", "n"])
    book.active["B50000"] = 0
    book.save(tmp_path / "a.xlsx")
    assert read_table(tmp_path / "a.xlsx").rows == ((50000, ("", "0")),)
