"""Putting files in a folder, so that neither a rerun nor a full disk loses anything."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path
from typing import Any, ClassVar, Protocol

from classicnlp.classroom.marking.scheme import RESPONSES, VERSION
from classicnlp.classroom.worksheets.files import format_of
from classicnlp.corpus import read_bytes
from classicnlp.errors import InputError, listing, reason, warn
from classicnlp.report import option, tr
from classicnlp.storage import write_file


class Kept(Protocol):
    """The file in which a folder keeps its exercise or its exam, and the others' checksums."""

    FILE: ClassVar[str]
    files: dict[str, str]
    pending: dict[str, str]

    def to_data(self) -> dict[str, Any]: ...


def save(
    root: Path,
    files: dict[str, bytes],
    scheme: Kept,
    earlier: Kept | None,
    asked: Collection[str],
    overwrite: bool,
) -> None:
    """Write `files` and the scheme, whose own `files` are the earlier ones that remain true.

    A file that the instructor has edited is replaced only with `overwrite`, and only if its
    format was `asked` for. Collected answers never are.
    """
    new = {name: _checksum(data) for name, data in files.items()}
    known = [earlier.files, earlier.pending, new] if earlier else [new]
    try:
        there = {path.relative_to(root).as_posix() for p in ("*", "*/*") for path in root.glob(p)}
        # The new names are tried as they are, since the system may ignore their case.
        names = (n for n in {*new, *(there & set().union(*known))} if (root / n).is_file())
        found = {name: _checksum(read_bytes(root / name)) for name in names}
        ours = {n: mark for n, mark in found.items() if any(mark == k.get(n) for k in known)}
        edited = (found.keys() & new.keys()) - ours.keys()
        spared = {n for n in edited if n == RESPONSES or format_of(n) not in (*asked, None)}
        if edited - spared and not overwrite:
            raise InputError(
                tr(
                    "In {folder}, {files} would be replaced, with any edits. Rename what you want "
                    "to keep, choose another folder, or use {option}.",
                    folder=root,
                    files=listing(sorted(edited - spared), 5),
                    option=option("overwrite", True),
                )
            )
        # The scheme goes first, with the seed and both checksums of each file, for a rerun.
        root.mkdir(parents=True, exist_ok=True)
        final, kept = scheme.files | new, {"version": VERSION} | scheme.to_data()
        write_file(root / scheme.FILE, _json(kept | {"files": ours, "pending": final}))
        for name, data in files.items():
            if name not in spared and found.get(name) != new[name]:
                (root / name).parent.mkdir(exist_ok=True)
                write_file(root / name, data)
        for name in ours.keys() - final.keys():  # They were another exercise's.
            (root / name).unlink()
        write_file(root / scheme.FILE, _json(kept | {"files": final}))
    except OSError as error:
        raise InputError(
            tr("Cannot write in {folder}: {reason}.", folder=root, reason=reason(error))
        ) from error
    if behind := sorted(name for name in spared if new[name] != known[0].get(name) or not earlier):
        warn(
            tr(
                "In {folder}, your changes to {files} were kept, so the new sheets are not there. "
                "Add them by hand; answers.csv has their names and codes.",
                folder=root,
                files=listing(behind, 5),
            )
        )


def _json(data: dict[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":"))


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
