"""Checks for the lab that builds a translator: Model 1, bigrams and a beam decoder."""

from collections import Counter, defaultdict
from itertools import pairwise, product
from random import Random
from typing import Any

from classicnlp.classroom.checks._exercise import Case, Exercise
from classicnlp.classroom.checks._lab import END, START, apart, step, texts, without_zeros
from classicnlp.report import tr

Table = dict[tuple[str, str], float]
Pairs = list[tuple[list[str], list[str]]]
Options = list[dict[str, float]]
Hypothesis = tuple[float, list[str], list[int]]

_FRENCH, _ENGLISH = "le chat dort", "the cat sleeps a"


def _uniform(pairs: Pairs, fault: str = "") -> Table:
    words = [word for pair in pairs for word in pair[fault == "english"]]
    size = len(words) if fault == "tokens" else len(set(words))
    met = [pair for f, e in pairs for pair in product(f, e)]
    return {(e, f) if fault == "swap" else (f, e): 1 / size for f, e in met}


def _iterate(pairs: Pairs, t: Table, fault: str = "") -> Table:
    c: Table = defaultdict(float)
    for source, target in pairs:
        for f, e in product(source, target):
            rivals = product(source, [e]) if fault == "french" else product([f], target)
            z = 1 if fault == "share" else sum(t[pair] for pair in rivals)
            c[f, e] = c[f, e] * (fault != "overwrite") + t[f, e] / z
    if fault == "counts":
        return c
    side = 0 if fault == "side" else 1
    return {k: c[k] / sum(c[other] for other in c if other[side] == k[side]) for k in c}


def _align(f: list[str], e: list[str], t: Table, fault: str = "") -> list[Any]:
    if fault == "side":
        return [max(range(len(f)), key=lambda j: t.get((f[j], word), 0)) for word in e]
    read = t.__getitem__ if fault == "unseen" else lambda pair: t.get(pair, 0)
    links = [max(range(len(e)), key=lambda i: read((word, e[i]))) for word in f]
    return [e[i] for i in links] if fault == "words" else links


def _bigrams(sentences: list[list[str]], weight: float, fault: str = "") -> Table:
    rows = [[START, *words, END][: -1 if fault == "end" else None] for words in sentences]
    c = Counter(pair for row in rows for pair in pairwise(row))
    before, after = (Counter(pair[side] for pair in c.elements()) for side in (0, 1))
    weight = 1 - weight if fault == "swap" else weight
    N = c.total() + len(rows) * (fault == "start")
    pairs = c if fault == "seen" else product(before, after)
    return {(a, b): weight * c[a, b] / before[a] + (1 - weight) * after[b] / N for a, b in pairs}


def _extend(hypothesis: Hypothesis, options: Options, lm: Table, fault: str = "") -> Any:
    p, words, done = hypothesis
    left = [j for j in range(len(options)) if j not in done or fault == "again"]
    return [
        (
            (1 if fault == "past" else p) * t * (1 if fault == "lm" else lm[words[-1], e]),
            [*words, e],
            [*done, j],
        )
        for j in (left[:1] if fault == "monotone" else left)
        for e, t in options[j].items()
    ]


def _stacks(options: Options, lm: Table, width: int, fault: str = "") -> list[list[Hypothesis]]:
    """Each stack before it is pruned, best first; then the finished translations."""
    stacks: list[list[Hypothesis]] = [[(1.0, [START], [])]]
    kept = slice({"greedy": 1, "all": None}.get(fault, width))
    for _ in options:
        extended = (new for old in stacks[-1][kept] for new in _extend(old, options, lm))
        stacks.append(sorted(extended, reverse=fault != "worst"))
    ended = [(p * (fault == "end" or lm[e[-1], END]), e, done) for p, e, done in stacks[-1][kept]]
    return [*stacks, sorted(ended, reverse=True)]


def _decode(options: Options, lm: Table, width: int, fault: str = "") -> list[str]:
    return _stacks(options, lm, width, fault)[-1][0][1][fault != "start" :]


def _pairs(random: Random) -> Pairs:
    return list(zip(texts(random, _FRENCH, 3), texts(random, _ENGLISH, 3), strict=False))


def _table(random: Random, keys: Any) -> Any:
    keys = list(keys)
    return {k: n / 100 for k, n in zip(keys, random.sample(range(1, 100), len(keys)), strict=True)}


def _training(random: Random) -> Case:
    return (pairs := _pairs(random)), _table(random, _uniform(pairs))


def _pair(random: Random) -> Case:
    f, e = (random.sample(words.split(), random.randint(2, 3)) for words in (_FRENCH, _ENGLISH))
    return f, e, _table(random, list(product(f, e))[random.randint(0, 1) :])


def _search(random: Random) -> Case:
    """Options, bigrams and a width, with no tie in any stack."""
    while True:
        words = random.sample([["the", "a"], ["cat"], ["black", "dark"]], random.randint(2, 3))
        english = [e for options in words for e in options]
        lm = _table(random, product([START, *english], [*english, END]))
        case = [_table(random, options) for options in words], lm, random.randint(1, 3)
        if all(apart(p for p, _, _ in stack) for stack in _stacks(*case)):
            return case


def _hypothesis(random: Random) -> Case:
    options, lm, width = _search(random)
    return random.choice(_stacks(options, lm, width)[random.randrange(len(options))]), options, lm


def exercises() -> dict[str, Exercise]:
    return {
        "initialiser": step(
            _uniform,
            _pairs,
            {
                "english": tr("t(f | e) is spread over the French words: divide by their number."),
                "tokens": tr("Count each distinct French word once."),
                "swap": tr("A key is (French word, English word), in that order."),
            },
        ),
        "iteration": step(
            _iterate,
            _training,
            {
                "share": tr(
                    "Divide by the sum over the English words, so that f counts for 1 in all."
                ),
                "french": tr(
                    "The sum runs over the English words of the pair, not the French ones."
                ),
                "overwrite": tr("Add to the count: the same two words may meet in several pairs."),
                "side": tr("That is t(e | f): divide by the total of e, not of f."),
                "counts": tr(
                    "Those are the counts: the M-step divides them by each English word's total."
                ),
            },
            view=without_zeros,
        ),
        "aligner": step(
            _align,
            _pair,
            {
                "side": tr("Each French word chooses an English one, not the reverse."),
                "words": tr("Return the positions of the English words, not the words."),
                "unseen": tr("Two words that never met are not in t: their probability is 0."),
            },
        ),
        "modele_de_langue": step(
            _bigrams,
            lambda random: (texts(random, "the cat a", 3), random.choice([0.6, 0.8, 0.9])),
            {
                "end": tr("</s> is missing: the end of the sentence is predicted like a word."),
                "start": tr("<s> is never predicted: leave it out of N."),
                "swap": tr("The weight goes to the bigram, and the rest to the single word."),
                "seen": tr("Pairs that were never seen need a probability too."),
            },
        ),
        "prolonger": step(
            _extend,
            _hypothesis,
            {
                "again": tr(
                    "A French word is translated only once: skip the positions already done."
                ),
                "monotone": tr(
                    "Any word that is left may come next, or the order could never change."
                ),
                "lm": tr("The language model's factor is missing."),
                "past": tr("Multiply by the probability that the hypothesis already had."),
            },
            view=lambda found: sorted(found, key=lambda new: (list(new[2]), list(new[1]))),
        ),
        "decoder": step(
            _decode,
            _search,
            {
                "greedy": tr("You keep one hypothesis whatever the width of the beam."),
                "all": tr("You keep every hypothesis: prune each stack to the width of the beam."),
                "worst": tr("You keep the least likely hypotheses: sort in decreasing order."),
                "end": tr(
                    "Before you choose, multiply by the probability of </s> after the last word."
                ),
                "start": tr("<s> is not part of the translation: take it off."),
            },
        ),
    }
