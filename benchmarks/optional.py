"""Trees learn 10 rules from each C4.5 data file and are scored on its test file; Weka 3.6's errors
on the same files are quoted, not rerun. Word senses are scored on ten pseudo-words in the French
Hansard, with two lines of context on each side, by five-fold cross-validation over passages of 50
lines; each figure is the mean over the pairs. The options were chosen on fourteen other pairs.
In "shuffled" the occurrences are dealt to the clusters at random; in "random words" the clustered
words are, which shows how much the mapping of clusters to words gains by itself. Nouns with no
topic of their own are three further pairs. Times include reading the corpus.
"""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from statistics import mean

from benchmarks._harness import Row, data_folder, isolated, timed
from classicnlp import ModelWarning, corpus
from classicnlp.adtree import ADTree
from classicnlp.senses import SenseInducer, evaluate_pseudo_word, find_occurrences

TITLE = "Alternating decision trees and word senses"

WEKA = {"vote": 3.0, "crx": 15.0}
PAIRS = """enfants/santé autochtones/environnement éducation/agriculteurs taxe/déficit dette/traité
    eau/victimes pêche/tribunaux pension/étudiants forces/armes tabac/pétrole"""
NO_TOPIC = "chose/situation raison/genre idée/manière"


def rows() -> Iterator[Row]:
    yield from _trees()
    yield from _senses()


def _trees() -> Iterator[Row]:
    for name, weka in WEKA.items():
        train, test = (corpus.read_c45(data_folder("c45") / name, p) for p in ("data", "test"))
        for variant in ("paper", "adtree"):
            error = 100 * ADTree(variant=variant).fit(train).evaluate(test).final.one_error
            work = f"{name}, test error with 10 rules, variant {variant}"
            yield Row(work, f"{error:.1f} %", f"Weka {weka:.1f} %")
    _, seconds = timed(lambda: _grow(1))
    yield Row("hypo, 100 rules", f"{seconds:.1f} s")
    _, seconds, megabytes = isolated(_grow, 10)
    yield Row("hypo ten times (25,140 rows), 100 rules", f"{seconds:.1f} s, {megabytes:.0f} MB")


def _grow(copies: int) -> None:
    data = corpus.read_c45(data_folder("c45") / "hypo")
    ADTree(100).fit(replace(data, rows=data.rows * copies, labels=data.labels * copies))


def _senses() -> Iterator[Row]:
    found = _accuracies(PAIRS)
    floor = f"most frequent sense {found['most_frequent']:.1f} %"
    controls = f"shuffled {found['shuffled']:.1f} %; random words {found['random_words']:.1f} %"
    for method, peer in (("supervised", floor), ("induced", f"{floor}; {controls}")):
        ours = found[method]
        yield Row(f"Pseudo-words, {method}", f"{ours:.1f} %", peer)
    found = _accuracies(NO_TOPIC)
    yield Row(
        "Nouns with no topic, supervised and induced",
        f"{found['supervised']:.1f} %, {found['induced']:.1f} %",
        f"most frequent sense {found['most_frequent']:.1f} %",
    )
    _, seconds = timed(lambda: _induce(1))
    yield Row("Senses of enfants, with concordance", f"{seconds:.1f} s")
    _, seconds, megabytes = isolated(_induce, 10)
    yield Row("The same in the Hansard ten times", f"{seconds:.1f} s, {megabytes:.0f} MB")


def _accuracies(pairs: str) -> dict[str, float]:
    lines = corpus.load("hansard").sources
    with warnings.catch_warnings(action="ignore", category=ModelWarning):
        found = [evaluate_pseudo_word(*pair.split("/"), lines).accuracy for pair in pairs.split()]
    return {method: 100 * mean(scores[method] for scores in found) for method in found[0]}


def _induce(copies: int) -> None:
    found = find_occurrences("enfants", corpus.load("hansard").sources * copies)
    SenseInducer("enfants").fit(found).concordance(found)
