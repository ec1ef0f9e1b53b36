"""The `classicnlp` command.

Each public module here is one command, with a function named `command`; a sub-package is a group
of commands. Only the module that was asked for is imported, so a quick command starts quickly.
"""

import contextlib
import difflib
import gc
import importlib
import io
import logging
import os
import pkgutil
import sys
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import ModuleType
from typing import NoReturn

import typer

import classicnlp
from classicnlp.cli._running.command import Command
from classicnlp.cli._running.overview import overview
from classicnlp.cli._shared.input import exists
from classicnlp.cli._shared.output import note, note_error
from classicnlp.errors import REMARKS, InputError, reason
from classicnlp.report import set_locale, tr
from classicnlp.wording import LOCALES

_HELP_FLAGS = ["-h", "--help"]


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run one command and exit: 0 on success, 2 on bad input."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    gc.set_threshold(50_000)  # Corpora are millions of small objects, with hardly a cycle.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output is a file that others read as UTF-8; a console keeps its own.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        with _telling():
            _run(arguments)
    except InputError as error:
        note_error(error)
        sys.exit(2)
    except MemoryError:
        note_error(tr("not enough memory for this input. Try a smaller one."))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes once more as it exits, which would fail again.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:  # A name too long, a folder that may not be listed, a full disk.
        path = error.filename or tr("input or output")
        note_error(tr("{path}: {reason}.", path=path, reason=reason(error)))
        sys.exit(2)
    sys.exit(0)


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


@contextlib.contextmanager
def _telling() -> Iterator[None]:
    """Print the library's warnings and remarks, each on one line."""
    handler, level = _Remarks(), REMARKS.level
    REMARKS.addHandler(handler)
    REMARKS.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_, **__: note(tr("Warning: {text}", text=text))
            yield
    finally:
        REMARKS.removeHandler(handler)
        REMARKS.setLevel(level)
        sys.stdout.flush()


def _run(arguments: list[str]) -> None:
    # Ahead of the parser, whose complaints are in the locale too.
    for flag, value in pairwise(part for word in arguments for part in word.split("=", 1)):
        if flag == "--locale" and value in LOCALES:
            set_locale(value)
    # The commands take `--locale`, so one typed before a command's name is handed on to it.
    first = arguments[0] if arguments else ""
    ahead = 2 if first == "--locale" else 1 if first.startswith("--locale=") else 0
    locale, arguments = arguments[:ahead], arguments[ahead:]
    if arguments == ["--version"]:
        typer.echo(f"classicnlp {classicnlp.__version__}")
    elif not arguments or arguments[0] in _HELP_FLAGS:
        typer.echo(overview())
    else:
        arguments = _with_default(arguments + locale)
        app = _group(sys.modules[__name__], arguments)
        typer.main.get_command(app).main(arguments, prog_name="classicnlp")


def _names(package: ModuleType) -> list[str]:
    return [m.name for m in pkgutil.iter_modules(package.__path__) if m.name[0] != "_"]


def _with_default(arguments: list[str]) -> list[str]:
    """A group's `DEFAULT` command runs when none is named: `study romans/`."""
    name, word = [*arguments, "", ""][:2]
    if name not in _names(sys.modules[__name__]) or word in _HELP_FLAGS:
        return arguments
    group = importlib.import_module(f"{__name__}.{name}")
    if not hasattr(group, "DEFAULT"):
        return arguments
    is_named = difflib.get_close_matches(word, _names(group), cutoff=1 if exists(word) else 0.8)
    return arguments if is_named else [name, group.DEFAULT, *arguments[1:]]


def _group(package: ModuleType, arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        help=getattr(package, "HELP", None),
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        context_settings={"help_option_names": _HELP_FLAGS},
    )
    app.callback()(lambda: None)  # Keeps it a group when a single command is loaded.
    names = _names(package)
    asked = [name for name in arguments[:1] if not name.startswith("-")]
    if asked and asked[0] not in names:
        near = difflib.get_close_matches(asked[0], names, n=1)
        raise InputError(
            tr(
                "No such command {name}.[[ Did you mean {near}?]] Choose from: {names}.",
                name=repr(asked[0]),
                near=repr(near[0]) if near else None,
                names=", ".join(names),
            )
        )
    for name in asked or names:
        module = importlib.import_module(f"{package.__name__}.{name}")
        if hasattr(module, "__path__"):
            app.add_typer(_group(module, arguments[1:]), name=name)
        else:
            app.command(name, cls=Command)(module.command)
    return app
