"""`write_exercises`: everything that one exercise needs, in one folder."""

import os
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path

from classicnlp.classroom.exercises.conventions import Conventions, following, in_force
from classicnlp.classroom.exercises.roster import owners_of, told_apart
from classicnlp.classroom.exercises.series import Series, conventions_for
from classicnlp.classroom.exercises.topics import topic_named
from classicnlp.classroom.exercises.variants import Variant
from classicnlp.classroom.marking.scheme import EXAM_FILE, FILE_NAME, Entry, Scheme, read_scheme
from classicnlp.classroom.worksheets.earlier import codes_of, held_in, kept_locale, remade
from classicnlp.classroom.worksheets.files import FORMATS, contents, format_of
from classicnlp.classroom.worksheets.saving import save
from classicnlp.errors import InputError, check_choice, remark
from classicnlp.report import get_locale, option, tr, using_locale
from classicnlp.storage import FilePath


def write_exercises(
    topic: str,
    folder: FilePath,
    *,
    variants: int | None = None,
    roster: FilePath | Iterable[str] | None = None,
    seed: int | None = None,
    source: FilePath | None = None,
    sentence: str | Iterable[str] | None = None,
    reading: str | Iterable[str] | None = None,
    conventions: Conventions | FilePath | None = None,
    formats: Collection[str] = FORMATS,
    overwrite: bool = False,
    encoding: str | None = None,
) -> list[Variant]:
    """Write sheets, keys, a quiz, an answer table and the marking scheme, and return the variants.

    There is one variant for each name of `roster` (a file or a list), or `variants` of them. With
    neither and no seed, it is the canonical exercise. A missing `seed` is a secret one, which the
    folder keeps.

    A folder that holds this exercise already keeps its sheets, seed, material, conventions and
    formats, and gains what is new. Only `overwrite` replaces another exercise, or an edited file.
    """
    root = Path(folder)
    wanted = [formats] if isinstance(formats, str) else formats
    asked = {check_choice("format", name, FORMATS) for name in wanted}
    owners = told_apart(owners_of(roster, variants, encoding))
    earlier = _earlier(root, overwrite)
    kin = earlier if earlier and earlier.topic == topic else None
    is_own = source is not None or bool(sentence) or bool(reading)
    if seed is None and kin and (owners or not is_own or not overwrite):
        seed = kin.seed
    if seed is None and owners:
        seed = secrets.randbelow(10**12)
    kin = kin if kin and kin.seed == seed else None
    course, solve = conventions_for(topic, conventions), topic_named(topic).solve
    is_alike = kin and in_force(solve, kin.conventions | course) == in_force(solve, kin.conventions)
    course = kin.conventions if kin and is_alike else course
    material = kin.material if kin else []
    series = Series(topic, seed, source, sentence, encoding, material, course, reading)
    held = held_in(root, kin, series, owners, overwrite) if kin and is_alike else None
    if earlier and not held and not overwrite:
        raise InputError(
            tr(
                "{folder} holds another exercise ({topic}), whose sheets could no longer be "
                "marked. Choose another folder, or replace it with {option}.",
                folder=folder,
                topic=earlier.topic,
                option=option("overwrite", True),
            )
        )
    if kin and kin.material and not is_own:
        remark(
            tr(
                "The sheets are made from your own material, which {folder} has kept.",
                folder=folder,
            )
        )
    scheme = held or Scheme(topic, seed, get_locale(), {}, material=series.own)
    if not owners and (is_own or not held):
        owners = list(range(1, max(1, len(series.own)) + 1))
    # Numbered sheets on other material are further sheets, whereas a student has only one.
    codes = codes_of(owners, scheme.variants) if series.own == scheme.material else {}
    newcomers = [owner for owner in owners if owner not in codes]
    with using_locale(locale := kept_locale(root, scheme.locale, bool(newcomers))):
        sheets = {variant.code: variant for variant in remade(root, scheme.variants, series)}
        added = {owner: series.variant(owner) for owner in newcomers}
    entries = _entries(scheme, locale, sheets, added)
    sheets |= {variant.code: variant for variant in added.values()}
    codes |= {owner: variant.code for owner, variant in added.items()}
    updated = Scheme(
        topic, seed, locale, entries, material=series.own, conventions=series.conventions
    )
    files = _files(updated, scheme, list(sheets.values()), asked)
    save(root, files, updated, earlier, asked, overwrite)
    if held and owners:
        kept = len(held.variants)
        remark(
            tr(
                "Sheets added: {n}. The {kept} that {folder} held stay as they were.",
                n=len(entries) - kept,
                kept=kept,
                folder=folder,
            )
        )
    return [sheets[codes[owner]] for owner in owners] or list(sheets.values())


def _files(
    scheme: Scheme, before: Scheme, sheets: list[Variant], asked: set[str]
) -> dict[str, bytes]:
    """The formats asked for. The folder's others are made too, or else carried into `scheme`."""
    if before.pending or (scheme.variants.keys(), scheme.locale) != (
        before.variants.keys(),
        before.locale,
    ):
        asked = asked | set(filter(None, map(format_of, before.pending or before.files)))
    else:
        scheme.files = before.files
    with using_locale(scheme.locale):
        handouts = getattr(topic_named(scheme.topic), "handouts", dict)
        return contents(sheets, following(handouts, scheme.conventions)(), asked)


def _entries(
    scheme: Scheme, locale: str, sheets: dict[str, Variant], added: dict[int | str, Variant]
) -> dict[str, Entry]:
    """The marking scheme of the old sheets and the new."""
    entries = dict(scheme.variants)
    if locale != scheme.locale:
        entries |= {c: entries[c]._replace(steps=v.problem.steps) for c, v in sheets.items()}
    for owner, variant in added.items():
        number = 0 if isinstance(owner, str) else owner
        entry = Entry(variant.student, variant.problem.steps, variant.data, number)
        first = entries.setdefault(variant.code, entry)
        if (first.student, first.number or number) != (entry.student, number):
            raise InputError(tr("Two variants happen to have the same code. Choose another seed."))
        entries[variant.code] = entries.pop(variant.code)._replace(data=entry.data, number=number)
    return entries


def _earlier(root: Path, overwrite: bool) -> Scheme | None:
    if os.path.exists(root / EXAM_FILE):  # noqa: PTH110 (never raises)
        raise InputError(tr("{folder} holds an exam. Choose another folder.", folder=root))
    try:
        return read_scheme(root) if os.path.exists(root / FILE_NAME) else None  # noqa: PTH110 (never raises)
    except InputError:
        if overwrite:
            return None
        raise
