"""Fixtures for every test: the locale, real corpora, and running a command."""

import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

# Test processes run side by side, so BLAS threads would only compete. Set before NumPy loads.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

import classicnlp as cn
from classicnlp import corpus
from classicnlp.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

if os.environ.get("CLASSICNLP_DATA"):  # Tests change folder, so a relative path would break.
    os.environ["CLASSICNLP_DATA"] = str(Path(os.environ["CLASSICNLP_DATA"]).resolve())


@pytest.fixture(autouse=True)
def english():
    cn.set_locale("en")


@pytest.fixture(scope="session")
def real():
    """`real("sequoia", "test")` loads a fetched corpus once, or skips the test."""
    loaded = {}

    def load(name, split=None):
        if corpus.info(name).folder is None:
            pytest.skip(f"needs the corpus {name}: fetch it, or set CLASSICNLP_DATA")
        if (name, split) not in loaded:
            loaded[name, split] = corpus.load(name, split)
        return loaded[name, split]

    return load


@pytest.fixture(scope="session")
def data_folder():
    """`data_folder("c45")` is that folder of CLASSICNLP_DATA, or skips the test."""

    def find(name):
        root = os.environ.get("CLASSICNLP_DATA")
        if not root or not Path(root, name).is_dir():
            pytest.skip(f"needs the folder {name} in CLASSICNLP_DATA")
        return Path(root, name)

    return find


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """`run("viterbi", "--json", stdin=b"")` runs a command in this process, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        cn.set_locale("en")
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run_command


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"real", "data_folder", "browser"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)
