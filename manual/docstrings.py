"""Our docstrings are plain text with `code`: this keeps Markdown from reading more into them."""

import re
from typing import Any

import griffe

_MARKUP = re.compile(r"(`[^`]*`|\*\*\w.*?\*\*)|([*_\[\]$|])|(<)")
_HEADING = re.compile(r"^(\w.*)\n-+\n", re.MULTILINE)
_TERM = re.compile(r"^(\w+(?:, \w+)*) : ", re.MULTILINE)


def as_markdown(docstring: str) -> str:
    """Examples are fenced, indented formulas stay, and `name : meaning` lines become a list."""
    parts = []
    for part in _HEADING.sub(r"**\1**\n\n", docstring).split("\n\n"):
        if part.startswith(">>> "):
            part = f"```pycon\n{part}\n```"
        elif not part.startswith("    "):
            part = _TERM.sub(r"- `\1`: ", part) if _TERM.match(part) else part
            part = _MARKUP.sub(lambda m: m[1] or (rf"\{m[2]}" if m[2] else "&lt;"), part)
        parts.append(part)
    return "\n\n".join(parts)


class PlainDocstrings(griffe.Extension):
    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = as_markdown(obj.docstring.value)

    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        """An attribute that only keeps an option is already in the class's signature."""
        is_model = any(base.name == "Estimator" for base in cls.mro())
        for name, member in list(cls.members.items()):
            bare = member.is_attribute and not member.docstring and "property" not in member.labels
            if bare and (name in cls.parameters or (is_model and not name.endswith("_"))):
                cls.del_member(name)
