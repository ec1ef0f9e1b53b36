"""`write_exam`: the booklets, their keys and the table for the answers, in one folder."""

import json
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path

from classicnlp.classroom.exams.booklet import Booklet, drawn_orders
from classicnlp.classroom.exams.plan import Part, Plan, read_plan
from classicnlp.classroom.exams.record import KeptPart, Record, Seat, is_exam, read_record, seats_of
from classicnlp.classroom.exercises.names import identity
from classicnlp.classroom.exercises.roster import Student, owners_of
from classicnlp.classroom.exercises.series import MAX_VARIANTS, code_of
from classicnlp.classroom.exercises.variants import Variant
from classicnlp.classroom.marking.scheme import FILE_NAME, Entry, Scheme
from classicnlp.classroom.worksheets.earlier import kept_locale, remade
from classicnlp.classroom.worksheets.files import answer_tables, format_of, printed
from classicnlp.classroom.worksheets.saving import save
from classicnlp.errors import InputError, check_choice, check_integer, check_limit, remark
from classicnlp.report import get_locale, number, option, quoted, tr, using_locale
from classicnlp.storage import FilePath

FORMATS = ("pdf", "markdown", "latex")


def exam(path: FilePath, *, seed: int = 0, encoding: str | None = None) -> Booklet:
    """One booklet of the exam that this TOML file describes, to look it over."""
    plan = read_plan(path, _checked(seed), encoding)
    record = Record(seed, get_locale(), _subject(plan), {}, [])
    return _new_booklet(plan, record, 1)


def write_exam(
    path: FilePath,
    folder: FilePath,
    *,
    roster: FilePath | Iterable[str] | None = None,
    variants: int | None = None,
    seed: int | None = None,
    formats: Collection[str] = ("pdf",),
    overwrite: bool = False,
    encoding: str | None = None,
) -> list[Booklet]:
    """Write a booklet for each student of `roster`, or `variants` without a name, and return all.

    A missing `seed` is a secret one, which the folder keeps. On a folder of this exam, every
    booklet keeps its numbers, while the header, the points and the right answers follow the file.
    Only `overwrite` replaces another exam, or an edited file.
    """
    root, wanted = Path(folder), [formats] if isinstance(formats, str) else formats
    asked = {check_choice("format", name, FORMATS) for name in wanted}
    owners = owners_of(roster, variants, encoding)
    if (root / FILE_NAME).exists():
        raise InputError(tr("{folder} holds an exercise. Choose another folder.", folder=folder))
    earlier = read_record(root) if is_exam(root) else None
    if seed is None:
        seed = earlier.seed if earlier else secrets.randbelow(10**12)
    plan = read_plan(path, _checked(seed), encoding)
    record = Record(seed, get_locale(), _subject(plan), {}, [])
    held = (
        earlier if earlier and (earlier.seed, earlier.subject) == (seed, record.subject) else None
    )
    if earlier and not held:
        if not overwrite:
            raise InputError(
                tr(
                    "{folder} holds an exam with other parts or another seed, whose papers could "
                    "no longer be marked. Choose another folder, or replace it with {option}.",
                    folder=folder,
                    option=option("overwrite", True),
                )
            )
        owners = owners or [seat.rank or seat.student for seat in earlier.seats.values()]
    record.seats, newcomers = _seated(owners or [1] * (not held), held.seats if held else {})
    check_limit(tr("Students"), len(record.seats) + len(newcomers), MAX_VARIANTS, tr("Give fewer."))
    if held:
        record.locale = kept_locale(root, held.locale, bool(newcomers))
    there = set(filter(None, map(format_of, held.pending or held.files))) if held else set()
    with using_locale(record.locale):
        booklets = _held_booklets(root, plan, record, held) if held else []
        booklets += [_new_booklet(plan, record, owner) for owner in newcomers]
        record.parts = [_kept(part, booklets, record) for part in plan.parts]
        files = _files(booklets, record, asked | there)
    save(root, files, record, earlier, asked, overwrite)
    _tell_of_shared_problems(record)
    if held:
        remark(
            tr(
                "Booklets added: {n}. The {kept} that {folder} held keep their numbers.",
                n=len(newcomers),
                kept=len(held.seats),
                folder=folder,
            )
        )
    return booklets


def _tell_of_shared_problems(record: Record) -> None:
    for part in record.parts:
        sheets = (
            [repr(entry.data) for entry in part.scheme.variants.values()] if part.scheme else []
        )
        if len(sheets) > 2 * len(set(sheets)):
            remark(
                tr(
                    "Part {letter} is made from your material as it is: {n} different "
                    "{n:problem|problems} for {students} students.",
                    letter=part.letter,
                    n=len(set(sheets)),
                    students=len(sheets),
                )
            )


def _checked(seed: int) -> int:
    return check_integer("seed", seed, 0, 10**27)


def _subject(plan: Plan) -> str:
    parts = [
        [p.series.topic, p.series.own, p.series.conventions | {"formulas": None}]
        if p.series
        else [question.choices for question in p.questions]
        for p in plan.parts
    ]
    return code_of(json.dumps(parts, sort_keys=True))


def _seated(
    owners: list[Student | int], held: dict[str, Seat]
) -> tuple[dict[str, Seat], list[Student | int]]:
    """The folder's seats, with the roster's latest numbers and groups, and those who have none."""
    seats, taken = dict(held), set()
    newcomers: list[Student | int] = []
    for owner in owners:
        if isinstance(owner, int):
            newcomers += [owner] * all(seat.rank != owner for seat in held.values())
            continue
        # A late list may number its rows from 1 again, so the name must agree too.
        codes = [
            c
            for c in seats_of(owner, held)
            if identity(held[c].student.name) == identity(owner.name)
        ]
        if len(codes) > 1:
            raise InputError(
                tr(
                    "Several students are called {name}. Give their student numbers.",
                    name=quoted(owner.name),
                )
            )
        if not codes or codes[0] in taken:
            newcomers.append(owner)
            continue
        taken.add(codes[0])
        latest = (new or old for new, old in zip(owner, held[codes[0]].student, strict=True))
        seats[codes[0]] = held[codes[0]]._replace(student=Student(*latest))
    return seats, newcomers


def _held_booklets(root: Path, plan: Plan, record: Record, held: Record) -> list[Booklet]:
    sheets: dict[str, dict[str, Variant]] = {code: {} for code in held.seats}
    for part, kept in zip(plan.parts, held.parts, strict=True):
        if part.series and kept.scheme:
            for variant in remade(root, kept.scheme.variants, part.series):
                sheets[variant.code][part.letter] = variant
    return [
        Booklet(plan, seat.student, code, record.locale, sheets[code], seat.orders)
        for code, seat in record.seats.items()
    ]


def _new_booklet(plan: Plan, record: Record, owner: Student | int) -> Booklet:
    """It depends on the seed and on its owner alone. It takes a seat in `record`."""
    student, rank = (Student(""), owner) if isinstance(owner, int) else (owner, 0)
    who = rank or identity(f"{student.name} {student.number}")
    secret = f"{record.seed}/{record.subject}/{who!r}"
    if (code := code_of(secret)) in record.seats:
        raise InputError(tr("Two variants happen to have the same code. Choose another seed."))
    seat = record.seats[code] = Seat(student, rank, drawn_orders(plan, secret))
    variants = {part.letter: part.series.variant(who) for part in plan.parts if part.series}
    return Booklet(plan, student, code, record.locale, variants, seat.orders)


def _kept(part: Part, booklets: list[Booklet], record: Record) -> KeptPart:
    if not part.series:
        return KeptPart(part.letter, part.points, None, part.questions)
    entries = {
        b.code: Entry(b.student.name, variant.problem.steps, variant.data)
        for b in booklets
        for variant in [b.variants[part.letter]]
    }
    return KeptPart(
        part.letter, part.points, Scheme(part.series.topic, None, record.locale, entries), ()
    )


def _files(booklets: list[Booklet], record: Record, formats: set[str]) -> dict[str, bytes]:
    by_hand = {
        f"{part.letter}{n}": f" (points /{number(question.points)})"
        for part in record.parts
        for n, question in enumerate(part.questions, 1)
        if not question.answers
    }
    names = [item.name for item in record.items]
    header = [tr("name"), tr("student number"), tr("group"), "code"]
    header += [name + by_hand.get(name, "") for name in names]
    rows = [([*b.student, b.code], list(map(b.answers.get, names))) for b in booklets]
    documents = {
        "booklets": [b.sheet().page for b in booklets],
        "keys": [b.key().page for b in booklets],
    }
    return answer_tables(header, rows) | printed(documents, formats)
