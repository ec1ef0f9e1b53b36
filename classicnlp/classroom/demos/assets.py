"""The files that run in the browser. Both doors serve them from this one table."""

from functools import cache
from pathlib import Path


@cache
def assets() -> dict[str, str]:
    """The text of each module and style sheet, by file name."""
    paths = sorted((Path(__file__).parent / "static").iterdir())
    return {p.name: p.read_text(encoding="utf-8") for p in paths if p.suffix in (".js", ".css")}
