"""Search with Rocchio's feedback: marks move the query, and the query moves the ranking."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import MAX_TEXT, Fields
from classicnlp.corpus import Collection, load
from classicnlp.errors import InputError, check_choice, listing
from classicnlp.evaluation import evaluate_ranking
from classicnlp.report import Mark, fixed, number, percent, quoted, shortened, tr
from classicnlp.retrieval import Feedback, Hit, Hits, Index, rocchio
from classicnlp.text import Analyzer, as_tokens

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HITS, _TERMS, _PARTS, _DEPTH, _MENU = 10, 60, 5, 1_000, 300


class SearchDemo(Demo):
    """`documents` replace the bundled gazette; a `Collection` brings its queries and judgments."""

    name = "search"
    _material = ("query", "marks")

    def __init__(
        self,
        documents: Collection | Mapping[str, str] | Iterable[str] | None = None,
        query: str | None = None,
        language: str = "fr",
    ) -> None:
        given = load("gazette") if documents is None else documents
        analyzer = Analyzer(language, stem=True, stop_words=True, fold_accents=True)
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
            query = self._queries[0] if self._queries else self._telling_word()
        self._opening = {"query": query, "marks": {}, "alpha": 1.0, "beta": 0.75, "gamma": 0.15}
        self._opening |= {"sample": False, "opened": ""}  # With `sample`, no marks stand for ours.

    @staticmethod
    def _heading() -> tuple[str, str]:
        return tr("Search and feedback"), tr("Mark results: the query moves, and the ranking too.")

    def plot(self) -> "Figure":
        return self._index.search(self._opening["query"]).plot()

    def _bag(self, query: str) -> tuple[str, ...]:
        """Judgments follow a query's terms, whatever its capitals, accents' form or word order."""
        return tuple(sorted(self._index.tfidf_.analyzer_(query)))

    def _telling_word(self) -> str:
        """The heaviest of those that several documents share. The commonest would weigh 0."""
        tfidf = self._index.tfidf_
        weights = tfidf.weights_.sum(axis=0)
        best = max(range(len(weights)), key=lambda j: (tfidf.df_[j] > 1 and weights[j], weights[j]))
        return tfidf.spelling(tfidf.vocabulary_[best])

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
        if state.flag("sample") and not marks:
            marks = self._example_marks(query)
        alpha, beta, gamma = (state.number(name, 0, 2) for name in ("alpha", "beta", "gamma"))
        good, bad = ([id for id in marks if marks[id] == mark] for mark in ("yes", "no"))
        moved = rocchio(self._index, query, good, bad, alpha=alpha, beta=beta, gamma=gamma)
        before = self._index.search(query, _DEPTH)
        # A query whose words all weigh 0 still finds the documents that hold them.
        after = self._index.search(moved, _DEPTH) if moved.weights or moved.before else before
        judged = self._judgments.get(self._bag(query))
        ranks = {hit.id: hit.rank for hit in before}
        # A marked document stays in the list however far it falls, so that it can be unmarked.
        shown = [hit for hit in after if hit.rank <= _HITS or hit.id in marks]
        fallen = [id for id in marks if id not in after.scores]
        opened = state.text("opened")
        weights = {"alpha": alpha, "beta": beta, "gamma": gamma}
        return {
            "hits": [_hit(hit, ranks.get(hit.id), judged or {}) for hit in shown]
            + [self._fallen(id) for id in fallen],
            "marks": marks,
            "opened": opened and self._document(opened, after),
            "note": self._note(query, after),
            "queries": self._queries[:_MENU],
            "sliders": {name: fixed(value, 2) for name, value in weights.items()},
            "formula": "q = {} × q₀ + {} × R − {} × NR".format(*map(number, weights.values())),
            **self._terms(moved),
            "measures": _measures(before.ids, after.ids, judged, marks) if judged else [],
        }

    def _note(self, query: str, found: Hits) -> str:
        """What became of the words, quoted as they were typed."""
        tfidf, unknown, everywhere = self._index.tfidf_, [], []
        for word in dict.fromkeys(as_tokens(query, tfidf.analyzer_.language)):
            if term := tfidf.analyzer_.term(word):
                if term not in tfidf.vocabulary_:
                    unknown.append(quoted(word))
                elif not tfidf.idf_[tfidf.vocabulary_.ids[term]]:
                    everywhere.append(quoted(word))
        notes = [tr("No document holds {words}.", words=listing(unknown, 6))] if unknown else []
        if everywhere:
            words = listing(everywhere, 6)
            notes.append(tr("In every document, so of weight ln(N / N) = 0: {words}.", words=words))
        if not found and not notes:
            return found.note
        return " ".join(notes)

    def _fallen(self, id: str) -> Data:
        text = [{"text": shortened(self._index.text(id), 100), "marked": False}]
        return {"id": id, "rank": "—", "move": "▼", "score": "", "snippet": text, "judged": False}

    def _document(self, id: str, found: Hits) -> Data:
        """Its text, under its score as a sum over the query's terms."""
        text, rows = self._index.text(id), []
        if len(text) > MAX_TEXT:
            text = f"{text[:MAX_TEXT]}… {tr('(The rest is not shown.)')}"
        if hit := next((hit for hit in found if hit.id == id), None):
            first, rest = hit.contributions[:_PARTS], hit.contributions[_PARTS:]
            spelt = self._index.tfidf_.spelling
            rows = [[spelt(c.term), *map(fixed, (*c[-2:], c.product))] for c in first]
            if rest:
                others = tr("{n} {n:other|others}", n=len(rest))
                rows.append([others, "", "", fixed(sum(c.product for c in rest))])
            rows.append([tr("score, before rounding"), "", "", fixed(hit.score)])
        return {"id": id, "text": text, "score": rows}

    def _terms(self, moved: Feedback) -> Data:
        """Each term of the formula: the typed ones, then the heaviest, then the most negative."""
        vectors = moved.before, moved.relevant_centroid, moved.nonrelevant_centroid
        every = list(dict.fromkeys([*moved.before, *moved.moved, *vectors[1], *vectors[2]]))
        lowest = [term for term, weight in moved.moved.items() if weight < 0][-_TERMS // 6 :]
        names = every if len(every) <= _TERMS else [*every[: _TERMS - len(lowest)], *lowest]
        rows = [
            {
                "name": self._index.tfidf_.spelling(term),
                "values": [
                    *(fixed(vector[term]) if term in vector else "·" for vector in vectors),
                    fixed(moved.moved.get(term, 0)),
                ],
                "kind": _kind(term, moved),
            }
            for term in dict.fromkeys(names)
        ]
        legend = tr(
            "R, NR: the means of the {good} ✓ and the {bad} ✗. Negative weights become 0. "
            "Values are rounded.[[ Terms not shown: {n}.]]",
            good=len(moved.relevant),
            bad=len(moved.nonrelevant),
            n=len(every) - len(rows) or None,
        )
        return {"terms": rows, "legend": legend}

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
            "open": tr("Open the document"),
            "close": tr("Results"),
            "term": tr("term"),
            "product": tr("product"),
            "basis": tr("By the collection's judgments"),
            "unjudged": tr("Nobody has judged this query's results, so precision is unknown."),
            "before": tr("before"),
            "after": tr("after"),
        }

    def _suggestions(self) -> list[Suggestion]:
        marked = {"sample": True}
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


def _kind(term: str, moved: Feedback) -> str:
    return "dropped" if term not in moved.weights else "typed" if term in moved.before else "new"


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
        whole = evaluate_ranking(ids, grades)
        rest = evaluate_ranking([id for id in ids if id not in marks], unseen) if unseen else None
        residual = percent(rest.average_precision, 0) if rest else "—"
        return [percent(whole.precision_at(5), 0), percent(whole.average_precision, 0), residual]

    names = tr("precision of the first 5"), tr("average precision"), tr("… without the marked ones")
    return list(map(list, zip(names, column(before), column(after), strict=True)))
