"""The nearest-neighbour lesson without computers: its plan, its summary and its four questions."""

from collections.abc import Mapping
from random import Random

from classicnlp.classroom.exercises.pages import Page
from classicnlp.classroom.exercises.steps import Step
from classicnlp.report import Bullets, Heading, Mark, Report, Table, tr


def story(case: str, name: str) -> str:
    """What a new message really is."""
    return {
        "friend": tr("{name} is a note from a friend (normal).", name=name),
        "advert": tr("{name} is a fake prize draw (spam).", name=name),
        "club": tr("{name} is your club's newsletter (normal).", name=name),
        "cousin": tr("{name} is a cousin's invitation (normal).", name=name),
        "grandfather": tr(
            "{name} is from a grandfather who types in capitals (normal).", name=name
        ),
    }[case]


def moral(names: Mapping[str, str]) -> str:
    if "cousin" in names:
        return tr(
            "More neighbours soften a wrong label: {cousin} is nearest to an example that was "
            "filed as spam by mistake, but two normal messages outvote it. And {grandfather} is "
            "far from every example, yet it still receives a label, which is wrong although no "
            "calculation is.",
            cousin=names["cousin"],
            grandfather=names["grandfather"],
        )
    return tr(
        "More neighbours drown an exception: {club} resembles the one newsletter among the "
        "examples, but two spam messages outvote it. And {grandfather} is far from every example, "
        "yet it still receives a label, which is wrong although no calculation is.",
        club=names["club"],
        grandfather=names["grandfather"],
    )


def _questions() -> list[tuple[str, str, dict[str, str]]]:
    """Each question, its right option, and its wrong ones with what to say of them."""
    no_meaning = tr("No: it never sees the meaning, only two numbers.")
    return [
        (
            tr("How does the machine choose a class?"),
            tr("It compares two numbers with those of examples that people have labelled."),
            {
                tr("It understands the text and recognises its intent."): no_meaning,
                tr("It applies a rule that a programmer wrote for each class."): tr(
                    "No: nobody wrote such a rule. Change the examples and the answers change."
                ),
            },
        ),
        (
            tr("What happens with a larger k?"),
            tr("One wrong label matters less, but a rare case can be outvoted."),
            {
                tr("The answer is always better, since more examples vote."): tr(
                    "No: with a very large k, the commonest class wins everywhere."
                ),
                tr("Nothing changes, since the nearest example is the same."): tr(
                    "No: the other neighbours can outvote the nearest."
                ),
            },
        ),
        (
            tr("A new point is far from every example. What is the machine's answer worth?"),
            tr("Little: it gives a class although no example resembles the point."),
            {
                tr("It is reliable, as long as the distances were worked out correctly."): tr(
                    "No: correct arithmetic on examples that are unlike the point proves nothing."
                ),
                tr("The machine sees that it does not know, and gives no answer."): tr(
                    "No: some example is always the nearest, however far it is."
                ),
            },
        ),
        (
            tr("The machine keeps making the same kind of error. What is most likely to help?"),
            tr("Add examples of that kind, or a measure that sets them apart."),
            {
                tr("Let it reread the text until it understands."): no_meaning,
                tr("Measure the distances with more decimals."): tr(
                    "No: the neighbours would be the same, and so would the error."
                ),
            },
        ),
    ]


def concepts(first: int, random: Random) -> tuple[Step, ...]:
    """The four questions, numbered from `first`, with their options shuffled."""
    steps = []
    for number, (question, right, wrong) in enumerate(_questions(), first):
        letter = dict(zip([right, *wrong], random.sample("abc", 3), strict=True))
        options = dict(sorted((letter[text], text) for text in letter))
        mistakes = {why: letter[text] for text, why in wrong.items()}
        steps.append(Step(number, question, letter[right], None, mistakes, options))
    return tuple(steps)


def phases() -> list[tuple[int, str, str]]:
    """The plan: minutes, name, and what happens."""
    return [
        (
            5,
            tr("Opening"),
            tr(
                "Ask how a mailbox knows what is spam. Write the guesses on the board, and keep "
                "them."
            ),
        ),
        (
            8,
            tr("A message is a point"),
            tr(
                "Write “YOU WON! Click www.prize.example or www.gift.example” on the board. The "
                "class counts 2 links and 2 words in capitals, and finds the point (2, 2). Ask for "
                "an innocent message that lands on the same point."
            ),
        ),
        (
            10,
            tr("One neighbour"),
            tr(
                "Hand out the sheets. In each pair one pupil measures, and the other checks and "
                "writes. Watch for pupils who count squares in place of measuring."
            ),
        ),
        (
            10,
            tr("Three neighbours"),
            tr("The pupils swap roles. Ask each pair which answer has changed, and why."),
        ),
        (
            10,
            tr("The truth"),
            tr(
                "The pairs count the errors, then compare with the next pair. Nobody measured "
                "badly, so where do the errors come from? Ask for a third measure that would help, "
                "such as whether the sender is known."
            ),
        ),
        (
            7,
            tr("Four questions"),
            tr(
                "Each pupil answers alone, then the pair agrees on one answer. Take a show of "
                "hands."
            ),
        ),
        (
            5,
            tr("Closing"),
            tr("Go back to the guesses on the board: which still stand? Hand out the summary."),
        ),
    ]


def _plan() -> Report:
    rows = [[f"{minutes}\u00a0min", Mark(name), text] for minutes, name, text in phases()]
    return Report(
        tr(
            "{minutes} minutes, in pairs, with no computer. Pupils should be able to read the "
            "coordinates of a point. By the end they can apply the method, and say why it goes "
            "wrong.",
            minutes=sum(minutes for minutes, *_ in phases()),
        ),
        Heading(tr("To prepare")),
        Bullets(
            [
                tr("One sheet and one ruler for each pair, and one summary for each pupil."),
                tr(
                    "Print at actual size, not “fit to page”, and check that ten squares make 10 "
                    "cm."
                ),
            ]
        ),
        Heading(tr("The session")),
        Table([tr("time"), tr("phase"), tr("what happens")], rows),
        Heading(tr("Three misconceptions to listen for")),
        Bullets(
            [
                tr("“The machine understands the text.” Go back to the two messages on one point."),
                tr("“A larger k always wins.” Ask what happens when every example votes."),
                tr("“The arithmetic is right, so the answer is.” Point at the farthest new point."),
            ]
        ),
    )


def _summary() -> Report:
    terms = [
        [tr("example"), tr("A message whose class a person has given.")],
        [tr("measure"), tr("A number taken from a message, such as its count of links.")],
        [tr("class"), tr("One of the possible answers, such as normal or spam.")],
        ["k", tr("The number of neighbours that vote.")],
    ]
    return Report(
        Heading(tr("The method of the k nearest neighbours")),
        Bullets(
            [
                tr("Measure each example, so that it becomes a point."),
                tr("Measure the new message in the same way."),
                tr("Find the k examples nearest to it."),
                tr("Give it the class that most of them have."),
            ]
        ),
        Table([tr("word"), tr("meaning")], terms),
        Heading(tr("What to remember")),
        Bullets(
            [
                tr("The machine does not understand the text. It compares numbers."),
                tr(
                    "A larger k is not always better: it softens a wrong label, but drowns a "
                    "rare case."
                ),
                tr(
                    "A correct calculation can give a wrong answer, above all far from the "
                    "examples."
                ),
                tr(
                    "People choose the examples, their labels and the measures. The answers "
                    "depend on them."
                ),
            ]
        ),
        Heading(tr("To try at home")),
        tr(
            "Count the links and the words in capitals in three messages that you have received. "
            "Place them on your grid. Does the method get them right? Which measure would you add?"
        ),
    )


def handouts(*, k: int = 3, distance: str = "euclidean") -> dict[str, Page]:
    """The teacher's plan and the pupils' summary, by file name. Both are for k = 3."""
    if (k, distance) != (3, "euclidean"):
        return {}
    return {
        "lesson-plan": Page(tr("Classifying by resemblance: lesson plan"), _plan().blocks),
        "summary": Page(tr("Classifying by resemblance: to take home"), _summary().blocks),
    }
