"""The chain is trained from nothing on the training parts of its corpora, and scored on gold words
of the test parts, each step reading what the earlier ones predicted. Relations are compared without
subtypes, and punctuation counts. Options were chosen on the dev parts. The HMM and TnT learn from
Sequoia, but TnT cannot take the lexicon; nor does simplemma take tags. UDPipe's figures are those
published for UD 2.5, an older version of the treebank, and were not rerun. Training, loading and
annotating each run in a new process, whose peak is the memory.
"""

import contextlib
import os
import tempfile
from pathlib import Path
from unittest import mock

from benchmarks._harness import Row, isolated
from classicnlp import corpus, pipeline
from classicnlp.evaluation import attachment_scores, evaluate_entities, evaluate_tagger
from classicnlp.hmm import HMMTagger

TITLE = "The French chain"


def start():
    pipeline.french().run("Il dort.")


def annotate(source, out):
    from classicnlp.cli import main

    with contextlib.suppress(SystemExit):
        main(["annotate", str(source), "--out", str(out)])


def share(gold, found):
    pairs = [pair for rows in zip(gold, found, strict=True) for pair in zip(*rows, strict=True)]
    return 100 * sum(a == b for a, b in pairs) / len(pairs)


def score_row(work, score, peer=""):
    return Row(work, f"{score:.2f}", peer)


def treebank_rows(chain, name):
    import simplemma

    test, title = corpus.load(name, "test"), name.title()
    found = chain.run_sents(test.words)
    tags, lemmas, heads, relations = (
        [[word.labels[layer] for word in words] for words in found]
        for layer in ("tags", "lemmas", "heads", "relations")
    )
    yield score_row(f"{title}, tags", share([s.tags for s in test], tags))
    gold = [s.lemmas for s in test]
    peer = share(gold, [[simplemma.lemmatize(w, lang="fr") for w in s] for s in test.words])
    yield score_row(f"{title}, lemmas", share(gold, lemmas), f"simplemma {peer:.2f}")
    arcs = zip(test, heads, relations, strict=True)
    scores = attachment_scores(
        test, [s.replace(heads=map(int, h), relations=r) for s, h, r in arcs]
    )
    uas, las = ("UDPipe 1 86.8", "UDPipe 1 84.1") if name == "sequoia" else ("", "")
    yield score_row(f"{title}, UAS", 100 * scores.uas, uas)
    yield score_row(f"{title}, LAS", 100 * scores.las, las)


def hmm_row():
    from nltk.tag import TnT

    train, test = corpus.load("sequoia"), corpus.load("sequoia", "test")
    ours = HMMTagger(lexicon=corpus.load("lexique")).fit(train).score(test)
    peer = TnT(C=True)
    peer.train([list(sentence) for sentence in train])
    return score_row(
        "Sequoia, HMM with the lexicon",
        100 * ours,
        f"TnT {100 * evaluate_tagger(peer, test).accuracy:.2f}",
    )


def novel_rows(folder):
    novels, out = folder / "novels", folder / "out.conllu"
    novels.mkdir()
    for n in range(4):
        (novels / f"{n}.txt").write_text(corpus.load("verne"), encoding="utf-8")
    _, seconds, one = isolated(annotate, novels / "0.txt", out)
    speed = sum(map(len, corpus.read_tagged(out))) / seconds
    yield Row("`annotate` on `verne`, start included", f"{speed:,.0f} words a second")
    _, _, four = isolated(annotate, novels, out)
    yield Row("Memory for one novel; for four", f"{one:.0f} MB; {four:.0f} MB")


def rows():
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, XDG_CACHE_HOME=folder),
    ):
        _, seconds, megabytes = isolated(start)
        yield Row("First training", f"{seconds:.0f} s, {megabytes:.0f} MB")
        _, seconds, _ = isolated(start)
        yield Row("Loading, and a first sentence", f"{seconds:.1f} s")
        chain = pipeline.french()
        for name in ("sequoia", "rhapsodie"):
            yield from treebank_rows(chain, name)
        entities = evaluate_entities(chain.steps["entities"], corpus.load("wikineural", "test"))
        yield score_row("WikiNEuRal, entity F1", 100 * entities.f1)
        yield from novel_rows(Path(folder))
    yield hmm_row()
