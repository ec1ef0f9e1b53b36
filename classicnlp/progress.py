"""A progress bar that appears only where a person is watching, and only for long work."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_DELAY_SECONDS = 1.0


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate over `items`, with a bar on a terminal or in a notebook."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    if not (on_terminal or "ipykernel" in sys.modules):
        return items
    # The plain bar, because tqdm.auto warns in notebooks that lack ipywidgets.
    from tqdm import tqdm

    return tqdm(items, desc=description, total=total, delay=_DELAY_SECONDS, leave=False)
