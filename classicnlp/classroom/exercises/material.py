"""The instructor's own file and sentence, from which a topic makes its problem."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, NamedTuple

from classicnlp.corpus import read_text
from classicnlp.errors import InputError
from classicnlp.report import in_python, option, quoted, shortened, tr
from classicnlp.storage import FilePath

_SENTENCE_MARK = re.compile(r"[<⟨〈]\s*[/\\]?\s*(?:s|bos|eos)\s*[>⟩〉]", re.IGNORECASE)
_UNSEEN_SPACE = re.compile("[^\"'«“#]*[\u00a0\u202f]")


class Own(NamedTuple):
    """A file, a sentence, or both; or else the `readings` of a sentence, the best first."""

    path: FilePath | None
    sentence: str
    encoding: str | None
    readings: tuple[str, ...] = ()

    @property
    def parts(self) -> list[str]:
        """The sentence, cut at each `|`."""
        return [part.strip() for part in self.sentence.split("|") if part.strip()]

    def file(self, content: str) -> FilePath:
        """The file, for a topic that cannot do without one."""
        if self.path is None:
            raise InputError(
                tr("This topic also needs --from FILE (source= in Python): {what}.", what=content)
            )
        return self.path


def sentence_option(example: str | None = None) -> str:
    """How to give the sentence from where the user is, for a message."""
    shown = example if in_python() or example is None else f'"{example}"'
    return option("sentence", shown) or "--sentence"


def between_marks(text: str, marks: Iterable[str] = ()) -> list[str]:
    """The pieces of a text that textbooks' `<s>` and `</s>` set apart, or the course's `marks`."""
    for mark in marks:
        text = re.sub(rf"(?<!\S){re.escape(mark)}(?!\S)", "<s>", text)
    return _SENTENCE_MARK.split(text)


def unmarked(text: str, marks: Iterable[str] = ()) -> str:
    return " ".join(between_marks(text, marks))


def read_toml(path: FilePath, encoding: str | None = None) -> dict[str, Any]:
    """A file of conventions, or an exam. A fault is shown with its line."""
    text = read_text(path, encoding)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # Also from endless digits or brackets.
        lines, place = text.rstrip().split("\n"), re.search(r"line (\d+)", str(error))
        n = min(int(place[1]), len(lines)) if place else len(lines)
        if _UNSEEN_SPACE.match(lines[n - 1]):
            raise InputError(
                tr(
                    "{path}, line {n} has a no-break space outside quotes. Type a plain one.",
                    path=path,
                    n=str(n),
                )
            ) from error
        raise InputError(
            tr(
                "{path}, line {n} cannot be read: {line}. Write each key once, texts between "
                'straight quotes (title = "Partiel"), and numbers with a point (points = 1.5).',
                path=path,
                n=str(n),
                line=quoted(shortened(lines[n - 1], 60)),
            )
        ) from error
