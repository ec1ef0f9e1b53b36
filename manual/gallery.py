"""The gallery: each Python block of `docs/gallery.md` is run, and its figure set below it."""

import re

from manual import Files
from manual.running import displayed, outputs_of

_ENTRY = re.compile(r"^### (.*?)\n.*?^```python\n(.*?)^```\n", re.DOTALL | re.MULTILINE)


def entries(page: str) -> dict[str, str]:
    """The code under each figure's title."""
    return dict(_ENTRY.findall(page))


def pages(page: str) -> Files:
    """`gallery.md`, with thumbnails before its first section, and its pictures."""
    code = entries(page)
    alone = [f"%reset -f\n{block}" for block in code.values()]  # A reader copies only one.
    outputs = dict(zip(code, outputs_of("gallery", alone), strict=True))
    files: Files = {}
    thumbnails = []

    def with_figure(entry: re.Match[str]) -> str:
        title = entry[1]
        anchor = re.sub(r"\W+", "-", title.lower())
        text, pictures = displayed(outputs[title], anchor, title)
        (path,) = pictures
        files.update(pictures)
        thumbnails.append(f'<a href="#{anchor}"><img src="{path}" alt="">{title}</a>')
        return f"{entry[0].replace(title, f'{title} {{#{anchor}}}', 1)}\n{text}\n"

    page = _ENTRY.sub(with_figure, page)
    grid = f'<div class="thumbnails" data-search-exclude>{"".join(thumbnails)}</div>'
    return {"gallery.md": page.replace("\n## ", f"\n{grid}\n\n## ", 1)} | files
