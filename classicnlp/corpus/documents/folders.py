"""Reading every document of a folder, and saying which files were skipped."""

import os
import unicodedata
from collections import Counter
from pathlib import Path

from classicnlp.corpus.documents.formats import SUFFIXES
from classicnlp.corpus.documents.structured import file_documents, is_tagged_table
from classicnlp.corpus.documents.texts import Documents
from classicnlp.corpus.documents.variables import natural
from classicnlp.errors import InputError, check_limit, listing, reason, warn
from classicnlp.progress import progress
from classicnlp.report import tr

MAX_FILES = 200_000


def read_folder(root: Path, encoding: str | None, table: object = None) -> Documents:
    """A file's id is its path in the folder, without the extension unless two files need it.

    Sub-folders are the variables `folder`, `folder2`… The `table` of variables is no document.
    """
    known = Path(table).resolve() if isinstance(table, str | Path) else None
    skipped: dict[str, str] = {}
    texts = {}
    for name, path in progress(_files(root, skipped), tr("Reading files")):
        if known and path.name == known.name and path.resolve() == known:
            continue
        try:
            if path.is_dir():
                raise InputError(tr("a link to a folder"))
            is_text = path.suffix.lower() in SUFFIXES and path.is_file()
            if not (is_text or is_tagged_table(path, encoding)):
                raise InputError(tr("not a {suffixes} file", suffixes=", ".join(SUFFIXES)))
            texts[name] = file_documents(path, encoding)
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
    documents = Documents({}, skipped)
    for name, inside in texts.items():
        stem = stems[name] if uses[stems[name]] == 1 else name
        for depth, folder in enumerate(name.split("/")[:-1], 1):
            for variables in inside.metadata.values():
                variables.setdefault(f"folder{depth}" if depth > 1 else "folder", folder)
        documents.adopt(inside, {id: f"{stem}#{id}" if len(inside) > 1 else stem for id in inside})
    return documents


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
    return sorted(((name_of(path), path) for path in paths), key=lambda item: natural(item[0]))
