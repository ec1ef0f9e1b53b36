"""The instructor's own noisy-channel exercise: candidates, and tables that are typed or trained."""

from itertools import pairwise
from pathlib import Path
from typing import Any

from classicnlp.classroom.exercises.material import Own, sentence_option, unmarked
from classicnlp.classroom.exercises.problem import check_size
from classicnlp.classroom.exercises.topics._shared.numbers import two_digits
from classicnlp.corpus import TABLE_SUFFIXES, DataTable, load, read_parallel, read_table
from classicnlp.errors import InputError, check_choice, check_number, listing
from classicnlp.ngram import END, START, NgramModel
from classicnlp.report import tr
from classicnlp.text import Analyzer, normalize
from classicnlp.translation import IBMModel1

MAX_CANDIDATES, MAX_WORDS = 4, 8
_NEGLIGIBLE = 0.01
_COLUMNS = (
    ("model", "modèle"),
    ("word", "mot"),
    ("given", "sachant"),
    ("probability", "probabilité"),
)
Data = dict[str, Any]


def read(own: Own) -> Data:
    """`French | candidate | candidate`, with a table of probabilities or pairs to train on."""
    parts = list(map(unmarked, own.parts))
    f, candidates = Analyzer("fr")(" ".join(parts[:1])), list(map(Analyzer("en"), parts[1:]))
    if len(set(map(tuple, candidates))) < max(2, len(candidates)) or not all([f, *candidates]):
        raise InputError(
            tr(
                "Give the French sentence and at least two different translations, "
                "such as {example}.",
                example=sentence_option("il pleut fort | it rains strong | it rains hard"),
            )
        )
    check_size(tr("Candidates"), len(candidates), MAX_CANDIDATES)
    check_size(tr("Words in a sentence"), max(map(len, [f, *candidates])), MAX_WORDS)
    links = [(e, word) for candidate in candidates for e in candidate for word in f]
    bigrams = [pair for e in candidates for pair in pairwise([START, *e, END])]
    table = _probability_table(own)
    t, lm = _typed(table) if table else _trained(own, links, bigrams)
    data: Data = {
        "f": f,
        "candidates": candidates,
        "t": _rows(t, links),
        "bigrams": _rows(lm, bigrams),
    }
    if missing := [word for word in f if not any(word in row for row in data["t"].values())]:
        raise InputError(
            tr(
                "No word of the candidates translates {words} in this model.",
                words=listing(missing),
            )
        )
    if not data["bigrams"]:
        raise InputError(
            tr("{path} has no row 'lm' for any bigram of the candidates.", path=own.path)
        )
    return data


def _probability_table(own: Own) -> DataTable | None:
    if own.path is None or Path(own.path).suffix.lower() not in TABLE_SUFFIXES:
        return None
    table = read_table(own.path, [n for names in _COLUMNS for n in names], encoding=own.encoding)
    return table if any(table.find(*names) is not None for names in _COLUMNS) else None


def _typed(table: DataTable) -> tuple[dict[Any, float], dict[Any, float]]:
    kind, word, given, p = (table.column(*names) for names in _COLUMNS)
    found: dict[str, dict[Any, float]] = {"t": {}, "lm": {}}
    for row in table.rows:
        where = table.where(row)
        what = tr("model in {where}:", where=where)
        entries = found[check_choice(what, row.cells[kind].lower(), found)]
        pair = tuple(normalize(row.cells[j]).lower() for j in (given, word))
        value = check_number(tr("{where}: a probability", where=where), table.number(row, p), 0, 1)
        if entries.setdefault(pair, value) != value:
            raise InputError(
                tr(
                    "{where} gives {word} after {given} a second probability.",
                    where=where,
                    word=repr(pair[1]),
                    given=repr(pair[0]),
                )
            )
    return found["t"], found["lm"]


def _trained(own: Own, links: list[Any], bigrams: list[Any]) -> tuple[Data, Data]:
    corpus = (
        load("quotidien") if own.path is None else read_parallel(own.path, encoding=own.encoding)
    )
    french, english = Analyzer("fr"), Analyzer("en")
    pairs = [(french(unmarked(f)), english(unmarked(e))) for f, e in corpus]
    channel = IBMModel1(10, null=False).fit(pairs)
    language = NgramModel(2, language="en").fit([e for _, e in pairs])
    t = {(e, f): p for e, f in links if (p := channel.probability(f, e)) >= _NEGLIGIBLE}
    lm = {(h, w): language.probability(w, [h]) for h, w in bigrams}
    return tuple({pair: two_digits(p) for pair, p in table.items()} for table in (t, lm))  # type: ignore[return-value]


def _rows(entries: dict[Any, float], used: list[tuple[str, str]]) -> Data:
    rows: Data = {}
    for given, word in used:
        if p := entries.get((given, word)):
            rows.setdefault(given, {})[word] = p
    return rows
