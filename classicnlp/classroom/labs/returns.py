"""What a class handed in: the files of a folder or a zip, and whose they are."""

import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from classicnlp.classroom.exercises.names import identity
from classicnlp.classroom.exercises.roster import Student
from classicnlp.classroom.exercises.spelling import folded
from classicnlp.errors import InputError, check_limit, listing, warn
from classicnlp.report import tr
from classicnlp.storage import FilePath

Files = dict[PurePosixPath, Path]  # Where each file is, by the name under which it came.

MAX_FILES, MAX_MEGABYTES = 20_000, 2_000
# The number is Moodle's own for this assignment, not the student's.
_MOODLE = re.compile(r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_")
_UTF8_FLAG = 0x800


@dataclass
class Return:
    """One student's files. They are not `listed` if the roster does not have them."""

    student: Student
    listed: bool = True
    files: Files = field(default_factory=dict)

    @property
    def notebooks(self) -> Files:
        return {name: path for name, path in self.files.items() if is_notebook(name)}


def holds_notebooks(path: FilePath) -> bool:
    """Whether this is a notebook, a zip, or a folder with either in it."""
    found = Path(path).rglob("*") if Path(path).is_dir() else [Path(path)]
    return any(file.suffix.lower() in (".ipynb", ".zip") for file in found)


def is_notebook(name: PurePosixPath) -> bool:
    """A browser may save one as `tp.ipynb.txt` or `tp.ipynb.json`."""
    return name.name.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))


def collect(path: Path, scratch: Path) -> Files:
    """Every file. Zips are unpacked into `scratch`, and so are the zips inside them."""
    if not path.exists():
        raise InputError(
            tr("Cannot read {path}: {reason}.", path=path, reason=tr("No such file or directory"))
        )
    if path.is_dir():
        files = dict(_walk(path))
    elif is_notebook(name := PurePosixPath(path.name)):
        files = {name: path}
    else:
        files = dict(_walk(_unzip(path, path, scratch)))
    for _ in range(2):
        for name in [name for name in files if name.suffix.lower() == ".zip"]:
            try:
                inside = dict(_walk(_unzip(files[name], name, scratch)))
            except InputError as error:
                warn(str(error))
                files[name.with_name(f"{name.name}?")] = files.pop(name)
                continue
            del files[name]
            for inner, file in inside.items():
                # `tp.zip` may stand beside the folder `tp` that it was made from.
                wanted = name.with_suffix("") / inner
                files[name / inner if wanted in files else wanted] = file
    return files


def _walk(folder: Path) -> Iterator[tuple[PurePosixPath, Path]]:
    """Not the hidden files that Jupyter and macOS leave."""
    for count, file in enumerate(folder.rglob("*"), 1):
        if count > MAX_FILES:
            check_limit(tr("Files"), count, MAX_FILES, tr("Mark one class at a time."))
        name = PurePosixPath(unicodedata.normalize("NFC", file.relative_to(folder).as_posix()))
        if file.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
            yield name, file


def _unzip(path: Path, shown: object, scratch: Path) -> Path:
    from bs4.dammit import UnicodeDammit

    folder = Path(mkdtemp(dir=scratch))
    try:
        with zipfile.ZipFile(path) as archive:
            members, advice = archive.infolist(), tr("Mark one class at a time.")
            size = sum(member.file_size for member in members) >> 20
            check_limit(tr("Megabytes in {path}", path=shown), size, MAX_MEGABYTES, advice)
            check_limit(tr("Files"), len(members), MAX_FILES, advice)
            for member in members:
                if not member.flag_bits & _UTF8_FLAG:  # macOS writes UTF-8 without saying so.
                    name = UnicodeDammit(member.filename.encode("cp437"), ["utf-8", "cp850"])
                    member.filename = name.unicode_markup or member.filename
                archive.extract(member, folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise InputError(
            tr(
                "{path} cannot be opened as a zip: it is damaged, locked, or of another kind.",
                path=shown,
            )
        ) from error
    return folder


def by_student(files: Files, subject: str, roster: list[Student]) -> list[Return]:
    """Outside Moodle, a notebook's path names its student, once the `subject` is taken out."""
    notebooks = [name for name in files if is_notebook(name)]
    shared = (
        set.intersection(*(set(name.parts[:-1]) for name in notebooks)) if notebooks[1:] else set()
    )
    returns: dict[object, Return] = {}
    strays = []
    for name, file in sorted(files.items()):
        if moodle := _MOODLE.search(str(name)):
            label, key = moodle["name"], moodle["id"]
        else:
            label = _label([part for part in name.parts if part not in shared], subject)
            key = identity(label) or str(name)
        known = _on_roster(label, roster)
        if moodle and not known:  # A namesake may have put their number in the file's name.
            namesakes = [s for s in roster if identity(s.name) == identity(label)]
            known = _on_roster(f"{label} {str(name)[moodle.end() :]}", namesakes)
        if not (moodle or known or is_notebook(name)):
            strays.append(name)
            continue
        new = Return(known or Student(label), listed=bool(known or not roster))
        # Moodle tells namesakes apart, even where the roster cannot.
        found = returns.setdefault(key if moodle else known or key, new)
        found.files[name] = file
        if known:
            found.student, found.listed = known, True
    if strays:
        warn(tr("Not notebooks, so not marked: {files}.", files=listing(strays)))
    return sorted(returns.values(), key=lambda found: folded(found.student.name))


def _label(parts: list[str], subject: str) -> str:
    """`Martin_Léa/tp1-viterbi (1).ipynb` gives `Martin Léa`."""
    titles = [subject, *re.findall(r"^tp\d+", subject)]
    noise = rf"(?<![^\W_])(?:{'|'.join(map(re.escape, titles))})(?![^\W_])|\(\d+\)|_"
    bare = [*parts[:-1], re.sub(r"(?i)\.ipynb.*|\.\w+$", "", parts[-1])]
    cleaned = (" ".join(re.sub(noise, " ", part, flags=re.I).split()).strip("- ") for part in bare)
    return " ".join(dict.fromkeys(filter(None, cleaned))) or parts[-1]


def _on_roster(label: str, roster: list[Student]) -> Student | None:
    """The one student whose number or name is in the label, or whose name it is a part of."""
    words = set(folded(label))
    for fits in (
        lambda student: bool(student.number) and set(folded(student.number)) <= words,
        lambda student: set(folded(student.name)) == words,
        lambda student: set(folded(student.name)) < words,
        lambda student: bool(words) and words < set(folded(student.name)),
    ):
        if found := list(filter(fits, roster)):
            return found[0] if len(found) == 1 else None
    return None
