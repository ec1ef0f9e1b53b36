"""Tables of results as data frames."""

from collections.abc import Iterable, Mapping
from typing import Any

from classicnlp.errors import import_extra


def to_frame(columns: Mapping[str, Iterable[Any]]) -> Any:
    """A pandas DataFrame of these columns. Nothing else in the toolkit needs pandas."""
    pandas = import_extra("pandas", "classroom")
    return pandas.DataFrame({name: list(values) for name, values in columns.items()})
