"""`wicopaco`: the share of test misspellings whose first suggestion is right. Every corrector has
Lexique's words and frequencies, and looks up to two edits away. Ours also learns from the training
pairs, which the peers cannot use; its two settings were chosen on the dev pairs. Starting counts
the reading of Lexique, the training and the index.
"""

from collections.abc import Iterator

from spellchecker import SpellChecker
from symspellpy import SymSpell, Verbosity

from benchmarks._harness import Row, timed
from classicnlp import corpus
from classicnlp.spelling import Corrector

TITLE = "Spelling"


def rows() -> Iterator[Row]:
    lexicon, reading = timed(lambda: corpus.load("lexique"))
    train, test = corpus.load("wicopaco"), corpus.load("wicopaco", "test")
    counts = {word: round(100 * n) + 1 for word, n in lexicon.frequencies().items()}

    def ours(pairs):
        corrector = Corrector(lexicon=lexicon).fit(pairs)
        corrector.correct("mto")
        return corrector.correct_many

    def symspell():
        peer = SymSpell()
        for word, n in counts.items():
            peer.create_dictionary_entry(word, n)
        return lambda words: [
            peer.lookup(word, Verbosity.TOP, include_unknown=True)[0].term for word in words
        ]

    def pyspellchecker():
        peer = SpellChecker(language=None)
        peer.word_frequency.load_json(counts)
        return lambda words: list(map(peer.correction, words))

    def measured(start, pairs):
        correct, starting = timed(start)
        found, seconds = timed(lambda: correct([typed for typed, _ in pairs]))
        right = sum(word == meant for word, (_, meant) in zip(found, pairs, strict=True))
        return 100 * right / len(pairs), len(pairs) / seconds, reading + starting

    right, speed, start = measured(lambda: ours(train), test)
    peer = measured(symspell, test)
    work = f"First suggestion right, {len(test):,} pairs"
    yield Row(work, f"{right:.1f} %", f"symspellpy {peer[0]:.1f} %")
    yield Row("The same, with no training pair", f"{measured(lambda: ours([]), test)[0]:.1f} %")
    sample = test[::8]
    mine, slow = measured(lambda: ours(train), sample), measured(pyspellchecker, sample)
    yield Row(
        "The same, on every eighth pair", f"{mine[0]:.1f} %", f"pyspellchecker {slow[0]:.1f} %"
    )
    peers = f"symspellpy {peer[1]:,.0f}; pyspellchecker {slow[1]:.0f}"
    yield Row("Misspelt words a second", f"{speed:,.0f}", peers)
    yield Row("Starting", f"{start:.1f} s", f"symspellpy {peer[2]:.1f} s")
