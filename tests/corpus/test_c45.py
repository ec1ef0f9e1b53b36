"""C4.5 files as people type them."""

import contextlib

import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError, corpus
from classicnlp.corpus import read_c45

NAMES = """| Les classes
oui, peut-être,
  non\\, merci.

âge moyen: continuous.  | en années
nom: ignore
ville: discrete 2.
goût: l'été,
      très  froid, 12:30
"""
DATA = """1.5, M. X, Lille, l'été, oui.

?, a\\|b, Pau, très froid, peut-être, non\\, merci | deux classes
-3e1, \\?, ?, 12:30.
"""


def read(folder, names=NAMES, data=DATA, encoding="utf-8"):
    (folder / "t.names").write_bytes(names.encode(encoding))
    (folder / "t.data").write_bytes(data.encode(encoding))
    return read_c45(folder / "t")


def test_the_whole_syntax(tmp_path):
    found = read(tmp_path)
    assert found.classes == ("oui", "peut-être", "non, merci")
    assert found.attributes == (
        ("âge moyen", "continuous", ()),
        ("nom", "ignore", ()),
        ("ville", "discrete", ()),
        ("goût", "discrete", ("l'été", "très froid", "12:30")),
    )
    assert found.rows == (
        (1.5, "M. X", "Lille", "l'été"),
        (None, "a|b", "Pau", "très froid"),
        (-30.0, "?", None, "12:30"),
    )
    assert found.labels == (("oui",), ("peut-être", "non, merci"), ())
    assert read_c45(tmp_path / "t.data") == read_c45(f"{tmp_path}/t.") == found


@pytest.mark.parametrize("encoding", ["utf-8-sig", "windows-1252", "utf-16"])
def test_as_windows_and_spreadsheets_save_it(tmp_path, encoding):
    data = DATA.replace("'", "’").replace("oui.", "oui.,,").replace("\n\n", "\n,,,,\n")
    assert read(tmp_path, NAMES, data.replace("\n", "\r\n"), encoding) == read(tmp_path)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1, a, Pau, tiède, oui", "'tiède' is not declared for 'goût'"),
        ("1, a, Pau", "Only 3 of the 4"),
        ("1; a; Pau; l'été; oui", "not semicolons"),
        ('1, "a, b", Pau, 12:30', "Quotation marks"),
        ("nan, a, Pau, l'été", "needs a number"),
        (", a, Pau, l'été", "needs a number"),
        ("1, a, , l'été", "'' is not declared"),
        ("1, a, Nice, l'été", "one value too many"),
        ("1, a, Pau, l'été, Oui", "'Oui' is not a declared class"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=rf"t\.data, line 5: .*{message}"):
        read(tmp_path, data=DATA + row)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("x: continuous", "line 1: The classes come first"),
        ("a, b\nx continuous", "line 2: Expected one"),
        ("a, b\nx: p, q. y: r", "line 2: Expected one"),
        ("a, b\nx:\ny: r", "line 2: Expected one"),
        ("a, b\nx: p, p", "line 2: .* repeated"),
        ("a, b\nx: p\n\nx: q", "line 4: 'x' is declared twice"),
        ("| rien", "must list the classes"),
    ],
)
def test_a_bad_declaration_is_named(tmp_path, names, message):
    with pytest.raises(InputError, match=rf"t\.names.*{message}"):
        read(tmp_path, names=names)


SOUP = st.binary(max_size=40) | st.text("ab1,:.|?\\ \n", max_size=40).map(str.encode)


@given(st.just(b"a, b\nx: a, b\ny: continuous") | SOUP, SOUP)
def test_any_bytes_give_data_or_an_input_error(tmp_path_factory, names, data):
    stem = tmp_path_factory.getbasetemp() / "fuzz"
    stem.with_suffix(".names").write_bytes(names)
    stem.with_suffix(".data").write_bytes(data)
    with contextlib.suppress(InputError):
        found = read_c45(stem)
        assert {len(row) for row in found.rows} == {len(found.attributes)}


@pytest.mark.parametrize(
    ("name", "attributes", "sizes"),
    [
        ("golf", 4, [14]),
        ("vote", 16, [300, 135]),
        ("crx", 15, [490, 200]),
        ("hypo", 29, [2514, 1258]),
        ("labor-neg", 16, [40, 17]),
    ],
)
def test_quinlans_sets_load_whole(data_folder, name, attributes, sizes):
    for part, size in zip(("data", "test"), sizes, strict=False):
        found = read_c45(data_folder("c45") / name, part)
        assert (len(found), len(found.attributes)) == (size, attributes)
        assert set(map(len, found.labels)) == {1}


def test_dishes_have_zero_to_three_classes():
    assert set(map(len, corpus.load("dishes").labels)) == {0, 1, 2, 3}
