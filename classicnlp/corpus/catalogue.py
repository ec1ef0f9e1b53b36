"""The catalogue: each folder of `corpora/` with a `corpus.toml` is one entry.

An entry with `[files]` is fetched; one without is bundled beside its `corpus.toml`.
"""

import os
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from classicnlp.corpus import loaders
from classicnlp.corpus.files.notices import reading
from classicnlp.errors import InputError, check_choice
from classicnlp.report import tr
from classicnlp.resources import bundled

DATA_VARIABLE = "CLASSICNLP_DATA"


@dataclass(frozen=True)
class Entry:
    """What the catalogue knows about a corpus."""

    name: str
    description: str
    kind: str
    language: str
    credit: str
    licence: str
    loader: str  # A function of `loaders`. It is given a split's paths.
    splits: dict[str, list[str]]  # Each split's file names or patterns. The first is the default.
    files: dict[str, dict[str, Any]] = field(default_factory=dict)
    official_copy: bool = True
    loader_takes_split: bool = False  # For splits that share their files.
    needs: list[str] = field(default_factory=list)  # Corpora that the loader is given last.

    @property
    def is_bundled(self) -> bool:
        return not self.files

    @property
    def size(self) -> int:
        """Bytes on disk."""
        if self.is_bundled:
            return sum(path.stat().st_size for path in bundled("corpora", self.name).iterdir())
        return sum(file["bytes"] for file in self.files.values())

    @property
    def folder(self) -> Path | None:
        """Where the whole corpus is on this machine, if it is."""
        if self.is_bundled:
            return bundled("corpora", self.name)
        needed = [name for split in self.splits for name in self.file_names(split)]
        folders = (root / self.name for root in data_folders())
        return next((f for f in folders if all((f / name).is_file() for name in needed)), None)

    def file_names(self, split: str) -> list[str]:
        """The files that a split is read from, in order."""
        patterns = self.splits[check_choice(tr("{name} split", name=self.name), split, self.splits)]
        if self.is_bundled:
            return patterns
        return [name for p in patterns for name in sorted(self.files) if Path(name).match(p)]


def data_folders() -> list[Path]:
    """Where fetched corpora are looked for: `CLASSICNLP_DATA` if set, then the user's cache."""
    import pooch

    chosen = os.environ.get(DATA_VARIABLE)
    return [*([Path(chosen).expanduser()] if chosen else []), Path(pooch.os_cache("classicnlp"))]


def entries() -> dict[str, Entry]:
    """Every corpus, by name."""
    paths = sorted(bundled("corpora").glob("*/corpus.toml"))
    return {path.parent.name: _entry(path, path.stat().st_mtime_ns) for path in paths}


@cache
def _entry(path: Path, version: int) -> Entry:
    """Every `load` asks for the catalogue, and parsing it takes longer than a small corpus."""
    return Entry(path.parent.name, **tomllib.loads(path.read_text(encoding="utf-8")))


def info(name: str) -> Entry:
    """A corpus's description, credit, licence, splits and size."""
    known = entries()
    return known[check_choice(tr("corpus"), name, known)]


def load(name: str, split: str | None = None) -> Any:
    """A bundled corpus, or one fetched before. It never touches the network.

    With no `split` it gives the training part.
    """
    entry = info(name)
    split = split or next(iter(entry.splits))
    names = entry.file_names(split)
    folder = entry.folder
    if folder is None:
        raise InputError(
            tr(
                "The corpus {name} is not on this machine. Run 'classicnlp corpus fetch {folder}', "
                "or set {variable} to a folder that holds it in '{folder}/'.",
                name=repr(name),
                folder=name,
                variable=DATA_VARIABLE,
            )
        )
    loader = getattr(loaders, entry.loader)
    paths = [folder / name for name in names]
    with reading(silent=True):  # How its files are read is no choice of the user's.
        return loader(paths, *[split] * entry.loader_takes_split, *map(load, entry.needs))
