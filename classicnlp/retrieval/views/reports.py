"""The working of an index, its scores' formulas, and what a shortcut saved."""

import numpy as np

from classicnlp.report import Formula, Report, Table, fixed, number, percent, shortened, tr
from classicnlp.retrieval.engine.scorer import Scorer
from classicnlp.retrieval.query import MOST_TERMS_SHOWN
from classicnlp.retrieval.shortcuts import Savings, column
from classicnlp.vectors import weight_formula

_POSTINGS_SHOWN = 6


def score_formulas(scorer: Scorer, log_odds: bool = False) -> Report:
    """What q and w stand for."""
    letters, base = scorer.tfidf.letters_, scorer.tfidf.base_
    total = Formula("score = Σ q × w")
    odds = tr("q is the term's log odds ratio.") if log_odds else None
    if scorer.ranking == "bm25":
        half = number(0.5)
        lucene = f"ln(1 + (N − df + {half}) / (df + {half})) × "
        idf = "" if log_odds else lucene if scorer.bm25_idf == "lucene" else "ln(N / df) × "
        return Report(
            total,
            Formula(f"w = {idf}tf (k_{{1}} + 1) / (tf + k_{{1}} (1 − b + b L / M))"),
            odds,
            tr(
                "BM25, with k₁ = {k1} and b = {b}. L is the document's length in terms, and the "
                "mean length is M = {M}.",
                k1=scorer.k1,
                b=scorer.b,
                M=scorer.mean_length,
            ),
        )
    if log_odds:
        return Report(total, odds, tr("w is 1 if the document holds the term, and 0 otherwise."))
    query = weight_formula(letters[1], base, "q")
    if scorer.ranking == "tfidf":
        return Report(total, query, weight_formula(letters[0], base))
    latent = tr(
        "The score is a cosine in {k} LSA dimensions. w is the term's weight in the document as "
        "rebuilt from those dimensions, divided by the two vectors' lengths there; an absent "
        "term may have one.",
        k=scorer.U.shape[1],
    )
    return Report(total, query, latent)


def explain_index(scorer: Scorer, words: list[str] | None) -> Report:
    """Its size, its formula, and some posting lists."""
    tfidf = scorer.tfidf
    (N, M), note = tfidf.counts_.shape, ""
    if words is not None:
        terms = [tfidf.column(word) for word in words]
    elif M <= 2 * MOST_TERMS_SHOWN:
        terms = list(range(M))
    else:
        places = np.unique(np.geomspace(1, M, 14).astype(int)) - 1
        terms = np.argsort(-tfidf.df_, kind="stable")[places].tolist()
        note = tr("A sample of {n} terms, from the commonest to the rarest.", n=len(terms))
    rows = []
    for term in terms:
        found, counts = column(scorer.posting_counts, term)
        ids = tfidf.documents_.decode(found[:_POSTINGS_SHOWN])
        listed = ", ".join(f"{id} ({number(n)})" for id, n in zip(ids, counts, strict=False))
        listed += " …" * (len(found) > len(ids))
        rows.append([tfidf.vocabulary_[term], len(found), fixed(scorer.idf[term]), listed])
    return Report(
        tr("Documents: {N}. Terms: {M}. Postings: {n}.", N=N, M=M, n=tfidf.counts_.nnz),
        score_formulas(scorer),
        Table([tr("term"), "df", "idf", tr("postings: document (tf)")], rows, note=note),
    )


def explain_savings(saved: Savings) -> Report:
    rows = [
        [name, done, exact, percent(1 - done / exact if exact else 0, 0)]
        for name, done, exact in [
            (tr("postings read"), saved.postings_read, saved.postings_in_all),
            (tr("documents scored"), saved.documents_scored, saved.documents_in_all),
        ]
    ]
    skipped = ", ".join(saved.skipped_terms)
    return Report(
        Table(["", tr("shortcut"), tr("exact search"), tr("work saved")], rows),
        tr("Terms skipped: {terms}.", terms=shortened(skipped, 300)) if skipped else None,
        tr(
            "Results lost: {n} ({ids}).",
            n=len(saved.lost),
            ids=shortened(", ".join(saved.lost), 300),
        )
        if saved.lost
        else tr("No result is lost."),
    )
