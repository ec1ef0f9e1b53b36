"""The examples in docstrings and the Python blocks of the manual run."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```pycon\n(.*?)^```", re.DOTALL | re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def having(text, paths):
    found = [path for path in sorted(paths) if text in path.read_text(encoding="utf-8")]
    return [path.relative_to(ROOT).as_posix() for path in found]


@pytest.mark.parametrize("path", having(">>> ", (ROOT / "classicnlp").rglob("*.py")))
def test_docstrings(path):
    name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    result = doctest.testmod(importlib.import_module(name), optionflags=FLAGS)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("page", having("```pycon", [ROOT / "README.md", *ROOT.glob("docs/*.md")]))
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(BLOCK.findall((ROOT / page).read_text(encoding="utf-8")))
    test = doctest.DocTestParser().get_doctest(source, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert result.attempted
    assert not result.failed
