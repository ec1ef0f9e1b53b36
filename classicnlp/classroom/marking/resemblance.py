"""Marking one script, and noticing when it fits another sheet better than its own.

Credit for a right step from a wrong value would otherwise reward a whole copied table.
"""

from collections.abc import Mapping, Sequence

from classicnlp.classroom.exercises.script import Script
from classicnlp.classroom.exercises.spelling import simplified
from classicnlp.classroom.exercises.steps import Step, as_number, judge_all
from classicnlp.classroom.marking.scheme import Scheme

# Points that another sheet must give beyond the student's own. Since carried points count on
# both, an honest script with fewer slips than this can never be taken for another's.
LEAD = 3
LEAST_FIT = 0.75  # The share of the answers given that must pass on the other sheet.
_SHORTLIST = 5


def marked(student: str, code: str, answers: Mapping[int, str], scheme: Scheme) -> Script:
    steps = scheme.variants[code].steps
    judgments = tuple(judge_all(steps, answers))
    given = sum(j.status not in ("blank", "unreadable") for j in judgments)
    needed = max(sum(j.passed for j in judgments) + LEAD, LEAST_FIT * given)
    others = _fitting(answers, steps, needed, scheme) if needed <= given else ()
    if others:
        judgments = tuple(judge_all(steps, answers, carry=False))
    return Script(student, code, steps, judgments, others)


def _fitting(
    answers: Mapping[int, str], own: Sequence[Step], needed: float, scheme: Scheme
) -> tuple[str, ...]:
    """The sheets that give these answers most points, if that is as many as are `needed`."""
    numbers = {n: as_number(text) for n, text in answers.items()}

    def on_key(steps: Sequence[Step]) -> int:
        """A quick count of right answers, since judging on 500 sheets would take too long."""
        return sum(
            simplified(answers[s.number], s.unordered) == simplified(s.answer, s.unordered)
            if isinstance(s.answer, str)
            else (x := numbers[s.number]) is not None and s.matches(x, s.answer)
            for s in steps
            if s.number in answers
        )

    # Students who share a problem share one tuple of steps.
    problems = {id(entry.steps): entry.steps for entry in scheme.variants.values()}
    shortlist = sorted(problems.values(), key=on_key, reverse=True)[:_SHORTLIST]
    fits = {
        id(steps): (sum(j.passed for j in judge_all(steps, answers)), on_key(steps))
        for steps in shortlist
        if on_key(steps) > on_key(own)
    }
    if not fits or (best := max(fits.values()))[0] < needed:
        return ()
    return tuple(c for c, entry in scheme.variants.items() if fits.get(id(entry.steps)) == best)
