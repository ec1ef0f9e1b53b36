"""Reading a file's bytes and text. Every other reader starts here."""

import logging
import sys
import unicodedata
import warnings
from pathlib import Path

from classicnlp.errors import InputError, ModelWarning, check_limit
from classicnlp.storage import FilePath

MAX_FILE_BYTES = 500_000_000

# Its remark on undecodable bytes names no file, and would come before the error for a binary one.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_bytes(path: FilePath) -> bytes:
    """A file's content; `-` is standard input."""
    what, advice = f"Bytes in {path}", "Split it into smaller files."
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        elif Path(path).is_dir():
            raise InputError(f"{path} is a folder. Give one file.")
        else:
            check_limit(what, Path(path).stat().st_size, MAX_FILE_BYTES, advice)
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    check_limit(what, len(data), MAX_FILE_BYTES, advice)
    return data


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """A file's text, in NFC and with `\\n` line ends.

    UTF-8, Windows-1252 and UTF-16 with a byte-order mark are read as they come; name any other
    `encoding`.
    """
    data = read_bytes(path)
    if not data:
        return ""
    if encoding is None:
        from bs4 import UnicodeDammit

        text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    else:
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise InputError(f"Cannot read {path} as {encoding}: {error}.") from error
    if "\0" in text:
        raise InputError(f"{path} is not a text file: it holds a NUL. Save it as UTF-8 text.")
    if "\ufffd" in text:
        message = f"Some characters of {path} are unreadable (\ufffd). Check its encoding."
        warnings.warn(message, ModelWarning, stacklevel=2)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def read_lines(path: FilePath, encoding: str | None = None) -> list[str]:
    """A file's lines. Only line feeds end one: `str.splitlines` would shift parallel files."""
    text = read_text(path, encoding)
    return text.removesuffix("\n").split("\n") if text else []
