"""Lemmas, heads and relations: read, written back, and carried through contractions."""

import random

import pytest

from classicnlp import InputError, ModelWarning, corpus
from classicnlp.corpus import TaggedSentence
from classicnlp.corpus.tagged.contractions import expand, join

PORT = """\
# sent_id = 1
# text = Va au port.
1	Va	aller	VERB	_	_	0	root	_	_
2-3	au	_	_	_	_	_	_	_	_
2	à	à	ADP	_	_	4	case	_	_
3	le	le	DET	_	_	4	det	_	_
4	port	port	NOUN	_	_	1	obl:arg	_	SpaceAfter=No
5	.	.	PUNCT	_	_	1	punct	_	_

"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        return corpus.read_tagged(tmp_path / "a.txt")

    return read


def layers(s):
    return list(s), s.lemmas, s.heads, s.relations


def test_conllu_keeps_and_writes_back_its_layers(read):
    (sentence,) = read(PORT)
    assert sentence.lemmas == ["aller", "à", "le", "port", "."]
    assert (sentence.heads, sentence.relations[3]) == ([0, 4, 4, 1, 1], "obl:arg")
    assert corpus.format_conllu([sentence]) == PORT


def test_absent_layers_are_none(read):
    assert layers(read(corpus.format_conllu([[("Va", "VERB")]]))[0])[1:] == (None, None, None)


def test_a_wrong_head_costs_only_the_tree(read):
    with pytest.warns(ModelWarning, match="line 1.*'9' is not a number from 0 to 5"):
        (sentence,) = read(PORT.replace("\t4\tdet", "\t9\tdet"))
    assert sentence.heads is None and sentence.lemmas[0] == "aller"


@pytest.mark.parametrize(
    "text",
    [
        "Les\tDET:ART\tle\nzorgs\tNOM\t<unknown>\nvont\tVER:pres\taller\n.\tSENT\t.\n",
        "Les/DET/le zorgs/NOM/<unknown> vont/VER/aller ./SENT/.\n",
        "mot;lemme;catégorie\nLes;le;DET\nzorgs;;NOM\nvont;aller;VER\n.;.;SENT\n",
    ],
)
def test_lemmas_of_other_formats(read, text):
    assert read(text)[0].lemmas == ["le", "_", "aller", "."]


def test_a_document_names_its_sentences(read):
    text = corpus.format_conllu(read(PORT), document="mon roman")
    assert text.startswith("# newdoc id = mon%20roman\n# sent_id = mon%20roman-1\n")
    assert corpus.format_conllu(read(PORT), document="a", start=7).startswith("# sent_id = a-7\n")


def test_entities_go_in_the_last_column(read):
    pairs = [("Va", "VERB"), ("au", "ADP+DET"), ("Havre", "PROPN")]
    text = corpus.format_conllu([TaggedSentence(pairs, entities=["O", "B-LOC", "I-LOC"])])
    assert read(text)[0].entities == ["O", "B-LOC", "I-LOC", "I-LOC"]
    assert join(read(text)[0]).entities == ["O", "B-LOC", "I-LOC"]


def test_written_tokens_carry_joined_labels(read):
    (sentence,) = read(PORT)
    written = join(sentence)
    assert (written.lemmas[1], written.relations[1]) == ("à+le", "case+det")
    assert written.heads == [0, 3, 1, 1]
    assert layers(expand(written)) == layers(sentence)


def test_any_tree_stays_a_tree_through_contractions():
    rng = random.Random(0)
    tokens = [("au", "ADP+DET"), ("duquel", "ADP+PRON"), ("x", "X")]
    for _ in range(300):
        words = expand(TaggedSentence(rng.choices(tokens, k=4)))
        order = rng.sample(range(len(words)), len(words))
        head = {i: rng.choice(order[:k]) + 1 if k else 0 for k, i in enumerate(order)}
        heads = [head[i] for i in range(len(words))]
        relations = [rng.choice(["det", "fixed"]) if h else "root" for h in heads]
        found = expand(join(words.replace(heads=heads, relations=relations)))
        assert [h == 0 for h in found.heads] == [h == 0 for h in heads]
        for i in range(1, len(words) + 1):
            for _ in words:
                i = i and found.heads[i - 1]
            assert i == 0


def test_a_layer_has_one_item_a_word():
    with pytest.raises(InputError, match="1 words, but 2 in lemmas"):
        TaggedSentence([("a", "X")], lemmas=["a", "b"])
