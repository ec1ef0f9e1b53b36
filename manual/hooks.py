"""MkDocs calls these functions by their names."""

import re
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File

from manual import chapters, equations, formulas, gallery, reference

# Each of these pages of `docs/` is completed by its module, which may add pages below it.
_COMPLETED = {
    "chapters.md": chapters,
    "equations.md": equations,
    "gallery.md": gallery,
    "reference.md": reference,
}


def on_files(files: Any, config: Any) -> None:
    for name, module in _COMPLETED.items():
        written = files.get_file_from_path(name)
        files.remove(written)
        made = module.pages(Path(written.abs_src_path).read_text(encoding="utf-8"))
        for path, content in made.items():
            files.append(File.generated(config, path, content=content))
        _list_under(config.nav, name, [path for path in made if path.endswith(".md")])


def _list_under(nav: list[Any], name: str, paths: list[str]) -> None:
    """Where the menu has a section that holds only `name`, put all of `paths` in it."""
    for entry in nav:
        for section in entry.values() if isinstance(entry, dict) else ():
            if section == [name]:
                section[:] = paths
            elif isinstance(section, list):
                _list_under(section, name, paths)


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    """The pages are written for a repository's browser too, which differs in two ways."""
    if "/" in page.file.src_uri:  # A page that we made.
        return markdown
    # The site has no file outside `docs/` to link to.
    markdown = re.sub(r"\[([^\]]+)\]\(\.\./[^)]*\)", r"\1", markdown)
    # In a table's `code`, a bar needs no backslash.
    return re.sub(
        r"(?m)^\|.*",
        lambda row: re.sub(r"`[^`]*`", lambda code: code[0].replace(r"\|", "|"), row[0]),
        markdown,
    )


def on_page_content(content: str, **_: Any) -> str:
    return formulas.with_mathml(content)


def on_post_page(output: str, page: Any, **_: Any) -> str:
    """A French page says so, for screen readers and for hyphenation."""
    return output.replace("<article ", f'<article lang="{page.meta.get("lang", "en")}" ', 1)
