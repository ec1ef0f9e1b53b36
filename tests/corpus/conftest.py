"""What the readers' tests share."""

import logging

import pytest


@pytest.fixture
def remarks(caplog):
    """`remarks()` gives those made so far."""
    caplog.set_level(logging.INFO, "classicnlp")
    return lambda: [record.getMessage() for record in caplog.records]


@pytest.fixture
def file(tmp_path):
    """`file(name, content)` writes text as UTF-8, or bytes as they are, and gives the path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
