"""Run the benchmarks and rewrite their sections of docs/benchmarks.md.

Each public module has a `TITLE`, a docstring that gives its method, and `rows()`.
"""

import argparse
import importlib
import os
import pkgutil
import re
from pathlib import Path

from benchmarks._harness import Row

FOLDER = Path(__file__).parent
PAGE = FOLDER.parent / "docs" / "benchmarks.md"
TOPICS = [m.name for m in pkgutil.iter_modules([str(FOLDER)]) if not m.name.startswith("_")]


def line(row: Row) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"


def section(topic: str) -> str:
    module = importlib.import_module(f"benchmarks.{topic}")
    lines = [f"## {module.TITLE}", "", module.__doc__.strip(), ""]
    lines += ["| Work | classicnlp | Peer |", "|---|---|---|"]
    for row in module.rows():
        lines.append(line(row))
        print(lines[-1], flush=True)
    return "\n".join([f"<!-- {topic} -->", *lines, f"<!-- /{topic} -->"])


def write(topic: str, text: str) -> None:
    page = PAGE.read_text(encoding="utf-8")
    old = re.search(f"<!-- {topic} -->.*<!-- /{topic} -->", page, re.DOTALL)
    PAGE.write_text(page.replace(old[0], text) if old else f"{page}\n{text}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"some of: {', '.join(TOPICS)}")
    parser.add_argument("--dry", action="store_true", help="print only; leave the page alone")
    options = parser.parse_args()
    if not os.environ.get("CLASSICNLP_DATA"):
        parser.error("set CLASSICNLP_DATA to the folder of real corpora")
    if unknown := set(options.topics) - set(TOPICS):
        parser.error(f"unknown topic: {', '.join(sorted(unknown))}")
    for topic in options.topics or TOPICS:
        text = section(topic)
        if not options.dry:
            write(topic, text)


if __name__ == "__main__":
    main()
