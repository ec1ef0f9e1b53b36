"""Examples with their classes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from classicnlp.corpus.combining import kept_apart
from classicnlp.corpus.documents.texts import cut_passages
from classicnlp.errors import InputError, check_many, listing, warn
from classicnlp.report import Explained, Report, Table, percent, tr


class _Grouped(list[Any]):
    """Labels that keep their groups, so that unpacking passages does not leak across folds."""

    def __init__(self, labels: Iterable[Any], groups: tuple[Any, ...]) -> None:
        super().__init__(labels)
        self.groups = groups


@dataclass(frozen=True, repr=False, eq=False)
class LabelledCorpus(Explained):
    """Texts or rows of numbers, each with its class. It unpacks as `examples, labels`.

    `feature_names` are the measures' names, and `ids` the examples' own, where a file gave them.
    Where the examples are passages, `groups` names the text that each was cut from.
    """

    examples: Any
    labels: list[Any]
    feature_names: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    groups: tuple[Any, ...] | None = None

    @property
    def texts(self) -> Any:
        """Another name for `examples`."""
        return self.examples

    def select(self, positions: Iterable[int]) -> "LabelledCorpus":
        """The examples at these positions, counted from 0. A slice, `corpus[:100]`, works too."""
        at = list(positions)
        is_array = hasattr(self.examples, "shape")
        return replace(
            self,
            examples=self.examples[at] if is_array else [self.examples[i] for i in at],
            labels=[self.labels[i] for i in at],
            ids=tuple(self.ids[i] for i in at) if self.ids else (),
            groups=None if self.groups is None else tuple(self.groups[i] for i in at),
        )

    def passages(self, words: int, language: str = "fr") -> "LabelledCorpus":
        """Each text cut as by `cut_passages`. A passage has its text's class, and it as a group."""
        if not all(isinstance(example, str) for example in self.examples):
            raise InputError(tr("Only texts can be cut into passages, and these are numbers."))
        cuts = [
            cut_passages({name: text}, words, language)
            for name, text in zip(self._names, self.examples, strict=True)
        ]
        sources = [i for i, cut in enumerate(cuts) for _ in cut]
        return replace(
            replace(self, groups=self.groups or self._names).select(sources),
            examples=[text for cut in cuts for text in cut.values()],
            ids=tuple(id for cut in cuts for id in cut),
        )

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        """What `combine` gives. Measures match by name, or by position where they have none."""
        given = list(parts.values())
        names = next((part.feature_names for part in given if part.feature_names), ())
        examples = [row for name in parts for row in _matched(name, parts, names)]
        labels = as_labelled(examples, [x for part in given for x in part.labels]).labels
        if isinstance(labels[0], str):
            labels = one_spelling(labels, " + ".join(parts))
        ids = groups = None
        if any(part.ids or part.groups for part in given):
            ids = _end_to_end({name: part._names for name, part in parts.items()})
        if any(part.groups for part in given):
            groups = _end_to_end({name: part.groups or part._names for name, part in parts.items()})
        return cls(examples, labels, names, ids or (), groups)

    @property
    def _names(self) -> tuple[str, ...]:
        return self.ids or tuple(str(n) for n in range(1, len(self) + 1))

    def __getitem__(self, part: slice) -> "LabelledCorpus":
        if not isinstance(part, slice):
            raise TypeError(tr("Take a slice, corpus[:10], or one of corpus.examples."))
        return self.select(range(len(self))[part])

    def __iter__(self) -> Iterator[Any]:
        labels = self.labels if self.groups is None else _Grouped(self.labels, self.groups)
        return iter((self.examples, labels))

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
        raise InputError(
            tr("{name} takes examples, not a corpus. Unpack it: examples, labels = ...", name=name)
        )
    if hasattr(examples, "__array__") and (array := np.asarray(examples)).ndim:
        if array.dtype.kind in "biuf":
            return array
        examples = array.tolist()
    rows = check_many(name, examples.values() if isinstance(examples, Mapping) else examples)
    # A table of one column holds texts, not lists of one very long token.
    is_column = all(isinstance(row, list | tuple) and len(row) == 1 for row in rows)
    if is_column and any(isinstance(cell, str) and " " in cell for (cell,) in rows):
        return [cell for (cell,) in rows]
    return rows


def count_examples(examples: Any) -> int:
    """The number of rows of what `as_examples` returned."""
    return int(examples.shape[0]) if hasattr(examples, "shape") else len(examples)


def as_labelled(examples: Any, labels: Iterable[Any]) -> LabelledCorpus:
    """Check that each example has one class, and that classes are all words or all integers."""
    if isinstance(labels, Mapping):  # Classes by id.
        labels = list(map(labels.get, examples if isinstance(examples, Mapping) else labels))
    elif getattr(labels, "shape", ())[1:] == (1,):
        labels = np.asarray(labels)[:, 0]
    examples = as_examples(examples, "examples")
    classes = [x.item() if isinstance(x, np.generic) else x for x in check_many("labels", labels)]
    if count_examples(examples) != len(classes) or not classes:
        raise InputError(
            tr(
                "There are {n} examples and {other} labels. Give one label for each example, and "
                "at least one.",
                n=count_examples(examples),
                other=len(classes),
            )
        )
    for number, label in enumerate(classes, 1):
        whole = isinstance(label, int) or (isinstance(label, float) and label.is_integer())
        valid = label.strip() if isinstance(label, str) else whole
        if not valid or isinstance(label, str) != isinstance(classes[0], str):
            raise InputError(
                tr(
                    "Example {number} has the label {label}. Labels are all names or all whole "
                    "numbers, and none is empty.",
                    number=str(number),
                    label=repr(label)[:60],
                )
            )
    return LabelledCorpus(examples, [int(x) if isinstance(x, float) else x for x in classes])


def one_spelling(labels: Sequence[str], source: str) -> list[str]:
    """`Spam` among `spam`s is a slip of the keyboard. Single letters keep their case."""
    usual: dict[str, str] = {}
    spelling = {}
    counts = Counter(labels)
    for label in sorted(counts, key=lambda label: (-counts[label], label.swapcase())):
        key = " ".join(label.casefold().split()).removesuffix(".") if len(label) > 1 else label
        spelling[label] = usual.setdefault(key, label)
        if spelling[label] != label:
            warn(
                tr(
                    "{source}: the class {label} is read as {usual}.",
                    source=source,
                    label=repr(label),
                    usual=repr(spelling[label]),
                )
            )
    return [spelling[label] for label in labels]


def _matched(name: str, parts: Mapping[str, LabelledCorpus], order: tuple[str, ...]) -> list[Any]:
    """A part's examples with their measures in this `order`, if they are like the first part's."""

    def content(part: LabelledCorpus) -> str:
        if all(isinstance(x, str) or all(isinstance(y, str) for y in x) for x in part.examples):
            return tr("texts")
        return tr("{n} {n:measure|measures}", n=len(part.examples[0]))

    part, first = parts[name], next(iter(parts))
    own = part.feature_names or order
    found, expected = content(part), content(parts[first])
    if own and order and sorted(own) != sorted(order):
        found, expected = listing(own), listing(order)
        first = next(other for other in parts if parts[other].feature_names)
    if found != expected:
        raise InputError(
            tr(
                "{name} holds {found}, but {first} holds {expected}. Give them the same columns.",
                name=name,
                found=found,
                first=first,
                expected=expected,
            )
        )
    if own == order:
        return list(part.examples)
    return [[row[own.index(measure)] for measure in order] for row in part.examples]


def _end_to_end(ids: Mapping[str, Sequence[Any]]) -> tuple[Any, ...]:
    renamed = zip(kept_apart(ids), ids.values(), strict=True)
    return tuple(new[id] for new, own in renamed for id in own)
