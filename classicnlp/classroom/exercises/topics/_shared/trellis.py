"""What `viterbi` and `forward` share: a sentence, its small model, and the trellis to fill in."""

import math
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from classicnlp.classroom.exercises.material import Own, sentence_option, unmarked
from classicnlp.classroom.exercises.problem import Blank, Work, check_size
from classicnlp.classroom.exercises.rules import Rule, Term, maximum, product, total
from classicnlp.classroom.exercises.topics._shared.numbers import shares, two_digits
from classicnlp.corpus import load as load_corpus
from classicnlp.errors import InputError
from classicnlp.hmm import EXAMPLES, HMM, HMMTagger, symbols_of
from classicnlp.loading import load
from classicnlp.report import Formula, Report, Table, quoted, tr

Data = dict[str, Any]
Cells = dict[tuple[int, str], Rule]

MAX_WORDS, MAX_TAGS, MAX_READINGS = 7, 8, 1_024
# Each sentence has two grammatical readings, and each word the two tags that they give it.
READINGS = ("DÉT NOM VERBE DÉT NOM", "DÉT ADJ NOM PRON VERBE")
SENTENCES = (
    "la petite porte le voile",
    "la belle ferme le voile",
    "la vieille garde le lit",
    "le jeune garde la porte",
    "le petit guide la visite",
    "le vieux juge la garde",
    "la nouvelle règle la demande",
    "le grand livre la commande",
    "la petite note la marque",
    "le vieux signe la marque",
    "la petite classe la copie",
    "la grande coupe la tranche",
    "le jeune pilote la relève",
    "la petite montre la cache",
)
# The least that each transition gets, in tenths. The rest of its row is dealt at random.
_GRAMMAR = {
    "DÉT": {"NOM": 3, "ADJ": 2, "VERBE": 1},
    "NOM": {"NOM": 1, "ADJ": 1, "VERBE": 2, "DÉT": 1, "PRON": 1, "": 1},
    "ADJ": {"NOM": 4, "VERBE": 1, "": 1},
    "VERBE": {"DÉT": 3, "PRON": 1, "": 1},
    "PRON": {"VERBE": 6, "NOM": 1, "ADJ": 1},
}


def canonical() -> Data:
    return _excerpt(HMM.example("brise"), "la petite brise la glace")


def draw(random: Random) -> Data:
    words = random.choice(SENTENCES).split()
    rows = {tag: shares(random, least) for tag, least in _GRAMMAR.items()}
    emissions: dict[str, dict[str, float]] = {tag: {} for tag in _GRAMMAR}
    for word, first, second in zip(words, *map(str.split, READINGS), strict=True):
        for tag in ("DÉT", "PRON") if first == "DÉT" else (first, second):
            emissions[tag][word] = random.randint(1, 4 if first == "DÉT" else 3) / 10
    stop = {tag: row.pop("", 0.0) for tag, row in rows.items()}
    start = shares(random, {"DÉT": 4, "PRON": 2, "NOM": 1})
    tables = {"start": start, "transitions": rows, "emissions": emissions, "stop": stop}
    return {"words": words, "tables": tables}


def vary(data: Data, random: Random) -> Data | None:
    """Numbers near the instructor's, with the same zeros and best reading. No row's sum grows."""

    def near(table: Any) -> Any:
        if isinstance(table, dict):
            return {name: near(value) for name, value in table.items()}
        return table and two_digits(table * random.choice((0.6, 0.8, 1)))

    tables, words = near(data["tables"]), data["words"]
    theirs, ours = (HMM.from_tables(**t).viterbi(words).tags for t in (data["tables"], tables))
    return {"words": words, "tables": tables} if ours == theirs else None


def read(own: Own) -> Data:
    """A model and a sentence. A sentence alone takes `brise`, or else the bundled corpus."""
    model: Any = HMM.example("brise")
    own = own._replace(sentence=unmarked(own.sentence).strip())
    if own.path is None:
        if not all(word in model.symbols for word in symbols_of(model, own.sentence)):
            model = HMMTagger(order=2, own_states=0).fit(load_corpus("phrases"))
    elif str(own.path) in EXAMPLES and not Path(own.path).is_file():
        model = HMM.example(str(own.path))
    elif Path(own.path).suffix.lower() in (".toml", ".txt"):
        model = HMM.from_toml(own.path, own.encoding)
    elif not isinstance(model := load(own.path), HMM | HMMTagger):
        raise InputError(
            tr(
                "{path} holds a {kind}; this topic needs an HMM.",
                path=own.path,
                kind=type(model).__name__,
            )
        )
    if not (sentence := own.sentence or getattr(model, "sentence", "")):
        raise InputError(
            tr(
                "{path} has no sentence of its own. Give one with {option}.",
                path=own.path,
                option=sentence_option(),
            )
        )
    if isinstance(model, HMMTagger):
        return _simplified(model.excerpt(sentence), sentence)
    return _excerpt(model, sentence)


def _words(model: HMM, sentence: str) -> list[str]:
    best = model.viterbi(sentence)
    words = best.words
    check_size(tr("Words in the sentence"), len(words), MAX_WORDS)
    if len(words) < 2:
        raise InputError(tr("A trellis needs a sentence of at least two words."))
    if best.probability < 1e-90:
        raise InputError(
            tr("The sentence is too improbable for a calculator. Raise the smallest values.")
        )
    return words


def _excerpt(
    model: HMM,
    sentence: str,
    keep: Callable[[str, str], bool] = lambda word, tag: True,
    rounded: Callable[[float], float] = float,
) -> Data:
    """The part of the model that this sentence uses."""
    words, whole = _words(model, sentence), model.to_tables()
    emissions = {
        tag: used
        for tag, row in whole["emissions"].items()
        if (used := {w: rounded(row[w]) for w in words if w in row and keep(w, tag)})
    }
    check_size(tr("Tags that the sentence may take"), len(emissions), MAX_TAGS)
    readings = math.prod(sum(word in row for row in emissions.values()) for word in words)
    check_size(tr("Readings of the sentence"), readings, MAX_READINGS)

    def part(row: dict[str, float]) -> dict[str, float]:
        return {tag: rounded(p) for tag, p in row.items() if tag in emissions}

    tables = {
        "start": part(whole["start"]),
        "transitions": {tag: part(whole["transitions"][tag]) for tag in emissions},
        "emissions": emissions,
        "stop": whole["stop"] and part(whole["stop"]),
    }
    return {"words": words, "tables": tables}


def _simplified(model: HMM, sentence: str) -> Data:
    """A trained model, cut down to each word's two likeliest tags and to two digits."""
    words = _words(model, sentence)
    gamma = model.forward_backward(words).gamma
    kept = set(model.viterbi(words))
    for t, word in enumerate(words):
        kept |= {(word, model.states[k]) for k in np.argsort(-gamma[:, t], kind="stable")[:2]}
    return _excerpt(model, sentence, lambda word, tag: (word, tag) in kept, two_digits)


def statement(model: HMM, words: list[str], formula: str) -> Report:
    return Report(
        tr(
            "This hidden Markov model tags the sentence {sentence}. The tables are an excerpt, "
            "and a dot stands for 0.",
            sentence=quoted(" ".join(words)),
        ),
        *model.explain().tables,
        Formula(formula),
    )


def arrivals(tables: Data, cells: Cells, t: int, tag: str) -> dict[str, Rule]:
    """Each way into a cell, by the tag it comes from: that cell times the transition."""
    into = {before: row.get(tag, 0) for before, row in tables["transitions"].items()}
    return {i: cells[t - 1, i] * a for i, a in into.items() if a and (t - 1, i) in cells}


def endings(tables: Data, cells: Cells, last: int) -> dict[str, Rule]:
    """Each cell of the last column, times its stop if the model has one."""
    stop, column = tables["stop"], {tag: cell for (t, tag), cell in cells.items() if t == last}
    return {tag: c * stop[tag] for tag, c in column.items() if stop.get(tag)} if stop else column


def fill(
    work: Work, data: Data, model: HMM, values: np.ndarray, letter: str
) -> tuple[Cells, Table]:
    """A step for each live cell of δ or α, and the empty trellis."""
    tables, words = data["tables"], data["words"]
    combine, other = (maximum, total) if letter == "δ" else (total, maximum)
    mixed_up = (
        tr("You added the paths. Viterbi keeps only the best one: take the maximum.")
        if letter == "δ"
        else tr("You kept only the best path. The forward algorithm adds them all.")
    )
    no_emission = tr("You forgot the emission, P(word | tag).")
    no_transition = tr("You forgot the transition, P(tag | previous tag).")
    cells: Cells = {}
    for t, k in np.argwhere(values.T > 0).tolist():
        tag = model.states[k]
        b = tables["emissions"][tag][words[t]]
        mistakes: dict[str, Term]
        if t == 0:
            rule = product([tables["start"][tag], b])
            mistakes = {no_emission: tables["start"][tag], no_transition: b}
        else:
            ways = arrivals(tables, cells, t, tag)
            rule = combine(ways.values()) * b
            backwards = (cells[t - 1, i] * tables["transitions"][tag].get(i, 0) for i in ways)
            mistakes = {
                mixed_up: other(ways.values()) * b,
                no_emission: combine(ways.values()),
                no_transition: combine(cells[t - 1, i] for i in ways) * b,
                tr("You read the transitions backwards: they go from row to column."): (
                    combine(backwards) * b
                ),
            }
        label = f"{letter}{chr(ord('₁') + t)}({tag}), {words[t]}"
        cells[t, tag] = work.number(label, values[k, t], rule, mistakes)
    rows = [
        [tag, *(Blank(cells[t, tag]) if (t, tag) in cells else "·" for t in range(len(words)))]
        for tag in model.states
    ]
    return cells, Table(["", *words], rows)
