"""TF-IDF and LSA on documents that the class edits."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields, one_per_line
from classicnlp.classroom.demos.pages.shapes import heat_table, two_decimals
from classicnlp.errors import InputError, check_many
from classicnlp.report import fixed, number, percent, quoted, tr
from classicnlp.text import Analyzer
from classicnlp.vectors import LSA, TfIdf

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_DOCUMENTS = 200
_ROWS, _COLUMNS, _MAPPED = 40, 10, 20
# Without their stop words, these are the bags of Jauvin's example (TÉLUQ course INF1901).
_DOCUMENTS = (
    "Le médecin soigne la maladie du patient.",
    "Le patient, sa maladie et le médecin",
    "L’hôpital soigne le patient en urgence.",
    "Maladie ou blessure : une urgence à l’hôpital",
    "Le match : but de l’équipe et blessure du joueur",
    "Le joueur du match et l’équipe",
    "Le but de l’équipe et l’arbitre du match",
    "L’arbitre et le but du joueur",
)


class VectorsDemo(Demo):
    """`documents` replace the eight about medicine and football."""

    name = "vectors"

    def __init__(
        self, documents: Iterable[str] | Mapping[str, str] | None = None, language: str = "fr"
    ) -> None:
        self._bundled, self._language = documents is None, language
        Analyzer(language, stem=True)("mots")  # Loads the stemmer now, rather than at a click.
        texts = documents.values() if isinstance(documents, Mapping) else documents
        self._opening = {
            "text": one_per_line(_DOCUMENTS if texts is None else check_many("documents", texts)),
            "table": "counts",
            "stop_words": True,
            "stem": False,
            "weighted": not self._bundled,
            "documents": False,
            "word": "",
        }

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("TF-IDF and LSA"), tr("Edit the documents: the weights and the word map follow.")

    def plot(self) -> "Figure":
        return self._read(Fields(self._opening, {}))[1].plot()

    def _read(self, state: Fields) -> tuple[TfIdf, LSA]:
        documents = tuple(state.lines("text", MAX_DOCUMENTS).items())
        analyzer = Analyzer(
            self._language, stop_words=state.flag("stop_words"), stem=state.flag("stem")
        )
        return _fit(documents, analyzer, state.flag("weighted"))

    def _view(self, state: Fields) -> Data:
        tfidf, lsa = self._read(state)
        words = list(map(tfidf.spelling, tfidf.vocabulary_))
        word_points, document_points = (
            np.pad(vectors, ((0, 0), (0, 1)))[:, :2].round(6)  # Rank 1 is drawn on a line.
            for vectors in (lsa.word_vectors_, lsa.document_vectors_)
        )
        strongest = np.argsort(-np.hypot(*word_points.T), kind="stable").tolist()
        picked = [j for j, word in enumerate(words) if word == state.text("word")][:1]
        # Sorted by direction on the map, the words of a theme make a block in the table.
        angles = np.arctan2(*word_points.T[::-1]).round(6)
        used = set(tfidf.counts_[:_COLUMNS].indices.tolist())
        rows = sorted(
            [j for j in strongest if j in used][:_ROWS], key=lambda j: (angles[j], words[j])
        )
        ids = tfidf.documents_.words[:_COLUMNS]
        kind = state.choice("table", ("counts", "tfidf", "lsa"))
        is_cut = len(rows) < len(words) or len(ids) < len(tfidf.documents_)
        return {
            "table": _table(kind, tfidf, lsa, rows, [words[j] for j in rows]),
            "idf": [two_decimals(x) for x in tfidf.idf_[rows]] if kind == "tfidf" else None,
            "caption": tr("Only part of the model is shown.") if is_cut else _caption(kind),
            "words": [
                {"name": words[j], "at": word_points[j].tolist()}
                for j in dict.fromkeys(strongest[:_MAPPED] + picked)
            ],
            "documents": [
                {"name": name, "at": at}
                for name, at in zip(ids, document_points.tolist(), strict=False)
                if state.flag("documents")
            ],
            "share": tr("The map keeps {share} of the matrix", share=percent(lsa.shares_.sum(), 0)),
            "nearest": _nearest(lsa, words[picked[0]]) if picked else tr("Click a word."),
        }

    def _labels(self) -> dict[str, str]:
        return {
            "text": tr("Documents, one to a line"),
            "table": tr("Table shown"),
            "counts": tr("Counts"),
            "tfidf": "TF-IDF",
            "lsa": tr("Rebuilt by LSA"),
            "stop_words": tr("Drop stop words"),
            "documents": tr("With documents"),
            "stem": tr("Keep only stems"),
            "weighted": tr("LSA on TF-IDF"),
        }

    def _suggestions(self) -> list[Suggestion]:
        general = [
            Suggestion(
                tr("Stop words are back. What does TF-IDF do to the commonest of them?"),
                {"stop_words": False, "table": "tfidf"},
            ),
            Suggestion(
                tr("Which words get a weight in a document that does not hold them?"),
                {"table": "lsa"},
            ),
        ]
        if not self._bundled:
            return general
        bridge = "\nLe médecin de l’équipe soigne le joueur."
        return [
            Suggestion(
                tr("“Médecin” and “hôpital” share no document. Why are they neighbours?"),
                {"word": "médecin"},
            ),
            *general,
            Suggestion(
                tr("A ninth document joins the two themes. Add others: which words move?"),
                {"text": self._opening["text"] + bridge, "word": "blessure"},
            ),
        ]


@lru_cache(8)
def _fit(
    documents: tuple[tuple[int, str], ...], analyzer: Analyzer, weighted: bool
) -> tuple[TfIdf, LSA]:
    texts = {f"d{n}": text for n, text in documents}
    if not any(map(analyzer, texts.values())):
        raise InputError(tr("The documents hold only punctuation or stop words."))
    tfidf = TfIdf(analyzer=analyzer).fit(texts)
    if weighted and not tfidf.weights_.nnz:
        raise InputError(tr("Every word is in every document, so all weigh 0. Add a document."))
    return tfidf, LSA(2, weighting="ntn" if weighted else "nnn", analyzer=analyzer).fit(texts)


def _table(kind: str, tfidf: TfIdf, lsa: LSA, rows: list[int], names: list[str]) -> Data:
    if kind == "lsa":
        matrix = lsa.approximation()[:_COLUMNS]
    else:
        matrix = (tfidf.counts_ if kind == "counts" else tfidf.weights_)[:_COLUMNS].toarray()
    values = matrix[:, rows].T
    write = number if kind == "counts" else lambda value: fixed(value, 1)
    return heat_table(names, tfidf.documents_.words[:_COLUMNS], values, write, float(values.max()))


def _caption(kind: str) -> str:
    return {
        "counts": tr("How often each word occurs in each document"),
        "tfidf": tr("weight = count × idf, where idf = ln(N / df)"),
        "lsa": tr("The matrix as two axes rebuild it"),
    }[kind]


def _nearest(lsa: LSA, word: str) -> str:
    found = ", ".join(f"{other} ({fixed(cosine, 2)})" for other, cosine in lsa.neighbours(word, 4))
    return tr("Cosine with {word}: {others}", word=quoted(word), others=found or "—")
