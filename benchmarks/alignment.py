"""Models 3 to 5: the 447 test pairs of Hansard and its first 8,000 training pairs of at most 40
words, lower-cased, with default options; AER of t(f given e). Each model trains in a new process,
its start included. GIZA++'s figures were measured on the same pairs, without word classes, and
are not rerun. For speed, NLTK's Model 4 and ours run two iterations, after their own starts, on 15
pairs of 8 to 12 words. Defaults were chosen on the 37 dev pairs.

Sentences: consecutive Hansard pairs, of which each side drops 2 % and joins 5 % to the next, at
random. A link is a pair of sentences in one bead; errors are links missed plus links added. NLTK
aligns five texts of 400 lines, in characters, with its default parameters. The long texts have
10,000 sentences or more, and the English one lacks 500 lines in a row. Constants were chosen on
other lines.
"""

import random
from itertools import product

from benchmarks._harness import Row, isolated, speed_row, timed
from classicnlp import corpus
from classicnlp.evaluation import evaluate_alignment
from classicnlp.translation import HMMAligner, IBMModel3, IBMModel4, IBMModel5, align_sentences

TITLE = "Fertility models and sentence alignment"


def _longest(pair):
    return max(len(side.split()) for side in pair)


def train(model, pairs, test):
    return model.fit(pairs).align_many(test)


def model_rows(hansard):
    test = corpus.load("hansard", "test")
    pairs = [*test, *[pair for pair in hansard[:20_000] if _longest(pair) <= 40][:8000]]
    for name, model, peer in [
        ("One-way HMM", HMMAligner(agreement=False), "23.6"),
        ("Model 3", IBMModel3(), "24.7"),
        ("Model 4", IBMModel4(), "22.0"),
        ("Model 5", IBMModel5(), "27.7, from Model 2"),
    ]:
        links, seconds, megabytes = isolated(train, model, pairs, list(test))
        aer = 100 * evaluate_alignment(links, test.links).aer
        yield Row(f"{name}, AER", f"{aer:.2f}", f"GIZA++ {peer}")
        if name == "Model 4":
            yield Row("Model 4, training", f"{seconds:.0f} s, {megabytes:,.0f} MB")


def speed_rows(hansard):
    from nltk.translate import AlignedSent, IBMModel4 as Peer

    short = [pair for pair in hansard[:5000] if 8 <= _longest(pair) <= 12][:15]
    pairs = [(f.lower().split(), e.lower().split()) for f, e in short]
    classes = [{word: 0 for pair in pairs for word in pair[side]} for side in (1, 0)]
    peer = timed(lambda: Peer([AlignedSent(f, e) for f, e in pairs], 2, *classes))[1]
    ours = timed(lambda: IBMModel4(2).fit(pairs))[1]
    yield speed_row("Model 4 on 15 pairs", ours, peer, "NLTK")


def damaged(pairs, seed, missing=()):
    """Two texts, and their true links."""
    rng, texts, places = random.Random(seed), ([], []), ({}, {})
    for side, (text, place) in enumerate(zip(texts, places, strict=True)):
        for line, pair in enumerate(pairs):
            draw = rng.random()
            if draw < 0.02 or (side and line in missing):
                continue
            if draw < 0.07 and line - 1 in place:
                text[-1] += " " + pair[side]
            else:
                text.append(str(pair[side]))
            place[line] = len(text) - 1
    # Sentences that share a line are in one bead, and so are those that these tie together.
    beads = []
    for i, j in sorted({(places[0][k], places[1][k]) for k in places[0] if k in places[1]}):
        if not (beads and (i in beads[-1][0] or j in beads[-1][1])):
            beads.append((set(), set()))
        beads[-1][0].add(i)
        beads[-1][1].add(j)
    return *texts, links_of(beads)


def links_of(beads):
    return {link for bead in beads for link in product(*bead)}


def beads_of(f, e):
    return align_sentences(f, e).beads


def sentence_rows(hansard):
    from nltk.translate.gale_church import align_blocks

    ours = lengths = peer = total = 0
    for start in range(50_000, 100_000, 10_000):
        f, e, true = damaged(hansard[start : start + 400], start)
        ours += len(true ^ links_of(beads_of(f, e)))
        lengths += len(true ^ links_of(align_sentences(f, e, lexical=False).beads))
        peer += len(true ^ set(align_blocks(list(map(len, f)), list(map(len, e)))))
        total += len(true)
    work = f"Errors on {total:,} sentence links"
    yield Row(work, str(ours), f"NLTK {peer}")
    yield Row("The same, by lengths alone", str(lengths))

    f, e, true = damaged(hansard[60_000:71_400], 0, range(3000, 3500))
    beads, seconds, megabytes = isolated(beads_of, f, e)
    work, cost = f"{len(f):,} and {len(e):,} sentences", f"{seconds:.1f} s, {megabytes:,.0f} MB"
    yield Row(work, cost)
    yield Row(f"Errors on their {len(true):,} links", str(len(true ^ links_of(beads))))


def rows():
    hansard = corpus.load("hansard")
    yield from model_rows(hansard)
    yield from speed_rows(hansard)
    yield from sentence_rows(hansard)
