import pytest

from classicnlp import corpus
from classicnlp.crf import CRFTagger


@pytest.fixture(scope="session")
def ner():
    return CRFTagger().fit(corpus.load("entites"))


@pytest.fixture(scope="session")
def pos():
    return CRFTagger(iterations=25).fit(corpus.load("phrases"))
