"""`load`: the fixed table from a saved file's kind to its class.

A file can name nothing outside this table, so opening a classmate's model runs none of their code.
"""

import importlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from classicnlp.errors import InputError
from classicnlp.report import tr
from classicnlp.storage import FilePath, Savable, read_model

KINDS = {
    "Analyzer": "text",
    "Vocabulary": "text",
    "MajorityBaseline": "evaluation",
    "RandomBaseline": "evaluation",
    "HMM": "hmm",
    "HMMTagger": "hmm",
    "NgramModel": "ngram",
    "TfIdf": "vectors",
    "LSA": "vectors",
    "Index": "retrieval",
    "Thesaurus": "retrieval",
    "KNN": "classify",
    "NaiveBayes": "classify",
    "MaxEnt": "classify",
    "LinearSVM": "classify",
    "IBMModel1": "translation",
    "IBMModel2": "translation",
    "HMMAligner": "translation",
    "Translator": "translation",
    "CRFTagger": "crf",
    "MaxEntTagger": "crf",
    "ADTree": "adtree",
    "SenseInducer": "senses",
    "SenseClassifier": "senses",
}


def load(
    path: FilePath,
    *,
    functions: Iterable[Callable[..., Any]] | Mapping[str, Callable[..., Any]] = (),
) -> Any:
    """Read a model written by `model.save(path)`.

    A model trained with functions of your own (features, measures) holds only their names: pass
    them again in `functions`, as a list or by name.
    """
    if not isinstance(functions, Mapping):
        functions = {function.__name__: function for function in functions}
    return read_model(path, _class_of, functions)


def _class_of(kind: str) -> type[Savable]:
    if kind not in KINDS:
        raise InputError(
            tr("It holds a {kind}, which this version lacks. Upgrade classicnlp.", kind=repr(kind))
        )
    found: type[Savable] = getattr(importlib.import_module(f"classicnlp.{KINDS[kind]}"), kind)
    return found
