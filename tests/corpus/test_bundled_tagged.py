"""The corpora `phrases` and `entites` are well formed, and cut as the tokenizer cuts."""

import pytest

import classicnlp as cn
from classicnlp import corpus
from classicnlp.corpus.tagged.conllu import UPOS
from classicnlp.evaluation.spans import convert_tags, tags_to_spans
from classicnlp.pipeline import load_gold


@pytest.mark.parametrize(("name", "least"), [("phrases", 600), ("entites", 300)])
def test_sentences_tokens_and_tags(name, least):
    texts = []
    for split in ("train", "test"):
        for sentence in load_gold(name, split).tagged("tags"):
            assert cn.tokenize(sentence.text) == sentence.words
            assert {part for tag in sentence.tags for part in tag.split("+")} <= UPOS
            texts.append(sentence.text)
    assert len(set(texts)) == len(texts) >= least


def test_entities():
    sentences = [*corpus.load("entites"), *corpus.load("entites", "test")]
    spans = [tags_to_spans(sentence.tags) for sentence in sentences]
    assert all(convert_tags(sentence.tags) == sentence.tags for sentence in sentences)
    assert sum(map(bool, spans)) >= 300
    assert {span.label for found in spans for span in found} == {"PER", "LOC", "ORG"}
