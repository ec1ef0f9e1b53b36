"""How reports and pictures abridge clusters."""

from collections.abc import Sequence
from typing import Any

from classicnlp.report import tr

MOST_CLUSTERS, _MOST_WORDS = 30, 18


def clusters_left_out(n: int) -> str:
    return tr("{n} smaller {n:cluster is|clusters are} left out.", n=n) if n > 0 else ""


def some_members(items: Sequence[Any]) -> str:
    return ", ".join(map(str, items[:_MOST_WORDS])) + ("…" if len(items) > _MOST_WORDS else "")
