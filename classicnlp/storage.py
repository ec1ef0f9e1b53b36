"""Writing files atomically, and the model file: a zip of one JSON header and NumPy arrays.

Nothing is pickled, because students swap these files. A function is stored by name only, and
whoever loads the model supplies it again. The layout is in docs/formats.md.
"""

import contextlib
import io
import json
import os
import shutil
import uuid
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeAlias

import numpy as np

from classicnlp.errors import InputError, check_limit, reason
from classicnlp.wording import tr

FilePath: TypeAlias = str | os.PathLike[str]
State: TypeAlias = dict[str, Any]

FORMAT_VERSION = 1
MAX_MODEL_BYTES = 4_000_000_000
_HEADER = "classicnlp.json"
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}


def write_file(path: FilePath, content: str | bytes) -> None:
    """Write text (as UTF-8) or bytes, so that an interruption leaves any old file whole."""
    with writing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextlib.contextmanager
def writing(path: FilePath) -> Iterator[BinaryIO]:
    """A draft, which replaces `path` and takes its permissions if the block ends well."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        if Path(path).exists() and not Path(path).is_file():
            with Path(path).open("wb") as file:  # A pipe or a device cannot be replaced.
                yield file
            return
        try:
            with draft.open("xb") as file:
                if target.exists():  # Before the content, which may be private.
                    with contextlib.suppress(OSError):  # A USB key may have no permissions.
                        shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        why = reason(error) if target.parent.is_dir() else tr("its folder does not exist")
        raise InputError(tr("Cannot write {path}: {reason}.", path=path, reason=why)) from error


class Savable:
    """What can be saved: it turns into plain data and back. Its package must export it."""

    def to_state(self) -> State:
        """JSON values, tuples, sets, dicts, dense or sparse arrays, and other savables."""
        raise NotImplementedError

    @classmethod
    def from_state(cls, state: State) -> Self:
        """The inverse of `to_state`."""
        return cls(**state)

    def save(self, path: FilePath) -> None:
        """Write one file, which `classicnlp.load` reads."""
        arrays: list[np.ndarray] = []
        header = {"version": FORMAT_VERSION, "model": _encode(self, arrays)}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            _add(archive, _HEADER, json.dumps(header).encode())
            for number, array in enumerate(arrays):
                member = io.BytesIO()
                np.save(member, array, allow_pickle=False)
                _add(archive, f"{number}.npy", member.getvalue())
        write_file(path, buffer.getvalue())


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    # A bare ZipInfo has a fixed date, so the same model always gives the same bytes.
    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)


def _encode(value: Any, arrays: list[np.ndarray]) -> Any:
    """`value` as JSON. Every JSON object is a tag, so users' keys cannot be mistaken for one."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, list):
        return [_encode(item, arrays) for item in value]
    if isinstance(value, tuple):
        return {"tuple": _encode(list(value), arrays)}
    if isinstance(value, set | frozenset):
        return {type(value).__name__: _encode(sorted(value), arrays)}
    if isinstance(value, Savable):
        return {"model": [type(value).__name__, _encode(value.to_state(), arrays)]}
    if isinstance(value, Mapping):
        return {"dict": _encode([list(value), list(value.values())], arrays)}
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            return {"objects": _encode(value.tolist(), arrays)}
        arrays.append(value)
        return {"array": len(arrays) - 1}
    if getattr(value, "format", None) in ("csr", "csc"):
        parts = [value.data, value.indices, value.indptr, value.shape]
        return {value.format: _encode(parts, arrays)}
    if callable(value) and getattr(value, "__name__", "").isidentifier():
        return {"function": value.__name__}
    raise InputError(
        tr(
            "Cannot save {value}. If it is a function, define it with def and a name.",
            value=repr(value),
        )
    )


def read_model(
    path: FilePath,
    class_of: Callable[[str], type[Savable]],
    functions: Mapping[str, Callable[..., Any]],
) -> Any:
    """Read a model file. `class_of` maps a kind to its class."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            check_limit(
                tr("Bytes once unpacked"), size, MAX_MODEL_BYTES, tr("Train a smaller model.")
            )
            header = json.loads(archive.read(_HEADER))
            if header["version"] > FORMAT_VERSION:
                raise InputError(
                    tr(
                        "It has format {found}, from a newer classicnlp; this one reads "
                        "up to {known}. Upgrade classicnlp.",
                        found=header["version"],
                        known=FORMAT_VERSION,
                    )
                )
            decoder = _Decoder(archive, class_of, functions)
            return decoder.decode({"model": header["model"]["model"]})
    except InputError as error:
        raise InputError(tr("Cannot load {path}. {reason}", path=path, reason=error)) from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(
            tr("Cannot read {path}: {reason}.", path=path, reason=reason(error))
        ) from error
    except Exception as error:  # Damaged bytes fail in too many ways to list.
        raise InputError(
            tr(
                "{path} is not a classicnlp model, or it is cut short or damaged. "
                "Copy it again, or save the model again.",
                path=path,
            )
        ) from error


class _Decoder:
    """The inverse of `_encode`, for one open file."""

    def __init__(
        self,
        archive: zipfile.ZipFile,
        class_of: Callable[[str], type[Savable]],
        functions: Mapping[str, Callable[..., Any]],
    ) -> None:
        self.archive, self.class_of, self.functions = archive, class_of, functions
        self.missing: dict[str, None] = {}

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            is_flat = {list, dict}.isdisjoint(map(type, value))  # Such as a million words.
            return value if is_flat else [self.decode(item) for item in value]
        if not isinstance(value, dict):
            return value
        ((tag, content),) = value.items()
        content = self.decode(content)
        match tag:
            case "dict":
                return dict(zip(*content, strict=True))
            case "array":
                member = io.BytesIO(self.archive.read(f"{content}.npy"))
                return np.lib.format.read_array(member, allow_pickle=False)
            case "objects":
                return np.array(content, dtype=object)
            case "csr" | "csc":
                return _sparse(tag, *content)
            case "function":
                if content not in self.functions:
                    self.missing[content] = None
                return self.functions.get(content)
            case "model":
                return self._model(*content)
        return _COLLECTIONS[tag](content)

    def _model(self, kind: str, state: State) -> Savable:
        if self.missing:
            raise InputError(
                tr(
                    "It uses functions of your own, which a file cannot hold. Define them again "
                    "and pass them: classicnlp.load(path, functions=[{names}]).",
                    names=", ".join(self.missing),
                )
            )
        return self.class_of(kind).from_state(state)


def _sparse(layout: str, data: Any, indices: Any, indptr: Any, shape: tuple[int, int]) -> Any:
    from scipy import sparse

    matrix = getattr(sparse, f"{layout}_array")((data, indices, indptr), shape=shape)
    matrix.check_format(full_check=True)  # SciPy's kernels trust their indices.
    return matrix
