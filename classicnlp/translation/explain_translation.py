"""The working of a translation, as reports."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from classicnlp.errors import listing
from classicnlp.ngram import factor_table
from classicnlp.report import Formula, Heading, Mark, Report, Table, fixed, from_log, number, tr

if TYPE_CHECKING:
    from classicnlp.translation.results import Candidate, Translation
    from classicnlp.translation.translator import Translator

_MOST_CANDIDATES = 20
_MOST_IN_STACK = 3


def feature_names() -> dict[str, str]:
    return {
        "language_model": "log P(e)",
        "channel": "log P(f | e)",
        "direct": "log P(e | f)",
        "lexical_channel": "log lex(f | e)",
        "lexical_direct": "log lex(e | f)",
        "rarity": tr("rarity of the phrases"),
        "phrases": tr("phrase pairs"),
        "words": tr("words"),
        "jumps": tr("jumps"),
    }


def _is_phrase_based(candidate: Candidate) -> bool:
    return "phrases" in candidate.weights


def _rule(best: Candidate) -> Report:
    weight = best.weights["language_model"]
    off = None if weight else tr("The language model is off.")
    if _is_phrase_based(best):
        rule = tr("The score is a weighted sum of log P(e), log P(f | e) and other features.")
        return Report(rule, off)
    power = "" if weight == 1 else f"^{{{number(weight)}}}"
    return Report(Formula(f"ê = argmax_{{e}} P(e){power} × P(f | e)"), off)


def explain_translation(translation: Translation, details: bool, stacks: bool) -> Report:
    best, shown = translation.best, translation.candidates[:_MOST_CANDIDATES]
    width = 5 if _is_phrase_based(best) or best.weights["language_model"] != 1 else 4
    header = [tr("candidate e"), "P(e)", "P(f | e)", "P(e) × P(f | e)", tr("score")]
    rows = [
        [
            Mark(c.text) if c is best else c.text,
            *map(from_log, (c.log_p_e, c.log_p_f_given_e, c.log_p_e + c.log_p_f_given_e)),
            fixed(c.score, 2),
        ][:width]
        for c in shown
    ]
    total = len(translation.candidates)
    note = tr("The first {n} of {total} are shown.", n=len(shown), total=total)
    unknown = tr("Unknown, so copied: {words}.", words=listing(translation.unknown))
    impossible = tr("P(f | e) = 0: the model knows no way to produce f from that candidate.")
    return Report(
        f"f = {' '.join(translation.source)}",
        _rule(best),
        Table(header[:width], rows, note=note if total > len(shown) else ""),
        impossible if any(c.log_p_f_given_e == -math.inf for c in shown) else None,
        unknown if translation.unknown else None,
        explain_candidate(best) if details else None,
        _stacks(translation) if stacks and translation.stacks else None,
    )


def explain_candidate(candidate: Candidate) -> Report:
    by_phrase = _is_phrase_based(candidate)
    header = ["f", "e", "φ(f | e)"]
    if not by_phrase:
        header = ["f", tr("mostly from"), tr("mean of t(f | e) over e")]
    rows = [list(piece) for piece in candidate.pieces]
    if candidate.p_length != 1:
        lengths = f"m = {len(candidate.source)}, l = {len(candidate.words)}"
        rows.append([tr("length: ε(m | l)"), lengths, candidate.p_length])
    return Report(
        Heading(f"P(e) = {from_log(candidate.log_p_e)}"),
        factor_table(candidate.fluency),
        Heading(f"P(f | e) = {from_log(candidate.log_p_f_given_e)}"),
        Table(header, rows) if rows else None,
        _features(candidate) if by_phrase and rows else None,
    )


def _features(candidate: Candidate) -> Report:
    names, values = feature_names(), candidate.features
    rows = [
        [
            names[name],
            *(fixed(x, 2) for x in (values[name], weight, weight and values[name] * weight)),
        ]
        for name, weight in candidate.weights.items()
    ]
    return Report(
        Heading(f"{tr('score')} = {fixed(candidate.score, 2)}"),
        Table([tr("criterion"), tr("value"), tr("weight"), tr("product")], rows),
    )


def _stacks(translation: Translation) -> Report:
    positions = range(len(translation.source))
    rows = [
        [
            f"{size} ({len(stack)})" if entry is stack[0] else "",
            "".join("●" if j in entry.covered else "○" for j in positions),
            " ".join(entry.words),
            fixed(entry.score, 2),
            fixed(entry.future, 2),
            entry.recombined,
        ]
        for size, stack in enumerate(translation.stacks)
        for entry in stack[:_MOST_IN_STACK]
    ]
    header = [tr("stack (size)"), tr("covered"), "e", tr("score"), tr("to come"), tr("recombined")]
    note = tr("The best {n} hypotheses of each stack are shown.", n=_MOST_IN_STACK)
    rescored = tr(
        "The search follows one link for each word, and penalises jumps. Its best translations are "
        "then ranked with Model 1's sum over all links."
    )
    return Report(
        Heading(tr("The search")),
        Table(header, rows, note=note),
        None if _is_phrase_based(translation.best) else rescored,
    )


def explain_translator(translator: Translator) -> Report:
    language_model = Report(Heading("P(e)"), translator.language_model_.explain())
    if translator.word_model_ is not None:
        return Report(Heading("P(f | e)"), translator.word_model_.explain(), language_model)
    names, table = feature_names(), translator.phrase_table_ or {}
    tuning = tr(
        "BLEU on the dev pairs, round by round: {scores}.",
        scores=" → ".join(fixed(score, 1) for score in translator.tuning_),
    )
    return Report(
        Heading("P(f | e)"),
        tr(
            "Phrase pairs: {n}, for {f} source phrases.",
            n=len(table["counts"]),
            f=len(table["sources"]),
        ),
        Table(
            [tr("criterion"), tr("weight")], [[names[k], w] for k, w in translator.weights_.items()]
        ),
        tuning if translator.tuning_ else None,
        language_model,
    )
