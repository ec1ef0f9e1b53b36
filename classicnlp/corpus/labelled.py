"""Examples with their classes, and the loaders of the catalogue's labelled corpora."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from classicnlp.corpus.documents import cut_passages
from classicnlp.corpus.labelled_files import read_examples
from classicnlp.corpus.plain import read_text
from classicnlp.errors import InputError, check_many, listing
from classicnlp.report import Explained, Report, Table, percent, tr
from classicnlp.storage import FilePath

_SMS_TRAINING = 4000


@dataclass(frozen=True, repr=False, eq=False)
class LabelledCorpus(Explained):
    """Texts or rows of numbers, each with its class. It unpacks as `examples, labels`.

    `feature_names` are the measures' names, and `ids` the examples' own, where a file gave them.
    """

    examples: Any
    labels: list[Any]
    feature_names: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()

    @property
    def texts(self) -> Any:
        """Another name for `examples`."""
        return self.examples

    def select(self, positions: Iterable[int]) -> "LabelledCorpus":
        """The examples at these positions, counted from 0."""
        at = list(positions)
        is_array = hasattr(self.examples, "shape")
        examples = self.examples[at] if is_array else [self.examples[i] for i in at]
        ids = tuple(self.ids[i] for i in at) if self.ids else ()
        return LabelledCorpus(examples, [self.labels[i] for i in at], self.feature_names, ids)

    def passages(self, words: int, language: str = "fr") -> "LabelledCorpus":
        """Each text cut as by `cut_passages`; a passage has its text's class."""
        if not all(isinstance(example, str) for example in self.examples):
            raise InputError("Only texts can be cut into passages, and these are numbers.")
        names = self.ids or [str(n) for n in range(1, len(self) + 1)]
        texts, labels, ids = [], [], []
        for name, text, label in zip(names, self.examples, self.labels, strict=True):
            cut = cut_passages({name: text}, words, language)
            texts += list(cut.values())
            labels += [label] * len(cut)
            ids += list(cut)
        return LabelledCorpus(texts, labels, (), tuple(ids))

    def __iter__(self) -> Iterator[Any]:
        return iter((self.examples, self.labels))

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        classes = listing(sorted(set(self.labels)), 6)
        return f"<LabelledCorpus of {len(self):,} examples: {classes}>"

    def explain(self) -> Report:
        """The size of each class."""
        sizes = sorted(Counter(self.labels).items())
        rows = [[str(label), n, percent(n / len(self))] for label, n in sizes]
        return Report(Table([tr("class"), tr("count"), tr("share")], rows))


def as_examples(examples: Any, name: str) -> Any:
    """A sparse matrix by rows, an array, or else a list. `name` is the caller's, for messages."""
    if hasattr(examples, "tocsr"):
        return examples.tocsr()
    if isinstance(examples, LabelledCorpus):
        raise InputError(f"{name} takes examples, not a corpus. Unpack it: examples, labels = ...")
    if hasattr(examples, "__array__") and (array := np.asarray(examples)).ndim:
        return array if array.dtype.kind in "biuf" else array.tolist()
    return check_many(name, examples.values() if isinstance(examples, Mapping) else examples)


def count_examples(examples: Any) -> int:
    """The number of rows of what `as_examples` returned."""
    return int(examples.shape[0]) if hasattr(examples, "shape") else len(examples)


def as_labelled(examples: Any, labels: Iterable[Any]) -> LabelledCorpus:
    """Check that each example has one class, and that classes are all words or all integers."""
    examples = as_examples(examples, "examples")
    classes = [x.item() if isinstance(x, np.generic) else x for x in check_many("labels", labels)]
    if count_examples(examples) != len(classes) or not classes:
        raise InputError(
            f"There are {count_examples(examples)} examples and {len(classes)} labels. "
            "Give one label for each example, and at least one."
        )
    for number, label in enumerate(classes, 1):
        whole = isinstance(label, int) or (isinstance(label, float) and label.is_integer())
        valid = label.strip() if isinstance(label, str) else whole
        if not valid or isinstance(label, str) != isinstance(classes[0], str):
            raise InputError(
                f"Example {number} has the label {label!r:.60}. Labels are all names or all whole "
                "numbers, and none is empty."
            )
    return LabelledCorpus(examples, [int(x) if isinstance(x, float) else x for x in classes])


def read_labelled(
    path: FilePath,
    text: str | None = None,
    label: str | None = None,
    *,
    measures: Sequence[str] | None = None,
    passages: int | None = None,
    language: str = "fr",
    encoding: str | None = None,
) -> LabelledCorpus:
    """Read a table, a folder with one folder per class, or `label<TAB>text` lines.

    `label` names a table's column of classes, and `text` its column of texts, or `measures` its
    columns of numbers. They may be left out where the table leaves no doubt. `passages` cuts each
    text into pieces of about so many words; a folder may then hold one file for each class.
    """
    found = read_examples(path, text, label, measures, encoding, file_classes=passages is not None)
    whole = LabelledCorpus(*found)
    return whole if passages is None else whole.passages(passages, language)


def load_labelled(paths: Sequence[Path]) -> LabelledCorpus:
    return read_labelled(paths[0])


def load_sms(paths: Sequence[Path], split: str) -> LabelledCorpus:
    whole = read_labelled(paths[0])
    rows = range(len(whole))
    return whole.select(rows[:_SMS_TRAINING] if split == "train" else rows[_SMS_TRAINING:])


def load_grids(paths: Sequence[Path]) -> LabelledCorpus:
    """Drawings between blank lines: a class, then rows of `#` for ink and `.` for paper."""
    drawings = [block.split() for block in read_text(paths[0]).strip().split("\n\n")]
    grids = [[int(cell == "#") for cell in "".join(rows)] for _, *rows in drawings]
    return LabelledCorpus(grids, [label for label, *_ in drawings])
