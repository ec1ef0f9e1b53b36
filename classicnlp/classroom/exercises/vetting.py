"""The check before a problem is given out: no answer hangs on a tie or on rounding."""

from collections import Counter
from dataclasses import replace

from classicnlp.classroom.exercises.problem import LEAST_LEAD, Problem
from classicnlp.classroom.exercises.rules import Value, Values, evaluate, lead
from classicnlp.classroom.exercises.steps import Step
from classicnlp.errors import InputError
from classicnlp.report import tr


class Unfit(InputError):
    """These numbers do not make a fair exercise."""


def vetted(problem: Problem) -> Problem:
    """The problem, made fair to a student who rounds every step to three digits."""
    key, rounded = problem.answers, _rounded(problem)
    questions = (
        replace(question, steps=tuple(_fair(step, key, rounded) for step in question.steps))
        for question in problem.questions
    )
    return replace(problem, questions=tuple(questions))


def is_varied(problem: Problem) -> bool:
    """Whether no one answer, typed in every blank, would earn a fifth of the points."""
    answers = Counter(a if isinstance(a, str) else f"{a:.3g}" for a in problem.answers.values())
    return 5 * max(answers.values()) < answers.total()


def _rounded(problem: Problem) -> Values:
    values: dict[int, Value] = {}
    for step in problem.steps:
        value = step.answer if step.rule is None else evaluate(step.rule, values)
        values[step.number] = (
            float(f"{value:.3g}") if isinstance(value, int | float) else value or ""
        )
    return values


def _fair(step: Step, key: Values, rounded: Values) -> Step:
    answer, by_hand = step.answer, rounded[step.number]
    if isinstance(answer, str) or isinstance(by_hand, str):
        if by_hand != answer or lead(step.rule or "", key) < LEAST_LEAD:
            raise Unfit(
                tr(
                    "The answer to {label} hangs on a tie, or on rounding. "
                    "Change one of the numbers behind it.",
                    label=repr(step.label),
                )
            )
    elif answer:
        step = replace(step, tolerance=max(step.tolerance, 1.2 * abs(by_hand / answer - 1)))
    # A mistake that changes nothing here cannot be told from the right answer.
    mistakes = {
        message: mistake
        for message, mistake in step.mistakes.items()
        if (value := evaluate(mistake, key)) is not None and not step.matches(value, answer)
    }
    return replace(step, mistakes=mistakes)
