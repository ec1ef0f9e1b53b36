"""Hansard: the 102,423 training and test pairs, lower-cased; AER on the 447 test pairs. Model 1
runs five iterations in each direction, starting from a file of `f ||| e` lines. The HMM aligner,
with its default options, trains on that file and aligns all of it; eflomal does the same in both
directions, and is scored on their intersection. Each runs once, in a new process, and may use both
cores.

Tatoeba: French to English, lower-cased sacreBLEU on the 490 test sentences. The phrase-based
system has a 4-gram language model, and weights tuned on the dev pairs. Word for word takes each
word's most often linked translation. NLTK's stack decoder, with stacks as large as ours, gets each
phrase's ten commonest translations from our table, scored by φ(f | e) φ(e | f), and our language
model; being slow, it decodes every tenth sentence. Decoding times leave out training and loading.
Defaults were chosen on dev pairs only.
"""

import math
import tempfile
import warnings
from pathlib import Path

import classicnlp as cn
from benchmarks._harness import Row, isolated, speed_row, timed
from classicnlp import corpus
from classicnlp.corpus import read_links, read_parallel
from classicnlp.evaluation import evaluate_alignment, evaluate_translation
from classicnlp.ngram import NgramModel
from classicnlp.text.detokenizer import detokenize
from classicnlp.translation import HMMAligner, IBMModel1, Translator, symmetrize

TITLE = "Translation"
TEST_PAIRS = 447


def model1(path):
    pairs = read_parallel(path, tokenized=True)
    IBMModel1().fit(pairs.swapped())
    return IBMModel1().fit(pairs).align_many(pairs[-TEST_PAIRS:])


def peer_model1(path):
    import systran_align

    systran_align.generate_alignment_probabilities(str(path), f"{path}.forward", f"{path}.backward")


def hmm(path):
    pairs = read_parallel(path, tokenized=True)
    return HMMAligner().fit(pairs).align_many(pairs)[-TEST_PAIRS:]


def peer_hmm(path):
    import eflomal

    pairs = read_parallel(path)
    eflomal.Aligner().align(pairs.sources, pairs.targets, f"{path}.fwd", f"{path}.rev")


def peer_hmm_links(path):
    forward, reverse = (read_links(f"{path}.{name}")[-TEST_PAIRS:] for name in ("fwd", "rev"))
    both = zip(forward, reverse, strict=True)
    return [symmetrize(a.sure, ((i, j) for j, i in b.sure), "intersection") for a, b in both]


def alignment_rows(folder):
    test, path = corpus.load("hansard", "test"), folder / "hansard.txt"
    lines = (f"{f} ||| {e}\n".lower() for f, e in corpus.load("hansard") + test)
    path.write_text("".join(lines), encoding="utf-8")

    def aer(links):
        return 100 * evaluate_alignment(links, test.links).aer

    links, seconds, megabytes = isolated(model1, path)
    peer_seconds = isolated(peer_model1, path)[1]
    yield speed_row("Model 1, both directions", seconds, peer_seconds, "systran-align")
    yield Row("Model 1, peak memory", f"{megabytes:,.0f} MB")
    yield Row("Model 1 AER, t(f given e)", f"{aer(links):.2f}")

    links, seconds, megabytes = isolated(hmm, path)
    peer_seconds = isolated(peer_hmm, path)[1]
    peer = f"eflomal {aer(peer_hmm_links(path)):.2f}"
    yield Row("HMM by agreement, AER", f"{aer(links):.2f}", peer)
    yield speed_row("HMM aligner, training and aligning", seconds, peer_seconds, "eflomal")
    yield Row("HMM aligner, peak memory", f"{megabytes:,.0f} MB")


def train_phrases(path):
    Translator(phrases=True, order=4).fit(corpus.load("tatoeba")).save(path)


def word_for_word(translator, sentences):
    best = {}
    for entry in translator.word_model_.lexicon(min_count=0, min_share=0.01).entries:
        best.setdefault(entry.source, entry.target)
    words = ([best.get(w, w) for w in cn.tokenize(s.lower())] for s in sentences)
    return [detokenize(sentence, "en") for sentence in words]


def nltk_decoder(translator, sources):
    """NLTK asks its language model about phrases alone, and about hypotheses' continuations."""
    from nltk.translate import PhraseTable, StackDecoder

    model, table = translator.language_model_, PhraseTable()
    machine = model.automaton
    for phrase in {
        tuple(s[a : a + n]) for s in sources for a in range(len(s)) for n in range(1, 6)
    }:
        for pair in translator.phrase_pairs(phrase)[: translator.options]:
            score = math.log(pair.channel * pair.direct)
            table.add(phrase, tuple(pair.target.split()), score)

    class LanguageModel:
        def probability(self, phrase):
            return machine.read(0, model.ids(phrase))[0]

        def probability_change(self, hypothesis, phrase):
            history = model.ids(hypothesis.translation_so_far()[1 - model.order :])
            return machine.read(machine.read(machine.start, history)[1], model.ids(phrase))[0]

    return StackDecoder(table, LanguageModel())


def translation_rows(folder):
    test = corpus.load("tatoeba", "test")
    translator = Translator().fit(corpus.load("tatoeba"))
    ours = evaluate_translation(translator.translate_many(test.sources), test.targets)
    peer = evaluate_translation(word_for_word(translator, test.sources), test.targets)
    result = f"{ours.bleu:.1f} (chrF {ours.chrf:.1f})"
    yield Row("BLEU, word-based", result, f"word for word {peer.bleu:.1f}")

    _, seconds, megabytes = isolated(train_phrases, folder / "model")
    result = f"{seconds:.0f} s, {megabytes:,.0f} MB"
    yield Row("Training and saving the phrase-based system", result)
    translator = cn.load(folder / "model").tune(corpus.load("tatoeba", "dev"), rounds=2)
    yield from decoding_rows(translator, test[::10])
    ours = evaluate_translation(translator.translate_many(test.sources), test.targets)
    result = f"{ours.bleu:.1f} (chrF {ours.chrf:.1f}), {ours.empty} empty"
    yield Row("BLEU, phrase-based", result)


def decoding_rows(translator, sample):
    sources = [cn.tokenize(text.lower().removesuffix(".")) for text in sample.sources]
    decoder = nltk_decoder(translator, sources)
    decoder.stack_size = translator.beam
    found, seconds = timed(lambda: translator.translate_many(sample.sources))
    with warnings.catch_warnings(action="ignore"):  # It warns of each sentence it gives up on.
        words, peer_seconds = timed(lambda: list(map(decoder.translate, sources)))
    texts = [
        detokenize(e, "en") + ("." if e and f.endswith(".") else "")
        for f, e in zip(sample.sources, words, strict=True)
    ]
    ours, peer = (evaluate_translation(system, sample.targets) for system in (found, texts))
    yield speed_row(f"Decoding {len(sample)} test sentences", seconds, peer_seconds, "NLTK")
    yield Row("BLEU on those", f"{ours.bleu:.1f}", f"NLTK {peer.bleu:.1f}, {peer.empty} empty")


def language_model():
    model = NgramModel(3).fit(f.split() for f in corpus.load("hansard").sources)
    return model.perplexity(f.split() for f in corpus.load("hansard", "test").sources)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from alignment_rows(Path(folder))
        yield from translation_rows(Path(folder))
    perplexity, seconds, megabytes = isolated(language_model)
    result = f"{seconds:.1f} s, {megabytes:,.0f} MB, test perplexity {perplexity:.1f}"
    yield Row("Kneser-Ney trigrams of French Hansard", result)
