"""Texts by id, with their variables, and cutting long ones into passages."""

from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import Any, Self

from classicnlp.corpus.combining import kept_apart
from classicnlp.corpus.documents import variables
from classicnlp.corpus.tagged.sentences import TaggedCorpus
from classicnlp.errors import InputError, check_integer, listing, warn
from classicnlp.report import to_frame, tr
from classicnlp.text import sentence_spans


class Documents(dict[str, str]):
    """Texts by id.

    Attributes
    ----------
    skipped : for each file of a folder that was not read, the reason.
    metadata : for each id, its variables and their values, which are strings.
    tagged : for the documents that came annotated, their sentences, one for each line of the text.
    origins : for passages, the id of the document that each was cut from.

    >>> years = {"a": {"year": 1831}, "b": {"year": 1862}}
    >>> novels = Documents({"a": "Oui.", "b": "Non."}, metadata=years)
    >>> novels.partition("year:50"), novels.where(year=1862)
    ({'1800-1849': ['a'], '1850-1899': ['b']}, {'b': 'Non.'})
    """

    def __init__(
        self,
        texts: Mapping[str, str],
        skipped: Mapping[str, str] | None = None,
        *,
        metadata: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        super().__init__(texts)
        self.skipped = dict(skipped or {})
        self.metadata = {id: variables.as_variables((metadata or {}).get(id, {})) for id in self}
        self.tagged: dict[str, TaggedCorpus] = {}
        self.origins: dict[str, str] = {}
        self._respelled: set[str] = set()
        if strangers := [id for id in metadata or () if id not in self]:
            warn(tr("These ids have variables but no text: {ids}.", ids=listing(strangers, 6)))

    @property
    def variables(self) -> list[str]:
        """The names of the variables."""
        return list(dict.fromkeys(name for id in self for name in self.metadata.get(id, ())))

    def variable(self, by: str) -> dict[str, str]:
        """The value for each document that has one.

        `year:10` groups numbers or dates by tens. `document` is the id, or a passage's source.
        """
        known = self.variables
        name, step = variables.split_grouping(by, known)
        name = variables.find_variable(name, dict.fromkeys([*known, "document"]))
        if name in known:
            found = {
                id: self.metadata[id][name] for id in self if name in self.metadata.get(id, ())
            }
            found = variables.harmonised(name, found, self._respelled)
        else:
            found = {id: self.origins.get(id, id) for id in self}
        return variables.grouped(name, found, step) if step else found

    def partition(self, by: str) -> dict[str, list[str]]:
        """The ids that have each value of a variable. A warning names those that have none."""
        values = self.variable(by)
        if missing := [id for id in self if id not in values]:
            warn(tr("Left out, with no value for {by}: {ids}.", by=by, ids=listing(missing, 6)))
        parts: dict[str, list[str]] = {
            v: [] for v in sorted(dict.fromkeys(values.values()), key=variables.alphabetical)
        }
        for id, value in values.items():
            parts[value].append(id)
        return parts

    def where(self, conditions: Mapping[str, Any] | None = None, /, **more: Any) -> Self:
        """The sub-corpus where each variable has a value, one of a list, or one in `1650-1659`."""
        ids, wanted = list(self), {**(conditions or {}), **more}
        for name, value in wanted.items():
            values = self.variable(name)
            accepted = variables.matching(name, set(values.values()), value)
            ids = [id for id in ids if values.get(id) in accepted]
        if not ids:
            shown = listing(f"{name} = {value}" for name, value in wanted.items())
            raise InputError(tr("No document meets all of: {conditions}.", conditions=shown))
        return self.select(ids)

    def select(self, ids: Iterable[str]) -> Self:
        """These documents, with all that is known of them."""
        part = type(self)({}, self.skipped)
        part.adopt(self, {id: id for id in ids})
        return part

    def adopt(self, other: "Documents", names: Mapping[str, str]) -> None:
        """Add documents of `other`, where `names` maps their ids there to their ids here."""
        for old, new in names.items():
            self[new], self.metadata[new] = other[old], dict(other.metadata.get(old, {}))
            if old in other.tagged:
                self.tagged[new] = other.tagged[old]
            if old in other.origins:
                self.origins[new] = other.origins[old]

    def to_frame(self) -> Any:
        """A row for each document: its id, its variables and its text."""
        rows = [self.metadata.get(id, {}) for id in self]
        columns = {
            name + "_" * (name in ("id", "text")): [row.get(name) for row in rows]
            for name in self.variables
        }
        return to_frame({"id": self, **columns, "text": self.values()})

    @classmethod
    def combined(cls, parts: Mapping[str, Self]) -> Self:
        """What `combine` gives."""
        whole = cls({})
        for (name, part), ids in zip(parts.items(), kept_apart(parts), strict=True):
            whole.adopt(part, ids)
            whole.skipped |= {f"{name}/{file}": why for file, why in part.skipped.items()}
        return whole


def cut_passages(documents: Mapping[str, str], words: int, language: str = "fr") -> Documents:
    """Cut each text at the first sentence end after every `words` words. Variables are inherited.

    >>> cut_passages({"a": "Il pleut. Le vent souffle fort. Tout dort."}, 3)
    {'a#1': 'Il pleut. Le vent souffle fort.', 'a#2': 'Tout dort.'}
    """
    check_integer("words", words, 1)
    whole = documents if isinstance(documents, Documents) else Documents(documents)
    passages = Documents({}, whole.skipped)
    for name, text in whole.items():
        if tagged := whole.tagged.get(name):
            spans = list(pairwise(accumulate((len(s) + 1 for s in text.split("\n")), initial=0)))
        else:
            spans = sentence_spans(text, language)
        cuts = _cuts([text[start:end] for start, end in spans], words)
        ends = [0, *(spans[cut - 1][1] for cut in cuts[1:-1]), len(text)]
        for n in range(1, len(cuts)):
            id = f"{name}#{n}"
            passages[id] = text[ends[n - 1] : ends[n]].strip()
            passages.metadata[id] = dict(whole.metadata.get(name, {}))
            passages.origins[id] = whole.origins.get(name, name)
            if tagged:
                passages.tagged[id] = tagged[cuts[n - 1] : cuts[n]]
    return passages


def _cuts(sentences: list[str], words: int) -> list[int]:
    """How many sentences come before each passage, and last how many there are."""
    cuts, size = [0], 0
    for n, sentence in enumerate(sentences, 1):
        size += sum(any(map(str.isalnum, chunk)) for chunk in sentence.split())
        if size >= words:
            cuts.append(n)
            size = 0
    return [*(cuts if size or len(cuts) == 1 else cuts[:-1]), len(sentences)]
