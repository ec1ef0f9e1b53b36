"""Training a spelling corrector from the files and corpora that `spell` is given."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classicnlp.cli._shared.input import corpus_or_file, entry_for, read_texts
from classicnlp.cli._shared.output import note
from classicnlp.corpus import (
    TABLE_SUFFIXES,
    Lexicon,
    info,
    load,
    read_lexicon,
    read_parallel,
    read_table,
)
from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.text import split_sentences

if TYPE_CHECKING:
    from classicnlp.spelling import Corrector

_BUNDLED = "quotidien"
_TYPED = ("tapé", "typed", "faute", "erreur", "error")
_MEANT = ("voulu", "meant", "correction", "correct")
_COUNTED = re.compile(r"\s*(\S+)\s+([0-9]+)\s*")


def trained(
    lexicon: list[str] | None,
    train: list[str] | None,
    context: str | None,
    language: str,
    encoding: str | None,
) -> "Corrector":
    from classicnlp.ngram import NgramModel
    from classicnlp.spelling import Corrector, frequencies_in

    if not lexicon and language != "fr":
        raise InputError(tr("Only French words come with the toolkit. Give --lexicon FILE."))
    if not (lexicon or info("lexique").folder):
        note(
            tr(
                "This corrector knows only the words of a small bundled corpus, and will change "
                "right ones. For real use: classicnlp corpus fetch lexique wicopaco"
            )
        )
    counts: dict[str, float] = {}
    for name in lexicon or ["lexique" if info("lexique").folder else _BUNDLED]:
        for word, n in frequencies_in(_words(name, encoding), language).items():
            counts[word] = counts.get(word, 0) + n
    if not train and language == "fr" and info("wicopaco").folder and info("lexique").folder:
        train = ["wicopaco"]
    pairs = [
        pair
        for name in train or ()
        for pair in corpus_or_file(name, "misspellings", lambda path: _pairs(path, encoding))
    ]
    model = None
    if context and {".arpa", ".lm"} & set(Path(context.lower()).suffixes[-2:]):
        model = NgramModel.from_arpa(context, language=language, encoding=encoding)
    elif context:
        sentences = [
            s for text in _texts(context, encoding) for s in split_sentences(text, language)
        ]
        model = NgramModel(language=language).fit(sentences)
    return Corrector(counts, context=model, language=language).fit(pairs)


def _pairs(path: str, encoding: str | None) -> Any:
    """Columns by their names, so that a table of changes can be corrected and given back."""
    if Path(path).suffix.lower() in TABLE_SUFFIXES:
        table = read_table(path, _TYPED + _MEANT, encoding=encoding)
        typed, meant = table.find(*_TYPED), table.find(*_MEANT)
        if typed is not None and meant is not None:
            return [(row.cells[typed], row.cells[meant]) for row in table.rows]
    return read_parallel(path, encoding=encoding)


def _words(source: str, encoding: str | None) -> Any:
    if (entry := entry_for(source)) and entry.kind == "lexicon":
        return load(source)
    if Path(source).suffix.lower() in TABLE_SUFFIXES:
        return read_lexicon(source, encoding=encoding)
    texts = _texts(source, encoding)
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    counted = [found for found in map(_COUNTED.fullmatch, lines) if found]
    if lines and len(counted) == len(lines):  # A frequency list, as spelling checkers share them.
        return Lexicon((found[1], "", "", float(found[2])) for found in counted)
    return texts


def _texts(source: str, encoding: str | None) -> list[str]:
    """A file, a folder, or the French of a corpus of the catalogue."""
    entry = entry_for(source)
    if entry and entry.kind == "parallel":
        return list(load(source).sources)
    if entry and entry.kind in ("collection", "documents"):
        return list(getattr(found := load(source), "documents", found).values())
    return list(read_texts(source, encoding, "").values())
