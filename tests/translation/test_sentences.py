"""Sentence alignment, TMX, and the warning on unrelated lengths."""

import json
import math
import random
from itertools import product

import numpy as np
import pytest
from nltk.translate.gale_church import align_blocks

from benchmarks.alignment import damaged, links_of
from classicnlp import corpus
from classicnlp.corpus import read_parallel, read_table, write_tmx
from classicnlp.errors import InputError, ModelWarning
from classicnlp.translation import align_sentences, gale_church
from classicnlp.translation.sentences.lattice import longest_chain
from tests.figures import curves, points


@pytest.fixture(scope="module")
def story():
    """Lines of one to three everyday sentences."""
    rng, pairs = random.Random(0), corpus.load("quotidien")
    lines = (rng.sample(pairs, rng.randint(1, 3)) for _ in range(500))
    return [tuple(map(" ".join, zip(*line, strict=True))) for line in lines]


def by_lengths(f, e):
    return align_sentences(["x" * n for n in f], ["y" * n for n in e], lexical=False, ratio=1)


def every_cut(f, e, i=0, j=0):
    if (i, j) == (len(f), len(e)):
        yield [], 0.0
    for (a, b), prior in gale_church.PRIORS.items():
        if i + a <= len(f) and j + b <= len(e):
            bead = tuple(range(i, i + a)), tuple(range(j, j + b))
            cost = gale_church.length_cost(sum(f[i : i + a]), sum(e[j : j + b])) - math.log(prior)
            yield from (
                ([bead, *rest], cost + more) for rest, more in every_cut(f, e, i + a, j + b)
            )


def test_a_length_cost_by_hand():
    delta = 20 / math.sqrt(6.8 * 110)
    assert gale_church.length_cost(100, 120) == pytest.approx(-math.log(math.erfc(delta / 2**0.5)))


@pytest.mark.parametrize("seed", range(12))
def test_table_arrays_and_confidence_against_every_cut(seed):
    rng = random.Random(seed)
    f, e = ([rng.randint(2, 60) for _ in range(rng.randint(1, 3))] for _ in "fe")
    cuts, found, D = list(every_cut(f, e)), by_lengths(f, e), gale_church.table(f, e)
    beads, cost = min(cuts, key=lambda cut: cut[1])
    assert links_of(found.beads) == links_of(gale_church.beads(D)) == links_of(beads)
    assert sum(found.costs) == pytest.approx(cost) == D[len(f), len(e)][0]
    total = sum(math.exp(-cost) for _, cost in cuts)
    for bead, p in zip(found.beads, found.confidence, strict=True):
        share = sum(math.exp(-cost) for beads, cost in cuts if bead in beads) / total
        assert p == (pytest.approx(share) if all(bead) else None)


def test_lengths_alone_agree_with_nltk(story):
    f, e = ([*map(len, text)] for text in damaged(story[:70], 1)[:2])
    assert links_of(by_lengths(f, e).beads) == set(align_blocks(f, e))


def test_longest_chain():
    found = longest_chain([(0, 9), (1, 1), (2, 2), (2, 3), (3, 0), (4, 4)])
    assert len(found) == 3 and (np.diff(found, axis=0) > 0).all()


@pytest.mark.parametrize(("missing", "turned"), [*product([range(120), range(200, 350)], [0, 1])])
def test_a_missing_preface_or_chapter(story, missing, turned):
    f, e, true = damaged(story, 2, missing)
    found = align_sentences(e, f) if turned else align_sentences(f, e)
    beads = [bead[::-1] for bead in found.beads] if turned else found.beads
    assert len(true ^ links_of(beads)) < 0.06 * len(true)
    for side, text in enumerate((f, e)):
        assert [k for bead in beads for k in bead[side]] == list(range(len(text)))


def test_words_halve_the_errors_and_the_figure_shows_the_doubts(story):
    f, e, true = damaged(story, 3)
    found, lengths = (align_sentences(f, e, lexical=x) for x in (True, False))
    assert 2 * len(true ^ links_of(found.beads)) < len(true ^ links_of(lengths.beads))
    wrong = {k for k, bead in enumerate(lengths.beads) if links_of([bead]) - true}
    assert len(wrong & set(lengths.doubtful)) > len(wrong) / 2
    axes = found.plot().axes[0]
    assert curves(axes)[0][-1].tolist() == [len(f), len(e)]
    assert len(points(axes)) == len(found.doubtful) == found.to_frame()["doubtful"].sum()


def test_unrelated_texts_get_a_warning(story):
    with pytest.warns(ModelWarning, match="Does one text translate"):
        align_sentences([f for f, _ in story[:200]], [e for _, e in story[200:400]])


def test_empty_strings_keep_their_numbers_and_the_table_is_shown():
    found = align_sentences(
        ["Il pleut.", " ", "Paul dort ici."], ["It rains.", "Paul sleeps here."]
    )
    assert found.beads == [((0,), (0,)), ((2,), (1,))]
    cost = gale_church.table([9, 14], [9, 17], found.ratio)[2, 2][0]
    assert f"{cost:.2f}" in found.explain().to_text()
    assert align_sentences(["…"], ["—"]).beads == [((0,), (0,))]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Il pleut.", "takes a list"),
        ([""], "no sentence"),
        ([["il"]], "sentence 1 is not a string"),
        (["a"] * 50_001, "over the limit"),
        (["a" * 20_001], "characters in sentence 1"),
    ],
    ids=range(5),
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        align_sentences(source, ["It rains."])


def test_tmx_keeps_text_as_text(tmp_path):
    pairs = [("L’œuf <b> & « lui »\u202f!", "]]> &amp;"), ("a\x0cb", "c")]
    write_tmx(tmp_path / "a.tmx", pairs)
    assert read_parallel(tmp_path / "a.tmx") == [pairs[0], ("a b", "c")]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "iso-8859-1"])
def test_tmx_as_translators_tools_save_it(tmp_path, encoding):
    path = tmp_path / "memory.TMX"
    path.write_text(
        f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
        '<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="EN-US"/><body><tu>'
        '<tuv xml:lang="EN-US"><note>no</note><seg>A <bpt>&lt;b></bpt>summer<ept>x</ept>.'
        "</seg></tuv>"
        '<tuv lang="fr-CA"><seg>Un\n  <hi>été</hi>.</seg></tuv>'
        '<tuv lang="de"><seg>Ja</seg></tuv></tu>'
        '<tu><tuv xml:lang="fr-FR"><seg>Seul.</seg></tuv></tu></body></tmx>',
        encoding=encoding,
    )
    with pytest.warns(ModelWarning, match="not read: de"):
        pairs = read_parallel(path)
    assert (pairs, pairs.skipped) == ([("Un été.", "A summer.")], (2,))
    for text, message in [("<tmx><body>", "well-formed"), ("<tmx/>", "no TMX units")]:
        path.write_text(text)
        with pytest.raises(InputError, match=message):
            read_parallel(path)


def test_lines_that_drift_apart_get_a_warning(story, tmp_path, recwarn):
    def read(targets):
        lines = (f"{f} ||| {e}\n" for (f, _), (_, e) in zip(story, targets, strict=False))
        (tmp_path / "p").write_text("".join(lines), encoding="utf-8")
        read_parallel(tmp_path / "p")

    read(story)
    assert not recwarn
    with pytest.warns(ModelWarning, match="unrelated lengths, first near pair 301"):
        read(story[:300] + story[301:] + story[:1])


@pytest.mark.slow
def test_from_two_raw_texts_to_pairs_and_a_lexicon(story, tmp_path, run):
    def align(*more):
        done = run("align", "f.txt", "e.txt", "--sentences", *more)
        assert done.code == 0, done.err
        return done.out

    (tmp_path / "f.txt").write_bytes("\r\n".join(f for f, _ in story[:200]).encode("cp1252"))
    (tmp_path / "e.txt").write_text(" ".join(e for _, e in story[20:200]), encoding="utf-8")
    align("--lexicon", "lexique.csv", "--out", "pairs.tmx")
    align("--out", "pairs.csv")
    pairs = read_parallel(tmp_path / "pairs.tmx")
    assert pairs == read_parallel(tmp_path / "pairs.csv")
    assert pairs == [
        (b["source"], b["target"]) for b in json.loads(align("--json")) if b["confidence"]
    ]
    assert len(set(pairs) - set(corpus.load("quotidien"))) < len(pairs) / 20
    assert ["chat", "cat"] in [list(r.cells[:2]) for r in read_table(tmp_path / "lexique.csv").rows]
    assert align().splitlines() == [f"{f} ||| {e}" for f, e in pairs]
    assert "needs two files" in run("align", "f.txt", "--sentences").err
