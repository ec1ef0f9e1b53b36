"""Taggers train on Sequoia's training part and are scored on its test part. Token F1 compares the
spans of surface tokens in each sentence's raw text; the tokenizer's rules were written against the
training part. NLTK's HMM has Lidstone smoothing and, unlike the three other taggers, no model of
unknown words.

The speed rows use the training part four times over (202,008 words) and its 16 tags as states. Both
sides start from lists of strings; Viterbi ends with tag names, and Baum-Welch runs five iterations.
Times are the best of five.
"""

import subprocess
import sys
from itertools import accumulate, pairwise

import numpy as np

import classicnlp as cn
from benchmarks._harness import Row, isolated, race, speed_row, timed
from classicnlp import corpus
from classicnlp.evaluation import evaluate_tagger
from classicnlp.hmm import HMMTagger, baum_welch, tagged_start

TITLE = "Text and HMM tagging"


def token_f1(tokenize, sentences):
    def spans(tokens):
        return set(pairwise([0, *accumulate(len("".join(t.split())) for t in tokens if t.strip())]))

    gold = [spans(token for token, _ in s.as_written()) for s in sentences]
    found = [spans(tokenize(s.text)) for s in sentences]
    shared = sum(len(g & f) for g, f in zip(gold, found, strict=True))
    return 200 * shared / sum(map(len, gold + found))


def score_row(work, ours, peer_name, peer):
    return Row(work, f"{ours:.2f}", f"{peer_name} {peer:.2f}")


def contraction_row(tagger, test):
    """A form is right when its tags are. Forms are matched in order."""

    def forms(pairs):
        return [tag for token, tag in pairs if token.lower() in ("au", "aux", "du", "des")]

    gold = [tag for s in test for tag in forms(s.as_written())]
    found = [tag for s in tagger.tag_sents(test.texts) for tag in forms(s)]
    ours = 100 * np.mean([g == f for g, f in zip(gold, found, strict=True)])
    always = 100 * gold.count("ADP+DET") / len(gold)
    return score_row(
        "`au`, `aux`, `du`, `des` in raw text, % right", ours, "always ADP+DET", always
    )


def accuracy_rows(train, test):
    import spacy
    from nltk.probability import LidstoneProbDist
    from nltk.tag import HiddenMarkovModelTrainer, TnT

    blank = spacy.blank("fr")
    peer = token_f1(lambda text: [token.text for token in blank(text)], test)
    yield score_row("Token F1", token_f1(cn.tokenize, test), "spaCy", peer)

    trigram, bigram, tnt = HMMTagger(3).fit(train), HMMTagger(2).fit(train), TnT(C=True)
    tnt.train([list(sentence) for sentence in train])
    hmm = HiddenMarkovModelTrainer().train_supervised(
        train, estimator=lambda counts, bins: LidstoneProbDist(counts, 0.1, bins)
    )
    for name, ours, peer_name, theirs in [
        ("trigram", trigram, "NLTK TnT", tnt),
        ("bigram", bigram, "NLTK HMM", hmm),
    ]:
        peer = 100 * evaluate_tagger(theirs, test).accuracy
        yield score_row(f"Accuracy, {name}", 100 * ours.score(test), peer_name, peer)
    yield contraction_row(trigram, test)
    words = test.words
    times = race(lambda: trigram.tag_sents(words), lambda: tnt.tag_sents(words), repeat=5)
    yield speed_row("Trigram tagging of the test part", *times, "NLTK TnT")


def recurrence_rows(train):
    from hmmlearn.hmm import CategoricalHMM

    sentences, model = train.words * 4, tagged_start(train, train.words)
    states = np.array(model.states, dtype=object)

    def hmmlearn(**options):
        peer = CategoricalHMM(len(states), n_features=len(model.symbols), init_params="", **options)
        peer.startprob_, peer.transmat_ = model.start.copy(), model.transitions.copy()
        peer.emissionprob_ = model.emissions.copy()
        ids, lengths = model.symbols.encode_many(sentences)
        return peer, ids[:, None], lengths

    def peer_viterbi():
        peer, ids, lengths = hmmlearn()
        return states[peer.predict(ids, lengths)].tolist()

    def peer_training():
        peer, ids, lengths = hmmlearn(n_iter=5, tol=-np.inf, implementation="scaling")
        return peer.fit(ids, lengths)

    ours = [tag for tags in model.viterbi_many(sentences) for tag in tags]
    assert np.mean(np.array(ours) == np.array(peer_viterbi())) > 0.9999  # Ties may differ.
    np.testing.assert_allclose(
        baum_welch(model, sentences, 5).model.transitions, peer_training().transmat_, atol=1e-8
    )
    times = race(lambda: model.viterbi_many(sentences), peer_viterbi, repeat=5)
    yield speed_row("Viterbi, 202,008 words", *times, "hmmlearn")
    times = race(lambda: baum_welch(model, sentences, 5), peer_training, repeat=5)
    yield speed_row("Baum-Welch, same words", *times, "hmmlearn")


def tag_raw_text(words):
    """Split, tokenize and tag about this many words of the two novels, and write CoNLL-U."""
    novels = corpus.load("proust") + "\n\n" + corpus.load("verne") + "\n\n"
    share = words / len(cn.tokenize(novels))
    text = (novels * (1 + int(share)))[: int(share * len(novels))]
    tagger = HMMTagger().fit(corpus.load("sequoia"))
    return timed(lambda: len(corpus.format_conllu(tagger.tag_sents(cn.split_sentences(text)))))[1]


def rows():
    train, test = corpus.load("sequoia"), corpus.load("sequoia", "test")
    yield from accuracy_rows(train, test)
    yield from recurrence_rows(train)
    seconds, _, peak = isolated(tag_raw_text, 100_000)
    yield Row("100,000 words, raw text to CoNLL-U", f"{seconds:.2g} s, {peak:.0f} MB")
    seconds, _, peak = isolated(tag_raw_text, 1_000_000)
    result = f"{seconds:.2g} s, {peak:.0f} MB"
    yield Row("A million words, raw text to CoNLL-U", result)
    command = [sys.executable, "-m", "classicnlp", "viterbi"]
    _, seconds = (
        timed(lambda: subprocess.run(command, capture_output=True, check=True))[1] for _ in range(2)
    )
    yield Row("`classicnlp viterbi`, second run", f"{seconds:.2f} s")
