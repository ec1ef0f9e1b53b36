"""`ADTree` as users call it: kinds of examples, bad input, files, reports and pictures."""

import itertools

import numpy as np
import pytest
from matplotlib.colors import to_hex
from sklearn.model_selection import cross_val_score

import classicnlp as cn
from classicnlp import InputError, corpus
from classicnlp.adtree import ADTree
from classicnlp.report.style import BLUE, VERMILION

DISHES, TEST = corpus.load("dishes"), corpus.load("dishes", "test")
TEXTS = ["Quel but !", "Le but du match", "La loi est votée", "Une loi sur le but", "Il pleut"]
TOPICS = ["sport", "sport", "droit", ["droit", "sport"], []]


@pytest.fixture(scope="module")
def tree():
    return ADTree(nary=True).fit(DISHES)


def test_words_as_tests():
    model = ADTree(4).fit(TEXTS, TOPICS)
    assert {rule.test.value for rule in model.rules_[1:3]} == {"but", "loi"}
    assert model.predict_labels(["LOI et BUT", ["but"], ""]) == [["droit", "sport"], ["sport"], []]
    assert "has “but”" in model.explain().to_text()


def test_every_way_to_give_an_example(tree):
    row = ("tarte", "sucré", None, "fruits", 22.5, "oui", "non")
    named = {a.name: x for a, x in zip(DISHES.attributes, row, strict=True) if x is not None}
    typed = "tarte, sucré, ?, fruits, 22.5, oui, non."
    scores = [tree.classify(example).scores for example in (row, list(row), named, typed)]
    assert scores == [scores[0]] * 4
    assert list(scores[0].values()) == pytest.approx(tree.decision_function([row])[0])


def test_a_row_of_a_data_frame_is_matched_by_name():
    pd = pytest.importorskip("pandas")
    model = ADTree(1).fit([{"a": 0, "b": 5}, {"a": 9, "b": 5}], ["bas", "haut"])
    assert model.classify(pd.Series({"b": 5, "a": 0})).label == "bas"


@pytest.mark.parametrize("option", [{"nary": True}, {"analyzer": cn.Analyzer(stem=True)}])
def test_an_option_with_no_effect_is_named(option):
    with pytest.warns(cn.ModelWarning, match=f"{next(iter(option))} has no effect"):
        ADTree(1, **option).fit([[1], [2]], ["a", "b"])


def test_one_and_many_agree(tree):
    decisions = [tree.classify(row) for row in TEST.rows]
    assert [d.label for d in decisions] == tree.predict(TEST)
    assert [d.labels for d in decisions] == tree.predict_labels(TEST)


def test_a_step_is_the_tree_cut_there(tree):
    short = ADTree(3, nary=True).fit(DISHES)
    assert tree.evaluate(TEST).steps[3].hamming_loss == short.evaluate(TEST).final.hamming_loss


def test_an_unseen_value_has_no_branch_of_its_own():
    model = ADTree(1, nary=True).fit([{"c": x} for x in "pqr"], list("abc"))
    assert model.rules_[1].test == (0, "n-ary", ("p", "q", "r"))
    assert model.classify({"c": "z"}).scores == model.classify({}).scores


def test_ignoring_an_attribute():
    first = ADTree(1).fit(DISHES).rules_[1].test.attribute
    again = ADTree().fit(DISHES.ignoring(DISHES.attributes[first].name))
    assert not {rule.test.attribute for rule in again.rules_[1:]} & {0, first}


@pytest.mark.parametrize("rows", [[[1], [1]], [[None], [None]], ["", "?"]])
def test_nothing_to_test(rows):
    with pytest.warns(cn.ModelWarning, match="only rule 0"):
        assert ADTree().fit(rows, ["b", "a"]).predict(rows) == ["a", "a"]


def test_in_scikit_learn():
    rows = np.arange(40.0).reshape(20, 2) % 20
    assert cross_val_score(ADTree(2), rows, (rows[:, 0] > 9) * 1, cv=2).tolist() == [1, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: ADTree().predict(["a"]), "not trained"),
        (lambda t: ADTree(1001).fit(DISHES), "from 0 to 1,000"),
        (lambda t: ADTree(variant="papers").fit(DISHES), "Did you mean 'paper'"),
        (lambda t: ADTree().fit(TEXTS), "their labels"),
        (lambda t: ADTree().fit(TEXTS, TOPICS[1:]), "5 examples and 4 labels"),
        (lambda t: ADTree().fit(["a"], [[]]), "one class"),
        (lambda t: ADTree().fit(["a"], [None]), "Example 1"),
        (lambda t: ADTree().fit(["a"] * 201, range(201)), "limit of 200"),
        (lambda t: ADTree().fit([[1], [1, 2]], ["a", "b"]), "Example 2: It has 2 values"),
        (lambda t: ADTree().fit([[1], ["un"]], ["a", "b"]), "Example 2: 'x1' needs a number"),
        (lambda t: ADTree().fit([[1], [np.inf]], ["a", "b"]), "Example 2: 'x1' needs a number"),
        (lambda t: ADTree(nary=True).fit([[f"v{i}"] for i in range(101)], [1] * 101), "of 100"),
        (lambda t: t.predict("a, b"), "takes a list"),
        (lambda t: t.classify({"goût": "amer"}), "'amer' is not declared"),
        (lambda t: t.classify({"gout": "salé"}), "Did you mean 'goût'"),
        (lambda t: t.evaluate(TEST.rows[:1], ["soupe"]), "Unknown class 'soupe'"),
        (lambda t: t.predict(corpus.load("animals")), "the tree has"),
    ],
)
def test_bad_input(tree, call, message):
    with pytest.raises(InputError, match=message):
        call(tree)


def test_saving(tree, tmp_path):
    words = ADTree(3, analyzer=cn.Analyzer(stem=True)).fit(TEXTS, TOPICS)
    for model, examples in ((tree, TEST), (words, ["des lois", "des buts"])):
        model.save(tmp_path / "tree")
        again = cn.load(tmp_path / "tree")
        assert (again.decision_function(examples) == model.decision_function(examples)).all()
        assert again.explain(working=True).to_text() == model.explain(working=True).to_text()


def test_reports_in_french():
    cn.set_locale("fr")
    model = ADTree(2, variant="adtree").fit(corpus.load("vehicles"))
    assert "nombre de roues ≥ 1 (4 exemples)" in model.explain().to_text()
    assert "1 règle ultérieure est omise" in model.explain(most=1).to_text()
    assert "[+2,32]" in model.classify("2, ?, crevaison, ?").explain().to_text()


def test_names_stay_text_in_dot():
    dot = ADTree(1).fit([{'a"];\\': "é&lt;"}, {'a"];\\': "ü"}], ["x", "y"]).to_dot()
    assert r'label="(1) a\"];\\ = é&amp;lt;"];' in dot


def test_the_path_has_its_own_colour_and_no_label_overlaps(tree):
    decision = tree.classify(TEST.rows[0])
    figure = decision.plot()
    figure.canvas.draw()
    texts = figure.axes[0].texts
    frames = [text.get_bbox_patch() for text in texts if text.get_bbox_patch()]
    rounded = [f for f in frames if type(f.get_boxstyle()).__name__ == "Round"]
    colours = [to_hex(frame.get_edgecolor()).upper() for frame in rounded]
    assert colours.count(VERMILION) == len(decision.path)
    assert colours.count(BLUE) == sum(len(r.shares) for r in tree.rules_) - len(decision.path)
    boxes = [text.get_window_extent() for text in texts]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_error_curves(tree):
    test, train = tree.evaluate(TEST), tree.evaluate(DISHES)
    lines = test.plot(["coverage"], train=train).axes[0].lines
    assert [list(line.get_ydata()) for line in lines] == [
        e.curve("coverage") for e in (test, train)
    ]
    assert [row[0] for row in test.explain(most=4).tables[0].rows] == [(n,) for n in "0369"] + [
        ("10",)
    ]
