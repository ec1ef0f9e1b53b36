"""What readers say about how they took their files: each thing once, however many the files."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from classicnlp.errors import listing, remark
from classicnlp.report import option, tr
from classicnlp.storage import FilePath


@dataclass
class _Notices:
    remarks: dict[str, None] = field(default_factory=dict)
    files: dict[str, dict[str, None]] = field(default_factory=dict)  # By their encoding.


_current: ContextVar[_Notices | None] = ContextVar("notices", default=None)


@contextmanager
def reading(*, silent: bool = False) -> Iterator[_Notices]:
    """Around a reader, or as its decorator. The outermost one makes the remarks, as it ends."""
    outer = _current.get()
    notices = _Notices() if silent else outer or _Notices()
    token = _current.set(notices)
    try:
        yield notices
    finally:  # A wrong encoding may well be what the reader failed on.
        _current.reset(token)
        if not (outer or silent):
            for encoding, paths in notices.files.items():
                remark(
                    tr(
                        "Read as {encoding}, not as Unicode: {paths}.[[ If the accents are wrong, "
                        "name the encoding with {option}.]]",
                        encoding=encoding,
                        paths=listing(paths, 3),
                        option=option("encoding"),
                    )
                )
            for message in notices.remarks:
                remark(message)


def note(message: str) -> None:
    """Remark on a choice that the reader made for the user."""
    with reading() as notices:
        notices.remarks[message] = None


def note_encoding(path: FilePath, encoding: str) -> None:
    with reading() as notices:
        notices.files.setdefault(encoding, {})[str(path)] = None


def at_line(path: FilePath, number: int) -> str:
    """The file and line, to start a message."""
    return tr("{path}, line {line}", path=path, line=str(number))
