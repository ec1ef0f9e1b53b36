"""Reading a file's bytes and text. Every other reader starts here."""

import logging
import sys
import unicodedata
from pathlib import Path

from classicnlp.corpus.files.notices import note_encoding
from classicnlp.errors import InputError, check_limit, reason, warn
from classicnlp.report import tr
from classicnlp.storage import FilePath

MAX_FILE_BYTES = 500_000_000
# Web pages that declare one of these mean Windows-1252, as the HTML standard says.
_WESTERN = (None, "iso-8859-1", "latin1", "latin-1", "ascii", "us-ascii", "utf-16")

# Its remark on undecodable bytes names no file, and would come before the error for a binary one.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_bytes(path: FilePath) -> bytes:
    """A file's content; `-` is standard input."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        elif Path(path).is_dir():
            raise InputError(tr("{path} is a folder. Give one file.", path=path))
        else:
            _check_size(path, Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(
            tr("Cannot read {path}: {reason}.", path=path, reason=reason(error))
        ) from error
    _check_size(path, len(data))
    return data


def _check_size(path: FilePath, size: int) -> None:
    if size > MAX_FILE_BYTES:
        what, advice = tr("Bytes in {path}", path=path), tr("Split it into smaller files.")
        check_limit(what, size, MAX_FILE_BYTES, advice)


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """A file's text, in NFC and with `\\n` line ends.

    UTF-8, Windows-1252 and UTF-16 with a byte-order mark are read as they come; name any other
    `encoding`.
    """
    return decoded(read_bytes(path), path, encoding)


def read_lines(path: FilePath, encoding: str | None = None) -> list[str]:
    """A file's lines. Only line feeds end one: `str.splitlines` would shift parallel files."""
    text = read_text(path, encoding)
    return text.removesuffix("\n").split("\n") if text else []


def decoded(data: bytes, path: FilePath, encoding: str | None, *, is_html: bool = False) -> str:
    """The one place where bytes become text. A web page's declared charset counts."""
    if not data:
        return ""
    if encoding is None:
        from bs4.dammit import EncodingDetector, UnicodeDammit

        declared = EncodingDetector.find_declared_encoding(data, True) if is_html else None
        tried = ["utf-8", *([] if declared in _WESTERN else [str(declared)]), "windows-1252"]
        found = UnicodeDammit(data, user_encodings=tried)
        text, used = found.unicode_markup or "", found.original_encoding or "utf-8"
        if not used.startswith("utf") and "\0" not in text:
            note_encoding(path, used)
    else:
        text = _strictly(data, path, encoding)
    if "\0" in text:
        raise InputError(
            tr("{path} is not a text file: it holds a NUL. Save it as UTF-8 text.", path=path)
        )
    if "\ufffd" in text:
        warn(
            tr("Some characters of {path} are unreadable (\ufffd). Check its encoding.", path=path)
        )
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _strictly(data: bytes, path: FilePath, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        cause = tr(
            "the byte {byte} on line {line} is not of that encoding. Retype that character, or "
            "name another encoding",
            byte=f"0x{data[error.start]:02X}",
            line=str(data.count(b"\n", 0, error.start) + 1),
        )
    except (UnicodeError, LookupError):
        cause = tr("unknown encoding. Try utf-8, windows-1252 or mac-roman")
    raise InputError(
        tr("Cannot read {path} as {encoding}: {cause}.", path=path, encoding=encoding, cause=cause)
    )
