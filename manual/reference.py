"""The API reference: a page for each package, on which mkdocstrings sets every exported name."""

import importlib
import inspect
import json
import pkgutil
import reprlib
from types import ModuleType
from typing import Any

import classicnlp
from manual import Files
from manual.docstrings import as_markdown

_INTERNAL = {"cli", "wording"}
_SUBPACKAGES = ["classroom.demos", "report.style"]


def packages() -> list[ModuleType]:
    """Those whose `__all__` is for users."""
    found = {module.name for module in pkgutil.iter_modules(classicnlp.__path__) if module.ispkg}
    names = sorted([*(found - _INTERNAL), *_SUBPACKAGES])
    return [classicnlp, *(importlib.import_module(f"classicnlp.{name}") for name in names)]


def pages(introduction: str) -> Files:
    """`reference.md` with its table of packages, and their pages."""
    files: Files = {}
    rows = ["| Package | Holds |", "|---|---|"]
    for package in packages():
        path = f"reference/{package.__name__}.md"
        files[path] = page(package)
        rows.append(f"| [`{package.__name__}`]({path}) | {_summary(package)} |")
    table = "\n".join(rows)
    return {"reference.md": introduction.replace("\n## ", f"\n{table}\n\n## ", 1)} | files


def page(package: ModuleType) -> str:
    names = sorted(package.__all__, key=str.lower)
    rows = [f"| [`{n}`](#{_anchor(package, n)}) | {_summary(getattr(package, n))} |" for n in names]
    parts = [
        f"# {package.__name__}",
        inspect.getdoc(package) or "",
        "\n".join(["| Name | Summary |", "|---|---|", *rows]),
    ]
    parts += [_entry(package, name) for name in names]
    for base in _cited_bases(package):
        options = {"heading": f"{base.__name__}, the base class", "members": False}
        parts.append(f"::: {base.__module__}.{base.__name__}\n    options: {json.dumps(options)}")
    return "\n\n".join(parts)


def _cited_bases(package: ModuleType) -> list[type]:
    """Classes that are not exported, but to which a subclass's docstring sends the reader."""
    classes = filter(inspect.isclass, (getattr(package, name) for name in package.__all__))
    cited = [b for c in classes for b in c.__mro__[1:] if f"`{b.__name__}`" in (c.__doc__ or "")]
    return [base for base in dict.fromkeys(cited) if base.__name__ not in package.__all__]


def _entry(package: ModuleType, name: str) -> str:
    value, anchor = getattr(package, name), _anchor(package, name)
    if not _has_docstring(value):
        return f"## `{name}` {{#{anchor}}}\n\n```python\n{name} = {_Values().repr(value)}\n```"
    options: dict[str, Any] = {"heading": name, "toc_label": name}
    if inspect.ismodule(value):
        ours = [n for n, v in vars(value).items() if getattr(v, "__module__", "") == anchor]
        options["members"] = [member for member in ours if not member.startswith("_")]
    return f"::: {anchor}\n    options: {json.dumps(options)}"


def _anchor(package: ModuleType, name: str) -> str:
    """Where the name is defined, since a function such as `confusion` has its module's name."""
    value = getattr(package, name)
    if inspect.isclass(value) or inspect.isfunction(value):
        return f"{value.__module__}.{value.__qualname__}"
    return f"{package.__name__}.{name}"


def _has_docstring(value: Any) -> bool:
    return inspect.isclass(value) or inspect.isfunction(value) or inspect.ismodule(value)


def _summary(value: Any) -> str:
    if not _has_docstring(value):
        return "A type." if hasattr(value, "__args__") else "A constant."
    first = (inspect.getdoc(value) or "").split("\n\n")[0].replace("\n", " ")
    return as_markdown(first.split(". ")[0].removesuffix(".") + ".")


class _Values(reprlib.Repr):
    """A constant's value, with long sets cut short and functions by their names."""

    def __init__(self) -> None:
        super().__init__()
        self.maxtuple = self.maxlist = 30
        self.maxother = 200

    def repr_function(self, value: Any, _level: int) -> str:
        return value.__name__
