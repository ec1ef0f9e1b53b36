"""Each time is that of a new process, imports included, which writes a whole folder in French:
sheets and keys as PDF, Markdown and LaTeX, one more PDF key for each variant, the Moodle quiz and
the tables. `viterbi` is the slowest topic to draw, and `knn` the only one with pictures.
The exam is the one that `classicnlp exam` prints, as PDF. Marking reads the large folder and a
table of every answer. Variety is counted over seeds 0 to 199; the tests confirm each of those keys
with plain loops. Copying is measured on 30 variants of every topic, from the seeds 0 to 4, with
each sheet given the answers of the one before.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks._harness import Row, isolated

TITLE = "Exercises"


def rows() -> Iterator[Row]:
    from classicnlp.classroom import exercise
    from classicnlp.classroom.exercises.topics import topic_names

    with tempfile.TemporaryDirectory() as scratch:
        for topic in ("viterbi", "knn", "tfidf"):
            _, seconds, _ = isolated(_write, topic, Path(scratch, topic), 30)
            work = f"30 variants of `{topic}`, with keys"
            yield Row(work, f"{seconds:.1f} s")
        folder = Path(scratch, "lecture hall")
        _, seconds, megabytes = isolated(_write, "viterbi", folder, 300)
        yield Row("300 variants of `viterbi`, with keys", f"{seconds:.0f} s, {megabytes:.0f} MB")
        marked, seconds, megabytes = isolated(_mark, folder)
        yield Row(f"Marking {marked} students", f"{seconds:.1f} s, {megabytes:.0f} MB")
        _, seconds, megabytes = isolated(_exam, Path(scratch), 120)
        work = "The example exam, of four parts, for 120 students, with keys"
        yield Row(work, f"{seconds:.0f} s, {megabytes:.0f} MB")
        marked, seconds, _ = isolated(_mark_exam, Path(scratch, "exam"))
        yield Row(f"Marking its {marked} papers", f"{seconds:.1f} s")
    fewest, topic = min(
        (len({tuple(exercise(topic, seed=s).answers.values()) for s in range(200)}), topic)
        for topic in topic_names()
    )
    work = "Distinct sets of answers from 200 seeds, in the least varied topic"
    yield Row(work, f"{fewest} (`{topic}`)")
    copies = [(*_copied(topic, seed), topic) for topic in topic_names() for seed in range(5)]
    mark, _, topic = max(copies)
    work = "Mean mark for a neighbour's answers, in the worst class"
    yield Row(work, f"{mark:.1f} / 20 (`{topic}`)")
    listed = min(listed for _, listed, _ in copies)
    work = "Of 30 such scripts, those listed with the neighbour's sheet, in the worst class"
    yield Row(work, str(listed))


def _copied(topic: str, seed: int) -> tuple[float, int]:
    from classicnlp.classroom import grade, write_exercises
    from classicnlp.corpus import write_table

    with tempfile.TemporaryDirectory() as folder:
        made = write_exercises(topic, folder, variants=30, seed=seed, formats=())
        table = Path(folder, "copies.csv")
        copies = ([mine.code, *made[i - 1].answers.values()] for i, mine in enumerate(made))
        write_table(table, ["code", *made[0].answers], copies)
        marks = grade(folder, table)
    listed = sum(made[i - 1].code in script.resembles for i, script in enumerate(marks))
    return fmean(map(marks.mark_of, marks)), listed


def _write(topic: str, folder: Path, variants: int) -> None:
    from classicnlp import set_locale
    from classicnlp.classroom import write_exercises

    set_locale("fr")
    write_exercises(topic, folder, variants=variants, seed=7)


def _mark(folder: Path) -> int:
    from classicnlp.classroom import grade

    return len(grade(folder, folder / "answers.csv").scripts)


def _exam(scratch: Path, students: int) -> None:
    from classicnlp import set_locale
    from classicnlp.classroom import example_exam, write_exam

    set_locale("fr")
    (scratch / "exam.toml").write_text(example_exam(), "utf-8")
    roster = [f"Élève {n}" for n in range(students)]
    write_exam(scratch / "exam.toml", scratch / "exam", roster=roster, seed=7)


def _mark_exam(folder: Path) -> int:
    from classicnlp.classroom import grade_exam

    return len(grade_exam(folder, folder / "answers.csv").papers)
