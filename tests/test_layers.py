"""Imports point down the table in docs/architecture.md, through doors, and close no circle."""

import ast
import graphlib
import re
from pathlib import Path

import classicnlp
from tests.test_public_names import CHAPTER_MODULES

PACKAGE = Path(classicnlp.__file__).parent
PAGE = (PACKAGE.parent / "docs/architecture.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (`.*?) \|", PAGE.split("## Layers")[1].split("\n## ")[0], re.MULTILINE)
RANK = {name: -i for i, row in enumerate(ROWS) for name in re.findall(r"`(\w+)(?:/|\.py)`", row)}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def imported(path):
    """The package's modules that a file imports anywhere, even in a function or for its types."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for root, *parts in ((prefix + alias.name).split(".") for alias in node.names):
                if root == "classicnlp":
                    tries = (parts, [*parts, "__init__"], parts[:-1], [*parts[:-1], "__init__"])
                    yield next(module for module in map(".".join, tries) if module in MODULES)


def package(module):
    return module.split(".")[0]


GRAPH = {name: set(imported(path)) - {name} for name, path in MODULES.items()}
CROSSINGS = sorted((a, b) for a in GRAPH for b in GRAPH[a] if package(a) != package(b))


def test_imports_point_down():
    assert [(a, b) for a, b in CROSSINGS if RANK[package(b)] >= RANK[package(a)]] == []


def test_no_cycle():
    assert set(graphlib.TopologicalSorter(GRAPH).static_order()) == set(MODULES)


def test_packages_use_what_the_others_export():
    inside = [(a, b) for a, b in CROSSINGS if "." in b and not b.endswith(".__init__")]
    assert [(a, b) for a, b in inside if b not in CHAPTER_MODULES] == []


def test_a_folder_can_be_taken_in_at_a_glance():
    folders = [path.parent for path in MODULES.values() if path.stem != "__init__"]
    # Each command and each chapter's checks are one file, so these grow with the toolkit.
    lists = {PACKAGE / "cli", PACKAGE / "classroom/checks"}
    assert {folder for folder in set(folders) - lists if folders.count(folder) > 15} == set()
