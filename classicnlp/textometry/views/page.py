"""A report as one web page that needs no other file, with its tables and figures beside it."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from classicnlp.errors import InputError, listing, reason
from classicnlp.report import Explained, Heading, Report, get_locale, tr
from classicnlp.storage import FilePath, write_file
from classicnlp.textometry.table import Tabular

INDEX = "index.html"
_WRITTEN = re.compile(r'<meta name="classicnlp-files" content="([-\w. ]*)">')
_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:66em;"
    "margin:2em auto;padding:0 1em}h2{margin-top:2em;border-bottom:2px solid #0072b2}"
    "img{max-width:100%;max-height:60em}figure{margin:1em 0;break-inside:avoid}"
    "figcaption,.files{font-size:.9em;color:#444}nav ol{columns:2}table{font-size:.92em!important}"
    "th{white-space:normal!important}"  # A part's name may be long.
    # Concordances, the only tables whose last column but one has no heading.
    "table:has(th:nth-last-child(2):empty) td{white-space:nowrap;"
    "font-size:.88em;padding:.25em .3em}"
    "table:has(th:nth-last-child(2):empty) td:nth-last-child(3){text-align:right!important}"
    "@media print{nav,.files{display:none}}"
)


class Picture(NamedTuple):
    """A figure, which is drawn only when the page is saved, as `name`.svg."""

    name: str
    caption: str
    draw: Callable[[], Any]


class Section(NamedTuple):
    """What is shown, in order, and the whole `tables` behind it, by the name of their file."""

    title: str
    content: list[Report | Picture | str]
    tables: Mapping[str, Tabular] = {}

    @property
    def pictures(self) -> list[Picture]:
        return [item for item in self.content if isinstance(item, Picture)]


@dataclass(frozen=True, repr=False)
class Page(Explained):
    """The `sections` of a study. `save` writes them to a folder."""

    title: str
    sections: list[Section]

    def explain(self) -> Report:
        """The text and tables, without the figures."""
        items = (x for section in self.sections for x in (Heading(section.title), *section.content))
        return Report(*(item for item in items if not isinstance(item, Picture)))

    def save(self, folder: FilePath) -> Path:
        """Write `index.html`, each table as CSV and each figure as SVG, and give the page's path.

        An earlier report in the folder is replaced. No other file is.
        """
        from classicnlp.report.style import figure_bytes

        folder = Path(folder)
        tables = {f"{name}.csv": x for s in self.sections for name, x in s.tables.items()}
        draw = {f"{x.name}.svg": x.draw for s in self.sections for x in s.pictures}
        names = [INDEX, *tables, *draw]
        earlier = _earlier(folder, names)
        pictures = {name: figure_bytes(drawn(), "svg") for name, drawn in draw.items()}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # The page goes first: it lists our files, so an interrupted run can be run again.
            write_file(folder / INDEX, self._html(pictures, sorted({*names, *earlier})))
            for name, table in tables.items():
                table.to_csv(folder / name)
            for name, picture in pictures.items():
                write_file(folder / name, picture)
            for name in earlier - set(names):
                (folder / name).unlink()
        except OSError as error:
            raise InputError(
                tr("Cannot write {path}: {reason}.", path=folder, reason=reason(error))
            ) from error
        return folder / INDEX

    def _html(self, pictures: dict[str, bytes], files: list[str]) -> str:
        numbered = list(enumerate(self.sections, 1))
        contents = "".join(f'<li><a href="#s{n}">{escape(s.title)}</a></li>' for n, s in numbered)
        body = "\n".join(_section(n, section, pictures) for n, section in numbered)
        return (
            f'<!doctype html>\n<html lang="{get_locale()}"><head><meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta name="classicnlp-files" content="{" ".join(files)}">\n'
            f"<title>{escape(self.title)}</title><style>{_STYLE}</style></head>\n"
            f"<body><h1>{escape(self.title)}</h1><nav><ol>{contents}</ol></nav>\n{body}</body></html>\n"
        )

    def __repr__(self) -> str:
        return f"<Page of {len(self.sections)} sections: {self.title}>"


def _section(n: int, section: Section, pictures: dict[str, bytes]) -> str:
    parts = [f'<h2 id="s{n}">{n}. {escape(section.title)}</h2>']
    for item in section.content:
        if isinstance(item, Picture):
            data, text = (
                base64.b64encode(pictures[f"{item.name}.svg"]).decode(),
                escape(item.caption),
            )
            image = f'<img alt="{text}" src="data:image/svg+xml;base64,{data}">'
            parts.append(f"<figure>{image}<figcaption>{text}</figcaption></figure>")
        else:
            parts.append(Report(item).to_html())
    files = [*(f"{x}.csv" for x in section.tables), *(f"{x.name}.svg" for x in section.pictures)]
    if links := " · ".join(f'<a href="{file}">{file}</a>' for file in files):
        parts.append(f'<p class="files">{escape(tr("Whole tables, and figures:"))} {links}</p>')
    return f"<section>{''.join(parts)}</section>"


def _earlier(folder: Path, names: list[str]) -> set[str]:
    """The files of the report that is there already. Any other in the way is the user's."""
    there = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    head = (folder / INDEX).read_bytes()[:4000] if (folder / INDEX).is_file() else b""
    listed = _WRITTEN.search(head.decode(errors="replace"))
    earlier = there & set(listed[1].split() if listed else ())
    if taken := [name for name in names if (folder / name).exists() and name not in earlier]:
        raise InputError(
            tr(
                "{folder} holds files that no report wrote: {names}. Choose another folder.",
                folder=folder,
                names=listing(taken),
            )
        )
    return earlier
