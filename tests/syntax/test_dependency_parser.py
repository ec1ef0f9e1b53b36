"""The dependency parser as its users meet it, and the attachment scores."""

import numpy as np
import pytest

import classicnlp as cn
from classicnlp import corpus
from classicnlp.corpus import TaggedSentence
from classicnlp.errors import InputError, ModelWarning
from classicnlp.evaluation import attachment_scores, evaluate_parser
from classicnlp.report import plain
from classicnlp.syntax import DependencyParser, oracle
from classicnlp.syntax.transitions import is_tree
from tests.figures import bars, curves, texts

TRAIN, TEST = corpus.load("arbres", "train"), corpus.load("arbres", "test")
CAT = [("Le", "DET"), ("chat", "NOUN"), ("dort", "VERB"), (".", "PUNCT")]


@pytest.fixture(scope="module")
def parser():
    return DependencyParser(iterations=6).fit(TRAIN)


def test_the_bundled_trees_are_projective_and_the_test_is_apart():
    assert all(oracle(s).heads == s.heads and s.lemmas for s in [*TRAIN, *TEST])
    assert not set(TRAIN.texts) & set(TEST.texts)


def test_it_learns_the_bundled_treebank(parser):
    assert parser.parse(CAT).heads == [2, 3, 0, 3]
    assert parser.parse(CAT).relations == ["det", "nsubj", "root", "punct"]
    assert parser.score(TEST) > 0.85


def test_one_sentence_and_many_give_the_same_trees(parser):
    for sentence, parsed in zip(TEST, parser.parse_sents(TEST), strict=True):
        one = parser.parse(sentence)
        assert (one.heads, one.relations) == (parsed.heads, parsed.relations)
        assert (parsed, parsed.text, parsed.lemmas) == (sentence, sentence.text, sentence.lemmas)


def test_any_words_get_a_tree_with_one_root(parser):
    random, pairs = np.random.default_rng(0), [pair for s in TRAIN for pair in s]
    salads = [[pairs[k] for k in random.integers(len(pairs), size=n)] for n in (1, 2, 3, 30, 600)]
    for parsed in parser.parse_sents(salads):
        assert is_tree(parsed.heads)
        assert [r == "root" for r in parsed.relations] == [h == 0 for h in parsed.heads]
    assert parser.parse_sents([]) == []
    assert [s.heads for s in parser.parse_sents([[], CAT])] == [[], [2, 3, 0, 3]]
    assert parser.parse([]).steps == ()


def test_a_taggers_contraction_is_two_words(parser):
    parsed = parser.parse([("Va", "VERB"), ("au", "ADP+DET"), ("port", "NOUN")])
    assert (parsed.sentence.words, parsed.heads) == (["Va", "à", "le", "port"], [0, 4, 4, 1])


def test_the_steps_are_shown_and_their_clues_add_up(parser):
    parsed = parser.parse(CAT)
    second = [plain(cell) for cell in parsed.explain().tables[1].rows[1]]
    assert second[:4] == ["2", "ROOT Le", "chat dort .", "left-arc(det)"]
    for table in parsed.why(2).tables:
        *terms, total = ([float(plain(c).replace("−", "-")) for c in r[1:]] for r in table.rows)
        assert np.sum(terms, axis=0) == pytest.approx(total)
        assert total[0] == max(total)
    assert parsed.to_frame()["head"].tolist() == parsed.heads
    with pytest.raises(InputError, match="from 1 to 8"):
        parsed.why(9)


def test_arrows_go_from_heads_to_dependents(parser):
    axes = parser.parse(CAT).plot().axes[0]
    x = {text.get_text(): text.get_position()[0] for text in axes.texts}
    ends = [arrow._path_original.vertices[[0, -1], 0] for arrow in axes.patches]
    arcs = [("chat", "Le"), ("dort", "chat"), ("dort", "dort"), ("dort", ".")]
    assert np.array(ends) == pytest.approx(np.array([[x[h], x[d]] for h, d in arcs]), abs=0.2)
    assert {"det", "nsubj", "root", "punct"} <= set(texts(axes))
    assert list(curves(parser.plot().axes[0])[0][:, 1]) == parser.history_[1:]


def test_it_is_saved_and_seeded(parser, tmp_path):
    parser.save(tmp_path / "a.model")
    assert cn.load(tmp_path / "a.model").parse(CAT).why(2).to_text() == (
        DependencyParser(iterations=6).fit(TRAIN).parse(CAT).why(2).to_text()
    )


def test_what_cannot_be_used_is_reported(parser):
    with pytest.raises(InputError, match="No sentence has a dependency tree"):
        DependencyParser().fit([CAT])
    faulty = [TaggedSentence(CAT, heads=h) for h in ([2, 1, 0, 3], [0, 0, 2, 2], [2, 9, 0, 3])]
    with pytest.warns(ModelWarning, match="sentences 2, 3, 4, 5"):
        DependencyParser(iterations=1).fit([TRAIN[0], CAT, *faulty])
    with pytest.warns(ModelWarning, match="never saw the tags NC, V"):
        parser.parse([("chat", "NC"), ("dort", "V")])
    with pytest.raises(InputError, match="not trained"):
        DependencyParser().parse(CAT)


def test_a_treebank_keeps_its_own_names_or_needs_none():
    own = TaggedSentence(CAT, heads=[2, 3, 0, 3], relations=["dét", "suj", "racine", "ponct"])
    assert DependencyParser().fit([own]).parse(CAT).relations == own.relations
    bare = own.replace(relations=None)
    assert DependencyParser().fit([bare]).parse(CAT).relations == ["dep", "dep", "root", "dep"]


def test_attachment_scores_by_hand():
    gold = TaggedSentence(CAT, heads=[2, 3, 0, 3], relations=["det", "nsubj:pass", "root", "punct"])
    found = gold.replace(heads=[2, 3, 0, 2], relations=["amod", "nsubj", "root", "punct"])
    scores = attachment_scores([gold], [found])
    assert (scores.uas, scores.las) == (3 / 4, 2 / 4)
    assert bars(scores.plot().axes[0]) == [[1, 1, 0, 1], [0, 1, 0, 1]]
    assert scores.to_frame()["relation"].tolist() == ["det", "nsubj", "punct", "root"]
    with pytest.warns(ModelWarning, match="sentence 2"):
        assert attachment_scores([gold, CAT], [found, CAT]).uas == 3 / 4
    with pytest.raises(InputError, match="same words"):
        attachment_scores([gold], [CAT[:2]])


def test_a_parser_under_evaluation_cannot_see_the_gold_tree():
    class Copier:
        def parse_sents(self, sentences):
            return sentences

    assert evaluate_parser(Copier(), TEST).uas == 0
