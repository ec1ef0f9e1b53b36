"""The small model of a `viterbi` or `forward` sheet: ours, drawn, or the instructor's."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from classicnlp.classroom.exercises.conventions import MARKS, renamed
from classicnlp.classroom.exercises.material import Own, sentence_option, unmarked
from classicnlp.classroom.exercises.problem import check_size
from classicnlp.classroom.exercises.topics._shared.numbers import shares, two_digits
from classicnlp.classroom.exercises.topics._shared.readings import (
    Search,
    parse_readings,
    possible_tags,
)
from classicnlp.corpus import load as load_corpus
from classicnlp.errors import InputError, remark, warn
from classicnlp.hmm import EXAMPLES, HMM, HMMTagger, Trellis, symbols_of
from classicnlp.loading import load
from classicnlp.report import option, quoted, tr

Data = dict[str, Any]

MAX_WORDS, MAX_TAGS, MAX_READINGS = 10, 8, 1_024
_SEARCHES, _MOST_IN_ORDER = 12, 6  # A longer order is out of reach, and slow to give up.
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


def adapted(data: Data, marks: Sequence[str], tags: Mapping[str, str] | None = None) -> Data:
    """The sheet's data under the course's names of tags, and with no stop if it has no end mark."""
    tables = data["tables"]
    name = renamed(tables["emissions"], tags)

    def row(values: Mapping[str, Any]) -> dict[str, Any]:
        return {name[tag]: value for tag, value in values.items()}

    return data | {
        "tables": {
            "start": row(tables["start"]),
            "transitions": row({tag: row(r) for tag, r in tables["transitions"].items()}),
            "emissions": row(tables["emissions"]),
            "stop": row(tables["stop"]) if tables["stop"] and marks[1:] else None,
        }
    }


def has_tied_pointers(model: HMM, trellis: Trellis) -> bool:
    """The key draws every back-pointer, so not even those off the best path may hang on a tie."""
    cells = np.argwhere(trellis.back_pointers >= 0)
    ways = (np.sort(trellis.delta[:, t - 1] * model.transitions[:, k])[-2:] for k, t in cells)
    return any(second > 0.95 * first for second, first in ways)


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


def drawn_model(data: Data, marks: Sequence[str]) -> HMM:
    """The model of a draw. Most are thrown away, so their tables skip the checks of a user's."""
    tables, tags, words = data["tables"], list(_GRAMMAR), sorted({*data["words"]})

    def row(values: Mapping[str, float], names: list[str] = tags) -> list[float]:
        return [values.get(name, 0) for name in names]

    A = [row(tables["transitions"][tag]) for tag in tags]
    B = [row(tables["emissions"][tag], words) for tag in tags]
    return HMM(tags, words, row(tables["start"]), A, B, row(tables["stop"]) if marks[1:] else None)


def vary(data: Data, random: Random, *, marks: Sequence[str] = MARKS) -> Data | None:
    """Numbers near the instructor's, with the same zeros and best reading. No row's sum grows.

    Where the instructor gave only readings, all the numbers are new.
    """
    if "readings" in data:
        return _found(data, random, bool(marks[1:]))

    def near(table: Any) -> Any:
        if isinstance(table, dict):
            return {name: near(value) for name, value in table.items()}
        return table and two_digits(table * random.choice((0.6, 0.8, 1)))

    words = data["words"]
    other = {"words": words, "tables": near(data["tables"])}
    models = (HMM.from_tables(**adapted(d, marks)["tables"]) for d in (data, other))
    theirs, ours = (model.viterbi(words).tags for model in models)
    return other if ours == theirs else None


def _found(data: Data, random: Random, has_stop: bool) -> Data | None:
    search = Search(data["words"], data["readings"], has_stop)
    for _ in range(_SEARCHES):
        tables = search.tables(random, *data["aims"])
        model = tables and HMM.from_tables(**tables)
        if model and not has_tied_pointers(model, model.viterbi(data["words"])):
            return data | {"tables": tables}
    return None


def _from_readings(own: Own, has_stop: bool) -> Data:
    """The most that the sentence allows: readings in their order, and a greedy tagger misled."""
    if own.path is not None:
        raise InputError(tr("Give a model or readings, not both: a model decides the reading."))
    words, readings = parse_readings(own.readings, own.sentence)
    check_words(words)
    check_tags(possible_tags(words, readings))
    most = min(len(readings), _MOST_IN_ORDER)
    for in_order, misleading in product(range(most, 0, -1), (True, False)):
        wanted = {"words": words, "readings": readings, "aims": [in_order, misleading]}
        if data := _found(wanted, Random(0), has_stop):
            if in_order < len(readings):
                warn(
                    tr(
                        "The first reading wins, but no probabilities were found that give "
                        "reading {n} its place. Where readings differ in two separate places, a "
                        "mixture of them always comes between.",
                        n=in_order + 1,
                    )
                )
            return data
    raise InputError(tr("No probabilities were found under which the first reading wins."))


def read(own: Own, *, marks: Sequence[str] = MARKS) -> Data:
    """Readings, or a model and a sentence. A sentence alone takes `brise`, or else the corpus."""
    own = own._replace(sentence=unmarked(own.sentence).strip())
    if own.readings:
        return _from_readings(
            own._replace(readings=tuple(map(unmarked, own.readings))), bool(marks[1:])
        )
    model: Any = HMM.example("brise")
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
    is_trained = isinstance(model, HMMTagger)
    data = (
        _simplified(model.excerpt(sentence), sentence) if is_trained else _excerpt(model, sentence)
    )
    if own.path is None:
        best = HMM.from_tables(**adapted(data, marks)["tables"]).viterbi(data["words"])
        (warn if is_trained else remark)(
            tr(
                "A small bundled model chose the key's reading, which may be wrong: {reading}."
                "[[ To state the readings yourself, give each with {option}, the right one "
                "first.]]",
                reading=quoted(" ".join(f"{word}/{tag}" for word, tag in best)),
                option=option("reading"),
            )
        )
    return data


def check_words(words: Sequence[str]) -> None:
    check_size(tr("Words in the sentence"), len(words), MAX_WORDS)
    if len(words) < 2:
        raise InputError(tr("A trellis needs a sentence of at least two words."))


def check_tags(possible: Sequence[Sequence[str]]) -> None:
    """`possible` holds the tags of each word."""
    check_size(tr("Tags that the sentence may take"), len(set().union(*possible)), MAX_TAGS)
    check_size(tr("Readings of the sentence"), math.prod(map(len, possible)), MAX_READINGS)


def _words(model: HMM, sentence: str) -> list[str]:
    best = model.viterbi(sentence)
    check_words(words := best.words)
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
    check_tags([[tag for tag, row in emissions.items() if word in row] for word in words])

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
