"""The table of equations: each function that it names becomes a link to its source."""

import inspect
import pkgutil
import re
import textwrap
from pathlib import Path
from typing import Any

from manual import ROOT, Files

_NAME = re.compile(r"`([a-z]\w*(?:\.\w+)+)`")


def names(page: str) -> list[str]:
    """The functions that the page names, such as `hmm.viterbi.best_path`."""
    return list(dict.fromkeys(_NAME.findall(page)))


def function(name: str) -> Any:
    found = pkgutil.resolve_name(f"classicnlp.{name}")
    return inspect.unwrap(found.fget if isinstance(found, property) else found)


def pages(page: str) -> Files:
    """`equations.md` with its links, and a page of source for each package."""
    listings: dict[str, str] = {}
    for name in names(page):
        package, found = name.split(".")[0], function(name)
        path = Path(inspect.getfile(found)).resolve().relative_to(ROOT.resolve()).as_posix()
        source = textwrap.dedent(inspect.getsource(found))
        listings.setdefault(package, f"# The source of `{package}`\n")
        listings[package] += (
            f'\n## `{found.__qualname__}` {{#{name}}}\n\n```python title="{path}"\n{source}```\n'
        )

    def link(found: re.Match[str]) -> str:
        return f"[{found[0]}](source/{found[1].split('.')[0]}.md#{found[1]})"

    sources = {f"source/{package}.md": text for package, text in listings.items()}
    return {"equations.md": _NAME.sub(link, page.replace("`, `", "`<br>`"))} | sources
