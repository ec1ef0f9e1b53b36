"""The working of relevance feedback, as reports."""

from typing import TYPE_CHECKING

from classicnlp.report import Formula, Mark, Report, Table, fixed, number, shortened, tr
from classicnlp.retrieval.query import MOST_TERMS_SHOWN, terms_left

if TYPE_CHECKING:
    from classicnlp.retrieval.feedback import Feedback
    from classicnlp.retrieval.probabilistic import ProbabilisticFeedback


def telling_terms(feedback: "Feedback", most: int = MOST_TERMS_SHOWN) -> list[str]:
    """The query's own terms, then the heaviest new ones, then a few that were pushed out."""
    every = list(dict.fromkeys([*feedback.before, *feedback.moved, *feedback.relevant_centroid]))
    if len(every) <= most:
        return every
    negative = [term for term, weight in feedback.moved.items() if weight < 0][-(most // 7) :]
    first = dict.fromkeys([*list(feedback.before)[: most // 2], *feedback.weights])
    return list(dict.fromkeys([*list(first)[: most - len(negative)], *negative]))


def _ids(ids: tuple[str, ...]) -> str:
    return shortened(", ".join(ids), 200) or "—"


def explain_rocchio(feedback: "Feedback") -> Report:
    """Each term's weight before, in each centroid, and after."""
    f, terms = feedback, telling_terms(feedback)
    vectors = f.before, f.relevant_centroid, f.nonrelevant_centroid, f.moved
    rows = [
        [
            Mark(term) if term in f.weights and term not in f.before else term,
            *(fixed(vector[term]) if term in vector else "·" for vector in vectors),
            fixed(f.weights.get(term, 0)),
        ]
        for term in terms
    ]
    header = [tr("term"), tr("before (q₀)"), "R", "NR", tr("formula"), tr("after")]
    total = len({*f.before, *f.moved, *f.relevant_centroid})
    over = sum(weight > 0 for weight in f.moved.values()) - len(f.weights)
    return Report(
        Formula(f"q = {number(f.alpha)} × q_{{0}} + {number(f.beta)} × R − {number(f.gamma)} × NR"),
        tr(
            "R is the centroid of the relevant documents ({good}), and NR that of the nonrelevant "
            "ones ({bad}). Negative weights become 0. New terms are highlighted.",
            good=_ids(f.relevant),
            bad=_ids(f.nonrelevant),
        ),
        Table(header, rows, note=terms_left(total, len(terms))),
        tr("New terms dropped by the cap: {n}.", n=over) if over else None,
        f.unknown_note(),
    )


def explain_probabilistic(feedback: "ProbabilisticFeedback", s: float) -> Report:
    """Each term's counts, probabilities and weight."""
    rows = [
        [term if term in feedback.terms else Mark(term), r, df, p, u, fixed(weight)]
        for term, (r, df, p, u, weight) in feedback.estimates.items()
    ]
    top, bottom = f" + {number(s)}", f" + {number(2 * s)}"
    p, u = (f"(r{top}) / (R{bottom})", f"(df − r{top}) / (N − R{bottom})")
    if not s:
        p, u = "r / R", "(df − r) / (N − R)"
    return Report(
        Formula(f"p = P({tr('term')} | {tr('relevant')}) = {p}"),
        Formula(f"u = P({tr('term')} | {tr('nonrelevant')}) = {u}"),
        Formula(f"{tr('weight')} = ln [p (1 − u) / (u (1 − p))]"),
        tr(
            "Of N = {N} documents, the relevant ones are R = {R} ({ids}); r of these hold the "
            "term. New terms are highlighted.",
            N=feedback.N,
            R=len(feedback.relevant),
            ids=_ids(feedback.relevant),
        ),
        Table(
            [tr("term"), "r", "df", "p", "u", tr("weight")],
            rows[: 2 * MOST_TERMS_SHOWN],
            note=terms_left(len(rows), 2 * MOST_TERMS_SHOWN),
        ),
        feedback.unknown_note(),
    )
