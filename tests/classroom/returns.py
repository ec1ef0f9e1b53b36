"""Notebooks as students would return them, made from ours. The benchmark uses them too."""

import json

from classicnlp.classroom.notebooks import chapters, version_of


def copy_of(name, *, solved=True, edits=(), first=(), last=()):
    """A notebook's text. Each of the `edits` (old, new) changes it; cells go `first` or `last`."""
    path = next(path for path in chapters() if path.stem.startswith(name))
    notebook = json.loads(version_of(path, solutions=solved))
    for cell in notebook["cells"]:
        lines = (line for line in cell["source"] if not line.strip().endswith(" SOLUTION"))
        cell["source"] = "".join(lines)
    for old, new in edits:
        cell = next(cell for cell in notebook["cells"] if old in cell["source"])
        cell["source"] = cell["source"].replace(old, new)
    notebook["cells"] = [*map(code, first), *notebook["cells"], *map(code, last)]
    return json.dumps(notebook)


def notebook_of(*cells):
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def code(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": []}
