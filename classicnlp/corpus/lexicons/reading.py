"""Reading a lexicon: the user's own table, or Lexique's file."""

import re

from classicnlp.corpus.files.notices import reading
from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.files.tables import column_key, read_table
from classicnlp.corpus.lexicons.lexicon import Lexicon
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath

# The last names of each are Lexique's, for tables that are cut from it.
_FORM = ("forme", "form", "mot", "word", "formes", "mots", "words", "ortho", "1_ortho")
_LEMMA = ("lemme", "lemma", "lemmes", "lemmas", "3_lemme")
_CATEGORY = (
    "catégorie",
    "category",
    "étiquette",
    "tag",
    "nature",
    "upos",
    "pos",
    "cgram",
    "4_cgram",
)
_FREQUENCY = ("fréquence", "frequency", "freq", "effectif", "count", "freqlivres", "10_freqlivres")
_TRAITS = ("traits", "features", "feats")
_CODE = re.compile(r"[\w:]+")


@reading()
def read_lexicon(path: FilePath, encoding: str | None = None) -> Lexicon:
    """A table with a column `forme` and any of `lemme`, `catégorie`, `fréquence` and `traits`.

    English names do as well. A bare list of words, one a line, needs no header.
    """
    columns = (_FORM, _LEMMA, _CATEGORY, _FREQUENCY, _TRAITS)
    table = read_table(path, [name for names in columns for name in names], encoding=encoding)
    if len(table.header) == 1 and column_key(table.header[0]) not in map(column_key, _FORM):
        table = read_table(path, header=False, whole=True, encoding=encoding)
        return Lexicon(row.cells[0] for row in table.rows)
    form = table.column(*_FORM)
    lemma, category, frequency, traits = (table.find(*names) for names in columns[1:])
    table.note_unused(form, lemma, category, frequency, traits)
    entries = []
    for row in table.rows:
        counted = frequency is not None and row.cells[frequency]
        n = table.number(row, frequency or 0) if counted else 1.0
        if not row.cells[form] or n < 0:
            raise InputError(
                tr(
                    "{where}: an entry needs a form, and a frequency of 0 or more.",
                    where=table.where(row),
                )
            )
        *texts, codes = ("" if j is None else row.cells[j] for j in (form, lemma, category, traits))
        entries.append((*texts, n, codes))
    return Lexicon(entries)


def read_lexique(path: FilePath) -> Lexicon:
    """Lexique 3.83. A frequency is per million words: the mean of those in films and in books."""
    entries = []
    for line in read_lines(path, "latin-1")[1:]:
        form, _, lemma, category, gender, number, _, _, films, books, verb, _ = line.split("\t", 11)
        frequency = (float(films.replace(",", ".")) + float(books.replace(",", "."))) / 2
        traits = " ".join([gender, number, *_CODE.findall(verb)])
        # A spreadsheet took `vrai` and `faux` for truth values, and left them in capitals.
        entries.append((form.lower(), lemma.lower(), category, round(frequency, 3), traits))
    return Lexicon(entries)
