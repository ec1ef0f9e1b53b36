"""Give a sentence its bigram probability, without smoothing and then with add-one."""

import math
import re
from itertools import pairwise
from random import Random
from typing import Any

from classicnlp.classroom.exercises.material import Own, between_marks, sentence_option, unmarked
from classicnlp.classroom.exercises.problem import Problem, Work, check_size
from classicnlp.classroom.exercises.rules import product, ratio, total
from classicnlp.corpus import read_lines
from classicnlp.errors import InputError, listing
from classicnlp.ngram import END, START, NgramModel, factor_name
from classicnlp.report import Formula, Report, Table, quoted, tr
from classicnlp.text import Analyzer

CREDIT = ""
MAX_SENTENCES, MAX_WORDS, MAX_CORPUS_WORDS = 12, 7, 120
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


def read(own: Own) -> Data:
    """A corpus of one sentence a line, and the sentence to score. Punctuation is dropped."""
    terms = Analyzer()
    lines = [] if own.path is None else read_lines(own.path, own.encoding)
    lines = [part for line in lines for part in between_marks(line) if re.search(r"\w", part)]
    check_size(tr("Sentences"), len(lines), MAX_SENTENCES)
    corpus = canonical()["corpus"] if own.path is None else list(filter(None, map(terms, lines)))
    check_size(tr("Words in the corpus"), sum(map(len, corpus)), MAX_CORPUS_WORDS)
    if not (words := terms(unmarked(own.sentence))):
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


def solve(data: Data) -> Problem:
    corpus, words, work = data["corpus"], data["words"], Work()
    models = (NgramModel(2, smoothing=s, unknown=False).fit(corpus) for s in ("mle", "add-k"))
    raw, smooth = (model.sentence(words) for model in models)
    counts = [(f.levels[0].count_with_word, f.levels[0].count_of_history) for f in raw.factors]
    tokens = [word for sentence in corpus for word in (*sentence, END)]
    added = tr("Multiply the factors: do not add them.")

    factors = [
        work.number(
            factor_name(f.word, f.history),
            f.probability,
            ratio(pair, history),
            {
                tr("Divide by the count of the previous word, not of this one."): ratio(
                    pair, tokens.count(f.word)
                ),
                tr("Divide by the count of the previous word, not of all words."): ratio(
                    pair, len(tokens) - len(corpus)
                ),
            },
        )
        for f, (pair, history) in zip(raw.factors, counts, strict=True)
    ]
    work.number(tr("P(sentence)"), raw.probability, product(factors), {added: total(factors)})
    work.ask(tr("Without smoothing"), tr("Work out each factor, then their product."))

    size = smooth.factors[0].vocabulary_size
    V = work.number(
        "V",
        size,
        None,
        {
            tr("Count {end} too: it is one of the things that can come next.", end=END): size - 1,
            tr("Leave {start} out: it never comes next.", start=START): size + 1,
        },
        tolerance=0,
    )
    factors = [
        work.number(
            factor_name(f.word, f.history),
            f.probability,
            total([pair, 1]) / total([history, V]),
            {
                tr("You added 1 above, but not V below."): ratio(pair + 1, history),
                tr("Add V below, not 1: every possible word gets one more."): ratio(
                    pair + 1, history + 1
                ),
                tr("This is the value without smoothing."): ratio(pair, history),
            },
        )
        for f, (pair, history) in zip(smooth.factors, counts, strict=True)
    ]
    no_end = tr("You forgot the last factor, for {end}.", end=END)
    mistakes = {added: total(factors), no_end: product(factors[:-1])}
    p = work.number(tr("P(sentence)"), smooth.probability, product(factors), mistakes)
    work.ask(
        tr("With add-one smoothing"),
        tr("V is the number of distinct words, plus one for {end}. Start again.", end=END),
    )

    N = len(factors)
    slips: Data = {
        tr("N counts {end} as well as the words.", end=END): p ** (-1 / (N - 1)),
        tr("The exponent is negative: perplexity is an inverse."): p ** (1 / N),
        tr("You mixed two logarithms. Raise back with the base that you took."): math.pow(
            2, -smooth.log_probability / N
        ),
    }
    work.number(tr("perplexity"), smooth.perplexity, p ** ratio(-1, N), slips)
    work.ask(
        tr("Perplexity"),
        tr("It is the smoothed probability to the power −1/N, where N is the number of factors."),
    )
    unseen = [quoted(f"{f.history[0]} {f.word}") for f in raw.factors if not f.probability]
    lesson = tr(
        "The corpus lacks {bigrams}, and one factor of 0 makes the whole sentence impossible. "
        "Smoothing takes a little from the bigrams that were seen and gives it to the others.",
        bigrams=", ".join(unseen),
    )
    lines = [" ".join([START, *sentence, END]) for sentence in corpus]
    statement = Report(
        tr(
            "A bigram model is trained on this corpus, where {start} and {end} mark the start and "
            "the end of a sentence. What probability does it give to {sentence}?",
            start=START,
            end=END,
            sentence=quoted(" ".join(words)),
        ),
        Table([tr("no."), tr("sentence")], enumerate(lines, 1)),
        Formula("P(w | h) = c(h w) / c(h)"),
        Formula(f"P_{{{tr('smoothed')}}}(w | h) = (c(h w) + 1) / (c(h) + V)"),
        tr("c counts occurrences in the corpus, and h is the word before w."),
    )
    return work.problem(tr("A bigram language model"), statement, lesson * bool(unseen))
