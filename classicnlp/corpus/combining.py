"""Adding corpora together. Each type of corpus says how in its class method `combined`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, TypeVar

from classicnlp.errors import InputError, check_many, listing, remark, warn
from classicnlp.report import tr

Corpus = TypeVar("Corpus")


def combine(corpora: Iterable[Corpus], names: Sequence[object] | None = None) -> Corpus:
    """Corpora of one kind as a single one, in the order given. Texts are put end to end.

    `names`, such as the files' paths, stand for the corpora in messages. An id that several
    corpora use is kept apart as `name/id`.

    >>> from classicnlp.corpus import Documents
    >>> combine([Documents({"1": "Oui."}), Documents({"1": "Non.", "2": "Si."})], ["a", "b"])
    {'a/1': 'Oui.', 'b/1': 'Non.', '2': 'Si.'}
    """
    given: list[Any] = check_many("combine", corpora)
    shown = [str(n) for n in (range(1, len(given) + 1) if names is None else names)]
    if not given or len(shown) != len(given):
        raise InputError(tr("Give at least one corpus, and as many names as corpora."))
    parts: dict[str, Any] = {}
    for number, (name, corpus) in enumerate(zip(shown, given, strict=True), 1):
        if name in parts:
            warn(tr("{name} is given twice, so it counts twice.", name=name))
        parts[f"{name} ({number})" if name in parts else name] = corpus
    kind = type(given[0])
    combined: Any = getattr(kind, "combined", _texts if kind is str else None)
    if len(given) > 1 and (combined is None or not all(isinstance(c, kind) for c in given)):
        kinds = listing(f"{name} ({type(corpus).__name__})" for name, corpus in parts.items())
        raise InputError(
            tr("Only corpora of one kind can be added together: {kinds}.", kinds=kinds)
        )
    whole: Corpus = combined(parts) if combined and len(given) > 1 else given[0]
    return whole


def _texts(parts: Mapping[str, str]) -> str:
    return "\n\n".join(parts.values())


def kept_apart(ids: Mapping[str, Iterable[Any]]) -> list[dict[Any, Any]]:
    """For each named part, what its ids become: their own selves, unless parts share them."""
    own = [dict.fromkeys(part) for part in ids.values()]
    uses = Counter(id for part in own for id in part)
    stems = [PurePath(name).stem for name in ids]
    prefixes = stems if len(set(stems)) == len(stems) else list(ids)
    taken = set(uses)

    def renamed(prefix: str, id: Any) -> str:
        while id in taken:
            id = f"{prefix}/{id}"
        taken.add(id)
        return str(id)

    found = [
        {id: id if uses[id] == 1 else renamed(prefix, id) for id in part}
        for prefix, part in zip(prefixes, own, strict=True)
    ]
    if new := [new for part in found for id, new in part.items() if new != id]:
        remark(tr("Ids that several corpora use are kept apart: {ids}.", ids=listing(new, 4)))
    return found
