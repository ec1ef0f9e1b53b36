"""What every command checks before it starts, so that a slip costs neither a file nor a wait."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand

from classicnlp.errors import InputError, check_choice, listing

_PICTURES = {"--plot", "--scree"}
_OUTPUTS = {"--save", "--out", "--run", "--toml", "--lexicon", "--vectors", *_PICTURES}


class Command(TyperCommand):
    """A command whose module names, in `TRAINING`, the parameters that `--model` would ignore."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:  # One line, like every other bad input.
            raise InputError(error.format_message()) from error

    def invoke(self, ctx: Any) -> Any:
        inputs: list[str] = []
        outputs: dict[str, str] = {}
        for parameter in self.params:
            value, flag = ctx.params.get(parameter.name), parameter.opts[0]
            values = value if isinstance(value, list | tuple) else [value]
            texts = [str(one) for one in values if isinstance(one, str | Path)]
            is_option, metavar = flag.startswith("-"), parameter.metavar or ""
            if "" in texts:
                what = f"The value of {flag}" if is_option else "An argument"
                raise InputError(f"{what} is empty. Fill it in, or leave it out.")
            # `evaluate search` reads its runs, which it takes several of.
            if flag in _OUTPUTS and metavar == "FILE" and not parameter.multiple:
                outputs |= dict.fromkeys([flag] if texts else [], "".join(texts))
            elif not is_option or "FILE" in metavar or metavar == "STEM":
                inputs += texts
        self._check_training_options(ctx)
        _check_outputs(outputs, inputs)
        return super().invoke(ctx)

    def _check_training_options(self, ctx: Any) -> None:
        names = getattr(sys.modules[self.callback.__module__], "TRAINING", ())
        given = [
            "/".join([parameter.opts[0], *parameter.secondary_opts])
            for parameter in self.params
            if parameter.name in names
            and ctx.get_parameter_source(parameter.name).name != "DEFAULT"
        ]
        if given and ctx.params["model"]:
            raise InputError(f"A saved model is trained already. Leave out {listing(given)}.")


def _check_outputs(outputs: dict[str, str], inputs: list[str]) -> None:
    taken: dict[str, str] = {}
    for flag, name in outputs.items():
        target = Path(os.path.realpath(name))
        try:
            if target.is_dir():
                raise InputError(f"Cannot write {name}: it is a folder. Give {flag} a file name.")
            if not target.parent.is_dir():
                raise InputError(f"Cannot write {name}: its folder does not exist.")
            if target.is_file() and any(_is_read(target, source) for source in inputs):
                raise InputError(f"{name} is an input of this command. Give {flag} another file.")
        except OSError as error:
            raise InputError(f"Cannot write {name}: {error.strerror}.") from error
        if flag in _PICTURES:
            check_choice("picture format", Path(name).suffix.lower()[1:], ("png", "svg", "pdf"))
        if (first := taken.setdefault(str(target), flag)) != flag:
            raise InputError(f"{first} and {flag} would both write {name}. Give two files.")


def _is_read(target: Path, source: str) -> bool:
    """Files are compared by identity, so that a link or another spelling is seen through."""
    identity = target.stat()
    for candidate in _files_of(source, target):
        with contextlib.suppress(OSError, ValueError):  # A sentence need not be a valid path.
            found = os.fstat(sys.stdin.fileno()) if candidate == "-" else Path(candidate).stat()
            if os.path.samestat(identity, found):
                return True
    return False


def _files_of(source: str, target: Path) -> Iterator[str | Path]:
    """What `source` may stand for: a file, C4.5 files, a corpus's files, a folder's documents."""
    from classicnlp.corpus import READERS, c45_stem, entries

    yield source
    yield from (f"{c45_stem(source)}.{part}" for part in ("names", "data", "test"))
    if source in entries() and (folder := entries()[source].folder):
        yield folder / target.name
    if Path(os.path.realpath(source)) in target.parents and target.suffix.lower() in READERS:
        yield target
