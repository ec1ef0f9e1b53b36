"""What every demo shares. A page holds its state, and Python turns each state into a view.

Nothing is remembered between two requests, so any number of pages can use one demo. A view is
plain data, with its numbers already written in the locale: the browser only draws it.
"""

import threading
import warnings
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from classicnlp.classroom.demos.fields import Fields
from classicnlp.classroom.demos.notebook import outputs, widget
from classicnlp.errors import InputError, ModelWarning
from classicnlp.report import get_locale, tr, using_locale
from classicnlp.wording import using_options

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Data: TypeAlias = dict[str, Any]

# Warning filters are global, and the models' caches are shared between the server's threads.
_ONE_AT_A_TIME = threading.RLock()


class Suggestion(NamedTuple):
    """A thing to try: what the page says, and what it changes in the opening state.

    The user's material stays, except for the fields that `changes` names.
    """

    text: str
    changes: Data


class Demo:
    """An interactive page. It shows itself in a notebook, and `serve` opens it in a browser."""

    name: ClassVar[str]
    _material: ClassVar[tuple[str, ...]]  # The fields that hold the user's own work.
    _sources: ClassVar[tuple[str, ...]] = ()  # Those of them that the model is made from.
    _opening: Data  # The state of a fresh page.
    _notices: Sequence[Callable[[], str]] = ()  # How the data was taken, in any locale.

    @staticmethod
    def _heading() -> tuple[str, str]:
        """The title, and one line that says what the demo shows."""
        raise NotImplementedError

    def plot(self) -> "Figure":
        """A still picture of the opening state."""
        raise NotImplementedError

    def _view(self, state: Fields) -> Data:
        raise NotImplementedError

    def _labels(self) -> dict[str, str]:
        raise NotImplementedError

    def _suggestions(self) -> list[Suggestion]:
        raise NotImplementedError

    def _view_with(self, /, **changes: Any) -> Data:
        """What the page draws once these fields of its opening state have changed."""
        with _ONE_AT_A_TIME, warnings.catch_warnings():
            warnings.simplefilter("ignore", ModelWarning)  # Views say the same in the locale.
            return self._view(Fields(self._opening, changes))

    def _answer(self, request: Any) -> Data:
        """The reply to `{"locale": …, "state": …}`: the wording, with a view or an error."""
        try:
            fields = Fields({"locale": get_locale(), "state": {}}, request)
            # A page has no flag and no keyword argument for a message to advise.
            with using_locale(fields.choice("locale", ("fr", "en"))), using_options({}):
                reply: Data = {"locale": get_locale(), "labels": self._all_labels()}
                reply["suggestions"] = [s._asdict() for s in self._suggestions()]
                try:
                    return reply | {"view": self._view_with(**fields.record("state"))}
                except InputError as error:
                    return reply | {"error": str(error)}
        except InputError as error:
            return {"error": str(error)}

    def _first_reply(self, locale: str) -> Data:
        fields = {"opening": self._opening, "material": self._material, "sources": self._sources}
        return self._answer({"locale": locale}) | fields | {"key": self._key}

    @cached_property
    def _key(self) -> str:
        """Where a page keeps its edits, which would make no sense on other data."""
        opening = self._opening, self._answer({"locale": "en"})
        return f"{self.name} {zlib.crc32(ascii(opening).encode())}"

    def _all_labels(self) -> dict[str, str]:
        return self._labels() | {
            "title": self._heading()[0],
            "home": tr("All the demos"),
            "try": tr("Things to try"),
            "intro": self._heading()[1],
            "notices": " ".join(notice() for notice in self._notices),
            "reset": tr("Start again"),
            "undo": tr("Back to my work"),
            "edited": tr("edited model"),
            "enlarge": tr("Full screen"),
            "rounded": tr("Values are rounded: a last digit may differ."),
            "previous": tr("Step back"),
            "next": tr("Step forward"),
            "language": tr("Language of the page"),
            "silent": tr("Python does not answer. Is it still running?"),
        }

    def _ipython_display_(self) -> None:
        from IPython.display import display

        shown = outputs(repr(self), self.plot(), self._widget)
        display(*shown, raw=True)  # type: ignore[no-untyped-call]

    def _widget(self) -> Any:
        return widget(self.name, self._first_reply(get_locale()), self._answer)

    def __repr__(self) -> str:
        return f"<Demo {self.name!r}>"
