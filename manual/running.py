"""Running the code that the manual shows, and writing its output as Jupyter would display it."""

import base64
import hashlib
import html
import logging
import os
import sys
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from classicnlp.storage import write_file
from manual import ROOT, Files

CACHE = ROOT / ".manual_cache"

# With fetched corpora hidden, every machine builds the same site, free of others' licences.
_PRELUDE = "import classicnlp.corpus.catalogue as _catalogue; _catalogue.data_folders = list"
_SCRATCH = "classicnlp-manual-"

_log = logging.getLogger("mkdocs.manual")


def outputs_of(name: str, sources: list[str]) -> list[list[Any]]:
    """What each cell displays in Jupyter. It is kept until the cells or the library change."""
    sources = [_PRELUDE, *sources]
    key = hashlib.sha256(repr((sources, _library())).encode()).hexdigest()[:16]
    kept = CACHE / f"{name}.{key}.ipynb"
    if not kept.exists():
        _log.info("Running %s", name)
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        with tempfile.TemporaryDirectory(prefix=_SCRATCH) as folder:
            client = NotebookClient(
                notebook,
                timeout=600,
                resources={"metadata": {"path": folder}},
                extra_arguments=["--log-level=ERROR"],
            )
            client.execute(env=os.environ | {"PYTHONPATH": str(ROOT), "OMP_NUM_THREADS": "1"})
        CACHE.mkdir(exist_ok=True)
        for stale in CACHE.glob(f"{name}.*.ipynb"):
            stale.unlink()
        write_file(kept, nbformat.writes(notebook))
    return [cell.outputs for cell in nbformat.read(kept, as_version=4).cells[1:]]


def displayed(outputs: list[Any], name: str, alt: str) -> tuple[str, Files]:
    """One cell's outputs as HTML, and the pictures that go in `figures/` beside its page."""
    parts, pictures = [], {}
    for output in outputs:
        data = output.get("data", {})
        if "image/png" in data:
            path = f"figures/{name}-{len(pictures) + 1}.png"
            pictures[path] = base64.b64decode(data["image/png"])
            image = f'<img src="{path}" alt="{html.escape(alt)}" loading="lazy">'
            parts.append(f'<a href="{path}">{image}</a>')
        elif "text/html" in data:
            parts.append(data["text/html"])
        elif output.get("name") != "stderr":  # Which holds progress bars.
            parts.append(f"<pre>{html.escape(data.get('text/plain') or output['text'])}</pre>")
    text = "\n".join(parts)
    for place in (str(ROOT), sys.prefix, f"{Path.home()}{os.sep}", _SCRATCH):
        if place in text:
            _log.warning("The output of %s shows a path of this machine: %s", name, place)
    return text and f'<div class="output" data-search-exclude>{text}</div>', pictures


@cache
def _library() -> str:
    """A digest of all else that an output depends on. No cell runs a command."""
    digest = hashlib.sha256(metadata.version("matplotlib").encode())
    for path in sorted([*ROOT.glob("classicnlp/**/*"), *ROOT.glob("corpora/**/*")]):
        if path.is_file() and not {"__pycache__", "cli"} & set(path.relative_to(ROOT).parts):
            digest.update(path.read_bytes())
    return digest.hexdigest()
