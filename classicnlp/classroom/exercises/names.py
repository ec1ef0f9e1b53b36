"""Students' names in a table: which columns hold them, and when two spellings are one student."""

import re
from collections.abc import Iterable

from classicnlp.classroom.exercises.spelling import folded
from classicnlp.corpus import DataTable
from classicnlp.errors import InputError
from classicnlp.report import tr

# For `read_table`, which finds the header and the sheet by exact names. `Élèves` may be a title.
NAME_COLUMNS = (
    *("prénom", "prénoms", "prénom(s)", "first name", "given name", "nom", "noms", "name"),
    *("nom de famille", "last name", "surname", "family name", "nom complet", "full name"),
    *("nom prénom", "prénom nom", "nom et prénom", "nom, prénom", "élève", "étudiant"),
    *("étudiante", "student", "nom de l’élève", "nom de l'élève"),
)
# A form's numbering, a hint in brackets, `·e`, an elision, and the 2 of a second `Nom`.
_DECORATION = re.compile(
    r"^\d+\s*[.)-]|\(.*?\)|[·.-]e(?:[·.-]?s)?\b|\b[ld]['’]|['’]s\b|(?<=[a-z])\d$"
)
_FILLERS = re.compile(
    "de|du|des|et|and|of|the|votre|vos|ton|tes|your|quels?|est|sont|what|is|liste?"
)
_ROLE = re.compile("(?:eleve|etudiant|student|pupil|apprenant|participant|candidat|stagiaire)e?s?")
_FOOTER = re.compile(r"(?:total|moyenne|effectif)\b.*|\d+ (?:eleve|etudiant|student|pupil)s")
_FIRST = "prenoms?(?:usuel|usage|officiel)?|(?:first|given|fore)names?"
_LAST = (
    "noms?(?:de)?(?:famille|usage|usuel|naissance|patronymique)|patronyme|(?:last|sur|family)names?"
)
_NAME = "noms?|names?"
_KINDS = {
    "first": _FIRST,
    "last": _LAST,
    "name": _NAME,
    "whole": f"nomcomplet|fullname|identite|firstlastname|(?:{_FIRST}|{_LAST}|{_NAME}){{2}}",
}
# `Name` is the first name beside `Surname`, and the last beside `First name`.
_WAYS = "first last", "first name", "name last", "whole", "last", "name", "role", "first"


def identity(name: str) -> str:
    """What is left of a name whatever its case, its accents and the order of its parts."""
    return " ".join(sorted(folded(name)))


def only_part_of(name: str, identities: Iterable[str]) -> str | None:
    """The one known identity that this name spells out further, as `Léa Martin` does `martin`."""
    words = set(folded(name))
    found = [known for known in identities if known and set(known.split()) < words]
    return found[0] if len(found) == 1 else None


def is_footer(cells: Iterable[str]) -> bool:
    """Whether a row gives a total, a mean or the size of the class."""
    return bool(_FOOTER.fullmatch(" ".join(folded(" ".join(cells)))))


def heading_key(header: str) -> str:
    """A column's header without its decoration and small words: `Votre prénom :` is `prenom`."""
    return "".join(_heading_words(header))


def _heading_words(header: str) -> list[str]:
    words = folded(_DECORATION.sub(" ", header[:200].casefold()))
    return [word for word in words if not _FILLERS.fullmatch(word)]


def name_kind(header: str) -> str | None:
    """Which part of a name a column with this header holds, if any."""
    words = _heading_words(header)
    key = "".join(_ROLE.sub("", word) for word in words)
    kinds = (kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, key))
    return "role" if words and not key else next(kinds, None)


def names_in(table: DataTable) -> list[str] | None:
    """Each row's whole name; None if no column holds names."""
    columns = {j: kind for j, header in enumerate(table.header) if (kind := name_kind(header))}
    names = []
    for row in table.rows:
        parts: dict[str, tuple[str, str]] = {}
        for j, kind in columns.items():
            if identity(cell := " ".join(row.cells[j].split())):
                header, first = parts.setdefault(kind, (table.header[j], cell))
                if header == table.header[j] and identity(first) != identity(cell):
                    raise InputError(
                        tr(
                            "{path} has two columns {name}. Rename one.",
                            path=table.source,
                            name=repr(header),
                        )
                    )
        names.append(_whole({kind: cell for kind, (_, cell) in parts.items()}))
    return names if columns else None


def _whole(parts: dict[str, str]) -> str:
    """The first way to put a name together, unless a later one says the same and more."""
    name = ""
    for way in map(str.split, _WAYS):
        if all(kind in parts for kind in way):
            cells = [parts[kind] for kind in way]
            # A form may fill `Nom` with the whole name by itself.
            other = next((c for c in cells if _extends(c, min(cells, key=len))), " ".join(cells))
            name = other if not name or _extends(other, name) else name
    return name


def _extends(longer: str, shorter: str) -> bool:
    return set(folded(shorter)) < set(folded(longer))
