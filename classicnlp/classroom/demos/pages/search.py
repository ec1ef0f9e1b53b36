"""Search with Rocchio's feedback: marks move the query, and the query moves the ranking."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields
from classicnlp.corpus import Collection, catalogue
from classicnlp.errors import InputError, check_choice
from classicnlp.evaluation import evaluate_ranking
from classicnlp.report import Mark, fixed, percent, tr
from classicnlp.retrieval import Hit, Index, rocchio
from classicnlp.retrieval.feedback import Feedback
from classicnlp.text import Analyzer

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HITS, _TERMS, _DEPTH, _MENU = 10, 7, 1_000, 300


class SearchDemo(Demo):
    """`documents` replace the bundled gazette; a `Collection` brings its queries and judgments."""

    name = "search"

    def __init__(
        self,
        documents: Collection | Mapping[str, str] | Iterable[str] | None = None,
        query: str | None = None,
        language: str = "fr",
    ) -> None:
        given = catalogue.load("gazette") if documents is None else documents
        analyzer = Analyzer(language, stem=True, stop_words=True)
        texts = given.documents if isinstance(given, Collection) else given
        self._index = Index(analyzer=analyzer).fit(texts)
        self._queries: list[str] = []
        self._judgments: dict[tuple[str, ...], dict[str, float]] = {}
        if isinstance(given, Collection):
            self._queries = [" ".join(text.split()) for text in given.queries.values()]
            for id, text in given.queries.items():
                if given.relevant(id):
                    self._judgments[self._bag(text)] = given.judgments[id]
        if query is None:
            tfidf = self._index.tfidf_
            usual = tfidf.spelling(tfidf.vocabulary_[int(tfidf.df_.argmax())])
            query = self._queries[0] if self._queries else usual
        self._opening = {"query": query, "marks": {}, "alpha": 1.0, "beta": 0.75, "gamma": 0.15}
        self._example = self._example_marks(query)

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("Search and feedback"), tr("Mark results: the query moves, and the ranking too.")

    def plot(self) -> "Figure":
        return self._index.search(self._opening["query"]).plot()

    def _bag(self, query: str) -> tuple[str, ...]:
        """Judgments follow a query's terms, whatever its capitals, accents' form or word order."""
        return tuple(sorted(self._index.tfidf_.analyzer_(query)))

    def _example_marks(self, query: str) -> dict[str, str]:
        """The first good result and the first bad one; without judgments, the first two."""
        ids = self._index.search(query, _HITS).ids
        grades = self._judgments.get(self._bag(query))
        if grades is None:
            return dict(zip(ids, ("yes", "no"), strict=False))
        firsts = {"yes" if grades.get(id, 0) > 0 else "no": id for id in reversed(ids)}
        return {id: mark for mark, id in firsts.items()}

    def _view(self, state: Fields) -> Data:
        query, marks = state.text("query"), state.mapping("marks")
        for mark in marks.values():
            check_choice("mark", mark, ("yes", "no"))
        if not query.strip():
            raise InputError(tr("The query is empty. Type a few words."))
        alpha, beta, gamma = (state.number(name, 0, 2) for name in ("alpha", "beta", "gamma"))
        good, bad = ([id for id in marks if marks[id] == mark] for mark in ("yes", "no"))
        moved = rocchio(self._index, query, good, bad, alpha=alpha, beta=beta, gamma=gamma)
        before, after = (self._index.search(q, _DEPTH) for q in (query, moved))
        judged = self._judgments.get(self._bag(query))
        ranks = {hit.id: hit.rank for hit in before}
        # A marked document stays in the list however far it falls, so that it can be unmarked.
        shown = [hit for hit in after if hit.rank <= _HITS or hit.id in marks]
        fallen = [id for id in marks if id not in after.scores]
        return {
            "hits": [_hit(hit, ranks.get(hit.id), judged or {}) for hit in shown]
            + [self._fallen(id) for id in fallen],
            "note": after.note,
            "queries": self._queries[:_MENU],
            "sliders": {"alpha": fixed(alpha, 2), "beta": fixed(beta, 2), "gamma": fixed(gamma, 2)},
            "terms": self._terms(moved),
            "basis": tr("By the collection's judgments") if judged else tr("By your marks"),
            "measures": _measures(before.ids, after.ids, judged or dict.fromkeys(good, 1), marks),
        }

    def _fallen(self, id: str) -> Data:
        text = [{"text": self._index.text(id)[:120], "marked": False}]
        return {"id": id, "rank": "—", "move": "▼", "score": "", "snippet": text, "judged": False}

    def _terms(self, moved: Feedback) -> list[Data]:
        names = list(dict.fromkeys([*list(moved.before)[: _TERMS // 2], *moved.weights]))[:_TERMS]
        top = max([*moved.before.values(), *moved.weights.values()], default=0) or 1
        return [
            {
                "name": self._index.tfidf_.spelling(term),
                "before": moved.before.get(term, 0) / top,
                "after": moved.weights.get(term, 0) / top,
                "weight": fixed(moved.weights.get(term, 0), 2),
            }
            for term in names
        ]

    def _labels(self) -> dict[str, str]:
        return {
            "query": tr("Query to search for"),
            "queries": tr("Prepared queries"),
            "alpha": tr("α query"),
            "beta": tr("β relevant"),
            "gamma": tr("γ not relevant"),
            "yes": tr("Mark as relevant"),
            "no": tr("Mark as not relevant"),
            "judged": tr("relevant"),
            "terms": tr("Weights in the query"),
            "before": tr("before"),
            "after": tr("after"),
        }

    def _suggestions(self) -> list[Suggestion]:
        marked = {"marks": self._example}
        return [
            Suggestion(tr("With these marks, which words have entered the query?"), marked),
            Suggestion(
                tr("With α at 0 the typed words no longer count. Does the search drift?"),
                marked | {"alpha": 0},
            ),
            Suggestion(
                tr("Only the rejections count here. Can they bring a new document in?"),
                marked | {"beta": 0, "gamma": 1},
            ),
        ]


def _hit(hit: Hit, earlier: int | None, grades: Mapping[str, float]) -> Data:
    gain = None if earlier is None else earlier - hit.rank
    move = tr("new") if gain is None else f"{'▲' if gain > 0 else '▼'} {abs(gain)}" if gain else ""
    return {
        "id": hit.id,
        "rank": str(hit.rank),
        "move": move,
        "score": fixed(hit.score, 3),
        "snippet": [
            {
                "text": span.text if isinstance(span, Mark) else span,
                "marked": isinstance(span, Mark),
            }
            for span in hit.snippet(15)
        ],
        "judged": grades.get(hit.id, 0) > 0,
    }


def _measures(
    before: list[str], after: list[str], grades: Mapping[str, float], marks: Mapping[str, str]
) -> list[list[str]]:
    """The last row leaves the marked documents out: raising those is no achievement."""

    def column(ids: list[str]) -> list[str]:
        unseen = {id: grade for id, grade in grades.items() if grade > 0 and id not in marks}
        if not grades:
            return ["—"] * 3
        whole = evaluate_ranking(ids, grades)
        rest = evaluate_ranking([id for id in ids if id not in marks], unseen) if unseen else None
        residual = percent(rest.average_precision, 0) if rest else "—"
        return [percent(whole.precision_at(5), 0), percent(whole.average_precision, 0), residual]

    names = tr("precision of the first 5"), tr("average precision"), tr("… without the marked ones")
    return list(map(list, zip(names, column(before), column(after), strict=True)))
