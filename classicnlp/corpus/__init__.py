"""The corpus loader: data types, one reader per format, and the catalogue."""

import importlib
import pkgutil
from typing import Any

from classicnlp.corpus.catalogue import Entry, entries, info, load
from classicnlp.corpus.conllu import format_conllu, write_conllu
from classicnlp.corpus.download import fetch
from classicnlp.corpus.plain import read_text
from classicnlp.corpus.tagged import TaggedCorpus, TaggedSentence, as_tagged
from classicnlp.corpus.tagged_files import read_tagged

__all__ = [
    "Entry",
    "TaggedCorpus",
    "TaggedSentence",
    "as_tagged",
    "entries",
    "fetch",
    "format_conllu",
    "info",
    "load",
    "read_tagged",
    "read_text",
    "write_conllu",
]


def __getattr__(name: str) -> Any:
    modules = [found.name for found in pkgutil.iter_modules(__path__)]
    for module in () if name in modules or name[0] == "_" else modules:
        if hasattr(source := importlib.import_module(f"{__name__}.{module}"), name):
            return getattr(source, name)
    raise AttributeError(name)
