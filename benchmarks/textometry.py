"""On `theatre`, by forms. The report is timed in a fresh process, from reading the files to the
last figure. The larger corpus is ten copies of each play, whose lines are shuffled: it has the
vocabulary of one copy, every run of words in it is repeated, and it has too many texts for the tree
of Delta. A concordance is timed with its lines made, as NLTK's are.

Specificities by author are compared on every tenth term, and SciPy's time is multiplied by ten.
NLTK is given the words, as a loaded study has them. For collocations, both sides rank, by both
measures, the pairs seen three times in the text without its punctuation.
"""

import random
import tempfile
import warnings
from collections.abc import Iterator

import numpy as np

from benchmarks._harness import Row, isolated, race, speed_row, timed
from classicnlp import ModelWarning, corpus
from classicnlp.text import Analyzer
from classicnlp.textometry import Study, correspondence_analysis, specificities, study_report

TITLE = "Corpus studies"

AUTHOR = "author-short"


def rows() -> Iterator[Row]:
    plays = corpus.load("theatre")
    study = Study(plays)
    words = [term for text in plays.values() for term in Analyzer()(text)]
    yield from _concordance(study, words)
    yield from _correspondence(study)
    yield from _specificities(study)
    yield from _collocations(words)
    _, one, megabytes = isolated(_report, 1)
    yield Row("the whole report", f"{one:.1f} s, {megabytes:.0f} MB")
    _, ten, megabytes = isolated(_report, 10)
    result = f"{ten:.1f} s ({ten / one:.1f} times as long), {megabytes:.0f} MB"
    yield Row("the report on ten copies", result)


def _report(copies: int) -> None:
    plays, texts, metadata = corpus.load("theatre"), {}, {}
    for id, text in plays.items():
        lines = text.split("\n")
        for n in range(copies):
            texts[f"{id}-{n}"], metadata[f"{id}-{n}"] = "\n".join(lines), plays.metadata[id]
            random.Random(n).shuffle(lines)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("error", ModelWarning)  # No section may be left out.
        study_report(Study(corpus.Documents(texts, metadata=metadata)), AUTHOR).save(folder)


def _concordance(study: Study, words: list[str]) -> Iterator[Row]:
    from nltk.text import ConcordanceIndex

    index = ConcordanceIndex(words)
    ours, peer = race(
        lambda: list(study.concordance("amour")), lambda: index.find_concordance("amour")
    )
    assert len(study.concordance("amour")) == len(index.offsets("amour"))
    work = f"concordance of amour, {len(index.offsets('amour')):,} lines"
    yield Row(work, f"{ours:.3f} s", f"NLTK {peer:.3f} s")
    (ours,) = race(lambda: list(study.concordance("de l'a*", by=AUTHOR, sort="right")))
    yield Row("concordance of de l'a*, sorted", f"{ours:.3f} s")


def _agreeing(row: Row, gap: float) -> Row:
    return row._replace(ours=f"{row.ours}; largest gap {gap:.0e}")


def _correspondence(study: Study) -> Iterator[Row]:
    import pandas
    import prince

    counts = study.lexical_table(words=3000).counts
    frame = pandas.DataFrame(counts)

    def peer() -> np.ndarray:
        model = prince.CA(n_components=5, engine="scipy").fit(frame)
        return model.row_coordinates(frame).to_numpy()

    times = race(lambda: correspondence_analysis(counts), peer)
    gap = np.abs(
        np.abs(correspondence_analysis(counts).row_points.coordinates[:, :5]) - np.abs(peer())
    ).max()
    yield _agreeing(speed_row("correspondence analysis, 3,000 × 43", *times, "prince"), gap)


def _specificities(study: Study) -> Iterator[Row]:
    from scipy.stats import hypergeom

    counts = study.lexical_table(AUTHOR).counts
    F, t, T = counts.sum(axis=1), counts.sum(axis=0), counts.sum()

    def cell(f: int, F: int, t: int) -> float:
        # logsf and logcdf are far slower, and no score here is large enough to need them.
        if f * T >= F * t:
            return -np.log(hypergeom.sf(f - 1, T, F, t))
        return np.log(hypergeom.cdf(f, T, F, t))

    sample = range(0, len(F), 10)
    right, peer = timed(
        lambda: [[cell(counts[i, j], F[i], t[j]) for j in range(len(t))] for i in sample]
    )
    (ours,) = race(lambda: specificities(counts))
    gap = np.abs(specificities(counts)[::10] - np.array(right) / np.log(10)).max()
    work = f"specificities, {counts.size:,} cells"
    yield _agreeing(speed_row(work, ours, 10 * peer, "SciPy cell by cell"), gap)


def _collocations(words: list[str]) -> Iterator[Row]:
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    text = " ".join(words)
    study, words = Study([text]), Analyzer()(text)

    def peer() -> list[dict[tuple[str, str], float]]:
        finder = BigramCollocationFinder.from_words(words)
        finder.apply_freq_filter(3)
        measures = BigramAssocMeasures.likelihood_ratio, BigramAssocMeasures.pmi
        return [dict(finder.score_ngrams(measure)) for measure in measures]

    times = race(lambda: (study.collocations(), study.collocations(measure="pmi")), peer, repeat=2)
    found = study.collocations()
    right = [[scores[pair] for pair in found.pairs] for scores in peer()]
    gap = np.abs(np.array([found.log_likelihood, found.pmi]) - right).max()
    yield _agreeing(speed_row(f"collocations, {len(found.pairs):,} pairs", *times, "NLTK"), gap)
