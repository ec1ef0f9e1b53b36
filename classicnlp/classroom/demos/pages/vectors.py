"""TF-IDF and LSA on documents that the class edits."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import MAX_TEXT, Fields, first_that_fit, one_per_line
from classicnlp.classroom.demos.pages.parts.shapes import heat_table, two_decimals
from classicnlp.errors import InputError, check_many
from classicnlp.report import fixed, number, percent, quoted, shortened, tr
from classicnlp.text import Analyzer
from classicnlp.vectors import LSA, TfIdf

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_DOCUMENTS = 200
_ROWS, _COLUMNS, _MAPPED = 120, 10, 24
_PARAGRAPH = 1_000  # Characters. No document is cut shorter: fewer are taken.
_AT_ORIGIN = 0.02  # Of the longest vector on the map.
_SAMPLE = 40_000  # Characters kept of a corpus that is too long: few enough to fit at a keystroke.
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
    _material = _sources = ("text",)

    def __init__(
        self, documents: Iterable[str] | Mapping[str, str] | None = None, language: str = "fr"
    ) -> None:
        self._bundled, self._language = documents is None, language
        Analyzer(language, stem=True)("mots")  # Loads the stemmer now, rather than at a click.
        texts = documents.values() if isinstance(documents, Mapping) else documents
        lines = [
            one_per_line([text])
            for text in (_DOCUMENTS if texts is None else check_many("documents", texts))
        ]
        kept = self._fitting(lines)
        # Names follow their texts through edits; mere numbers say no more than d1, d2 …
        ids = map(str, documents) if isinstance(documents, Mapping) else ()
        self._names = {
            line: id for line, id in zip(kept, ids, strict=False) if not id.lstrip("d").isdigit()
        }
        self._opening = {
            "text": "\n".join(kept),
            "table": "counts" if self._bundled else "tfidf",
            "first": 1,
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

    def _fitting(self, lines: list[str]) -> list[str]:
        """As many documents as a page can hold, and as much of each."""
        kept, notices = lines[:MAX_DOCUMENTS], []
        if len("\n".join(kept)) > MAX_TEXT:
            most = max(_PARAGRAPH, _SAMPLE // len(kept))
            if max(map(len, kept)) > most:
                notices.append(lambda: tr("Each document is cut after {n} characters.", n=most))
            cut = (line if len(line) <= most else line[:most].rsplit(" ", 1)[0] for line in kept)
            kept = first_that_fit(cut, MAX_DOCUMENTS, _SAMPLE + len(kept))
        if len(kept) < len(lines):
            sizes = {"n": len(kept), "all": len(lines)}
            notices.insert(
                0, lambda: tr("The demo takes the first {n} documents of {all}.", **sizes)
            )
        self._notices = notices
        return kept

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
        lengths = np.hypot(*word_points.T)
        strongest = np.argsort(-lengths, kind="stable").tolist()
        picked = [j for j, word in enumerate(words) if word == state.text("word")][:1]
        mapped = list(dict.fromkeys(_mapped(tfidf, lengths) + picked))
        wide = _COLUMNS - min(5, max(0, max(map(len, words)) - 10) // 2)  # Long words take room.
        last_first = max(1, len(tfidf.documents_) - wide + 1)
        first = min(state.integer("first", 1, MAX_DOCUMENTS), last_first) - 1
        columns = slice(first, first + wide)
        ids, used = tfidf.documents_.words[columns], set(tfidf.counts_[columns].indices.tolist())
        # Sorted by direction on the map, the words of a theme make a block in the table.
        angles = np.arctan2(*word_points.T[::-1]).round(6)
        rows = sorted(
            [j for j in strongest if j in used][:_ROWS], key=lambda j: (angles[j], words[j])
        )
        kind, weighted = state.choice("table", ("counts", "tfidf", "lsa")), state.flag("weighted")
        values = _matrix(kind, tfidf, lsa, columns)[:, rows].T
        write = number if kind == "counts" else two_decimals
        rarity = [[number(int(tfidf.df_[j])), two_decimals(tfidf.idf_[j])] for j in rows]
        caption = [_caption(kind, weighted, len(tfidf.documents_))]
        if len(rows) < len(words) or len(ids) < len(tfidf.documents_):
            caption.append(
                tr(
                    "Shown: {rows} of {words} words, {columns} of {documents} documents.",
                    rows=len(rows),
                    words=len(words),
                    columns=len(ids),
                    documents=len(tfidf.documents_),
                )
            )
        names = {f"d{n}": self._names.get(t) for n, t in state.lines("text", MAX_DOCUMENTS).items()}
        caption.append(
            ", ".join(f"{id} = {shortened(name, 30)}" for id in ids if (name := names[id]))
        )
        share = percent(lsa.shares_.sum(), 0)
        return {
            "table": heat_table(
                [words[j] for j in rows], ids, values, write, values.max(initial=0)
            ),
            "rarity": rarity if kind == "tfidf" else None,
            "caption": " ".join(caption).strip(),
            "lastFirst": last_first,
            "words": [{"name": words[j], "at": word_points[j].tolist()} for j in mapped],
            "documents": [
                {"name": name, "at": at}
                for name, at in zip(ids, document_points[columns].tolist(), strict=True)
                if state.flag("documents")
            ],
            "share": tr("The map keeps {share} of the weights", share=share)
            if weighted
            else tr("The map keeps {share} of the counts", share=share),
            "mapped": _map_note(lengths[mapped], len(words)),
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
            "first": tr("From document"),
        }

    def _suggestions(self) -> list[Suggestion]:
        general = [
            Suggestion(
                tr("Stop words are back. What does TF-IDF do to the commonest of them?"),
                {"stop_words": False, "table": "tfidf", "weighted": True},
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
                {"text": self._opening["text"], "word": "médecin"},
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


def _matrix(kind: str, tfidf: TfIdf, lsa: LSA, documents: slice) -> np.ndarray:
    if kind == "lsa":
        return np.asarray(lsa.document_vectors_[documents] @ lsa.U_.T).round(9)
    return np.asarray((tfidf.counts_ if kind == "counts" else tfidf.weights_)[documents].toarray())


def _caption(kind: str, weighted: bool, n: int) -> str:
    if kind == "counts":
        return tr("How often each word occurs in each document.")
    if kind == "tfidf":
        return tr("weight = count × idf, where idf = ln({n} / df). Values are rounded.", n=n)
    if weighted:
        return tr("The TF-IDF weights, as two axes rebuild them.")
    return tr("The counts, as two axes rebuild them.")


def _mapped(tfidf: TfIdf, lengths: np.ndarray) -> list[int]:
    """A word for each document that has none yet, so that no theme is lost; then the strongest."""
    weights, chosen = tfidf.weights_.tocsc(), list[int]()
    waiting = np.ones(weights.shape[0])
    while len(chosen) < _MAPPED - 8 and (worth := waiting @ weights).any():
        chosen.append(int(worth.argmax()))
        waiting[weights[:, [chosen[-1]]].nonzero()[0]] = 0
    strongest = np.argsort(-lengths, kind="stable")
    if len(lengths) > _MAPPED:
        strongest = strongest[lengths[strongest] >= _AT_ORIGIN * lengths.max()]
    return list(dict.fromkeys(chosen + strongest.tolist()))[:_MAPPED]


def _map_note(lengths: np.ndarray, words: int) -> str:
    notes = []
    if len(lengths) < words:
        notes.append(
            tr("{n} of {all} words: click others in the table.", n=len(lengths), all=words)
        )
    if lengths.min() < _AT_ORIGIN * lengths.max():
        notes.append(tr("The two axes miss the words at the origin."))
    return " ".join(notes)


def _nearest(lsa: LSA, word: str) -> str:
    found = ", ".join(f"{other} ({fixed(cosine, 2)})" for other, cosine in lsa.neighbours(word, 4))
    return tr("Cosine with {word}: {others}", word=quoted(word), others=found or "—")
