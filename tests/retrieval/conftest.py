import pytest

from classicnlp import Analyzer, corpus
from classicnlp.retrieval import Index


@pytest.fixture(scope="session")
def gazette():
    return corpus.load("gazette")


@pytest.fixture(scope="session")
def indexes(gazette):
    analyzer = Analyzer(stem=True, stop_words=True)
    return {name: Index(name, analyzer=analyzer).fit(gazette) for name in ("tfidf", "bm25", "lsa")}


@pytest.fixture(params=["tfidf", "bm25", "lsa"])
def index(request, indexes):
    return indexes[request.param]
