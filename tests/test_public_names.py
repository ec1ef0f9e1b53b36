"""What a release made public stays: its names, methods, arguments and flags.

`public_names.txt` has one line for each callable or command. Running this module rewrites it, which
is right only when this test passes.
"""

import importlib
import inspect
from pathlib import Path

import typer

from classicnlp import cli

RELEASED = Path(__file__).with_name("public_names.txt")
PACKAGES = """report text corpus evaluation hmm ngram vectors retrieval classify translation crf
    adtree senses pipeline classroom classroom.demos"""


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


def python_names():
    for package in ["classicnlp", *(f"classicnlp.{name}" for name in PACKAGES.split())]:
        module = importlib.import_module(package)
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{package}.{name}", arguments(value)
            ours = [
                c for c in getattr(value, "__mro__", ()) if c.__module__.startswith("classicnlp")
            ]
            for member in {m for c in ours for m in vars(c) if not m.startswith("_")}:
                yield f"{package}.{name}.{member}", arguments(getattr(value, member))


def command_names(command, name="classicnlp"):
    yield (
        name,
        [flag for p in command.params for flag in (*p.opts, *p.secondary_opts) if flag[0] == "-"],
    )
    for child, sub in getattr(command, "commands", {}).items():
        yield from command_names(sub, f"{name}/{child}")


def public_names():
    return dict([*python_names(), *command_names(typer.main.get_command(cli._group(cli, [])))])


def test_nothing_released_is_gone():
    now, released = (
        public_names(),
        map(str.split, RELEASED.read_text(encoding="utf-8").splitlines()),
    )
    assert [name for name, *old in released if name not in now or set(old) - set(now[name])] == []


if __name__ == "__main__":
    lines = (" ".join([name, *found]) + "\n" for name, found in sorted(public_names().items()))
    RELEASED.write_text("".join(lines), encoding="utf-8")
