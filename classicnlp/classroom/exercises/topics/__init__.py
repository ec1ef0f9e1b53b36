"""One public module for each topic. To add a topic, add a module with the members of `Topic`."""

import importlib
import pkgutil
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from classicnlp.errors import InputError, check_choice
from classicnlp.storage import FilePath

if TYPE_CHECKING:
    from classicnlp.classroom.exercises.problem import Problem


class Own(NamedTuple):
    """The instructor's material: a file, a sentence, or both."""

    path: FilePath | None
    sentence: str
    encoding: str | None

    @property
    def parts(self) -> list[str]:
        """The sentence, cut at each `|`."""
        return [part.strip() for part in self.sentence.split("|") if part.strip()]

    def file(self, content: str) -> FilePath:
        """The file, for a topic that cannot do without one."""
        if self.path is None:
            raise InputError(f"This topic also needs --from FILE (source= in Python): {content}.")
        return self.path


class Topic(Protocol):
    """A problem's data is plain values, the same in both locales.

    A module may also have `handouts()`, which maps file names to further pages, and
    `vary(data, random)`, which draws numbers near the instructor's own, or None.
    """

    POINT: str
    CREDIT: str  # Whose figures the canonical version uses, if they are not ours.

    def canonical(self) -> Any:
        """The data of the well-known version."""

    def draw(self, random: Random) -> Any:
        """A variant's data, or None. It is drawn again until it passes the checks."""

    def read(self, own: Own) -> Any:
        """The data in the instructor's material."""

    def solve(self, data: Any) -> "Problem":
        """The statement and the questions, with the library's answers."""


def topic_names() -> list[str]:
    modules = pkgutil.iter_modules(__path__)
    return [module.name.replace("_", "-") for module in modules if module.name[0] != "_"]


def topic_named(name: str) -> Topic:
    module = check_choice("topic", name, topic_names()).replace("-", "_")
    return cast(Topic, importlib.import_module(f"{__name__}.{module}"))
