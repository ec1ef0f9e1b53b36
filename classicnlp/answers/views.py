"""The working of each stage, and the names of kinds and clues."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from classicnlp.answers.candidates import Candidate
from classicnlp.answers.clues import Clue
from classicnlp.answers.passages import Match, Passage
from classicnlp.answers.questions import Question
from classicnlp.answers.ranker import Choice
from classicnlp.report import (
    Formula,
    Line,
    Mark,
    Report,
    Span,
    Table,
    fixed,
    number,
    percent,
    quoted,
    shortened,
    tr,
)

_MOST_ROWS, _MOST_CLUES = 6, 14
_SCORE = "score(c) = Σ_{i} w_{i} × x_{i}(c)        P(c) = exp score(c) / Σ_{k} exp score(k)"


def kind_name(kind: str) -> str:
    return {
        "person": tr("a person"),
        "place": tr("a place"),
        "date": tr("a date"),
        "number": tr("a number"),
        "reason": tr("a reason"),
        "manner": tr("a manner"),
        "name": tr("a name"),
        "identity": tr("who or what it is"),
        "which": tr("one of a kind"),
        "thing": tr("a thing or an action"),
        "other": tr("unknown type"),
    }[kind]


def source_names(sources: Sequence[str]) -> str:
    names = {"entity": tr("entities"), "tags": tr("tags"), "parse": tr("parse")}
    return ", ".join(names[source] for source in sources)


def clue_name(clue: Clue) -> str:
    name, detail, kind = clue
    names = {
        "lag": tr("passage's lag"),
        "overlap": tr("sentence's overlap"),
        "overlap before": tr("added by the sentence before"),
        "has verb": tr("sentence has the verb"),
        "in order": tr("keywords in order"),
        "sentence length": tr("sentence's length / 50"),
        "length": tr("length"),
        "source": tr("proposed by"),
        "entity": tr("head in an entity"),
        "is entity": tr("exactly an entity"),
        "cuts entity": tr("cuts an entity"),
        "shape": tr("nature"),
        "tags": tr("tags"),
        "before": tr("preceded by"),
        "after": tr("followed by"),
        "capital": tr("starts with a capital"),
        "around": tr("share of the question within"),
        "in phrase": tr("share of the question under ancestor"),
        "comma": tr("holds a comma"),
        "bracket": tr("holds a bracket"),
        "list": tr("is a list"),
        "focus": tr("noun sought"),
        "repeats": tr("repeats a keyword"),
        "repeats share": tr("share repeated"),
        "nothing new": tr("says nothing new"),
        "near": tr("keywords nearby"),
        "nearest": tr("nearest keyword"),
        "near verb": tr("near the verb"),
        "past conjunction": tr("a conjunction parts it from the verb"),
        "near focus": tr("near the noun sought"),
        "holds focus": tr("holds the noun sought"),
        "same preposition": tr("same preposition"),
        "after last": tr("follows the last keyword"),
        "relation": tr("relation"),
        "same relation": tr("same relation as in the question"),
        "leaves out": tr("next dependent left out"),
        "near in tree": tr("keywords nearby in the tree"),
        "nearest in tree": tr("arcs to a keyword"),
        "path to verb": tr("path to the verb"),
        "path to focus": tr("path to the noun sought"),
        "path to keyword": tr("path to a keyword"),
    }
    detail = source_names(detail.split("+")) if name == "source" else detail
    return f"{names[name]} {detail}".strip() + (f" | {kind_name(kind)}" if kind else "")


def heaviest(weights: Mapping[Clue, float]) -> list[Clue]:
    return sorted(weights, key=lambda clue: (-abs(weights[clue]), clue))[:_MOST_CLUES]


def explain_model(weights: Mapping[Clue, float], questions: int) -> Report:
    rows = [[clue_name(clue), fixed(weights[clue])] for clue in heaviest(weights)]
    return Report(
        tr(
            "A log-linear ranker of {n} clues, learnt from {questions} questions.",
            n=len(weights),
            questions=questions,
        ),
        Formula(_SCORE),
        Table([tr("clue"), tr("weight")], rows, note=_bar_note()),
    )


def explain_question(question: Question) -> Report:
    s = question.sentence
    roles: dict[str, Sequence[int | None]] = {
        tr("interrogative word"): [question.asking],
        tr("noun sought"): [question.focus],
        tr("verb"): [question.verb],
        tr("keywords"): question.keywords,
    }
    words = [", ".join(s.words[i] for i in at if i is not None) or "—" for at in roles.values()]
    return Report(
        quoted(s.text()), Table([*roles, tr("sought")], [[*words, kind_name(question.kind)]])
    )


def explain_search(
    passages: Sequence[Passage], matches: Sequence[Match], choices: Sequence[Choice]
) -> Report:
    found = [
        [p.id, fixed(p.score, 2), fixed(p.lag, 2), shortened(p.text, 70)] for p in passages if p.id
    ]
    kept = {choice.match.sentence for choice in choices}
    rows = [
        [
            *(m.passage.id or "—", fixed(m.overlap, 2), fixed(m.overlap_before, 2)),
            *(fixed(m.promise, 2), "✓" * (m.sentence in kept), _highlighted(m)),
        ]
        for m in matches[:_MOST_ROWS]
    ]
    header = [tr("passage"), tr("overlap"), tr("before"), tr("promise"), tr("kept"), tr("sentence")]
    note = tr(
        "Overlap: the share of the keywords, weighted by rarity. Before: what the previous "
        "sentence adds. Promise = overlap + before / 2 − lag, rounded. Sentences read: {n}.",
        n=len(matches),
    )
    return Report(
        Table(
            [tr("passage"), "BM25", tr("lag"), tr("text")],
            found,
            note=tr("lag = 1 − score / best score"),
        )
        if found
        else None,
        Table(header, rows, note=note) if rows else None,
    )


def explain_candidates(choices: Sequence[Choice], probabilities: np.ndarray) -> Report:
    counts = Counter(source for choice in choices for source in choice.candidate.sources)
    rows = [
        [c.candidate.text, source_names(c.candidate.sources), fixed(c.score), percent(p)]
        for c, p in zip(choices[:_MOST_ROWS], probabilities, strict=False)
    ]
    if rest := len(choices) - len(rows):
        rows.append(
            [tr("{n} {n:other|others}", n=rest), "", "…", percent(probabilities[-rest:].sum())]
        )
    return Report(
        tr(
            "Candidates: {n}. From entities: {entity}; from runs of tags: {tags}; from the parse: "
            "{parse}. Some come from several.",
            n=len(choices),
            entity=counts["entity"],
            tags=counts["tags"],
            parse=counts["parse"],
        ),
        Table([tr("candidate"), tr("proposed by"), "score", "P"], rows),
    )


def explain_scores(choices: Sequence[Choice], weights: Mapping[Clue, float]) -> Report:
    """The winner beside the runner-up. The others' row takes up the rounding, so that sums hold."""
    parts = [{k: weights.get(k, 0) * x for k, x in c.clues.items()} for c in choices]
    shown = heaviest({k: max(abs(part.get(k, 0)) for part in parts) for p in parts for k in p})
    rows = [
        [clue_name(k), fixed(weights.get(k, 0))]
        + [
            cell
            for c, part in zip(choices, parts, strict=True)
            for cell in (number(float(c.clues.get(k, 0)), 3), fixed(part.get(k, 0)))
        ]
        for k in shown
    ]
    rests = [
        round(c.score, 3) - sum(round(part.get(k, 0), 3) for k in shown)
        for c, part in zip(choices, parts, strict=True)
    ]
    rows.append([tr("other clues"), "", *(cell for rest in rests for cell in ("", fixed(rest)))])
    rows.append(["score", "", *(cell for c in choices for cell in ("", fixed(c.score)))])
    header = [cell for c in choices for cell in ("x", shortened(c.candidate.text, 18))]
    note = f"{tr('Under each candidate: w × x, rounded.')} {_bar_note()}"
    return Report(Formula(_SCORE), Table([tr("clue"), "w", *header], rows, note=note))


def quotation(candidate: Candidate) -> Line:
    """The candidate in its sentence."""
    sentence, text = candidate.sentence.text(), candidate.text
    at = candidate.sentence.tokens[candidate.start].start - candidate.sentence.tokens[0].start
    return _flat(sentence[:at]), Mark(_flat(text)), _flat(sentence[at + len(text) :])


def doubts(question: Question, matches: Sequence[Match], chosen: Match) -> Report:
    """The ranker always has a winner, so say what should make the reader wary of it."""
    seen = {q for match in matches if match.passage == chosen.passage for q in match.asked.values()}
    held = {term for q in seen for term in question.sentence.terms[q]}
    s = question.sentence
    absent = [
        s.words[q] for q in question.keywords if q != question.focus and not s.terms[q] & held
    ]
    return Report(
        tr("Not in this passage: {words}. It may not hold the answer.", words=", ".join(absent))
        if absent
        else None,
        tr("No interrogative word was found. The method quotes; it cannot say yes or no.")
        if question.asking is None
        else None,
    )


def _highlighted(match: Match) -> Line:
    s, spans = match.sentence, list[Span]()
    done = s.tokens[0].start
    for token in (s.tokens[i] for i in match.asked):
        spans += [_flat(s.paragraph[done : token.start]), Mark(token.text)]
        done = token.end
    return (*spans, _flat(s.paragraph[done : s.tokens[-1].end]))


def _flat(text: str) -> str:
    return text.replace("\n", " ")


def _bar_note() -> str:
    return tr("A clue with | holds only for that kind of question.")
