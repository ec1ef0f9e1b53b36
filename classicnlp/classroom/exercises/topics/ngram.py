"""Give a sentence its bigram probability, without smoothing and then with add-k."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

from classicnlp.classroom.exercises.conventions import MARKS, check_smooths
from classicnlp.classroom.exercises.material import Own, between_marks, sentence_option, unmarked
from classicnlp.classroom.exercises.problem import Legend, Problem, Work, check_size
from classicnlp.classroom.exercises.rules import (
    Rule,
    Term,
    log_name,
    logarithm,
    product,
    ratio,
    total,
)
from classicnlp.classroom.exercises.topics._shared import smoothing
from classicnlp.classroom.exercises.topics._shared.smart import other_bases
from classicnlp.corpus import read_lines
from classicnlp.errors import InputError, listing
from classicnlp.ngram import END, NgramModel, factor_name
from classicnlp.report import Formula, Report, Table, number, quoted, tr
from classicnlp.text import Analyzer

CREDIT = ""
MAX_SENTENCES, MAX_WORDS, MAX_CORPUS_WORDS = 20, 12, 200
Data = dict[str, Any]

# Any determiner, noun, verb and adverb of one line make a correct sentence.
THEMES = (
    ("le un ce", "chat chien lapin", "dort mange joue", "ici souvent dehors"),
    ("la une cette", "fille voisine chorale", "chante répète arrive", "demain ici tard"),
    ("le un ce", "train bus bateau", "part arrive repart", "tôt tard demain"),
    ("les des ces", "enfants élèves amis", "lisent jouent travaillent", "ensemble dehors beaucoup"),
    ("la une cette", "cloche sirène radio", "sonne résonne grésille", "encore parfois fort"),
    ("le un ce", "boulanger facteur médecin", "travaille commence rentre", "tôt tard demain"),
    ("les des ces", "oiseaux canards cygnes", "volent passent reviennent", "souvent ici ensemble"),
    ("la une cette", "rose tulipe plante", "pousse fleurit grandit", "vite bien ici"),
    ("le mon ton", "frère cousin voisin", "cuisine nage danse", "bien mal souvent"),
    ("la ma ta", "voiture moto machine", "démarre roule freine", "bien mal encore"),
    (
        "les nos vos",
        "joueurs coureurs nageurs",
        "gagnent progressent perdent",
        "souvent peu parfois",
    ),
    ("le un ce", "magasin musée marché", "ouvre ferme rouvre", "tôt tard demain"),
)


def point() -> str:
    return tr("one unseen bigram makes a good sentence impossible, until it is smoothed")


def canonical() -> Data:
    corpus = (
        "le chat dort ici",
        "le chien dort dehors",
        "le chat mange dehors",
        "un chien joue ici",
        "un chat dort souvent",
        "le chien joue dehors",
    )
    return {"corpus": [s.split() for s in corpus], "words": ["le", "chien", "mange", "dehors"]}


def draw(random: Random) -> Data | None:
    slots = [random.sample(slot.split(), 3) for slot in random.choice(THEMES)]
    count = random.randint(7, 9)
    words, *corpus = ([random.choices(slot, (3, 2, 1))[0] for slot in slots] for _ in range(count))
    # Some sentences go on, or else the last factor would be 1 on every sheet.
    return if_one_unseen([s + ["aussi"] * (random.random() < 0.4) for s in corpus], words)


def if_one_unseen(corpus: list[list[str]], words: list[str]) -> Data | None:
    seen = {pair for sentence in corpus for pair in pairwise([*sentence, END])}
    is_fit = (
        set(words) <= {word for sentence in corpus for word in sentence}
        and sum(pair not in seen for pair in pairwise([*words, END])) == 1
        and (words[-1], END) in seen
        and len(set(map(tuple, corpus))) == len(corpus)
    )
    return {"corpus": corpus, "words": words} if is_fit else None


def read(own: Own, *, marks: Sequence[str] = MARKS) -> Data:
    """A corpus of one sentence a line, and the sentence to score. Punctuation is dropped."""
    terms = Analyzer()
    lines = [] if own.path is None else read_lines(own.path, own.encoding)
    lines = [
        part for line in lines for part in between_marks(line, marks) if re.search(r"\w", part)
    ]
    check_size(tr("Sentences"), len(lines), MAX_SENTENCES)
    corpus = canonical()["corpus"] if own.path is None else list(filter(None, map(terms, lines)))
    check_size(tr("Words in the corpus"), sum(map(len, corpus)), MAX_CORPUS_WORDS)
    if not (words := terms(unmarked(own.sentence, marks))):
        raise InputError(
            tr(
                "Give the sentence whose probability is asked for, with {option}.",
                option=sentence_option(),
            )
        )
    check_size(tr("Words in the sentence"), len(words), MAX_WORDS)
    if unknown := [word for word in words if not any(word in sentence for sentence in corpus)]:
        raise InputError(
            tr(
                "The corpus lacks {words}. Use its words, or add a sentence.",
                words=listing(unknown),
            )
        )
    return {"corpus": corpus, "words": words}


def solve(
    data: Data, *, add_k: float = 1, marks: Sequence[str] = MARKS, base: float | None = None
) -> Problem:
    check_smooths(add_k)
    corpus, words, work = data["corpus"], data["words"], Work()
    starts, ends = list(marks[:1]), list(marks[1:])
    raw = NgramModel(2, smoothing="mle", unknown=False).fit(corpus).sentence(words)
    smooth = NgramModel(2, smoothing="add-k", k=add_k, unknown=False).fit(corpus).sentence(words)
    tokens = [word for sentence in corpus for word in (*sentence, *ends)]
    predicted, n_words = [*words, *ends], sum(map(len, corpus))
    counts = [(f.levels[0].count_with_word, f.levels[0].count_of_history) for f in raw.factors]
    counts = counts[: len(predicted)]
    histories = [starts, *([word] for word in predicted)]
    names = [
        factor_name(w, tuple(h)) if h else f"P({w})"
        for w, h in zip(predicted, histories, strict=False)
    ]
    if not starts:  # The first word has no history: its factor is its frequency.
        counts[0] = tokens.count(words[0]), n_words

    def known(value: float) -> float | None:
        """The library's models always have both marks."""
        return value if ends else None

    added = tr("Multiply the factors: do not add them.")
    factors = [
        work.number(
            name,
            known(f.probability),
            ratio(pair, history),
            {
                tr("Divide by the count of the previous word, not of this one."): ratio(
                    pair, tokens.count(word)
                ),
                tr("Divide by the count of the previous word, not of all words."): ratio(
                    pair, n_words
                ),
            },
        )
        for name, word, f, (pair, history) in zip(
            names, predicted, raw.factors, counts, strict=False
        )
    ]
    work.number(
        tr("P(sentence)"), known(raw.probability), product(factors), {added: total(factors)}
    )
    work.ask(tr("Without smoothing"), tr("Work out each factor, then their product."))

    size = len(set(tokens))
    slips: dict[str, Term] = {
        tr("Count {end} too: it is one of the things that can come next.", end=end): size - 1
        for end in ends
    }
    slips |= {tr("Leave {start} out: it never comes next.", start=s): size + 1 for s in starts}
    V, k = work.number("V", size, None, slips, tolerance=0), number(add_k)
    no_V, one_k = smoothing.forgotten(add_k), smoothing.added_once(add_k)
    factors = [
        work.number(
            name,
            known(f.probability),
            smoothing.smoothed(pair, history, V, add_k),
            {
                no_V: ratio(pair + add_k, history),
                one_k: ratio(pair + add_k, history + add_k),
                tr("This is the value without smoothing."): ratio(pair, history),
                **smoothing.with_one(pair, history, V, add_k),
            },
        )
        for name, f, (pair, history) in zip(names, smooth.factors, counts, strict=False)
    ]
    slips = {added: total(factors)}
    slips |= {
        tr("You forgot the last factor, for {end}.", end=e): product(factors[:-1]) for e in ends
    }
    p = work.number(tr("P(sentence)"), known(smooth.probability), product(factors), slips)
    work.ask(
        tr("With add-one smoothing") if add_k == 1 else tr("With add-k smoothing, k = {k}", k=k),
        tr("V is the number of distinct words, plus one for {end}. Start again.", end=ends[0])
        if ends
        else tr("V is the number of distinct words. Start again."),
    )
    _ask_perplexity(work, p, len(factors), known(smooth.perplexity), ends, base)

    pairs = zip(histories, predicted, counts, strict=False)
    unseen = [quoted(" ".join([*history, word])) for history, word, (pair, _) in pairs if not pair]
    lesson = tr(
        "The corpus lacks {bigrams}, and one factor of 0 makes the whole sentence impossible. "
        "Smoothing takes a little from the bigrams that were seen and gives it to the others.",
        bigrams=", ".join(unseen),
    )
    lines = [" ".join([*starts, *sentence, *ends]) for sentence in corpus]
    statement = Report(
        _introduction(quoted(" ".join(words)), marks),
        Table([tr("no."), tr("sentence")], enumerate(lines, 1)),
        Formula("P(w | h) = c(h w) / c(h)"),
        Formula(f"P_{{{tr('smoothed')}}}(w | h) = {smoothing.formula('c(h w)', 'c(h)', add_k)}"),
        Legend(tr("c counts occurrences in the corpus, and h is the word before w.")),
    )
    return work.problem(tr("A bigram language model"), statement, lesson * bool(unseen))


def _ask_perplexity(
    work: Work, p: Rule, N: int, value: float | None, ends: list[str], base: float | None
) -> None:
    """Where the course has a `base`, by way of the logarithm."""
    prompt = tr(
        "It is the smoothed probability to the power −1/N, where N is the number of factors."
    )
    if base:
        label = f"{log_name(base)} {tr('P(sentence)')}"
        work.number(label, None, logarithm(p, base), other_bases(lambda b: logarithm(p, b), base))
        prompt += " " + tr("Give the logarithm of that probability too.")
    slips: dict[str, Term] = {
        tr("N counts {end} as well as the words.", end=end): p ** (-1 / (N - 1)) for end in ends
    }
    slips[tr("The exponent is negative: perplexity is an inverse.")] = p ** (1 / N)
    mixed = tr("You mixed two logarithms. Raise back with the base that you took.")
    slips[mixed] = p ** (-math.log(2) / N)
    work.number(tr("perplexity"), value, p ** ratio(-1, N), slips)
    work.ask(tr("Perplexity"), prompt)


def _introduction(sentence: str, marks: Sequence[str]) -> str:
    if marks[1:]:
        return tr(
            "A bigram model is trained on this corpus, where {start} and {end} mark the start and "
            "the end of a sentence. What probability does it give to {sentence}?",
            start=marks[0],
            end=marks[1],
            sentence=sentence,
        )
    question = tr(
        "A bigram model is trained on this corpus. What probability does it give to {sentence}?",
        sentence=sentence,
    )
    if marks:
        return (
            question
            + " "
            + tr("{start} marks the start of a sentence; nothing marks its end.", start=marks[0])
        )
    return (
        question
        + " "
        + tr(
            "There are no sentence marks: the first word's factor is its count over that of all "
            "words."
        )
    )
