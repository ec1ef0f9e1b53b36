"""Trained steps kept on disk. The cache only saves time: whatever is wrong with it, work goes on.

A file's name holds a digest of all that its model depends on, so a stale one is never opened. A
cut one fails the zip's checksums, and is trained again.
"""

import contextlib
import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from classicnlp.corpus import Lexicon
from classicnlp.errors import InputError, reason, remark, warn
from classicnlp.report import tr
from classicnlp.storage import Savable, read_model

Model = TypeVar("Model", bound=Savable)

_MOST_KEPT = 5  # For each step.


def digest(parts: Iterable[str | Path]) -> str:
    """A short name for these texts and these files' contents."""
    whole = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            whole.update(_of_file(part, part.stat().st_mtime_ns))
        else:
            whole.update(hashlib.sha256(part.encode(errors="replace")).digest())
    return whole.hexdigest()[:16]


@cache  # Every step learns from the same large lexicon.
def _of_file(path: Path, modified: int) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def cached(
    step: str, key: str, kind: type[Model], train: Callable[[], Model], folders: Sequence[Path]
) -> Model:
    """The step from the first of `folders` that has it; or else trained, and kept in the last."""
    name = f"{step}-{key}.model"
    for path in (folder / name for folder in folders):
        with contextlib.suppress(OSError):  # The folder may be forbidden.
            if path.exists() and (model := _read(path, kind)):
                return model
    remark(tr("Training the step {step}. It is done once, and then kept.", step=repr(step)))
    model = train()
    try:
        folders[-1].mkdir(parents=True, exist_ok=True)
        model.save(folders[-1] / name)
    except (OSError, InputError) as error:
        cause = error.__cause__ or error
        warn(
            tr(
                "The step {step} cannot be kept in {folder} ({reason}), so it will be trained "
                "again next time.",
                step=repr(step),
                folder=folders[-1],
                reason=reason(cause) if isinstance(cause, OSError) else cause,
            )
        )
    with contextlib.suppress(OSError):
        kept = sorted(folders[-1].glob(f"{step}-{'?' * len(key)}.model"), key=_age)
        for path in kept[_MOST_KEPT:]:
            path.unlink()
    return model


def _read(path: Path, kind: type[Model]) -> Model | None:
    classes: dict[str, type[Savable]] = {kind.__name__: kind, Lexicon.__name__: Lexicon}
    with contextlib.suppress(InputError):
        if isinstance(model := read_model(path, classes.__getitem__, {}), kind):
            with contextlib.suppress(OSError):
                path.touch()  # What is in use is the last to be removed.
            return model
    remark(tr("{path} is damaged, and is not used.", path=path))
    return None


def _age(path: Path) -> float:
    return -path.stat().st_mtime
