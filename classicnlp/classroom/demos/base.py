"""What every demo shares. A page holds its state, and Python turns each state into a view.

Nothing is remembered between two requests, so any number of pages can use one demo. A view is
plain data, with its numbers already written in the locale: the browser only draws it.
"""

import threading
import warnings
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

from classicnlp.classroom.demos.fields import Fields
from classicnlp.classroom.demos.notebook import mimebundle, widget
from classicnlp.errors import InputError, ModelWarning
from classicnlp.report import get_locale, tr, using_locale
from classicnlp.wording import using_options

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Data: TypeAlias = dict[str, Any]

# Warning filters are global, and the models' caches are shared between the server's threads.
_ONE_AT_A_TIME = threading.RLock()


class Suggestion(NamedTuple):
    """A thing to try: what the page says, and how its state differs from the opening one."""

    text: str
    changes: Data


class Demo:
    """An interactive page. It shows itself in a notebook, and `serve` opens it in a browser."""

    name: ClassVar[str]
    _opening: Data  # The state of a fresh page.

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
        return self._answer({"locale": locale}) | {"opening": self._opening}

    def _all_labels(self) -> dict[str, str]:
        return self._labels() | {
            "title": self._heading()[0],
            "home": tr("All the demos"),
            "try": tr("Things to try"),
            "intro": self._heading()[1],
            "reset": tr("Start again"),
            "previous": tr("Step back"),
            "next": tr("Step forward"),
            "language": tr("Language of the page"),
            "silent": tr("Python does not answer. Is it still running?"),
        }

    def _repr_mimebundle_(self, **options: Any) -> Data:
        return mimebundle(repr(self), self.plot(), self._widget)

    def _widget(self) -> Any:
        return widget(self.name, self._first_reply(get_locale()), self._answer)

    def __repr__(self) -> str:
        return f"<Demo {self.name!r}>"
