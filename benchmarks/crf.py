"""Models have their default options, and are scored on gold words of the test parts. Features were
chosen on Sequoia's dev part and on sentences held out from WikiNEuRal's training part.
python-crfsuite gets the same features, penalty and number of L-BFGS iterations. Both sides start
from words and call the same feature functions. Ours gives a common clue a weight for every tag, so
CRFsuite runs with `feature.possible_states` and `feature.possible_transitions`; its default, a
smaller model, is given too.

The Sequoia race trains one field, on the treebank's words; by default a French tagger trains a
second one, for raw text. Memory is the whole process's peak. Ceiling analyses start from the test
sentences joined by spaces.
"""

import tempfile
from pathlib import Path
from types import SimpleNamespace

import classicnlp as cn
from benchmarks._harness import Row, isolated, speed_row, timed
from classicnlp import corpus
from classicnlp.crf import ENTITY_FEATURES, CRFTagger, MaxEntTagger
from classicnlp.evaluation.entities import evaluate_entities
from classicnlp.evaluation.tagging import evaluate_tagger
from classicnlp.hmm import HMMTagger
from classicnlp.pipeline import Pipeline, ceiling_analysis, load_gold, parts_of_speech

TITLE = "CRF, entities and pipelines"


def items(features, words):
    """The clues of each word, as the strings that the peer takes."""
    rows = [[] for _ in words]
    for feature in features:
        name = feature.__name__
        for i, row in enumerate(rows):
            if answer := feature(words, i):
                values = dict.fromkeys(answer) if isinstance(answer, tuple) else [answer]
                row += [f"{name}={value}" for value in values]
    return rows


def crfsuite(like, train, folder, whole):
    """The peer, trained as `like` was, and its seconds."""
    import pycrfsuite

    options = {"c1": 0, "c2": like.l2 / 2, "max_iterations": like.iterations}
    options |= {"feature.possible_states": whole, "feature.possible_transitions": whole}
    trainer = pycrfsuite.Trainer("lbfgs", options, verbose=False)
    path = str(Path(folder, "model"))

    def feed():
        for sentence in train:
            trainer.append(items(like.features_, sentence.words), sentence.tags)

    seconds = timed(feed)[1] + timed(lambda: trainer.train(path))[1]
    tagger = pycrfsuite.Tagger()
    tagger.open(path)

    def tag_sents(sentences):
        return [list(zip(s, tagger.tag(items(like.features_, s)), strict=True)) for s in sentences]

    return SimpleNamespace(tag_sents=tag_sents), seconds


def train_alone(name, times, path):
    train = corpus.load(name) * times
    model, seconds = timed(lambda: CRFTagger(language="en").fit(train))
    model.save(path)
    return seconds


def corpus_rows(name, title, measure, folder):
    train, test, path = corpus.load(name), corpus.load(name, "test"), Path(folder, "ours")
    seconds, _, megabytes = isolated(train_alone, name, 1, path)
    model = cn.load(path)
    ours, short = 100 * measure(model, test), title.split()[0]
    for whole, size in (True, "all weights"), (False, "its default"):
        peer, peer_seconds = crfsuite(model, train, folder, whole)
        theirs, peer_name = 100 * measure(peer, test), f"CRFsuite, {size}:"
        yield Row(f"{title}, CRF", f"{ours:.2f}", f"{peer_name} {theirs:.2f}")
        yield speed_row(f"{short} training", seconds, peer_seconds, peer_name)
    yield Row(f"{short} training, memory", f"{megabytes:.0f} MB")
    maxent = MaxEntTagger(language="en").fit(train)
    yield Row(f"{title}, maximum entropy", f"{100 * measure(maxent, test):.2f}")


def ceiling_row(work, pipeline, gold):
    found = ceiling_analysis(pipeline, gold)
    steps = (f"{x} {100 * s.own:.1f}, {100 * s.gain:+.2f}" for x, s in found.steps.items())
    return Row(
        f"{work}: F1; each step's own F1, gain", f"{100 * found.score:.2f}; {'; '.join(steps)}"
    )


def pipeline_rows():
    tagger = HMMTagger().fit(corpus.load("sequoia"))
    gold = load_gold("sequoia", "test")
    yield ceiling_row("Sequoia, raw text to tags", Pipeline(tags=tagger), gold)
    train = load_gold("entites")
    chain = Pipeline(
        tags=HMMTagger().fit(train.tagged("tags")),
        entities=CRFTagger([*ENTITY_FEATURES, parts_of_speech]).fit(train.tagged("entities")),
    )
    yield ceiling_row("`entites`, raw text to entities", chain, load_gold("entites", "test"))


def rows():
    def accuracy(tagger, test):
        return evaluate_tagger(tagger, test).accuracy

    def f1(tagger, test):
        return evaluate_entities(tagger, test).f1

    with tempfile.TemporaryDirectory() as folder:
        yield from corpus_rows("sequoia", "Sequoia accuracy", accuracy, folder)
        yield from corpus_rows("wikineural", "WikiNEuRal entity F1", f1, folder)
        seconds, _, megabytes = isolated(train_alone, "sequoia", 10, Path(folder, "large"))
        yield Row("Training on Sequoia ten times over", f"{seconds:.0f} s, {megabytes:.0f} MB")
    yield from pipeline_rows()
