"""A class list: the students' names, as a school's software or an instructor saves them."""

from collections.abc import Iterable

from classicnlp.classroom.exercises.steps import folded
from classicnlp.corpus import DataTable, read_table
from classicnlp.errors import InputError, check_limit, check_many, listing
from classicnlp.storage import FilePath

MAX_NAME = 100
_FIRST = ("prénom", "prénoms", "first name", "given name")
_LAST = ("nom de famille", "last name", "surname", "family name", "nom", "noms", "name")
_WHOLE = ("nom complet", "full name", "nom prénom", "prénom nom", "nom et prénom", "nom, prénom")
_ROLE = ("élève", "élèves", "étudiant", "étudiants", "étudiante", "student", "students")
NAME_COLUMNS = (*_FIRST, *_LAST, *_WHOLE, *_ROLE)


def identity(name: str) -> str:
    """What is left of a name whatever its case, its accents and the order of its parts."""
    return " ".join(sorted(folded(name)))


def names_in(table: DataTable) -> list[str] | None:
    """Each row's name, from one column or from a first and a last name; None if there is none."""
    first, last = table.find(*_FIRST), table.find(*_LAST)
    choices = [first, last], [table.find(*_WHOLE)], [last], [table.find(*_ROLE)], [first]
    for columns in choices:
        if len(found := [j for j in columns if j is not None]) == len(columns):
            return [" ".join(w for j in found for w in row.cells[j].split()) for row in table.rows]
    return None


def read_roster(path: FilePath, encoding: str | None = None) -> list[str]:
    """The names in a table, or in a bare list of one name a line."""
    table = read_table(path, NAME_COLUMNS, encoding=encoding)
    if (names := names_in(table)) is None:
        if len(table.header) > 1:
            raise InputError(
                f"{path} has no column of names. Head one 'nom' or 'name' (and, if they are apart, "
                f"another 'prénom'). Its first row is: {listing(f'{c:.40}' for c in table.header)}."
            )
        table = read_table(path, header=False, whole=True, encoding=encoding)
        names = [row.cells[0] for row in table.rows]
    return checked_names(names, [table.where(row) for row in table.rows], str(path))


def checked_names(
    names: Iterable[str], places: list[str] | None = None, source: str = "The roster"
) -> list[str]:
    """The names, if each is there and tells its student from every other."""
    seen: dict[str, str] = {}
    for n, name in enumerate(check_many("roster", names)):
        where = places[n] if places else f"Student {n + 1}"
        if not isinstance(name, str) or not identity(name):
            raise InputError(f"{where} has no name. Fill it in, or remove the row.")
        check_limit(f"{where}: letters in the name", len(name), MAX_NAME, "Shorten it.")
        if identity(name) in seen:
            raise InputError(
                f"{where}: {name!r} is already on the list, as {seen[identity(name)]!r}. If they "
                "are two students, add an initial or a number to this one's name."
            )
        seen[identity(name)] = name
    if not seen:
        raise InputError(f"{source} lists no student.")
    return list(seen.values())
