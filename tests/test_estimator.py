"""Options, nested options and untrained copies."""

import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB

from classicnlp import Analyzer, InputError, corpus
from classicnlp.classify import KNN, NaiveBayes
from classicnlp.estimator import clone
from classicnlp.vectors import LSA, TfIdf


def test_a_clone_is_untrained_and_leaves_the_model_alone():
    model = KNN(k=1).fit(["le chat", "le chien"], ["a", "b"])
    copy = clone(model, k=2)
    assert (copy.k, model.k) == (2, 1)
    assert not hasattr(copy, "classes_")
    assert clone(MultinomialNB(alpha=2), fit_prior=False).get_params()["alpha"] == 2


def test_nested_options_change_a_copy_of_the_part():
    features = LSA(2)
    model = KNN(features=features).set_params(features__analyzer__stem=True)
    assert model.features.analyzer == Analyzer(stem=True)
    assert features.analyzer is None


def test_a_nested_option_starts_from_the_default_that_none_stands_for():
    model = TfIdf().set_params(analyzer__stop_words=True, language="en")
    assert model.analyzer == Analyzer("en", stop_words=True)


@pytest.mark.parametrize(
    ("name", "message"),
    [("analyzer__stems", "Did you mean 'stem'"), ("k__x", "no options"), ("kk", "Unknown option")],
)
def test_a_wrong_option_changes_nothing(name, message):
    model = KNN(k=3)
    with pytest.raises(InputError, match=message):
        model.set_params(**{"k": 5, name: True})
    assert model.k == 3


def test_grid_search_reaches_the_analyzer():
    train = corpus.load("messages", "train")
    grid = {"analyzer__stop_words": [False, True]}
    search = GridSearchCV(NaiveBayes(), grid, cv=2).fit(list(train.examples), list(train.labels))
    assert search.best_estimator_.analyzer.stop_words == search.best_params_["analyzer__stop_words"]
    assert len(set(search.cv_results_["mean_test_score"])) == 2
