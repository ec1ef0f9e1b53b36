import pytest

from classicnlp import InputError, corpus


def test_trees_may_span_lines_and_have_an_outer_bracket(tmp_path):
    (tmp_path / "a.mrg").write_text("# deux\n( (S (NP il)\n   (VP dort)) )\n(S (NP #)) (S x)\n")
    trees = corpus.read_trees(tmp_path / "a.mrg")
    assert list(map(str, trees)) == ["(S (NP il) (VP dort))", "(S (NP #))", "(S x)"]


@pytest.mark.parametrize("bad", ["(S (NP il)", "(S il))", "il dort", "()"])
def test_a_bad_tree_is_named_by_its_line(tmp_path, bad):
    (tmp_path / "a.mrg").write_text(f"(S x)\n{bad}\n")
    with pytest.raises(InputError, match="line 2"):
        corpus.read_trees(tmp_path / "a.mrg")


def test_the_splits_of_the_real_corpora(real):
    assert [len(real("sequoia-trees", part)) for part in ("train", "dev", "test")] == [
        2480,
        310,
        309,
    ]
    assert len(real("theatre")) == 43
    triples = real("piaf", "answers-test")
    assert len(triples) == 582
    assert all(answer in paragraph for _, paragraph, answer in triples)


@pytest.mark.slow
def test_wicopaco_has_the_words_that_lexique_writes_in_capitals(real):
    pairs = real("wicopaco", "test")
    assert (len(pairs), sum(meant == "vrai" for _, meant in pairs)) == (1268, 4)
