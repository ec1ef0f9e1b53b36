"""Adding corpora together, and the sources of passages."""

import pytest

from classicnlp import InputError, ModelWarning, corpus
from classicnlp.corpus import (
    Attribute,
    AttributeData,
    Collection,
    Documents,
    LabelledCorpus,
    ParallelCorpus,
    combine,
)

BOOKS = LabelledCorpus(["Un chat. Deux chats.", "Il pleut."], ["a", "b"], ids=("x", "y"))


def test_passages_know_their_source():
    cut = BOOKS.passages(2)
    assert BOOKS.groups is None
    assert (cut.ids, cut.groups) == (("x#1", "x#2", "y#1"), ("x", "x", "y"))
    assert (cut[1:].ids, cut[1:].groups, cut[1:].labels) == (("x#2", "y#1"), ("x", "y"), ["a", "b"])
    assert cut.select([2, 0]).groups == ("y", "x")
    assert cut.passages(1).groups == cut.groups


def test_labelled_ids_and_groups_stay_apart():
    whole = combine(
        [BOOKS.passages(2), BOOKS, LabelledCorpus(["Oui."], ["a"])], ["p.csv", "q", "r"]
    )
    assert whole.labels == ["a", "a", "b", "a", "b", "a"]
    assert whole.ids == ("x#1", "x#2", "y#1", "x", "y", "1")
    assert whole.groups == ("p/x", "p/x", "p/y", "q/x", "q/y", "1")


def test_measures_match_by_name():
    first = LabelledCorpus([[1, 2]], ["spam"], ("liens", "mots"))
    with pytest.warns(ModelWarning, match="'Spam' is read as 'spam'"):
        whole = combine([first, LabelledCorpus([[4, 3]], ["Spam"], ("mots", "liens"))])
    assert (whole.examples, whole.labels) == ([[1, 2], [3, 4]], ["spam", "spam"])
    for other, message in [
        (LabelledCorpus([[4, 3]], ["a"], ("mots", "prix")), "mots, prix, but a holds liens, mots"),
        (LabelledCorpus([[4]], ["a"]), "1 measure, but a holds 2 measures"),
        (BOOKS, "b holds texts"),
    ]:
        with pytest.raises(InputError, match=message):
            combine([first, other], ["a", "b"])


def test_tagged():
    train, test = corpus.load("phrases"), corpus.load("phrases", "test")
    assert combine([train, test]).texts == train.texts + test.texts
    with pytest.warns(ModelWarning, match=r"td seems to use another tag set \(DÉT, NOM\)"):
        combine([train, corpus.as_tagged([[("le", "DÉT"), ("chat", "NOM")]])], ["phrases", "td"])


def test_parallel():
    gold = corpus.GoldLinks(frozenset({(0, 0)}), frozenset({(0, 0)}))
    linked = ParallelCorpus([("oui", "yes")], [gold], skipped=[1])
    whole = combine([linked, linked])
    assert (len(whole), whole.links, whole.skipped) == (2, [gold, gold], (1, 3))
    with pytest.warns(ModelWarning, match="gold links of 1"):
        assert combine([linked, ParallelCorpus([("non", "no")])]).links is None


def test_no_document_is_lost():
    whole = combine([Documents({"1": "A", "b/1": "B"}), Documents({"1": "C"})], ["a.csv", "b.csv"])
    assert whole == {"a/1": "A", "b/1": "B", "b/b/1": "C"}
    parts = [Collection({"d": text}, {"q": text}, {"q": {"d": 1}}) for text in "AB"]
    assert combine(parts, ["x/c", "y/c"]).judgments == {
        "x/c/q": {"x/c/d": 1},
        "y/c/q": {"y/c/d": 1},
    }


def test_attributes():
    size, red, blue = (
        Attribute("n", "continuous"),
        *(Attribute("c", "discrete", (v,)) for v in "rb"),
    )
    first = AttributeData(("oui",), (size, red), ((1.0, "r"),), (("oui",),))
    with pytest.warns(ModelWarning, match="2 lacks n"):
        whole = combine([first, AttributeData(("non",), (blue,), (("b",),), (("non",),))])
    assert whole.rows == ((1.0, "r"), (None, "b"))
    assert (whole.classes, whole.attributes[1].values) == (("oui", "non"), ("r", "b"))
    with pytest.raises(InputError, match="declares 'n' as ignore"):
        combine([first, first.ignoring("n")])


def test_one_kind_only():
    assert combine([BOOKS]) is BOOKS
    with pytest.warns(ModelWarning, match="a is given twice"):
        assert combine(["Un.", "Un."], ["a", "a"]) == "Un.\n\nUn."
    with pytest.raises(InputError, match="one kind"):
        combine([BOOKS, Documents({"1": "A"})])
