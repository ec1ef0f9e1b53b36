"""Labelled files as people save them."""

import contextlib
import warnings

import openpyxl
import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError, ModelWarning
from classicnlp.corpus import read_labelled, read_unlabelled

TEXTS = ["Un lot à gagner", "À ce soir", "Un cœur en or"]
CLASSES = ["spam", "normal", "spam"]
ROWS, FRUITS = [[150, 7.5], [1200, 20], [140, 7]], ["pomme", "melon", "pomme"]


@pytest.fixture
def file(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("a.txt", "", "{c}\t{t}\r\n"),
        ("a", "\n", " {c} \t{t}\t\n\n"),
        ("a.txt", "", '"{c}"\t"{t}"\n'),
        ("a.tsv", "", "{t}\t{c}\n"),
        ("a.tsv", "Classe\tTexte\n", '{c}\t"{t}"\n'),
        ("a.txt", "Mes messages\n\nlabel\ttext\n", "{c}\t{t}\n"),
        ("a.csv", "Relevé;;\n;;\nN°;MESSAGE;Catégorie\n", "7;{t};{c}\n;;\n"),
        ("a.csv", "avis,genre\n", "{t},{c}\n"),
        ("a.csv", "", "{c};{t}\n"),
    ],
)
def test_texts(file, name, head, row, encoding):
    body = "".join(row.format(c=c, t=t) for c, t in zip(CLASSES, TEXTS, strict=True))
    assert tuple(read_labelled(file(name, head + body, encoding))) == (TEXTS, CLASSES)


def test_quotation_marks_and_tabs_in_lines_are_text(file):
    found = read_labelled(file("sms", 'ham\t"Oui, dit-il\nspam\ta\tb"\nham\tmessage\n'))
    assert found.texts == ['"Oui, dit-il', 'a\tb"', "message"]


def test_two_words_seen_nowhere_else_are_a_header(file):
    with pytest.warns(ModelWarning, match="line 1 is read as a header: genre, avis"):
        found = read_labelled(file("a.txt", "genre\tavis\nbon\tsuper\nbon\tbien\nmal\tnul\n"))
    assert found.labels == ["bon", "bon", "mal"]


def test_numbered_classes(file):
    assert read_labelled(file("a.txt", "1\tsuper\n0\tnul\n1\tbien\n")).labels == ["1", "0", "1"]


@pytest.mark.parametrize(
    "content",
    [
        "poids;taille;fruit\n150;7,5;pomme\n1 200;20;melon\n140;7;pomme",
        "classe,poids,taille\npomme,150,7.5\nmelon,1200,20\npomme,140,7\n",
        "Message;poids;taille;classe\nM1;150;7,5;pomme\nM2;1200;20;melon\nM3;140;7;pomme\n",
        ";poids;taille;fruit\na;150;7,5;pomme\nb;1200;20;melon\nc;140;7;pomme\n",
        "150,7.5,pomme\n1200,20,melon\n140,7,pomme\n",
    ],
)
def test_numbers(file, content):
    found = read_labelled(file("a.csv", content))
    assert tuple(found) == (ROWS, FRUITS)
    assert found.feature_names == (("poids", "taille") if "poids" in content else ())


def test_workbook_with_chosen_columns(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Pesées"], [], ["prix", "Taille", "Poids", "espèce", "couleur"]):
        book.active.append(row)
    for (weight, size), fruit in zip(ROWS, FRUITS, strict=True):
        book.active.append([1, size, weight, fruit, "vert"])
    book.save(tmp_path / "a.xlsx")
    found = read_labelled(tmp_path / "a.xlsx", label="espece", measures=["poids", "taille"])
    assert tuple(found) == (ROWS, FRUITS)


def test_a_folder_per_class(file, tmp_path):
    for i, (label, text) in enumerate([*zip(CLASSES, TEXTS, strict=True), (".git", "x")]):
        (tmp_path / label).mkdir(exist_ok=True)
        file(f"{label}/{i}.txt", text, "cp1252")
    found = read_labelled(tmp_path)
    assert sorted(zip(*found, strict=True)) == sorted(zip(TEXTS, CLASSES, strict=True))
    assert found.ids == ("normal/1", "spam/0", "spam/2")


def test_a_class_typed_two_ways_is_one(file):
    with pytest.warns(ModelWarning, match="'Spam' is read as 'spam'"):
        found = read_labelled(file("a.txt", "Spam\tun lot\nspam\tun prix\nok\tà demain\n"))
    assert found.labels == ["spam", "spam", "ok"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "x;y;classe\n1;2;a\n3;;b\n", "line 3, column 'y' is empty"),
        ("a.csv", "x;y;classe\n1;2;a\n3;deux;b\n", "line 3, column 'y': 'deux' is not a number"),
        ("a.csv", "x;y;classe\n1;2;a\n3;4;5;b\n1;1;a\n", "line 3 has 4 cells"),
        ("a.csv", "x;y;classe\n1;2;a\n3;4;\n", "line 3, column 'classe' is empty"),
        ("a.csv", "x;y;z\n1;2;0\n3;4;1\n", "which column holds the classes"),
        ("a.csv", "x;ville;classe\n1;Lille;a\n3;Nice;b\n", "'ville' does not hold numbers"),
        ("a.csv", "texte;classe\n", "no example"),
        ("a.txt", "a\tun mot\nb deux mots\na\ttrois mots\n", "line 2 has no tab"),
        ("a.txt", "a\tun mot\nb\t\na\ttrois mots\n", "line 2, column 2 is empty"),
        ("a.txt", "bonjour à tous\nau revoir\n", "only one column"),
        ("a.txt", "", "empty"),
    ],
)
def test_faults_are_named(file, name, content, message):
    with pytest.raises(InputError, match=message):
        read_labelled(file(name, content))


def test_a_named_column_must_exist(file):
    with pytest.raises(InputError, match=r"no column 'corps'.*message, classe"):
        read_labelled(file("a.csv", "message;classe\nun mot;a\n"), text="corps")


def test_examples_to_label(file):
    lines = read_unlabelled(file("a.txt", "Bonjour, toi\n\nÀ demain\n"))
    assert (lines.examples, lines.ids) == (["Bonjour, toi", "À demain"], ("1", "3"))
    table = read_unlabelled(file("a.csv", "nom;y;x;classe\nA;1;2;\n"), measures=["x", "y"])
    assert (table.examples, table.ids) == ([[2, 1]], ("A",))
    assert read_unlabelled(file("b.txt", "1;2\n3;4\n"), measures=[]).examples == [[1, 2], [3, 4]]
    assert read_unlabelled(file("b.csv", "un lot\nà ce soir\n")).examples == ["un lot", "à ce soir"]


PIECES = st.sampled_from([*'\t\t\n\n;;,"1a ', "classe", "texte", "id", "2,5"])


@given(
    st.binary(max_size=60) | st.lists(PIECES, max_size=30).map(lambda p: "".join(p).encode()),
    st.sampled_from(["a.txt", "a.csv", "a.tsv"]),
)
def test_any_bytes_give_examples_or_a_message(tmp_path_factory, data, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(data)
    with warnings.catch_warnings(action="ignore", category=ModelWarning):
        with contextlib.suppress(InputError):
            texts, labels = read_labelled(path)
            assert len(texts) == len(labels) > 0
        with contextlib.suppress(InputError):
            assert read_unlabelled(path).examples


def test_a_first_column_of_names_names_the_rows(tmp_path):
    rows = "ville;pluie;soleil;climat\nBrest;12;15;doux\nNice;7;27;sec\nSète;6;26;sec\n"
    (tmp_path / "a.csv").write_text(rows, encoding="utf-8")
    data = read_labelled(tmp_path / "a.csv")
    assert (data.ids, data.feature_names) == (("Brest", "Nice", "Sète"), ("pluie", "soleil"))
    assert data.labels == ["doux", "sec", "sec"]
