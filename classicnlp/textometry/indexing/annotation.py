"""Tags and lemmas for the concordancer: from the documents' own files, or from a chain."""

import json
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from sys import intern
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from classicnlp.corpus import Documents, TaggedCorpus, load, without_licences
from classicnlp.errors import InputError, warn
from classicnlp.pipeline import Pipeline
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.storage import FilePath, write_file
from classicnlp.text import Annotated

_LAYERS = {"lemmas": "lemma", "tags": "tag"}
_LOOK_AHEAD = 30
_done: WeakKeyDictionary[Pipeline, dict[str, Annotated]] = WeakKeyDictionary()


def annotated(
    documents: Documents, chain: Pipeline | None, cache: FilePath | None
) -> Iterator[str | Annotated]:
    """Each text, with the annotation that it came with, or else the chain's."""
    if not isinstance(chain, Pipeline | None):
        raise InputError(tr("chain must be a Pipeline, such as pipeline.french()."))
    if cache and not chain:
        warn(tr("cache keeps the work of a chain, and there is none."))
    annotate = _annotator(chain, cache) if chain else str
    for id, text in progress(without_licences(documents).items(), tr("Indexing")):
        tagged = documents.tagged.get(id)
        yield annotate(text) if tagged is None else _aligned(documents[id], tagged)


def _annotator(chain: Pipeline, cache: FilePath | None) -> Callable[[str], Annotated]:
    """A text is annotated once for as long as the chain lives, and once for all with a `cache`."""
    done, names = _done.setdefault(chain, {}), list(chain.steps)
    # A parser after the lemmas would take most of the time, for nothing.
    last = max([1, *(names.index(name) for name in _LAYERS if name in names)])
    needed = Pipeline(
        language=chain.language, **{name: chain.steps[name] for name in names[: last + 1]}
    )
    # Chains are told apart by what they make of one text.
    mark = repr(_run("\n".join(load("voeux").values()), needed).layers) if cache else ""

    def annotate(text: str) -> Annotated:
        if cache:
            return _stored(
                Path(cache, sha256(ascii((mark, text)).encode()).hexdigest()[:32] + ".json"),
                text,
                needed,
            )
        return _run(text, needed)

    return lambda text: done.get(text) or done.setdefault(text, annotate(text))


def _stored(path: Path, text: str, chain: Pipeline) -> Annotated:
    with suppress(OSError, ValueError, TypeError):  # Missing or damaged: it is made again.
        return Annotated(*json.loads(path.read_bytes()))
    found = _run(text, chain)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, json.dumps(found, default=np.ndarray.tolist))
    except (OSError, InputError):
        warn(tr("The annotation cannot be kept in {folder}.", folder=path.parent))
    return found


def _run(text: str, chain: Pipeline) -> Annotated:
    document = chain.run(text)
    tokens = [token for sentence in document.tokens for token in sentence]
    layers: dict[str, Any] = {"form": [intern(token.text) for token in tokens]}
    for step in sorted(_LAYERS.keys() & document.labels.keys()):
        layers[_LAYERS[step]] = [intern(label) for row in document.labels[step] for label in row]
    starts, ends = np.array([token[1:] for token in tokens], np.int32).reshape(-1, 2).T
    return Annotated(unicodedata.normalize("NFC", text), starts, ends, layers)


def _aligned(text: str, sentences: TaggedCorpus) -> Annotated:
    """Tokens count as they are written: `au` has the tag `ADP+DET` and the lemma `à+le`."""
    layers: dict[str, Any] = {"form": [], "tag": [], "lemma": []}
    starts, ends, line_start = [], [], 0
    straight = text.translate(str.maketrans("’ʼ\u00a0\u202f", "''  "))
    for sentence, line in zip(sentences, straight.split("\n"), strict=False):
        end = 0
        for token, tag in sentence.as_written():
            found = line.find(token, end, end + len(token) + _LOOK_AHEAD)
            start, end = (found, found + len(token)) if found >= 0 else (end, end)
            starts.append(line_start + start)
            ends.append(line_start + end)
            layers["form"].append(token)
            layers["tag"].append(tag)
        lemmas = zip(sentence.words, sentence.lemmas or sentence.words, strict=True)
        known = sentence.replace(tags=[word if lemma == "_" else lemma for word, lemma in lemmas])
        layers["lemma"] += [lemma for _, lemma in known.as_written()]
        line_start += len(line) + 1
    if sentences and not any(sentence.lemmas for sentence in sentences):
        del layers["lemma"]
    return Annotated(text, starts, ends, layers)
