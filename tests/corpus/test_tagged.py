"""Plain and tagged text, as people save it."""

import unicodedata

import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError, corpus, tokenize
from classicnlp.corpus import plain
from classicnlp.corpus.conllu import UPOS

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
