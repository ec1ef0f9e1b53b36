"""Texts by id, and cutting long ones into passages."""

from collections.abc import Mapping
from typing import Self

from classicnlp.corpus.combining import kept_apart
from classicnlp.errors import check_integer
from classicnlp.text import sentence_spans


class Documents(dict[str, str]):
    """Texts by id. `skipped` maps each file of a folder that was not read to the reason."""

    def __init__(self, texts: Mapping[str, str], skipped: Mapping[str, str] | None = None) -> None:
        super().__init__(texts)
        self.skipped = dict(skipped or {})

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        """What `combine` gives."""
        whole = cls({})
        for (name, part), ids in zip(parts.items(), kept_apart(parts), strict=True):
            whole.update((ids[id], text) for id, text in part.items())
            whole.skipped |= {f"{name}/{file}": why for file, why in part.skipped.items()}
        return whole


def cut_passages(documents: Mapping[str, str], words: int, language: str = "fr") -> dict[str, str]:
    """Cut each text at the first sentence end after every `words` words.

    >>> cut_passages({"a": "Il pleut. Le vent souffle fort. Tout dort."}, 3)
    {'a#1': 'Il pleut. Le vent souffle fort.', 'a#2': 'Tout dort.'}
    """
    check_integer("words", words, 1)
    passages = {}
    for name, text in documents.items():
        ends, size = [0], 0
        for start, end in sentence_spans(text, language):
            size += sum(any(map(str.isalnum, chunk)) for chunk in text[start:end].split())
            if size >= words:
                ends.append(end)
                size = 0
        ends = [*(ends if size or len(ends) == 1 else ends[:-1]), len(text)]
        for number in range(1, len(ends)):
            passages[f"{name}#{number}"] = text[ends[number - 1] : ends[number]].strip()
    return passages
