"""One module or folder for each topic, with the members of `Topic`. No list names them."""

import importlib
import pkgutil
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, Protocol, cast

from classicnlp.classroom.exercises.material import Own
from classicnlp.errors import check_choice
from classicnlp.report import tr

if TYPE_CHECKING:
    from classicnlp.classroom.exercises.problem import Problem

Draw = Callable[[Random], Any]


class Topic(Protocol):
    """A problem's data is plain values, the same in both locales.

    A module may also have `handouts()`, which maps file names to further pages, and
    `vary(data, random)`, which draws numbers near the instructor's own, or None. With
    `TAKES_READINGS = True`, its `read` uses `own.readings`. `check_conventions()` warns of one
    that another makes idle. Each of these functions receives the course's conventions that it
    names as keyword-only arguments; see `conventions.py`.
    """

    CREDIT: str  # Whose figures the canonical version uses, if they are not ours.

    def point(self) -> str:
        """What every variant shows, to end a sentence."""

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
    module = check_choice(tr("topic"), name, topic_names()).replace("-", "_")
    return cast(Topic, importlib.import_module(f"{__name__}.{module}"))
