"""Ids, tables and options are used, or the user is told."""

import numpy as np
import pytest

import classicnlp as cn
from classicnlp import Analyzer, InputError, ModelWarning, corpus
from classicnlp.retrieval import Index
from classicnlp.vectors import LSA, TfIdf

pd = pytest.importorskip("pandas")
pytestmark = pytest.mark.filterwarnings("error")

NOVELS = {"verne": "le sand de la mer mer", "proust": "le thé et la madeleine", "zola": "la mine"}
SERIES = pd.Series(NOVELS)


@pytest.mark.parametrize("kind", [TfIdf, LSA, Index])
@pytest.mark.parametrize("given", [SERIES, SERIES.to_frame("texte"), SERIES.str.split()])
def test_a_pandas_index_names_the_documents(kind, given):
    model = kind().fit(given)
    found, expected = getattr(model, "tfidf_", model), TfIdf().fit(NOVELS)
    assert found.documents_.words == ("verne", "proust", "zola")
    assert found.vocabulary_.words == expected.vocabulary_.words
    assert (found.count(given) != expected.counts_).nnz == 0


def test_rows_that_nobody_named_are_numbered():
    plain = SERIES.reset_index(drop=True)
    for given in (plain, plain.to_frame(), plain.to_frame().to_numpy()):
        assert TfIdf().fit(given).keywords("d3", 1)[0][0] == "mine"
    assert TfIdf().fit(plain[1:]).documents_.words == ("1", "2")
    with pytest.warns(ModelWarning, match="'0' is used twice.*numbered instead"):
        assert TfIdf().fit(pd.concat([plain, plain])).documents_[5] == "d6"


def test_named_columns_of_counts():
    counts = pd.DataFrame({"mer": [2, 0], "thé": [0, 1]}, index=["verne", "proust"])
    model = TfIdf("nnn").fit(counts)
    assert model.keywords("verne") == [("mer", 2)]
    assert model.transform(counts[["thé", "mer"]]).toarray().tolist() == [[2, 0], [0, 1]]
    assert TfIdf("nnn").fit(counts, terms=["thé", "mer"]).keywords("verne") == [("mer", 2)]
    assert Index().fit(counts).search("thé").ids == ["proust"]


def test_a_table_of_several_texts_is_refused():
    with pytest.raises(InputError, match="columns index, texte"):
        TfIdf().fit(SERIES.to_frame("texte").reset_index())


def test_a_labelled_corpus_is_its_texts():
    assert TfIdf().fit(corpus.load("spam-lesson", "test")).documents_.words == tuple("ABCD")


@pytest.mark.parametrize("kind", [TfIdf, LSA])
@pytest.mark.parametrize(
    ("ids", "typed"),
    [
        (["verne", "proust", "zola"], "Sand"),
        (["verne#1", "verne#2", "zola#1"], "Sand"),
        (["verne#1", "verne#2", "zola#1"], "verne#3"),
        (["Jules Verne", "Marcel Proust", "Émile Zola"], "George Sand"),
        (["la mer (1)", "le thé", "la mine"], "la mer (2)"),
        (["d1", "d2", "d3"], "d4"),
        (["d1", "d2", "d3"], "verne.txt"),
    ],
)
def test_a_likely_id_is_not_scored_as_a_text_in_silence(kind, ids, typed):
    model = kind().fit(dict(zip(ids, NOVELS.values(), strict=True)))
    for ask in (model.similar_documents, lambda text: model.cosine(ids[0], text)):
        with pytest.warns(ModelWarning, match="There is no document .* taken as a text"):
            ask(typed)
        ask(typed.split())


def test_real_texts_pass_and_the_keywords_of_one_word_do_not():
    model = TfIdf().fit(NOVELS.values())
    assert model.similar_documents("mer").names[0] == "d1"
    assert model.keywords("la mine")[0][0] == model.keywords(["mine"])[0][0] == "mine"
    with pytest.warns(ModelWarning, match="no document 'Sand'. The ids are: d1, d2, d3"):
        assert model.keywords("Sand") == [("sand", pytest.approx(np.log(3)))]
    cn.set_locale("fr")
    with pytest.warns(ModelWarning, match="Vouliez-vous dire 'verne'"):
        TfIdf().fit(NOVELS).keywords("Verne")


def test_a_position_that_is_another_documents_id():
    model = TfIdf().fit(dict(enumerate(NOVELS.values(), 1)))
    with pytest.warns(ModelWarning, match="position from 0, which is the document '2'"):
        assert model.keywords(1) == model.keywords("2")


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (TfIdf(analyzer=Analyzer(stem=True), language="en"), "language"),
        (LSA(base=2), "base"),
        (Index(k1=2, b=0), "k1, b have"),
        (Index("lsa", bm25_idf="lucene"), "bm25_idf"),
        (Index("bm25", weighting="ltc", base=2, dimensions=2), "weighting, base, dimensions"),
    ],
)
def test_an_option_with_no_effect_is_named(model, name):
    with pytest.warns(ModelWarning, match=f"^{name}.* no effect here") as caught:
        model.fit(NOVELS)
    assert len(caught) == 1
