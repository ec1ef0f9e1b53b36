"""Word lists and lexicons, as people type them."""

import pytest

from classicnlp.corpus import LexiconEntry, read_lexicon
from classicnlp.errors import InputError


@pytest.mark.parametrize("top", ["", "Mot\n", "# ma liste\n"])
def test_a_list_may_hold_the_words_that_headers_use(file, top):
    found = read_lexicon(file("a.txt", f"{top}été\nforme\nmot\npomme de terre\n"))
    assert [entry.form for entry in found] == ["forme", "mot", "pomme de terre", "été"]


@pytest.mark.parametrize("line", ["été 120", "120 été", "été être VER", "été/S."])
def test_a_list_with_more_than_words_is_refused(file, line):
    with pytest.raises(InputError, match=f"'{line}' is more than a word"):
        read_lexicon(file("a.txt", f"{line}\n{line}\n"))


def test_longer_headers(file):
    table = "Mot;Lemme;Catégorie grammaticale;Fréquence (par million)\nété;être;VER;8,5\n"
    assert list(read_lexicon(file("a.csv", table))) == [LexiconEntry("été", "être", "VER", 8.5)]


@pytest.mark.parametrize(("n", "kept"), [(12, []), (3, ["total"])])
def test_a_last_row_that_adds_up_the_others_is_no_word(file, n, kept):
    found = read_lexicon(file("a.csv", f"mot;effectif\nchat;5\nrat;7\ntotal;{n}\n"))
    assert [entry.form for entry in found] == ["rat", "chat", *kept]
