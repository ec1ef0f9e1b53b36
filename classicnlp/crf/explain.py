"""Reports on one sentence: its path, its trellis, and the evidence at a word."""

import math
from typing import TYPE_CHECKING

import numpy as np

from classicnlp.report import (
    Cell,
    Formula,
    Heading,
    Mark,
    Paragraph,
    Report,
    Table,
    fixed,
    from_log,
    percent,
    quoted,
    tr,
)

if TYPE_CHECKING:
    from classicnlp.crf.decisions import Evidence, Labelling

_MOST_WORDS = 40
_MOST_CLUES = 15


def signed(weight: float) -> str:
    return ("+" if round(weight, 2) > 0 else "") + fixed(weight, 2)


def lead(weights: tuple[float, float]) -> float:
    """How much a clue favours the first of two tags; 0 if it forbids both."""
    return 0.0 if weights[0] == weights[1] else weights[0] - weights[1]


def deciding(found: "Labelling", t: int, n: int) -> list[tuple[str, float]]:
    """Of the clues that favour a word's tag over its rival, the heaviest for that tag."""
    weights = found.why(t).weights
    telling = (clue for clue, pair in weights.items() if lead(pair) > 0 and clue != "bias")
    return sorted(((clue, weights[clue][0]) for clue in telling), key=lambda x: -x[1])[:n]


def labelling(found: "Labelling", top: int) -> Report:
    if not found.words:
        return Report(tr("The sentence is empty."))
    sentence = " ".join(found.words[:_MOST_WORDS]) + " …" * (len(found) > _MOST_WORDS)
    title = "CRF" if found.chained else tr("Maximum entropy")
    total = tr(
        "The score is {score}. Over all sequences, ln Z = {log}, so P = exp(score − ln Z) = {p}.",
        score=fixed(found.score, 2),
        log=fixed(found.log_partition, 2),
        p=from_log(found.log_probability),
    )
    return Report(
        Heading(tr("{model} on {sentence}", model=title, sentence=quoted(sentence))),
        _highlighted(found) if found.spans else None,
        _path(found),
        total,
        _comparison(found),
        Formula("δ_{t}(j) = max_{i} δ_{t−1}(i) + A(i, j) + B(j, t)") if found.chained else None,
        _best_cells(found, top) if found.chained else None,
    )


def _highlighted(found: "Labelling") -> Paragraph:
    parts: list[str | Mark] = list(found.words)
    for start, stop, label in reversed(found.spans):
        parts[start:stop] = [Mark(" ".join(found.words[start:stop]), label)]
    shown = [piece for part in parts[:_MOST_WORDS] for piece in (" ", part)][1:]
    return Paragraph(*shown, " …" * (len(parts) > _MOST_WORDS))


def _cut(found: "Labelling") -> str:
    note = tr("Only the first {n} of {all} words are shown.", n=_MOST_WORDS, all=len(found))
    return f" {note}" * (len(found) > _MOST_WORDS)


def _path(found: "Labelling") -> Table:
    rows: list[list[Cell]] = [
        [
            found.words[t],
            found.tags[t],
            percent(found.gamma[k, t]),
            signed(found.transitions[t]),
            signed(found.word_scores[k, t]),
            "  ".join(f"{clue} ({signed(weight)})" for clue, weight in deciding(found, t, 3)),
        ]
        for t, k in enumerate(found.path[:_MOST_WORDS])
    ]
    header = [tr("word"), tr("tag"), "P", tr("transition"), tr("clues"), tr("deciding clues")]
    if not found.chained:
        header, rows = header[:3] + header[4:], [row[:3] + row[4:] for row in rows]
    elif len(found) <= _MOST_WORDS:
        rows.append([tr("(stop)"), None, None, signed(found.transitions[-1]), None, None])
    note = tr("The column of clues adds the weights of all those that fire; why(word) lists them.")
    return Table(header, rows, caption=tr("Weights, word by word"), note=note + _cut(found))


def _best_cells(found: "Labelling", top: int) -> Table:
    top = min(top, len(found.states))
    rows = []
    for t, chosen in enumerate(found.path[:_MOST_WORDS]):
        best = np.argsort(-found.delta[:, t], kind="stable")[:top].tolist()
        best[-1] = best[-1] if chosen in best else chosen
        rows.append([found.words[t], *(_cell(found, k, t) for k in best)])
    legend = tr("Each cell gives δ and, after ←, the tag it comes from. The best path is marked.")
    return Table(
        [tr("word"), *(tr("no. {rank}", rank=rank + 1) for rank in range(top))],
        rows,
        caption=tr("Trellis: the best tags of each column"),
        note=legend + _cut(found),
    )


def _cell(found: "Labelling", k: int, t: int) -> Cell:
    if found.delta[k, t] == -math.inf:
        return "·"
    back = found.back_pointers[k, t]
    text = f"{found.states[k]} {fixed(found.delta[k, t], 2)}"
    text += f" ←{found.states[back]}" * int(back >= 0)
    return Mark(text) if found.states[k] == found.tags[t] else text


def _comparison(found: "Labelling") -> str | None:
    if found.free is None:
        return None
    forced = ", ".join(f"{found.words[t]}={tag}" for t, tag in found.forced.items())
    if found.tags == found.free.tags:
        return tr("Forcing {forced} changes nothing: this is the free reading.", forced=forced)
    return tr(
        "With {forced}, this reading is {ratio} times less probable than the free one.",
        forced=forced,
        ratio=from_log(found.free.score - found.score, 3),
    )


def evidence_rows(found: "Evidence", most: int) -> list[tuple[str, tuple[float, float]]]:
    """The most decisive clues, the others as one sum, and the transitions."""
    clues = list(found.weights.items())
    rows, rest = clues[:most], [pair for _, pair in clues[most:]]
    if rest:
        total = sum(a for a, _ in rest), sum(b for _, b in rest)
        rows.append((tr("{n} other {n:clue|clues}", n=len(rest)), total))
    names = {"before": tr("transition into the word"), "after": tr("transition out of the word")}
    return rows + [(names[side], pair) for side, pair in found.transitions.items() if any(pair)]


def evidence_title(found: "Evidence") -> str:
    word = quoted(found.word)
    return tr("{word}: {tag} rather than {rival}", word=word, tag=found.tag, rival=found.rival)


def evidence(found: "Evidence") -> Report:
    parts = evidence_rows(found, _MOST_CLUES)
    totals = sum(a for _, (a, _) in parts), sum(b for _, (_, b) in parts)
    rows: list[list[Cell]] = [
        [name, *map(signed, pair), signed(lead(pair))]
        for name, pair in [*parts, (tr("total"), totals)]
    ]
    unseen = "  ".join(found.unseen[:_MOST_CLUES]) + " …" * (len(found.unseen) > _MOST_CLUES)
    note = tr("These fire too, but have no weight: {clues}", clues=unseen) if unseen else ""
    shares = tr(
        "The transitions keep the neighbours' tags as they are. Over all sequences, {tag} has "
        "probability {p} here, and {rival} {q}.",
        tag=found.tag,
        rival=found.rival,
        p=percent(found.probabilities[0]),
        q=percent(found.probabilities[1]),
    )
    header = [tr("clue"), found.tag, found.rival, tr("difference")]
    return Report(Heading(evidence_title(found)), Table(header, rows, note=note), shares)
