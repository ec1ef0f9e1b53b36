"""`fetch`, the only code in the toolkit that uses the network."""

import hashlib
import logging
import tarfile
import tempfile
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

from classicnlp.corpus import catalogue
from classicnlp.errors import InputError
from classicnlp.progress import progress
from classicnlp.storage import FilePath, write_file

_TIMEOUT_SECONDS = 30


def fetch(name: str, folder: FilePath | None = None) -> Path:
    """Download a corpus, check it against its pinned SHA-256, and return its folder.

    It goes under `folder`, or else `CLASSICNLP_DATA`, or else the user's cache. Files that are
    already right are kept, so fetching again resumes a cut transfer or mends a damaged file.
    """
    entry = catalogue.info(name)
    if entry.is_bundled and entry.folder:
        return entry.folder
    target = Path(folder or catalogue.data_folders()[0]) / name
    missing = [file for file, pin in entry.files.items() if not _is_intact(target / file, pin)]
    if missing:
        try:
            target.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot create {target}: {error.strerror}.") from error
    with tempfile.TemporaryDirectory() as scratch:
        for file in progress(missing, name):
            write_file(target / file, _download(entry.files[file], scratch))
    return target


def _is_intact(path: Path, pin: dict[str, Any]) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == pin["sha256"]


def _download(pin: dict[str, Any], scratch: str) -> bytes:
    import pooch

    pooch.get_logger().setLevel(logging.ERROR)  # Library code never prints.
    url, checksum = pin["url"], pin.get("archive_sha256", pin["sha256"])
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    try:
        path = Path(pooch.retrieve(url, checksum, path=scratch, downloader=downloader))
    except OSError as error:
        raise InputError(
            f"Could not download {url} ({type(error).__name__}). Check the connection and fetch "
            "again; finished files are kept."
        ) from error
    except ValueError as error:
        raise InputError(
            f"{url} does not match its pinned checksum: the transfer was cut, or the file has "
            "changed. It was not kept. Fetch again."
        ) from error
    return _member(path, pin["archive_member"]) if "archive_member" in pin else path.read_bytes()


def _member(archive: Path, name: str) -> bytes:
    """One file's bytes. Nothing is extracted to disk, so the archive chooses no path."""
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            return zipped.read(name)
    with tarfile.open(archive) as tar:
        found = next(item for item in tar if PurePosixPath(item.name) == PurePosixPath(name))
        content = tar.extractfile(found)
        return content.read() if content else b""
