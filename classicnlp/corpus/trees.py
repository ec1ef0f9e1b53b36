"""Phrase-structure trees in brackets, as in the Penn Treebank."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from classicnlp.corpus.files.plain import read_text
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath

if TYPE_CHECKING:
    from nltk import Tree


def read_trees(path: FilePath, encoding: str | None = None) -> list["Tree"]:
    """NLTK trees, each on one line or over several. An outer bracket with no label is dropped."""
    from nltk import Tree

    trees = []
    for line, source in _bracketed(read_text(path, encoding), path):
        try:
            tree = Tree.fromstring(source, remove_empty_top_bracketing=True)
        except ValueError:  # Nested too deeply.
            tree = None
        if not isinstance(tree, Tree) or not tree.leaves():
            raise _no_tree(path, line)
        trees.append(tree)
    if not trees:
        raise _no_tree(path, 1)
    return trees


def _bracketed(text: str, path: FilePath) -> Iterator[tuple[int, str]]:
    """Each outermost bracket, with the line where it opens. `#` starts a comment between two."""
    depth, first = 0, 0
    parts: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not depth and line.lstrip().startswith("#"):
            continue
        for part in re.findall(r"[()]|[^()\s]+", line):
            if not depth:
                first, parts = number, []
                if part != "(":
                    raise _no_tree(path, number)
            parts.append(part)
            depth += (part == "(") - (part == ")")
            if not depth:
                yield first, " ".join(parts)
    if depth:
        raise _no_tree(path, first)


def _no_tree(path: FilePath, line: int) -> InputError:
    return InputError(
        tr(
            "{path}, line {line}: this is no tree, or its brackets do not match. "
            "Write it like (S (NP il) (VP dort)).",
            path=path,
            line=str(line),
        )
    )
