"""Reading a lexicon: the user's own table, or Lexique's file."""

import re
from collections.abc import Sequence
from math import isclose

from classicnlp.corpus.files.notices import note, reading
from classicnlp.corpus.files.plain import read_lines
from classicnlp.corpus.files.tables import DataTable, column_key, first_word, read_table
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
# A count or a tag after a space, or Hunspell's flags.
_MORE_THAN_A_WORD = re.compile(r"\s[\d.,]+$|^[\d.,]+\s|[a-zà-ÿ]\s+[A-Z]{2}|\w/\w")
_CODE = re.compile(r"[\w:]+")


@reading()
def read_lexicon(path: FilePath, encoding: str | None = None) -> Lexicon:
    """A table with a column `forme` and any of `lemme`, `catégorie`, `fréquence` and `traits`.

    English names do as well. A bare list of words, one a line, needs no header.
    """
    columns = (_FORM, _LEMMA, _CATEGORY, _FREQUENCY, _TRAITS)
    table = read_table(path, [name for names in columns for name in names], encoding=encoding)
    if len(table.header) == 1:
        return _word_list(read_table(path, header=False, whole=True, encoding=encoding))
    form, lemma, category, frequency, traits = (_find(table, names) for names in columns)
    form = table.column(*_FORM) if form is None else form
    table.note_unused(form, lemma, category, frequency, traits)
    entries, counts = [], []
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
        counts.append(n)
    is_sum = len(counts) > 2 and isclose(counts[-1], sum(counts[:-1]), rel_tol=1e-3)
    if is_sum and first_word(row.cells[form]) in ("total", "somme", "sum"):
        note(tr("{where} adds up the other rows, and is left out.", where=table.where(row)))
        entries.pop()
    return Lexicon(entries)


def _find(table: DataTable, names: Sequence[str]) -> int | None:
    """The column so named, or the only one that starts so, as `Fréquence (par million)` does."""
    found, keys = table.find(*names), set(map(column_key, names))
    longer = [j for j, name in enumerate(table.header) if first_word(name) in keys]
    return longer[0] if found is None and len(longer) == 1 else found


def _word_list(table: DataTable) -> Lexicon:
    """`mot` is a header at the top, and a word like any other below."""
    words = [row.cells[0] for row in table.rows if not row.cells[0].startswith("# ")]
    if 2 * len(odd := [*filter(_MORE_THAN_A_WORD.search, words)]) > len(words):
        raise InputError(
            tr(
                "{path}: {line} is more than a word. Give a word a line, or columns between tabs "
                "or semicolons under a header such as forme;lemme;catégorie;fréquence.",
                path=table.source,
                line=repr(odd[0][:40]),
            )
        )
    return Lexicon(words[1:] if words and column_key(words[0]) in map(column_key, _FORM) else words)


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
