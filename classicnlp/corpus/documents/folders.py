"""Reading every document of a folder, and saying which files were skipped."""

import os
import re
import unicodedata
from collections import Counter
from pathlib import Path

from classicnlp.corpus.documents.formats import READERS, file_text
from classicnlp.corpus.documents.texts import Documents
from classicnlp.errors import InputError, check_limit, listing, reason, warn
from classicnlp.progress import progress
from classicnlp.report import tr

MAX_FILES = 200_000


def read_folder(root: Path, encoding: str | None) -> Documents:
    """A file's id is its path in the folder, without the extension unless two files need it."""
    skipped: dict[str, str] = {}
    texts = {}
    for name, path in progress(_files(root, skipped), tr("Reading files")):
        try:
            if path.is_dir():
                raise InputError(tr("a link to a folder"))
            if path.suffix.lower() not in READERS or not path.is_file():
                raise InputError(tr("not a {suffixes} file", suffixes=", ".join(READERS)))
            if not (content := file_text(path, encoding)):
                raise InputError(tr("empty"))
            texts[name] = content
        except InputError as error:
            skipped[name] = clean_name(str(error).replace(f"{path} ", tr("it") + " ").rstrip("."))
    reasons = listing((f"{name} ({why})" for name, why in skipped.items()), 8)
    if not texts:
        raise InputError(
            tr(
                "The folder {root} is empty of readable documents.[[ Skipped: {reasons}. To read a "
                "table, name that file.]]",
                root=root,
                reasons=reasons or None,
            )
        )
    if skipped:
        warn(tr("Skipped in {root}: {reasons}.", root=root, reasons=reasons))
    stems = {name: name.rpartition(".")[0] for name in texts}
    uses = Counter([*stems.values(), *texts])
    return Documents({s if uses[s] == 1 else n: texts[n] for n, s in stems.items()}, skipped)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that the system or Word keeps for itself."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def clean_name(file_name: str) -> str:
    """macOS stores accents apart from their letters, and old archives hold names not in UTF-8."""
    return unicodedata.normalize("NFC", os.fsencode(file_name).decode(errors="replace"))


def _files(root: Path, skipped: dict[str, str]) -> list[tuple[str, Path]]:
    """Names and paths in natural order. Folders that cannot be opened go in `skipped`."""

    def name_of(path: Path) -> str:
        return clean_name(path.relative_to(root).as_posix())

    def unreadable(error: OSError) -> None:
        skipped[name_of(Path(error.filename))] = reason(error)

    paths: list[Path] = []
    what, advice = tr("Files in {root}", root=root), tr("Put the texts in one table.")
    for folder, folders, files in os.walk(root, onerror=unreadable):
        # A saved web page keeps its pictures and scripts in a folder beside it.
        pages = {Path(f).stem for f in files if f.lower().endswith((".html", ".htm"))}
        assets = {page + end for page in pages for end in ("_files", "_fichiers")}
        folders[:] = [f for f in folders if not is_hidden(f) and f not in assets]
        links = [f for f in folders if Path(folder, f).is_symlink()]  # Not followed: they may loop.
        paths += [Path(folder, f) for f in files + links if not is_hidden(f)]
        check_limit(what, len(paths), MAX_FILES, advice)
    return sorted(((name_of(path), path) for path in paths), key=lambda item: _natural(item[0]))


def _natural(name: str) -> list[str]:
    """A key that sorts d2 before d10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", name)]
