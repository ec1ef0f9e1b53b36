"""Classify a text by multinomial naive Bayes with add-k smoothing."""

import math
from collections import Counter
from random import Random
from typing import Any

from classicnlp.classify import NaiveBayes
from classicnlp.classroom.exercises.conventions import StopWords, check_smooths
from classicnlp.classroom.exercises.material import Own, sentence_option
from classicnlp.classroom.exercises.problem import Blank, Problem, Work, check_size
from classicnlp.classroom.exercises.rules import Rule, best, maximum, product, ratio, total
from classicnlp.classroom.exercises.topics._shared import smoothing
from classicnlp.classroom.exercises.vetting import Unfit
from classicnlp.corpus import read_labelled
from classicnlp.errors import InputError, listing
from classicnlp.report import Formula, Report, Table, quoted, tr
from classicnlp.text import Analyzer

CREDIT = "Manning, Raghavan & Schütze, Introduction to Information Retrieval, ch. 13"
MAX_TEXTS, MAX_CLASSES, MAX_WORDS, MAX_TRAINING_WORDS = 16, 4, 12, 160
Data = dict[str, Any]

# Two classes, three keywords of each, and one that they share.
THEMES = (
    "spam normal gratuit gagnez promo réunion cours devoir demain",
    "sport cuisine match but équipe four sauce recette minutes",
    "positif négatif superbe drôle émouvant ennuyeux lent raté film",
    "météo bourse pluie vent nuages action banque dividende baisse",
    "musique cinéma album guitare concert acteur écran tournage sortie",
    "santé informatique fièvre vaccin médecin logiciel réseau clavier virus",
    "mer montagne plage vague voilier sommet neige refuge vacances",
    "jardin bricolage rose semis arrosoir vis perceuse planche outil",
    "histoire sciences roi bataille empire atome cellule énergie découverte",
    "train avion gare quai wagon piste hublot escale billet",
    "justice école juge procès avocat élève classe cahier dossier",
    "chat chien miaule litière ronronne aboie laisse niche croquettes",
)


def point() -> str:
    return tr("without smoothing, one unseen word would rule out the class that wins")


def canonical() -> Data:
    """Example 13.1 of the book, in French."""
    texts = (
        "chinois pékin chinois",
        "chinois chinois shanghai",
        "chinois macao",
        "tokyo japon chinois",
    )
    return {
        "texts": [text.split() for text in texts],
        "labels": ["Chine", "Chine", "Chine", "autre"],
        "words": ["chinois", "chinois", "chinois", "tokyo", "japon"],
    }


def draw(random: Random) -> Data | None:
    first, second, *words, shared = random.choice(THEMES).split()
    keywords = {first: words[:3], second: words[3:]}
    labels = random.sample([first, first, second, second, random.choice([first, second])], 5)
    winner, loser = random.sample([first, second], 2)
    repeated, stray = random.choice(keywords[winner]), random.choice(keywords[loser])
    texts = [random.choices([*keywords[c], shared], k=random.randint(3, 4)) for c in labels]
    data: Data = {
        "texts": texts,
        "labels": labels,
        "words": random.sample([repeated, repeated, shared, stray], 4),
    }
    is_varied = all(len(set(text)) >= len(text) - 1 for text in texts)
    return data if is_varied and set(data["words"]) <= {w for t in texts for w in t} else None


def read(own: Own, *, stop_words: StopWords = False) -> Data:
    """Short labelled texts, and the text to classify."""
    terms, data = Analyzer(stop_words=stop_words), canonical()
    if own.path is not None:
        texts, labels = read_labelled(own.path, encoding=own.encoding)
        if not isinstance(texts[0], str) or len(set(labels)) < 2:
            raise InputError(tr("{path} needs texts, of at least two classes.", path=own.path))
        check_size(tr("Texts"), len(texts), MAX_TEXTS)
        check_size(tr("Classes"), len(set(labels)), MAX_CLASSES)
        data = {"texts": list(map(terms, texts)), "labels": list(map(str, labels))}
        check_size(tr("Training words"), sum(map(len, data["texts"])), MAX_TRAINING_WORDS)
    if not (words := terms(own.sentence)):
        raise InputError(tr("Give the text to classify, with {option}.", option=sentence_option()))
    check_size(tr("Words to classify"), len(words), MAX_WORDS)
    if unknown := [word for word in words if not any(word in text for text in data["texts"])]:
        raise InputError(
            tr("The training texts lack {words}. Use their words only.", words=listing(unknown))
        )
    return data | {"words": words}


def solve(data: Data, *, add_k: float = 1, stop_words: StopWords = False) -> Problem:
    check_smooths(add_k)
    labels, work, terms = data["labels"], Work(), Analyzer(stop_words=stop_words)
    words, *texts = (terms(t) if stop_words else t for t in (data["words"], *data["texts"]))
    if not words:
        raise Unfit(tr("The text to classify holds only stop words."))
    model = NaiveBayes(smoothing=add_k).fit(texts, labels)
    decision, classes = model.classify(words), model.classes_.tolist()
    repeats: Counter[str] = Counter(words)
    bags = {
        c: Counter(w for t, x in zip(texts, labels, strict=True) if x == c for w in t)
        for c in classes
    }
    tokens = sum(map(len, texts))

    priors, sizes = {}, {}
    for c, prior in zip(classes, model.priors_, strict=True):
        by_words = {tr("P(c) counts texts, not words."): ratio(bags[c].total(), tokens)}
        priors[c] = work.number(f"P({c})", prior, ratio(labels.count(c), len(labels)), by_words)
    for c, bag in bags.items():
        distinct = {tr("n(c) counts every occurrence, repeats included."): len(bag)}
        sizes[c] = work.number(f"n({c})", bag.total(), None, distinct, tolerance=0)
    repeated = {tr("V counts each distinct word once."): tokens}
    V = work.number("V", model.n_features_in_, None, repeated, tolerance=0)
    work.ask(tr("The counts"), tr("P(c) is the share of the texts that belong to the class c."))

    p: dict[tuple[str, str], Rule] = {}
    for word in repeats:
        for c, bag in bags.items():
            n, size = bag[word], sizes[c]
            own = smoothing.smoothed(n, size, len(bag), add_k)
            mistakes = {
                tr("This is the value without smoothing."): ratio(n, size),
                smoothing.forgotten(add_k): ratio(n + add_k, size),
                tr("V is the vocabulary of all the classes together."): own,
                **smoothing.with_one(n, size, V, add_k),
            }
            value, rule = model.probability(word, c), smoothing.smoothed(n, size, V, add_k)
            p[word, c] = work.number(f"P({word} | {c})", value, rule, mistakes)
    rows = [[word, *(Blank(p[word, c]) for c in classes)] for word in repeats]
    work.ask(
        tr("The words"),
        tr("Work out P(w | c) for each word of the new text."),
        Table(["P(w | c)", *classes], rows),
    )

    joint = {}
    for c in classes:
        factors = [p[word, c] ** n if n > 1 else p[word, c] for word, n in repeats.items()]
        mistakes = {
            tr("You forgot P(c)."): product(factors),
            tr("A word that occurs twice gives two factors."): product(
                [priors[c], *(p[word, c] for word in repeats)]
            ),
        }
        value = math.exp(decision.scores[c])
        joint[c] = work.number(f"P({c}, d)", value, product([priors[c], *factors]), mistakes)
    label = decision.label
    work.choice(tr("chosen class"), label, classes, best(joint.items()))
    undivided = {tr("Divide by the sum over the classes."): joint[label]}
    share = maximum(joint.values()) / total(joint.values())
    work.number(tr("P(chosen class | d)"), (decision.probabilities or {})[label], share, undivided)
    work.ask(
        tr("The decision"),
        tr("Work out P(c, d) for each class, choose one, and give its share of their sum."),
        working=Report(decision.explain().tables[-1]),
    )
    unseen = [quoted(word) for word in repeats if not bags[label][word]]
    lesson = tr(
        "The class {label} wins, although its texts never hold {words}. Without smoothing that "
        "factor would be 0, and would cancel all the other evidence.",
        label=quoted(label),
        words=", ".join(unseen),
    )
    statement = Report(
        tr(
            "These texts, cut down to their keywords, train a naive Bayes classifier. Which class "
            "does it give to d = {text}?",
            text=quoted(" ".join(words)),
        ),
        Table([tr("text"), tr("class")], zip(map(" ".join, texts), labels, strict=True)),
        Formula(f"P(w | c) = {smoothing.formula('n(w, c)', 'n(c)', add_k)}"),
        Formula("P(c, d) = P(c) × ∏_{i} P(w_{i} | c)"),
        tr(
            "n(w, c) counts the word w in the texts of the class c, n(c) counts all their words, "
            "and V is the number of distinct words in the table."
        ),
    )
    return work.problem(
        tr("Naive Bayes"), statement, lesson * bool(unseen), givens=smoothing.given(add_k)
    )
