"""Count a hidden Markov model from five tagged sentences, then tag a new one with Viterbi."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from classicnlp.classroom.exercises.conventions import MARKS, renamed
from classicnlp.classroom.exercises.material import Own, sentence_option, unmarked
from classicnlp.classroom.exercises.problem import Problem, Work, check_size
from classicnlp.classroom.exercises.rules import Term, ratio
from classicnlp.classroom.exercises.topics._shared import models, smoothing, trellis
from classicnlp.corpus import read_tagged
from classicnlp.errors import InputError
from classicnlp.hmm import HMM, symbols_of
from classicnlp.report import Formula, Report, Table, number, quoted, tr
from classicnlp.text import normalize

CREDIT = ""
MAX_SENTENCES, MAX_CORPUS_WORDS = 12, 120
Data = dict[str, Any]

# Each is a noun and a verb: a man who does something to people, and a thing.
_PEOPLE = ("guide", "juge", "garde", "critique")
_THINGS = ("montre", "cache", "copie", "note", "place")
_ADVERBS = ("encore", "aussi", "ici", "souvent")
_READING = ("DÉT", "NOM", "PRON", "VERBE", "ADV")


def point() -> str:
    return tr("the context overrules a word's commonest tag")


def canonical() -> Data:
    corpus = (
        "le/DÉT guide/NOM cherche/VERBE la/DÉT montre/NOM",
        "il/PRON guide/VERBE la/DÉT voisine/NOM ici/ADV",
        "la/DÉT voisine/NOM de/PRÉP Léa/NOM le/PRON montre/VERBE souvent/ADV",
        "le/DÉT guide/NOM la/PRON regarde/VERBE",
        "elle/PRON regarde/VERBE la/DÉT montre/NOM souvent/ADV",
    )
    tagged = [[pair.split("/") for pair in sentence.split()] for sentence in corpus]
    return {"corpus": tagged, "words": ["le", "guide", "la", "montre", "souvent"]}


def draw(random: Random) -> Data | None:
    person, thing, adverbs = (
        random.choice(_PEOPLE),
        random.choice(_THINGS),
        random.sample(_ADVERBS, 2),
    )
    people = [f"le/DÉT {person}/NOM"] * 2 + ["le/DÉT voisin/NOM", "la/DÉT voisine/NOM"]
    things = [f"la/DÉT {thing}/NOM"] * 2 + ["le/DÉT livre/NOM", "la/DÉT lettre/NOM"]
    objects = {person: people, thing: things, "cherche": people + things, "regarde": things}

    def sentence(verb: str) -> list[list[str]]:
        subject = random.choice([*people, "il/PRON", "elle/PRON"])
        if random.random() < 0.4:
            rest = f"{random.choice(('le', 'la'))}/PRON {verb}/VERBE"
        else:
            rest = f"{verb}/VERBE {random.choice(objects[verb])}"
        if verb != person and random.random() < 0.25:
            subject += f" de/PRÉP {random.choice(('Léa', 'Paul'))}/NOM" * ("NOM" in subject)
        ending = random.choice(["", *(f"{adverb}/ADV" for adverb in (*adverbs, adverbs[0]))])
        return [pair.split("/") for pair in f"{subject} {rest} {ending}".split()]

    verbs = random.sample([person, thing, *random.choices(list(objects), k=3)], 5)
    corpus, words = list(map(sentence, verbs)), ["le", person, "la", thing, adverbs[0]]
    # Both readings must be possible, and meet at the adverb, so that all sheets ask the same.
    seen = {tuple(pair) for s in corpus for pair in s}
    seen |= {pair for s in corpus for pair in pairwise(["", *(tag for _, tag in s)])}
    for tags in (_READING, ("PRON", "VERBE", "DÉT", "NOM", "ADV")):
        if not seen >= {*zip(words, tags, strict=True), *pairwise(("", *tags))}:
            return None
    content = [[word for word, tag in s if tag in ("NOM", "VERBE")] for s in corpus]
    if ("PRON", "PRON") in seen or any(len(set(row)) < len(row) for row in content):
        return None
    is_right = tuple(HMM.from_counts(corpus).viterbi(words).tags) == _READING
    return {"corpus": corpus, "words": words} if is_right else None


def read(own: Own) -> Data:
    """A tagged file, and the sentence to tag. Capitals are dropped."""
    corpus = canonical()["corpus"]
    if own.path is not None:
        tagged = read_tagged(own.path, own.encoding)
        check_size(tr("Sentences"), len(tagged), MAX_SENTENCES)
        check_size(tr("Words in the corpus"), sum(map(len, tagged)), MAX_CORPUS_WORDS)
        corpus = [[[normalize(w).lower(), normalize(tag)] for w, tag in s] for s in tagged]
    if not (sentence := unmarked(own.sentence).strip().lower()):
        raise InputError(tr("Give the sentence to tag, with {option}.", option=sentence_option()))
    words = symbols_of(HMM.from_counts(corpus), sentence)
    models.check_words(words)
    if unknown := [w for w in words if not any(w == word for s in corpus for word, _ in s)]:
        raise InputError(
            tr(
                "The corpus lacks {words}. Use its words, or add a sentence.",
                words=", ".join(unknown),
            )
        )
    models.check_tags([list({t for s in corpus for w, t in s if w == word}) for word in words])
    return {"corpus": corpus, "words": words}


def solve(
    data: Data,
    *,
    add_k: float = 0,
    marks: Sequence[str] = MARKS,
    tags: Mapping[str, str] | None = None,
) -> Problem:
    words, work, has_stop = data["words"], Work(), bool(marks[1:])
    name = renamed(dict.fromkeys(tag for s in data["corpus"] for _, tag in s), tags)
    corpus = [[(word, name[tag]) for word, tag in s] for s in data["corpus"]]
    # Smoothed emissions would let every word take every tag: too many cells to do by hand.
    values = HMM.from_counts(corpus, add_k=add_k, stop=has_stop).to_tables()
    values["emissions"] = HMM.from_counts(corpus).to_tables()["emissions"]
    values["sentence"] = " ".join(words)
    model = HMM.from_tables(**values)
    try:
        found = model.viterbi(words)
    except InputError as error:
        advice = tr("Add a sentence that has this to the corpus, or smooth with add_k.")
        raise InputError(f"{error} {advice}") from error
    live = [
        [tag for tag, d in zip(model.states, column, strict=True) if d] for column in found.delta.T
    ]
    tables = _ask_probabilities(work, corpus, words, live, values, add_k)
    asked = {"words": words, "tables": tables}

    cells, empty = trellis.fill(work, asked, model, found.delta, "δ")
    work.ask(
        tr("The trellis"),
        tr(
            "Fill in δ column by column, with an arrow from each cell to the one that gave its "
            "maximum."
        ),
        empty,
        working=Report(found.explain().tables[0]),
    )
    trellis.ask_best_reading(work, asked, model, cells)

    counts = Counter(pair for sentence in corpus for pair in sentence)
    overruled = [
        (w, tag) for w, tag in found if any(counts[w, t] > counts[w, tag] for t in model.states)
    ]
    lesson = tr(
        "The best reading has {pairs}, although the corpus more often gives another tag: the "
        "transitions bring in the context. The whole model came from counting.",
        pairs=", ".join(f"{word}/{tag}" for word, tag in overruled),
    )
    lines = [" ".join(f"{word}/{tag}" for word, tag in sentence) for sentence in corpus]
    K, transition = len(model.states), smoothing.formula("c(i j)", "c(i)", add_k, "K")
    statement = Report(
        tr(
            "Estimate a hidden Markov model from these tagged sentences, by relative frequencies, "
            "then use it to tag {sentence}.",
            sentence=quoted(" ".join(words)),
        ),
        Table([tr("no."), tr("sentence")], enumerate(lines, 1)),
        Formula(f"P(j | i) = {transition} ;  P(w | j) = c(w/j) / c(j)"),
        Formula("δ_{t}(j) = max_{i} [δ_{t−1}(i) × P(j | i)] × P(w_{t} | j)"),
        tr("Each sentence has a start before its first tag, and a stop after its last.")
        if has_stop
        else tr(
            "Sentences have a start but no stop: a tag that ends one is left out of a transition's "
            "denominator."
        ),
        tr(
            "Smooth the transitions, not the emissions, by adding {k} to each count. The number K "
            "of things that may come next is {first} after the start, and {later} after a tag.",
            k=number(add_k),
            first=K,
            later=K + has_stop,
        )
        * bool(add_k),
    )
    title = tr("Counting a hidden Markov model")
    return work.problem(title, statement, lesson * bool(overruled), model=model)


def _ask_probabilities(
    work: Work,
    corpus: list[list[tuple[str, str]]],
    words: list[str],
    live: list[list[str]],
    values: Data,
    k: float,
) -> Data:
    """Ask for those that the trellis uses, given each word's `live` tags. They are its tables."""
    paths = [["", *(tag for _, tag in sentence), ""] for sentence in corpus]  # "" is start or stop.
    has_stop, K = values["stop"] is not None, len(values["emissions"])
    pairs = Counter(pair for path in paths for pair in pairwise(path))
    tagged, tags = Counter(p for s in corpus for p in s), Counter(t for s in corpus for _, t in s)
    used = [tag for tag in tags if any(tag in column for column in live)]
    c = {tag: work.number(f"c({tag})", tags[tag], tolerance=0) for tag in used}
    work.ask(tr("The counts"), tr("How often does each tag occur?"))

    rows: Data = {tag: {} for tag in ("", *used)}
    columns = [[""], *live, [""] * has_stop]
    for i, j in dict.fromkeys((i, j) for a, b in pairwise(columns) for i in a for j in b):
        row = values["transitions"][i] if i else values["start"]
        if p := row.get(j) if j else values["stop"].get(i):
            whole = (
                len(corpus)
                if not i
                else c[i]
                if has_stop or not pairs[i, ""]
                else c[i] - pairs[i, ""]
            )
            slips: dict[str, Term] = {
                tr("Divide by the count of the previous tag, not of this one."): ratio(
                    pairs[i, j], c.get(j, len(corpus))
                ),
                tr("This is the value without smoothing."): ratio(pairs[i, j], whole),
            }
            rule = smoothing.smoothed(pairs[i, j], whole, K + (has_stop and bool(i)), k)
            rows[i][j] = work.number(f"P({j or tr('stop')} | {i or tr('start')})", p, rule, slips)
    work.ask(tr("The transitions"), tr("Any other that the trellis could use is 0."))

    emissions: Data = {tag: {} for tag in used}
    for word, tag in dict.fromkeys(
        (w, t) for w, column in zip(words, live, strict=True) for t in column
    ):
        n, occurrences = tagged[word, tag], sum(tagged[word, other] for other in tags)
        slips = {
            tr("This is P(tag | word). Divide by the count of the tag."): ratio(n, occurrences)
        }
        p = values["emissions"][tag][word]
        emissions[tag][word] = work.number(f"P({word} | {tag})", p, ratio(n, c[tag]), slips)
    work.ask(tr("The emissions"), tr("The trellis needs no other."))
    stop = {tag: row.pop("") for tag, row in rows.items() if "" in row}
    return {"start": rows.pop(""), "transitions": rows, "emissions": emissions, "stop": stop}
