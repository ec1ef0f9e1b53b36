"""No output replaces an input or another output, and each can be written."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from classicnlp.cli._shared.input import exists
from classicnlp.corpus import READERS, c45_stem, entries
from classicnlp.errors import InputError, check_choice, reason
from classicnlp.report import tr

_PICTURES = {"--plot", "--scree"}
OUTPUTS = {"--save", "--out", "--run", "--toml", "--lexicon", "--vectors", *_PICTURES}


def check_outputs(outputs: dict[str, str], inputs: list[str]) -> None:
    """`outputs` maps each flag to the file that it writes."""
    taken: dict[str, str] = {}
    for flag, name in outputs.items():
        target = Path(os.path.realpath(name))
        try:
            if target.is_dir():
                raise InputError(
                    tr(
                        "Cannot write {name}: it is a folder. Give {flag} a file name.",
                        name=name,
                        flag=flag,
                    )
                )
            if not target.parent.is_dir():
                raise _cannot_write(name, tr("its folder does not exist"))
            if target.is_file() and any(_is_read(target, source) for source in inputs):
                raise InputError(
                    tr(
                        "{name} is an input of this command. Give {flag} another file.",
                        name=name,
                        flag=flag,
                    )
                )
            if target.is_file():
                target.open("ab").close()  # Excel locks what it has open: say so before the work.
        except OSError as error:
            raise _cannot_write(name, reason(error)) from error
        if flag in _PICTURES:
            kind = Path(name).suffix.lower()[1:]
            check_choice(tr("picture format"), kind, ("png", "svg", "pdf"))
        # Windows and macOS take names that differ by their case for one file.
        if (first := taken.setdefault(str(target).casefold(), flag)) != flag:
            raise InputError(
                tr(
                    "{first} and {flag} would both write {name}. Give two files.",
                    first=first,
                    flag=flag,
                    name=name,
                )
            )


def files_of(source: str) -> list[str]:
    """The user's files that `source` stands for: itself, or the C4.5 files of that stem."""
    parts = (f"{c45_stem(source)}.{part}" for part in ("names", "data", "test"))
    return list(filter(exists, [source, *parts]))


def _cannot_write(name: str, why: str) -> InputError:
    return InputError(tr("Cannot write {path}: {reason}.", path=name, reason=why))


def _is_read(target: Path, source: str) -> bool:
    """Files are compared by identity, so that a link or another spelling is seen through."""
    identity = target.stat()
    for candidate in _candidates(source, target):
        with contextlib.suppress(OSError, ValueError):  # Standard input may be no file.
            found = os.fstat(sys.stdin.fileno()) if candidate == "-" else Path(candidate).stat()
            if os.path.samestat(identity, found):
                return True
    return False


def _candidates(source: str, target: Path) -> Iterator[str | Path]:
    """`target` may also be a corpus's file, or a folder's document."""
    yield from ["-"] if source == "-" else files_of(source)
    if source in entries() and (folder := entries()[source].folder):
        yield folder / target.name
    if Path(os.path.realpath(source)) in target.parents and target.suffix.lower() in READERS:
        yield target
