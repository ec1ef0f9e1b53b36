"""The sheets that a folder already holds, made again exactly as they were handed out."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from classicnlp.classroom.exercises.first_draws import first_draw
from classicnlp.classroom.exercises.names import identity, only_part_of
from classicnlp.classroom.exercises.series import Series
from classicnlp.classroom.exercises.variants import Variant
from classicnlp.classroom.marking.scheme import ANSWERS, Entry, Scheme
from classicnlp.corpus import read_bytes
from classicnlp.errors import InputError, listing, remark, warn
from classicnlp.report import get_locale, tr
from classicnlp.wording import Chosen


def held_in(
    root: Path, earlier: Scheme, series: Series, owners: Sequence[int | str], overwrite: bool
) -> Scheme | None:
    """What a folder of the same topic and seed keeps; None if this is another exercise."""
    entries = _with_data(earlier, series)
    if _is_printed(root, entries):
        if overwrite:
            return None
        raise InputError(
            tr(
                "{folder} holds another exercise, made from your own file or sentences. To add to "
                "it, give the same ones again. Or else choose another folder.",
                folder=root,
            )
        )
    material = earlier.material
    if series.own and any(entry.data is None for entry in earlier.variants.values()):
        # The first release kept no material: this is it if it gives the sheets' codes.
        last = list(entries.items())[-1]
        is_same = series.variant(last[1].student or last[1].number or 1).code == last[0]
        material = series.own if is_same else material
    has_sheet = codes_of([owner for owner in owners if isinstance(owner, str)], entries)
    if series.own != material and (overwrite or has_sheet):
        return None
    if any(entries[code].data is None for code in has_sheet.values()):
        return None
    return replace(earlier, variants=entries, material=material)


def _with_data(scheme: Scheme, series: Series) -> dict[str, Entry]:
    """The entries, with the data that the first release did not keep drawn again where it can be.

    A sheet's code is a digest of its data, so an equal code proves that it is the same sheet.
    """
    entries, draw = dict(scheme.variants), first_draw(scheme.topic)
    for source in (series, Series(scheme.topic, scheme.seed, conventions=scheme.conventions)):
        lacking = [entry.student for entry in entries.values() if entry.data is None]
        numbers = (
            range(1, sum(not e.student for e in entries.values()) + 1) if "" in lacking else ()
        )
        for owner in [*filter(None, lacking), *numbers]:
            if (variant := source.variant(owner, draw)).code in entries:
                number = 0 if isinstance(owner, str) else owner
                entries[variant.code] = entries[variant.code]._replace(
                    data=variant.data, number=number
                )
    return entries


def _is_printed(root: Path, entries: Mapping[str, Entry]) -> bool:
    """Whether the folder's files hold a sheet that cannot be made again."""
    lacking = [code for code, entry in entries.items() if entry.data is None]
    with contextlib.suppress(InputError):
        table = read_bytes(root / ANSWERS)
        return any(code.encode() in table for code in lacking)
    return bool(lacking)


def remade(root: Path, entries: Mapping[str, Entry], series: Series) -> Iterator[Variant]:
    for code, entry in entries.items():
        if entry.data is None:
            continue
        try:
            variant = series.remade(code, entry.student, entry.data)
            pairs = zip(entry.steps, variant.answers.values(), strict=True)
            if not all(step.matches(answer, step.answer) for step, answer in pairs):
                raise ValueError("other answers")
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
            raise InputError(
                tr(
                    "Sheet {code} of {folder} cannot be printed again as it was. It can still be "
                    "marked; write the new sheets in another folder.",
                    code=code,
                    folder=root,
                )
            ) from error
        yield variant


def codes_of(owners: Sequence[int | str], entries: Mapping[str, Entry]) -> dict[int | str, str]:
    """The code of each owner who has a sheet already."""
    named = {identity(entry.student): code for code, entry in entries.items() if entry.student}
    numbered = {entry.number: code for code, entry in entries.items() if entry.number}
    found = {o: named.get(identity(o)) if isinstance(o, str) else numbered.get(o) for o in owners}
    # The first release kept half of each name under some headers. One such name may be a new
    # student's; most of a class cannot be.
    free = [who for who, code in named.items() if code not in found.values()]
    halves = {
        owner: named[who]
        for owner, code in found.items()
        if not code and isinstance(owner, str) and (who := only_part_of(owner, free))
    }
    if len(set(halves.values())) == len(halves) > max(1, len(owners) / 2):
        pairs = listing((f"{name} → {entries[code].student}" for name, code in halves.items()), 3)
        warn(
            tr(
                "These students keep the sheets that they have under a shorter name: {pairs}.",
                pairs=pairs,
            )
        )
        found.update(halves.items())
    return {owner: code for owner, code in found.items() if code}


def kept_locale(root: Path, locale: str, has_newcomers: bool) -> str:
    """A folder changes language only when that is asked for, and not as students are added."""
    if get_locale() == locale or (not has_newcomers and (Chosen.here.get() or Chosen.everywhere)):
        return get_locale()
    remark(
        tr(
            "The sheets of {folder} stay in their language ({locale}).",
            folder=root,
            locale=locale,
        )
    )
    return locale
