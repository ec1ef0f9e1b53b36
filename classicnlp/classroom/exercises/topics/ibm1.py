"""One EM step of IBM Model 1: share each word out, add up the shares, and normalise."""

from random import Random
from typing import Any

from classicnlp.classroom.exercises.material import Own, unmarked
from classicnlp.classroom.exercises.problem import Blank, Problem, Work, check_size
from classicnlp.classroom.exercises.rules import Rule, best, ratio, total
from classicnlp.classroom.exercises.topics._shared.numbers import shares, two_digits
from classicnlp.corpus import read_parallel
from classicnlp.errors import InputError, check_choice
from classicnlp.report import Formula, Report, Table, number, quoted, tr
from classicnlp.text import Analyzer
from classicnlp.translation import IBMModel1

CREDIT = "Koehn, Statistical Machine Translation, ch. 4"
MAX_PAIRS, MAX_CELLS, MAX_WORDS = 6, 60, 10
Data = dict[str, Any]

# Three pairs in a chain: the first two share a word, and so do the last two.
CORPORA = (
    ("la maison/the house", "la fleur/the flower", "une fleur/a flower"),
    ("le chat/the cat", "le chien/the dog", "un chien/a dog"),
    ("mon livre/my book", "mon stylo/my pen", "ton stylo/your pen"),
    ("il dort/he sleeps", "il chante/he sings", "elle chante/she sings"),
    ("vin rouge/red wine", "vin blanc/white wine", "pain blanc/white bread"),
    ("deux pommes/two apples", "deux poires/two pears", "trois poires/three pears"),
    ("eau froide/cold water", "eau chaude/hot water", "soupe chaude/hot soup"),
    ("cette ville/this town", "cette rue/this street", "chaque rue/each street"),
    ("très vite/very fast", "très tard/very late", "trop tard/too late"),
    ("petit jardin/small garden", "petit bateau/small boat", "vieux bateau/old boat"),
    ("sans sucre/without sugar", "sans toi/without you", "avec toi/with you"),
    ("thé vert/green tea", "thé noir/black tea", "café noir/black coffee"),
)


def point() -> str:
    return tr("a word that recurs with its translation wins probability from the others")


def _pairs(corpus: tuple[str, ...]) -> list[list[list[str]]]:
    return [[side.split() for side in pair.split("/")] for pair in corpus]


def canonical() -> Data:
    """The second iteration of the book's example, in French."""
    return _after_one_iteration(_pairs(CORPORA[0]), "the")


def draw(random: Random) -> Data | None:
    pairs = _pairs(random.choice(CORPORA))
    table = {e: shares(random, dict.fromkeys(fs, 1)) for e, fs in _companions(pairs).items()}
    first, second = random.choice([pairs[:2], pairs[1:]])
    (f,), (e,) = (set(a) & set(b) for a, b in zip(first, second, strict=True))
    # The step must put the right translation first, from behind.
    if table[e][f] >= max(table[e].values()) or f not in _step(pairs, table).translations(e, 1):
        return None
    return {"pairs": pairs, "table": table, "word": e}


def read(own: Own) -> Data:
    """A file of sentence pairs. The sentence, if any, is the English word to update."""
    found = read_parallel(own.file(tr("sentence pairs")), encoding=own.encoding)
    check_size(tr("Sentence pairs"), len(found), MAX_PAIRS)
    pairs = [[Analyzer("fr")(unmarked(f)), Analyzer("en")(unmarked(e))] for f, e in found]
    if not pairs or not all(f and e for f, e in pairs):
        raise InputError(
            tr("{path} needs sentence pairs, with words on both sides of each.", path=own.path)
        )
    check_size(tr("Pairs of words"), sum(len(f) * len(e) for f, e in pairs), MAX_CELLS)
    english = [word for _, e in pairs for word in e]
    check_size(tr("Distinct English words"), len(set(english)), MAX_WORDS)
    word = own.sentence.strip().lower() or max(english, key=english.count)
    return _after_one_iteration(pairs, check_choice(tr("English word"), word, sorted(set(english))))


def _companions(pairs: list[Any]) -> dict[str, list[str]]:
    """The French words that share a pair with each English word."""
    english = dict.fromkeys(word for _, e in pairs for word in e)
    return {w: list(dict.fromkeys(x for f, e in pairs if w in e for x in f)) for w in english}


def _after_one_iteration(pairs: list[Any], word: str) -> Data:
    """A uniform start would make every share equal, which leaves nothing to work out."""
    model = IBMModel1(1, null=False).fit(pairs)
    table = {
        e: {f: two_digits(model.probability(f, e)) for f in french}
        for e, french in _companions(pairs).items()
    }
    return {"pairs": pairs, "table": table, "word": word}


def _step(pairs: list[Any], table: Data) -> IBMModel1:
    return IBMModel1(1, null=False, start=table).fit(pairs)


def solve(data: Data) -> Problem:
    pairs, t, word, work = data["pairs"], data["table"], data["word"], Work()
    model, spaces = _step(pairs, t), []
    earned: dict[str, list[Rule]] = {f: [] for f in t[word]}
    counts = dict.fromkeys(t[word], 0.0)
    for n, (french, english) in enumerate(pairs, 1):
        found, rows = model.e_step(french, english, iteration=0), []
        for j, f in enumerate(french):
            row = []
            for i, e in enumerate(english):
                mistakes = {
                    tr("This is t itself. Divide it by the sum over the pair's English words."): (
                        t[e][f]
                    ),
                    tr("You summed over the French words. Sum over the English ones."): ratio(
                        t[e][f], total(t[e][other] for other in french)
                    ),
                }
                rule = ratio(t[e][f], total(t[other][f] for other in english))
                label = f"{tr('pair {n}', n=n)}, {f} → {e}"
                row.append(work.number(label, found.shares[j, i], rule, mistakes))
                if e == word:
                    earned[f].append(row[-1])
                    counts[f] += found.shares[j, i]
            rows.append([f, *map(Blank, row)])
        spaces.append(Table([tr("pair {n}", n=n), *english], rows))
    work.ask(
        tr("E-step"),
        tr("In each pair, share each French word among the English words, in proportion to t."),
        *spaces,
    )

    one_pair = tr("Add the shares from every pair that holds both words.")
    c = {
        f: work.number(f"c({f}, {word})", counts[f], total(parts), {one_pair: parts[0]})
        for f, parts in earned.items()
    }
    work.ask(
        tr("Expected counts"),
        tr("Add up the shares that {word} received from each French word.", word=quoted(word)),
    )
    after = {
        f: work.number(
            f"t({f} | {word})",
            model.probability(f, word),
            c[f] / total(c.values()),
            {
                tr("This is the count. Divide it by the sum of the counts."): c[f],
                tr("This is the old value of t."): t[word][f],
            },
        )
        for f in c
    }
    (winner,), favourite = model.translations(word, 1), max(t[word], key=t[word].get)
    old = {tr("This was the likeliest before the step."): favourite}
    is_clear = work.side_choice(tr("likeliest translation"), winner, c, best(after.items()), old)
    work.ask(
        tr("M-step"),
        tr("Turn these counts into the new probabilities for {word}.", word=quoted(word)),
        working=model.explain(1),
    )

    gain = model.probability(winner, word) - t[word][winner]
    lesson = tr(
        "t({f} | {e}) goes from {before} to {after}. Nobody gave the model a dictionary: these two "
        "words meet in several pairs, so their shares add up.",
        f=winner,
        e=word,
        before=number(t[word][winner]),
        after=number(model.probability(winner, word), 3),
    )
    vocabulary = dict.fromkeys(f for french, _ in pairs for f in french)
    statement = Report(
        tr(
            "IBM Model 1 learns t(f | e), the probability that the English word e gives the French "
            "word f. Here are its corpus and its current table. Do one iteration of EM, with no "
            "NULL word."
        ),
        Table(
            [tr("pair"), tr("French (f)"), tr("English (e)")],
            ([n, *map(" ".join, pair)] for n, pair in enumerate(pairs, 1)),
        ),
        Table(["t(f | e)", *t], ([f, *(t[e].get(f, "·") for e in t)] for f in vocabulary)),
        Formula(f"{tr('share')}(f, e) = t(f | e) / Σ_{{e′}} t(f | e′)"),
        Formula("t(f | e) ← c(f, e) / Σ_{f′} c(f′, e)"),
    )
    makes_point = is_clear and gain > 0.01 and len(earned[winner]) > 1
    return work.problem(tr("IBM Model 1: one step of EM"), statement, lesson * makes_point)
