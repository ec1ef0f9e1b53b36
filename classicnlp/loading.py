"""`load`: from a saved file's kind to its class.

A file can name only a savable class that the toolkit exports, so opening a classmate's model runs
none of their code.
"""

import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath, Savable, read_model

_NO_MODELS = ("classroom", "cli")


def load(
    path: FilePath,
    *,
    functions: Iterable[Callable[..., Any]] | Mapping[str, Callable[..., Any]] = (),
) -> Any:
    """Read a model written by `model.save(path)`.

    A model trained with functions of your own (features, measures) holds only their names: pass
    them again in `functions`, as a list or by name.
    """
    if not isinstance(functions, Mapping):
        functions = {function.__name__: function for function in functions}
    return read_model(path, _class_of, functions)


def savable_classes() -> Iterator[type[Savable]]:
    """Those that the topics export. Packages load one by one, as the caller reads on."""
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    names = [f"classicnlp.{m.name}" for m in modules if m.ispkg and m.name not in _NO_MODELS]
    for name in sorted(names, key=lambda name: name not in sys.modules):
        package = importlib.import_module(name)
        for value in (getattr(package, export) for export in getattr(package, "__all__", ())):
            if isinstance(value, type) and issubclass(value, Savable):
                yield value


def _class_of(kind: str) -> type[Savable]:
    for found in savable_classes():
        if found.__name__ == kind:
            return found
    raise InputError(
        tr("It holds a {kind}, which this version lacks. Upgrade classicnlp.", kind=repr(kind))
    )
