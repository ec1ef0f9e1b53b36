"""Score three translations with a translation model and a language model, and pick the best."""

import math
from collections.abc import Sequence
from itertools import pairwise
from operator import mul
from random import Random
from typing import Any

from classicnlp.classroom.exercises.conventions import MARKS
from classicnlp.classroom.exercises.problem import Blank, Problem, Work
from classicnlp.classroom.exercises.rules import best, product, total
from classicnlp.classroom.exercises.topics.noisy_channel.files import read
from classicnlp.errors import InputError
from classicnlp.ngram import END, START, NgramModel
from classicnlp.report import Formula, Report, Table, quoted, tr
from classicnlp.translation import IBMModel1

__all__ = ["CREDIT", "canonical", "draw", "point", "read", "solve"]

CREDIT = ""
Data = dict[str, Any]

# The French, then a word-for-word, a right, and a fluent but unfaithful translation.
SENTENCES = (
    "il pleut fort/it rains strong/it rains hard/it snows hard",
    "elle fait attention/she makes attention/she pays attention/he pays attention",
    "nous avons faim/we have hungry/we are hungry/we are thirsty",
    "ils ont raison/they have right/they are right/they are wrong",
    "il fait froid/it makes cold/it is cold/it is warm",
    "une forte pluie/a strong rain/a heavy rain/a heavy snow",
    "un gros fumeur/a big smoker/a heavy smoker/a heavy drinker",
    "elle dit bonjour/she tells hello/she says hello/she says goodbye",
    "fais tes devoirs/make your homework/do your homework/do your job",
    "pose une question/lay a question/ask a question/ask a favour",
    "raconte une histoire/say a story/tell a story/tell a joke",
    "fais un souhait/do a wish/make a wish/make a promise",
    "gagne ta vie/win your living/earn your living/earn your salary",
    "tu as peur/you have afraid/you are afraid/you are angry",
)


def point() -> str:
    return tr("the language model overturns the word-for-word choice")


def canonical() -> Data:
    f, *candidates = map(str.split, SENTENCES[0].split("/"))
    t = {"it": {"il": 0.5}, "rains": {"pleut": 0.8}, "snows": {"pleut": 0.1}}
    t |= {"strong": {"fort": 0.6}, "hard": {"fort": 0.2}}
    bigrams = {START: {"it": 0.2}, "it": {"rains": 0.1, "snows": 0.2}, "snows": {"hard": 0.3}}
    bigrams |= {"rains": {"strong": 0.01, "hard": 0.3}, "strong": {END: 0.3}, "hard": {END: 0.4}}
    return {"f": f, "candidates": candidates, "t": t, "bigrams": bigrams}


def draw(random: Random, *, marks: Sequence[str] = MARKS) -> Data | None:
    f, literal, right, fluent = map(str.split, random.choice(SENTENCES).split("/"))
    t: Data = {}
    bigrams: Data = {}
    for j, word in enumerate(f):
        t[literal[j]] = {word: random.randint(5, 9) / 10}
        t.setdefault(right[j], {word: random.randint(2, 4) / 10})
        t.setdefault(fluent[j], {word: random.choice((0.02, 0.04, 0.05))})
    usual, rare = (0.1, 0.2, 0.3, 0.4), (0.01, 0.02, 0.05)
    for e, values in ((right, usual), (fluent, (0.2, 0.3, 0.4, 0.5)), (literal, rare)):
        for h, w in pairwise([START, *e, END]):
            likely = usual if h == START or w == END else values
            bigrams.setdefault(h, {}).setdefault(w, random.choice(likely))
    data: Data = {"f": f, "candidates": [literal, right, fluent], "t": t, "bigrams": bigrams}
    data["candidates"] = random.sample(data["candidates"], 3)
    channel, language = _scores(data, marks)
    wanted = [(literal, channel), (fluent, language), (right, list(map(mul, channel, language)))]
    is_fit = all(data["candidates"][p.index(max(p))] == e for e, p in wanted)
    return data if is_fit else None


def _scores(data: Data, marks: Sequence[str]) -> tuple[list[float], list[float]]:
    """Each candidate's P(f | e), and each one's P(e)."""
    channel, language = IBMModel1.from_table(data["t"]), NgramModel.from_table(data["bigrams"])
    if not marks:
        raise InputError(tr("This topic's bigrams need a start mark. Give marks one."))
    factors = (language.sentence(e).factors[: len(e) + len(marks[1:])] for e in data["candidates"])
    return (
        [channel.align(data["f"], e).probability for e in data["candidates"]],
        [math.prod(factor.probability for factor in row) for row in factors],
    )


def solve(data: Data, *, marks: Sequence[str] = MARKS) -> Problem:
    f, t, bigrams, work = data["f"], data["t"], data["bigrams"], Work()
    candidates = dict(zip("ABCD", data["candidates"], strict=False))
    channel, language = (dict(zip(candidates, p, strict=True)) for p in _scores(data, marks))
    joint = {name: channel[name] * language[name] for name in candidates}
    start, *ends = marks
    added = tr("Multiply the factors: do not add them.")
    faithful, fluent, both, rows = {}, {}, {}, []
    for name, e in candidates.items():
        sums = [total(t[w][word] for w in e if word in t.get(w, {})) for word in f]
        positions = product([len(e)]) ** len(f)
        mistakes = {
            tr("You forgot to divide by L once for each French word."): product(sums),
            tr("Divide by L once for each French word, not once in all."): product(sums) / len(e),
        }
        rule = product(sums) / positions
        faithful[name] = work.number(f"P(f | {name})", channel[name], rule, mistakes)
        factors = [
            bigrams.get(h, {}).get(w, 0) for h, w in pairwise([START, *e, *[END] * len(ends)])
        ]
        mistakes = {added: total(factors)}
        for end in ends:
            mistakes[tr("You forgot the last factor, for {end}.", end=end)] = product(factors[:-1])
        no_start = tr("You forgot the first factor, after {start}.", start=start)
        mistakes[no_start] = product(factors[1:])
        fluent[name] = work.number(f"P({name})", language[name], product(factors), mistakes)
        two = faithful[name], fluent[name]
        label = f"P(f | {name}) × P({name})"
        both[name] = work.number(label, joint[name], product(two), {added: total(two)})
        rows.append([name, *map(Blank, (*two, both[name]))])
    work.ask(
        tr("The scores"),
        tr("Work out both probabilities of each candidate, and their product."),
        Table([tr("candidate"), "P(f | e)", "P(e)", "P(f | e) × P(e)"], rows),
    )

    texts = {name: " ".join(e) for name, e in candidates.items()}
    literal, smooth, chosen = (max(p, key=p.__getitem__) for p in (channel, language, joint))
    # Model 1 ignores word order, so an instructor's candidates often tie under it.
    label = tr("by P(f | e) alone")
    is_level = not work.side_choice(label, literal, texts, best(faithful.items()), wording=texts)
    work.side_choice(tr("by P(e) alone"), smooth, texts, best(fluent.items()), wording=texts)
    halves: Data = {
        tr("This is the word-for-word choice: it leaves out the language model."): literal,
        tr("This is the most fluent candidate: it leaves out the translation model."): smooth,
    }
    work.choice(tr("by the product"), chosen, texts, best(both.items()), halves, wording=texts)
    work.ask(tr("The choice"), tr("Which candidate wins in each case?"))
    lesson = tr(
        "Word for word, {literal} wins. The language model finds it unlikely, and the product "
        "prefers {chosen}. One model answers for faithfulness, and the other for fluency.",
        literal=quoted(texts[literal]),
        chosen=quoted(texts[chosen]),
    )
    if is_level:
        lesson = tr(
            "The translation model leaves the best candidates level: it does not even see the "
            "order "
            "of the words. It is the language model that chooses {chosen}.",
            chosen=quoted(texts[chosen]),
        )
    last = "".join(f" × P({end} | e_{{L}})" for end in ends)
    statement = Report(
        tr(
            "To translate f = {sentence}, look for the English e with the largest P(f | e) × P(e). "
            "P(f | e) comes from IBM Model 1 with no NULL word, where L is the number of English "
            "words, and P(e) from a bigram model. What the tables leave out is 0.",
            sentence=quoted(" ".join(f)),
        ),
        Table(["t(f | e)", *f], ([e, *(t[e].get(w, "·") for w in f)] for e in sorted(t))),
        *_bigram_tables(bigrams, dict(zip((START, END), marks, strict=False))),
        Table([tr("candidate"), "e"], texts.items()),
        Formula("P(f | e) = ∏_{j} [Σ_{i} t(f_{j} | e_{i}) / L]"),
        Formula(f"P(e) = P(e_{{1}} | {start}) × P(e_{{2}} | e_{{1}}) × …{last}"),
    )
    return work.problem(
        tr("The noisy channel"), statement, lesson * (is_level or literal != chosen)
    )


def _bigram_tables(bigrams: Data, marks: dict[str, str]) -> list[Table]:
    rows = [
        [f"P({marks.get(w, w)} | {marks.get(h, h)})", p]
        for h in sorted(bigrams)
        for w, p in sorted(bigrams[h].items())
        if w != END or END in marks
    ]
    half = (len(rows) + 1) // 2
    return [Table([tr("bigram"), "P"], part) for part in (rows[:half], rows[half:]) if part]
