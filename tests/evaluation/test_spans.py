"""Tags to spans and back."""

import pytest
from hypothesis import given, strategies as st

from classicnlp import InputError
from classicnlp.evaluation.spans import convert_tags, scheme_of, spans_to_tags, tags_to_spans

tag_lists = st.lists(st.sampled_from(["O", "B-A", "I-A", "B-B-C", "I-B-C", "E-A", "S-A"]))


@given(tag_lists)
def test_bio_loses_nothing(tags):
    assert tags_to_spans(convert_tags(tags)) == tags_to_spans(tags)


def test_io_merges_neighbours_of_one_type():
    io = convert_tags(["B-PER", "B-PER", "B-LOC", "O"], "IO")
    assert io == ["I-PER", "I-PER", "I-LOC", "O"]
    assert tags_to_spans(io) == [(0, 2, "PER"), (2, 3, "LOC")]


def test_other_notations():
    assert convert_tags(["U-X", "B-X", "L-X", "O"]) == ["B-X", "B-X", "I-X", "O"]
    assert convert_tags(["I", "I", "B", "O"]) == ["B", "I", "B", "O"]


@pytest.mark.parametrize(
    ("tags", "scheme"),
    [("B-X O", "BIO"), ("I-X O", "IO"), ("PER O O", "IO"), ("DET NOUN", None), ("N V O N A", None)],
)
def test_scheme(tags, scheme):
    assert scheme_of([tags.split()]) == scheme


@pytest.mark.parametrize("tag", ["b-PER", "B_PER", "B–PER", "B-", "0", "o", "", None])
def test_mistyped_tags(tag):
    with pytest.raises(InputError, match="tag"):
        tags_to_spans(["O", tag])


@pytest.mark.parametrize(
    "spans", [[(0, 4, "X")], [(1, 1, "X")], [(-1, 1, "X")], [(0, 1)], [(0, 2, "X"), (1, 3, "Y")]]
)
def test_bad_spans(spans):
    with pytest.raises(InputError, match="span"):
        spans_to_tags(spans, 3)
