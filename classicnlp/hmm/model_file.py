"""An HMM as a TOML file that an instructor edits. The layout is in docs/hmm.md."""

import json
import re
import tomllib
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from classicnlp.errors import InputError, check_choice
from classicnlp.report import get_locale, tr
from classicnlp.storage import FilePath

_SECTIONS = ("start", "transitions", "emissions")
_KEYS = (*_SECTIONS, "stop", "sentence")
_BARE = r"""[^\s"=#\[\]{},.'][^\s"=#\[\]{},]*"""
_LOOSE_KEY = re.compile(rf"(^[ \t]*|[{{,][ \t]*)({_BARE})(?=[ \t]*=)")
_LOOSE_HEADER = re.compile(rf"^([ \t]*\[\w+\.)({_BARE})(?=\])")
_DECIMAL_COMMA = re.compile(r"(=\s*[0-9]+),(?=[0-9]+(?:[eE]-?[0-9]+)?\s*(?:$|[#,}]))")
_FRACTION = re.compile(r"=\s*([0-9]{1,9})\s*/\s*([1-9][0-9]{0,8})(?=\s*(?:$|[#,}]))")


def parse_tables(text: str, path: FilePath) -> dict[str, Any]:
    """The arguments of `HMM.from_tables`."""
    try:
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            tables = tomllib.loads("\n".join(map(_as_toml, text.split("\n"))))
    except (ValueError, RecursionError) as error:
        raise InputError(
            tr(
                '{path} is not valid TOML: {error}. Write one entry a line, like "brise" = 0.01.',
                path=path,
                error=_cause(error),
            )
        ) from error
    for key in tables:
        check_choice(tr("section in {path}:", path=path), key, _KEYS)
    for section in _SECTIONS:
        if section not in tables:
            raise InputError(
                tr(
                    "{path} has no [{section}] section. See the model 'brise'.",
                    path=path,
                    section=section,
                )
            )
    return tables


def _cause(error: Exception) -> str:
    """tomllib speaks English only, so French keeps just the place that it names."""
    place = re.search(r"line (\d+), column (\d+)", str(error))
    if get_locale() == "en":
        return str(error)
    return (
        tr("see line {line}, column {column}", line=place[1], column=place[2])
        if place
        else tr("see its end")
    )


def _as_toml(line: str) -> str:
    """A line as a French speaker types it: `été = 0,2` or `été = 1/5` for `"été" = 0.2`."""
    line = re.sub("[“”]|« ?| ?»", '"', line.replace("\u00a0", " ").replace("\u202f", " "))
    line = _DECIMAL_COMMA.sub(r"\1.", line)
    line = _FRACTION.sub(lambda m: f"= {float(Fraction(int(m[1]), int(m[2])))}", line)
    for loose in (_LOOSE_KEY, _LOOSE_HEADER):
        line = loose.sub(lambda m: m[1] + _string(m[2]), line)
    return line


def format_tables(tables: Mapping[str, Any]) -> str:
    """The file for `HMM.to_tables()`."""
    comment = tr("A hidden Markov model for classicnlp. What is absent is 0; no row may exceed 1.")
    parts = [f"# {comment}"]
    if tables.get("sentence"):
        parts.append(f"sentence = {_string(tables['sentence'])}")
    parts.append(_section("start", tables["start"]))
    if tables["stop"] is not None:
        parts.append(_section("stop", tables["stop"]))
    for name in ("transitions", "emissions"):
        parts += [_section(f"{name}.{_string(s)}", row) for s, row in tables[name].items()]
    return "\n\n".join(parts) + "\n"


def _section(name: str, row: Mapping[str, float]) -> str:
    return "\n".join([f"[{name}]", *(f"{_string(key)} = {p!r}" for key, p in row.items())])


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")
