"""`fetch`, the only code in the toolkit that uses the network."""

import hashlib
import logging
import random
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

from classicnlp.corpus import catalogue
from classicnlp.errors import InputError, reason, remark
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file

_TIMEOUT_SECONDS = 30
_WAITS = (1, 2, 4, 8, 16)  # Seconds before each new try, where the server names no delay.
_LONGEST_WAIT = 120
_TRIES_UNANSWERED = 3  # With no network, say so soon.
_BUSY = (408, 429, 500, 502, 503, 504)


def fetch(name: str, folder: FilePath | None = None) -> Path:
    """Download a corpus, check it against its pinned SHA-256, and return its folder.

    It goes under `folder`, or else `CLASSICNLP_DATA`, or else the user's cache. Files that are
    already right are kept, so fetching again resumes a cut transfer or mends a damaged file.
    """
    entry = catalogue.info(name)
    if entry.is_bundled and entry.folder:
        return entry.folder
    for needed in entry.needs:
        fetch(needed, folder)
    target = Path(folder or catalogue.data_folders()[0]) / name
    missing = [file for file, pin in entry.files.items() if not _is_intact(target / file, pin)]
    if missing:
        try:
            target.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                tr("Cannot create {path}: {reason}.", path=target, reason=reason(error))
            ) from error
    with tempfile.TemporaryDirectory() as scratch:
        for file in progress(missing, name):
            write_file(target / file, _download(entry.files[file], scratch))
    return target


def _is_intact(path: Path, pin: dict[str, Any]) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == pin["sha256"]


def _download(pin: dict[str, Any], scratch: str) -> bytes:
    path = _retrieve(pin["url"], pin.get("archive_sha256", pin["sha256"]), scratch)
    return _member(path, pin["archive_member"]) if "archive_member" in pin else path.read_bytes()


def _retrieve(url: str, checksum: str, scratch: str) -> Path:
    import pooch

    pooch.get_logger().setLevel(logging.ERROR)  # Library code never prints.
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    tries = 0
    while True:
        try:
            return Path(pooch.retrieve(url, checksum, path=scratch, downloader=downloader))
        except OSError as error:
            tries += 1
            if (wait := _wait_after(error, tries)) is None:
                raise InputError(_failure(url, error)) from error
        except ValueError as error:
            raise InputError(
                tr(
                    "{url} does not match its pinned checksum: the transfer was cut, or the file "
                    "has changed. It was not kept. Fetch again.",
                    url=url,
                )
            ) from error
        remark(tr("{url} did not come. Trying again in {n} s.", url=url, n=round(wait)))
        time.sleep(wait)


def _answer(error: OSError) -> tuple[int | None, str]:
    """The server's status, if it answered, and the delay that it asks for."""
    response = getattr(error, "response", None)
    if response is None:
        return None, ""
    delay = response.headers.get("Retry-After", "")
    # GitHub also says "too many requests" with a 403.
    is_spent = delay or response.headers.get("X-RateLimit-Remaining") == "0"
    return 429 if response.status_code == 403 and is_spent else response.status_code, delay


def _wait_after(error: OSError, tries: int) -> float | None:
    """Seconds to wait before trying again, or None if that would not help."""
    status, delay = _answer(error)
    most = len(_WAITS) + 1 if status in _BUSY else 1 if status or error.errno else _TRIES_UNANSWERED
    asked = float(delay) if delay.isdecimal() else None
    if tries >= most or (asked or 0) > _LONGEST_WAIT:
        return None
    # A class starts together, and must not come back together.
    return (_WAITS[tries - 1] if asked is None else asked) * random.uniform(1, 1.5)


def _failure(url: str, error: OSError) -> str:
    status, _ = _answer(error)
    if status == 429:
        return tr(
            "Could not download {url}: too many requests came from this address, which a whole "
            "class may share. Fetch again in a few minutes; finished files are kept. Or fetch on "
            "one machine, copy its folder, and set {variable} to the copy.",
            url=url,
            variable=catalogue.DATA_VARIABLE,
        )
    if status in (404, 410):
        return tr(
            "Could not download {url}: not found (HTTP {status}). The file has moved, so trying "
            "again will not help. Upgrade classicnlp, or set {variable} to a copy of the corpus.",
            url=url,
            status=status,
            variable=catalogue.DATA_VARIABLE,
        )
    cause = f"HTTP {status}" if status else reason(error) if error.errno else type(error).__name__
    return tr(
        "Could not download {url} ({cause}). Check the connection and fetch again; finished files "
        "are kept.",
        url=url,
        cause=cause,
    )


def _member(archive: Path, name: str) -> bytes:
    """One file's bytes. Nothing is extracted to disk, so the archive chooses no path."""
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            return zipped.read(name)
    with tarfile.open(archive) as tar:
        found = next(item for item in tar if PurePosixPath(item.name) == PurePosixPath(name))
        content = tar.extractfile(found)
        return content.read() if content else b""
