"""Plain and tagged text, as people save it."""

import unicodedata

import openpyxl
import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError, ModelWarning, corpus, tokenize
from classicnlp.corpus.files import plain
from classicnlp.corpus.tagged.conllu import UPOS

ROWS = ["1-2|Au|_|_", "1|À|à|ADP", "2|le|le|DET", "2.1|x|_|X", "3|port|_|NOUN", "4|12 500|_|NUM"]
CONLLU = "# text = Au port 12 500\n" + "".join(
    r.replace("|", "\t") + "\t_" * 6 + "\n" for r in ROWS
)
PAIRS = [("À", "ADP"), ("le", "DET"), ("port", "NOUN"), ("12 500", "NUM")]


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "données.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings(file, encoding, end):
    assert corpus.read_text(file(f"cœur d’été{end}".encode(encoding))) == "cœur d’été\n"


def test_other_text(file):
    assert corpus.read_text(file(unicodedata.normalize("NFD", "été"))) == "été"
    assert corpus.read_text(file("été".encode("mac_roman")), encoding="mac_roman") == "été"
    assert corpus.read_text(file("")) == corpus.read_text(file("\ufeff")) == ""


def test_unreadable_text(file, tmp_path, monkeypatch):
    for path, encoding, message in [
        (file(b"\xff\0"), None, "NUL"),
        (file(b"\xff\0"), "utf-8", "as utf-8"),
        (file(b"\xff\0"), "klingon", "unknown encoding"),
        (tmp_path, None, "is a folder"),
        (tmp_path / "absent", None, "Cannot read"),
    ]:
        with pytest.raises(InputError, match=message):
            corpus.read_text(path, encoding)
    monkeypatch.setattr(plain, "MAX_FILE_BYTES", 3)
    with pytest.raises(InputError, match="over the limit"):
        corpus.read_text(file("four"))


@pytest.mark.parametrize(
    "content",
    [
        CONLLU,
        "# a comment\nAu/ADP+DET  port/NOUN 12 500/NUM \n\n",
        "À\tADP\nle\tDET\nport\tNOUN\n12 500\tNUM",
        "0\tÀ\tADP\n1\tle\tDET\n2\tport\tNOUN\n3\t12 500\tNUM\n\n\n",
        "TD 3\n\n,TAG,Mot,note\n,ADP,À,\n,DET,le,vu\n,NOUN,port\n,NUM,12 500\n,,,\n",
        "Mot;Étiquette\nÀ;ADP\nle;DET\nport;NOUN\n12 500;NUM\n;\n",
    ],
)
def test_formats(file, content):
    assert corpus.read_tagged(file(content)) == [PAIRS]


def test_words_that_look_like_syntax(file):
    pairs = [("#", "SYM"), ("1/2", "NUM"), ("/", "SYM"), (";", "PUNCT"), ('"', "PUNCT")]
    for layout in ("{}/{} ", "{}\t{}\n", "{} {}\n"):
        assert corpus.read_tagged(file("".join(layout.format(*p) for p in pairs))) == [pairs]


def test_a_chosen_column(file):
    path = file("# text = Paris!\nParis PROPN B-LOC\n! PUNCT O\n")
    assert corpus.read_tagged(path)[0].tags == ["B-LOC", "O"]
    assert corpus.read_tagged(path, column=2)[0].tags == ["PROPN", "PUNCT"]
    assert corpus.read_tagged(path).texts == ["Paris!"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "il/PRON dort/VERB\nle/DET chat/NOUN dort",
            r"line 2.*\(le chat dort\) has 3 words but 2 tags",
        ),
        ("le\tDET\nchat\tNOUN\ndort\n", "line 3.*3 words but 2 tags"),
        (CONLLU + CONLLU, "line 9: word 1 comes where word 5"),
        (CONLLU.replace("NOUN", "_"), "line 6: the word 'port' needs"),
        (CONLLU.replace("1-2", "1-9"), "range of 'Au'"),
        (CONLLU + "5\tx\n", "line 8.*2 columns"),
        ("Il était une fois un texte sans étiquettes.", "does not look like tagged text"),
        ("\n\n", "no tagged sentence"),
    ],
)
def test_mistakes(file, content, message):
    with pytest.raises(InputError, match=message):
        corpus.read_tagged(file(content))


def test_pairs_of_lists():
    assert corpus.as_tagged([(["le", "chat"], ["DET", "NOUN"])]) == [
        [("le", "DET"), ("chat", "NOUN")]
    ]
    with pytest.raises(InputError, match=r"Sentence 1 \(a b c\) has 3 words but 2 tags"):
        corpus.as_tagged([(["a", "b", "c"], ["X", "X"])])
    with pytest.raises(InputError, match="list of sentences"):
        corpus.as_tagged([("le", "DET")])


@pytest.mark.filterwarnings("ignore::classicnlp.ModelWarning")
@given(st.binary(max_size=40) | st.text('12-_./\t\n ;"#aX', max_size=60).map(str.encode))
def test_any_bytes(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    for content in (data, CONLLU.encode() + data):
        path.write_bytes(content)
        try:
            assert all(word and tag for s in corpus.read_tagged(path) for word, tag in s)
        except InputError as error:
            assert "any.txt" in str(error)


def test_written_conllu_spells_its_text(tmp_path):
    pairs = [("L'", "DET"), ("eau", "NOM"), ("du", "ADP+DET"), ("port", "NOUN"), (".", "PUNCT")]
    corpus.write_conllu([corpus.TaggedSentence(pairs, "L’eau\ndu port.")], tmp_path / "a")
    lines = (tmp_path / "a").read_text(encoding="utf-8").split("\n")
    assert lines[1] == "# text = L'eau du port."
    assert [[line.split("\t")[i] for i in (0, 1, 3, 4, 9)] for line in lines[2:-2]] == [
        ["1", "L'", "DET", "_", "SpaceAfter=No"],
        ["2", "eau", "_", "NOM", "_"],
        ["3-4", "du", "_", "_", "_"],
        ["3", "de", "ADP", "_", "_"],
        ["4", "le", "DET", "_", "_"],
        ["5", "port", "NOUN", "_", "SpaceAfter=No"],
        ["6", ".", "PUNCT", "_", "_"],
    ]
    assert corpus.read_tagged(tmp_path / "a")[0].as_written() == pairs


def test_the_bundled_corpus():
    sentences = corpus.load("phrases") + corpus.load("phrases", "test")
    assert len({tuple(sentence) for sentence in sentences}) >= 600
    assert {tag for sentence in sentences for _, tag in sentence} <= UPOS
    assert all(word not in ("au", "aux") for sentence in sentences for word, _ in sentence)


def test_real_treebanks(real, tmp_path):
    sequoia = real("sequoia", "test")
    assert (len(real("sequoia")), len(sequoia), len(real("ewt"))) == (2231, 456, 2001)
    assert tokenize(sequoia[0].text) == [token for token, _ in sequoia[0].as_written()]
    corpus.write_conllu(sequoia, tmp_path / "copy")
    assert corpus.read_tagged(tmp_path / "copy") == sequoia
    assert "Gutenberg" not in real("verne") + real("proust")


TREETAGGER = 'Le|DET:ART|le\nchat|NOM|chat\n"|PUN:cit|"\n?|SENT|?\n!|SENT|!\n»|PUN:cit|»\n'
TREETAGGER += "Ils|PRO:PER|il\nzonent|VER:pres|<unknown>\n.|SENT|.\n"


@pytest.mark.parametrize("separator", ["\t", " ", ";"])
@pytest.mark.parametrize("around", ["{}", '<text id="a b">\n{}</text>\n', "mot|pos|lemme\n{}"])
def test_treetagger(file, separator, around):
    found = corpus.read_tagged(file(around.format(TREETAGGER).replace("|", separator)))
    assert found.words == [["Le", "chat", '"', "?", "!", "»"], ["Ils", "zonent", "."]]
    assert found[1].tags == ["PRO:PER", "VER:pres", "SENT"]


@pytest.mark.parametrize(
    "content",
    [
        "Il/PRON/il dort/VERB/dormir\nOui/INTJ/oui",
        "<s>\nIl\til\tPRON\ndort\tdormir\tVERB\n</s>\n<s>\nOui\toui\tINTJ\n</s>",
        "1 Il PRON\n2 dort VERB\n1 Oui INTJ",
        "Phrase;Mot;Nature\n1;Il;PRON\n;dort;VERB\n2;Oui;INTJ",
        "```\nmot;tag;note\nIl;PRON\ndort;VERB\n;;vu\nOui;INTJ\n```",
        "Mot;Partie du discours\nIl;PRON\ndort;VERB\n\nOui;INTJ",
        'sep=,\n"Il","PRON"\n"dort","VERB"\n"",""\n"Oui","INTJ"',
    ],
)
def test_other_tools_layouts(file, content):
    expected = [[("Il", "PRON"), ("dort", "VERB")], [("Oui", "INTJ")]]
    assert corpus.read_tagged(file(content)) == expected


@pytest.mark.parametrize(
    "text", ["le chat dort\nle chien mange\nla fille rit", "Il dort.\nJe pars.", "Je vois Paris"]
)
def test_plain_lines_are_not_tagged_text(file, text):
    with pytest.raises(InputError, match=r"does not look like tagged text.*column="):
        corpus.read_tagged(file(text))
    assert corpus.read_tagged(file(text), column=2)[0][0] == tuple(text.split()[:2])


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["TD 3"], ["Mot", "Nature"], ["Il", "PRON"], ["dort", "VERB"], [], [12, "NUM"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert corpus.read_tagged(tmp_path / "a.xlsx").words == [["Il", "dort"], ["12"]]


def test_doubtful_files(file):
    assert corpus.read_tagged(file("le dét\nchat nom\ndort verbe"))[0].tags[1] == "nom"
    with pytest.warns(ModelWarning, match="do not look like tags: the cat"):
        corpus.read_tagged(file("le chat\tthe cat\nun chien\ta dog"))
    with pytest.warns(ModelWarning, match="one sentence of 300 words"):
        corpus.read_tagged(file("il\tPRON\ndort\tVERB\n.\tPUNCT\n" * 100))


def test_a_column_by_name_or_typed_number(file):
    path = file("Mot;Catégorie;Entité nommée\nParis;PROPN;B-LOC\n")
    for column, tag in [(None, "PROPN"), ("entite nommee", "B-LOC"), ("3", "B-LOC")]:
        assert corpus.read_tagged(path, column=column) == [[("Paris", tag)]]
    with pytest.raises(InputError, match=r"no column 'ner'\. Its columns are: Mot, Catégorie"):
        corpus.read_tagged(path, column="ner")
    assert corpus.read_tagged(file(CONLLU), column="lemma")[0].tags == ["à", "le", "_", "_"]
    with pytest.raises(InputError, match="from 1 to 2, not 3"):
        corpus.read_tagged(file("le/DET"), column=3)
