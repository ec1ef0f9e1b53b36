"""`write_exercises`: everything that one exercise needs, in one folder."""

import hashlib
import os
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path

from classicnlp.classroom.exercises.roster import checked_names, identity, read_roster
from classicnlp.classroom.exercises.variants import MAX_VARIANTS, Series, Variant
from classicnlp.classroom.marking.scheme import FILE_NAME, Entry, Scheme, read_scheme
from classicnlp.classroom.worksheets.files import FORMATS, RESPONSES, contents
from classicnlp.corpus import read_bytes
from classicnlp.errors import InputError, check_choice, check_integer, check_limit, listing
from classicnlp.report import get_locale
from classicnlp.storage import FilePath, write_file


def write_exercises(
    topic: str,
    folder: FilePath,
    *,
    variants: int | None = None,
    roster: FilePath | Iterable[str] | None = None,
    seed: int | None = None,
    source: FilePath | None = None,
    sentence: str | Iterable[str] | None = None,
    formats: Collection[str] = FORMATS,
    overwrite: bool = False,
    encoding: str | None = None,
) -> list[Variant]:
    """Write sheets, keys, a quiz, an answer table and the marking scheme, and return the variants.

    There is one variant for each name of `roster` (a file or a list), or `variants` of them. With
    neither and no seed, it is the canonical exercise. A missing `seed` is the folder's own, or
    else a secret one, which the folder keeps. Only `overwrite` replaces another exercise, or a
    file that was edited.
    """
    root = Path(folder)
    wanted = [formats] if isinstance(formats, str) else formats
    chosen = {check_choice("format", name, FORMATS) for name in wanted}
    owners = _owners(variants, roster, encoding)
    earlier = _earlier(root, overwrite)
    if seed is None and owners:
        kept = earlier.seed if earlier and earlier.topic == topic else None
        seed = secrets.randbelow(10**12) if kept is None else kept
    series = Series(topic, seed, source, sentence, encoding)
    made = [series.variant(owner) for owner in owners or range(1, max(1, len(series.own)) + 1)]
    entries = {variant.code: Entry(variant.student, variant.problem.steps) for variant in made}
    if len(entries) < len(made):
        raise InputError("Two variants happen to have the same code. Choose another seed.")
    if earlier and not overwrite:
        if (earlier.topic, earlier.seed) != (topic, seed) or _reassigns(earlier, entries):
            raise InputError(
                f"{folder} holds another exercise ({earlier.topic}), whose sheets could no longer "
                "be marked. Choose another folder, or replace it with --overwrite."
            )
        entries = earlier.variants | entries  # Sheets already handed out can still be marked.
    files = contents(made, series.module, chosen)
    _write(root, files, Scheme(topic, seed, get_locale(), entries), earlier, overwrite)
    return made


def _owners(
    variants: int | None, roster: FilePath | Iterable[str] | None, encoding: str | None
) -> list[int | str]:
    if roster is None:
        count = 0 if variants is None else check_integer("variants", variants, 1, MAX_VARIANTS)
        return list(range(1, count + 1))
    if variants is not None:
        raise InputError("Give a roster or a number of variants, not both.")
    is_file = isinstance(roster, str | os.PathLike)
    names = read_roster(roster, encoding) if is_file else checked_names(roster)  # type: ignore[arg-type]
    check_limit("Students", len(names), MAX_VARIANTS, "Split the roster, and keep the same seed.")
    return list(names)


def _earlier(root: Path, overwrite: bool) -> Scheme | None:
    try:
        return read_scheme(root) if os.path.exists(root / FILE_NAME) else None  # noqa: PTH110 (never raises)
    except InputError:
        if overwrite:
            return None
        raise


def _reassigns(earlier: Scheme, entries: dict[str, Entry]) -> bool:
    """Whether a student would get a second sheet, so that a name no longer tells which."""
    codes = {identity(entry.student): code for code, entry in earlier.variants.items()}
    named = ((code, entry.student) for code, entry in entries.items() if entry.student)
    return any(codes.get(identity(student), code) != code for code, student in named)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _write(
    root: Path, files: dict[str, bytes], scheme: Scheme, earlier: Scheme | None, overwrite: bool
) -> None:
    """Write the files, but lose nothing that the instructor has put in the folder."""
    recorded = earlier.files if earlier else {}
    scheme.files = {name: _checksum(data) for name, data in files.items()}
    try:
        there = {path.relative_to(root).as_posix() for p in ("*", "*/*") for path in root.glob(p)}
        found = {name: _checksum(read_bytes(root / name)) for name in there & {*files, *recorded}}
        ours = {n for n, mark in found.items() if mark in (recorded.get(n), scheme.files.get(n))}
        edited = sorted((found.keys() & files.keys()) - ours - {RESPONSES})
        if edited and not overwrite:
            raise InputError(
                f"In {root}, {listing(edited, 5)} would be replaced, with any edits. Rename what "
                "you want to keep, choose another folder, or use --overwrite."
            )
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if name != RESPONSES or name in ours or name not in found:  # Answers cannot be remade.
                write_file(root / name, data)
        write_file(root / FILE_NAME, scheme.to_json())
        for name in ours - files.keys():  # Left from an earlier run, and no longer true.
            (root / name).unlink()
    except OSError as error:
        raise InputError(f"Cannot write in {root}: {error.strerror}.") from error
