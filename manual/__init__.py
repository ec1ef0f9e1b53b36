"""What `mkdocs build` adds to the pages of `docs/`. `hooks.py` is the door."""

from pathlib import Path

ROOT = Path(__file__).parent.parent

Files = dict[str, str | bytes]  # Pages and pictures, by their path in the site.
