"""Sentence pairs and their links, in each form that users have."""

import contextlib

import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError, corpus, tokenize
from classicnlp.corpus import GoldLinks, read_links, read_parallel, words_of, write_links

PAIRS = [("Oui, cœur d’été", "Yes, heart"), ("merci", "thanks")]


@pytest.fixture
def file(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.txt", "Oui, cœur d’été ||| Yes, heart\r\nmerci|||thanks\r\n\r\n"),
        ("p.txt", "Oui, cœur d’été\tYes, heart\nmerci\tthanks"),
        ("p.txt", "fr\ten\nOui, cœur d’été\tYes, heart\nmerci\tthanks"),
        ("p.txt", "Oui, cœur d’été\tYes, heart\tCC-BY 2.0\nmerci\tthanks\tCC-BY 2.0"),
        ("p.csv", "Oui, cœur d’été;Yes, heart\nmerci;thanks\n"),
        ("p.csv", 'source,cible\n"Oui, cœur d’été","Yes, heart"\nmerci,thanks\n'),
        ("p.csv", "Titre\n\nn;Anglais;Français\n1;Yes, heart;Oui, cœur d’été\n2;thanks;merci\n"),
    ],
)
def test_one_file(file, name, text, encoding):
    assert read_parallel(file(name, text, encoding)) == PAIRS


def test_a_word_list_may_hold_the_names_of_columns(file):
    found = read_parallel(file("p.csv", "chat;cat\nanglais;English\nsource;spring\nen;in\n"))
    assert found.sources == ["chat", "anglais", "source", "en"]


def test_an_empty_side_is_skipped_and_counted(file):
    one = read_parallel(file("p", "a ||| x\nb |||\nc ||| z\n"))
    two = read_parallel(file("f", "a\nb\nc\n\n\n"), file("e", "x\n \nz"))
    for found in (one, two):
        assert (found, found.skipped) == ([("a", "x"), ("c", "z")], (2,))


def test_links_follow_their_pairs(file):
    links = file("l", "0-0\n\n1-0 0?0\n")
    found = read_parallel(file("p", "a ||| x\nb |||\nl'eau c ||| z\n"), swap=True, links=links)
    assert found[1:].links == [GoldLinks({(0, 1)}, {(0, 1), (0, 0)})]
    assert words_of(found[1][1], "fr") == ["l'eau", "c"]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["a ||| x\nb ||| y ||| z"], "line 2 has 2 separators"),
        (["a ||| x\nb"], "line 2 has no separators"),
        (["a\nb\nc", "x\ny"], "has 3 lines but .* has 2"),
        ([""], "no pair"),
    ],
)
def test_bad_pairs(file, texts, message):
    with pytest.raises(InputError, match=message):
        read_parallel(*(file(str(k), text) for k, text in enumerate(texts)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0-0\n0-0", "1 pairs, but .* 2"),
        ("0-1", "0-1 is outside"),
        ("0:0", "line 1: '0:0'"),
        ("1 1 1 S\n0 1 1 S", "line 2"),
        ("99999999 1 1 S", "limit"),
    ],
)
def test_bad_links(file, text, message):
    with pytest.raises(InputError, match=message):
        read_parallel(file("p", "a ||| x"), links=file("l", text))


def test_both_forms_of_links_and_writing(file, tmp_path):
    naacl = read_links(file("wa", "0001 1 2 S\n0001 2 2 P 0.5\n1 0 3 S\n\n3 1 1\n"))
    assert naacl == read_links(file("a", "1-0 1?1\n\n0-0\n"))
    write_links(tmp_path / "out", naacl)
    assert (tmp_path / "out").read_text() == "1-0 1?1\n\n0-0\n"


@given(st.binary(max_size=40) | st.text('a0 1|-?S\t\n;",', max_size=40).map(str.encode))
def test_any_bytes_give_a_result_or_an_input_error(tmp_path_factory, data):
    for name in ("any.txt", "any.csv"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(data)
        with contextlib.suppress(InputError):
            assert all(f and e for f, e in read_parallel(path))
        with contextlib.suppress(InputError):
            assert all(gold.sure <= gold.possible for gold in read_links(path))


def test_bundled_corpus():
    train, test = corpus.load("quotidien"), corpus.load("quotidien", "test")
    assert len(set(train.sources)) == len(train) >= 1000
    assert len(test) == len(test.links) == 40
    for (f, e), gold in zip(test, test.links, strict=True):
        # The final marks are linked, so these positions are the tokenizer's.
        assert max(gold.sure) == (len(tokenize(f)) - 1, len(tokenize(e, "en")) - 1)
    assert "1,007" in train.explain().to_text()


def test_hansard(real, data_folder):
    assert [len(real("hansard", s)) for s in (None, "dev", "test")] == [101_976, 37, 447]
    assert "RÉVISÉ" in real("hansard")[0][0]
    assert real("hansard", "dev").links == read_links(data_folder("hansard") / "hansards.a")


def test_tatoeba(real):
    train, test = real("tatoeba"), real("tatoeba", "test")
    assert len(test) == 490
    assert not set(test.sources) & set(train.sources)
    assert not set(test.targets) & set(train.targets)
