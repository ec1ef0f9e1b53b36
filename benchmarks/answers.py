"""The ranker learns from PIAF's 2,524 training questions, with `pipeline.french()` already trained,
and is scored on the 582 test questions, whose articles it has not seen. Its clues and options were
chosen on the 729 development questions. To find the paragraph, it searches all 761. Times include
running the chain.
"""

from collections.abc import Iterator

from benchmarks._harness import Row, timed
from classicnlp import corpus, pipeline
from classicnlp.answers import Answerer, evaluate_answers

TITLE = "Answers"


def rows() -> Iterator[Row]:
    chain, test = pipeline.french(), corpus.load("piaf", "answers-test")
    model, seconds = timed(lambda: Answerer(chain=chain).fit(corpus.load("piaf", "answers-train")))
    scores = evaluate_answers(model, test, documents=corpus.load("piaf"))
    f1, window = 100 * scores.f1, f"sliding window {100 * scores.window_f1:.1f}"
    yield Row("PIAF word F1, given the paragraph", f"{f1:.1f}", window)
    yield Row("The same, exact match", f"{100 * scores.exact_match:.1f}")
    assert scores.ceiling
    yield Row("Word F1, finding the paragraph", f"{100 * scores.ceiling.score:.1f}")
    for name, step in scores.ceiling.steps.items():
        figures = f"{100 * step.alone:.1f}; {100 * step.gain:+.1f}"
        yield Row(f"With perfect {name}: F1 with it alone; gain after the earlier stages", figures)
    bundled = corpus.load("savoirs", "answers-train") + corpus.load("savoirs", "answers-dev")
    small = evaluate_answers(Answerer(chain=chain).fit(bundled), test).f1
    yield Row(
        f"Given the paragraph, from the {len(bundled)} bundled questions", f"{100 * small:.1f}"
    )
    yield Row("Training on PIAF", f"{seconds:.0f} s")
