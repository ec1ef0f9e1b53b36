"""What `answer` and `evaluate answers` share: the model, and files of questions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from classicnlp import corpus
from classicnlp.cli._shared.french import french_chain
from classicnlp.cli._shared.input import entry_for, exists, load_model
from classicnlp.errors import InputError, listing, remark
from classicnlp.report import tr

if TYPE_CHECKING:
    from classicnlp.answers import Answerer

BUNDLED = "savoirs"
Read = Annotated[int, typer.Option("--top", "-k", metavar="K", help="Number of passages to read.")]


def questions(source: str, split: str, encoding: str | None) -> list[tuple[str, str, str]]:
    """A split of a corpus of questions, or all those of a file."""
    from classicnlp.answers import read_questions

    names = [name for name, entry in corpus.entries().items() if "answers-test" in entry.splits]
    if entry_for(source) and source in names:
        return list(corpus.load(source, f"answers-{split}"))
    if not exists(source):
        raise InputError(
            tr(
                "{source} is neither a file nor a corpus of this kind ({names}).",
                source=source,
                names=listing(names),
            )
        )
    return read_questions(source, encoding=encoding)


def answerer(
    train: list[str] | None,
    model: Path | None,
    k: int,
    without: list[str] | None,
    encoding: str | None,
) -> "Answerer":
    """The saved model, or one trained on `--train`, or else on the bundled questions."""
    from classicnlp.answers import Answerer

    chain = french_chain(without, None, None, None) if without else None
    if model:
        saved: Answerer = load_model(model, Answerer, train=train)
        return saved.set_params(passages=k, chain=chain)
    triples = [row for source in train or [BUNDLED] for row in questions(source, "train", encoding)]
    if not train:
        triples += questions(BUNDLED, "dev", None)
        remark(
            tr(
                "The ranker learns from only {n} model-written questions. For a better one, run "
                "'classicnlp corpus fetch piaf', then 'classicnlp answer --train piaf --save "
                "piaf.model', and give --model piaf.model.",
                n=len(triples),
            )
        )
    return Answerer(passages=k, chain=chain).fit(triples)
