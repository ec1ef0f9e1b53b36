"""Imports point down the table in docs/architecture.md, and the package has no import cycle."""

import ast
import graphlib
from pathlib import Path

import classicnlp

PACKAGE = Path(classicnlp.__file__).parent
LAYERS = [
    "wording",
    "errors resources progress",
    "storage",
    "report",
    "text",
    "estimator",
    "corpus",
    "evaluation",
    "hmm ngram vectors",
    "retrieval classify",
    "translation",
    "crf adtree senses",
    "pipeline",
    "loading",
    "__init__",
    "classroom",
    "cli",
    "__main__",
]
RANK = {name: rank for rank, layer in enumerate(LAYERS) for name in layer.split()}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def imported(node):
    """The package's modules that `node` imports, those for type checking aside."""
    if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
        return
    names = []
    if isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    elif isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    for name in names:
        root, *parts = name.split(".")
        if root == "classicnlp":
            tries = (parts, [*parts, "__init__"], parts[:-1], [*parts[:-1], "__init__"])
            yield next(module for module in map(".".join, tries) if module in MODULES)
    for child in ast.iter_child_nodes(node):
        yield from imported(child)


GRAPH = {
    name: set(imported(ast.parse(path.read_text(encoding="utf-8")))) - {name}
    for name, path in MODULES.items()
}


def test_imports_point_down():
    edges = {(a.split(".")[0], b.split(".")[0], a) for a, found in GRAPH.items() for b in found}
    assert [(module, b) for a, b, module in edges if a != b and RANK[b] >= RANK[a]] == []


def test_no_cycle():
    assert set(graphlib.TopologicalSorter(GRAPH).static_order()) == set(MODULES)
