"""What a release made public stays: its names, methods, arguments, flags and notebook checks.

`public_names.txt` has one line for each callable, command or check. Running this module adds
today's names to it, which is right only at a release, and when this test passes.
"""

import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

import typer

import classicnlp
from classicnlp import cli
from classicnlp.classroom.checks import chapter_exercises, chapter_names
from classicnlp.classroom.notebooks import chapters

FILE = Path(__file__).with_name("public_names.txt")
RELEASED = {
    name: found for name, *found in map(str.split, FILE.read_text(encoding="utf-8").splitlines())
}


def chapter_modules():
    """Those that chapters import by name, or once did: students' copies depend on them."""
    notebooks = [json.loads(path.read_text(encoding="utf-8")) for path in chapters()]
    code = "\n".join("".join(cell["source"]) for book in notebooks for cell in book["cells"])
    names = {name.removeprefix("classicnlp.").rpartition(".")[0] for name in RELEASED}
    for module, members in re.findall(r"from classicnlp\.([\w.]+) import (\([^)]*|.*)", code):
        names |= {module, *(f"{module}.{member}" for member in re.findall(r"\w+", members))}
    root = Path(classicnlp.__file__).parent
    files = {".".join(p.relative_to(root).with_suffix("").parts) for p in root.glob("*/*.py")}
    return names & files


CHAPTER_MODULES = chapter_modules()


def arguments(value):
    """Positional arguments with their places, and keywords by name."""
    is_class = inspect.isclass(value) and not issubclass(value, Exception | dict | list | str)
    if not (is_class or inspect.isfunction(value) or inspect.ismethod(value)):
        return []
    found = [p for p in inspect.signature(value).parameters.values() if p.name != "self"]
    return [
        p.name if p.kind is p.KEYWORD_ONLY else f"{i}:{p.name}"
        for i, p in enumerate(found)
        if not p.name.startswith("_")
    ]


def exported(module):
    """A package's `__all__`; or what a chapter's module defines, or held when it was released."""
    return getattr(module, "__all__", None) or [
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (
            getattr(value, "__module__", None) == module.__name__
            or f"{module.__name__}.{name}" in RELEASED
        )
    ]


def python_names():
    packages = [m.name for m in pkgutil.iter_modules(classicnlp.__path__) if m.ispkg]
    doors = {*packages, "classroom.demos", *CHAPTER_MODULES} - {"cli", "wording"}
    for door in ["classicnlp", *(f"classicnlp.{name}" for name in doors)]:
        module = importlib.import_module(door)
        for name in exported(module):
            value = getattr(module, name)
            yield f"{door}.{name}", arguments(value)
            ours = [
                c for c in getattr(value, "__mro__", ()) if c.__module__.startswith("classicnlp")
            ]
            for member in {m for c in ours for m in vars(c) if not m.startswith("_")}:
                yield f"{door}.{name}.{member}", arguments(getattr(value, member))


def command_names(command, name="classicnlp"):
    yield (
        name,
        [flag for p in command.params for flag in (*p.opts, *p.secondary_opts) if flag[0] == "-"],
    )
    for child, sub in getattr(command, "commands", {}).items():
        yield from command_names(sub, f"{name}/{child}")


def public_names():
    checks = [(f"check/{chapter}", list(chapter_exercises(chapter))) for chapter in chapter_names()]
    commands = command_names(typer.main.get_command(cli._group(cli, [])))
    return dict([*python_names(), *commands, *checks])


def test_nothing_released_is_gone():
    now = public_names()
    assert [n for n, old in RELEASED.items() if n not in now or set(old) - set(now[n])] == []


if __name__ == "__main__":
    lines = (" ".join([name, *found]) + "\n" for name, found in sorted(public_names().items()))
    FILE.write_text("".join(lines), encoding="utf-8")
