"""What the French chain learns from: the fetched corpora, or else bundled ones; and the user's."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from classicnlp import corpus
from classicnlp.corpus import Lexicon, Pairs, TaggedSentence, as_tagged, check_lexicon, expand
from classicnlp.errors import InputError, listing, remark, warn
from classicnlp.evaluation import OUTSIDE, scheme_of
from classicnlp.pipeline.document import SYNTAX
from classicnlp.report import tr

TREEBANKS = ("sequoia", "rhapsodie")
DIALOGUES = "dialogues"  # What the treebanks lack: `te`, `ton`, orders, `dit-il`.
OWN_WEIGHT = 3  # How many times these count, and the user's sentences.

_LAYER = {"tags": "tags", "lemmas": "lemmas", SYNTAX: "heads", "entities": "entities"}


class Material:
    """For each of `steps`, the names of its `corpora` and the user's `own` sentences."""

    def __init__(self, steps: list[str], train: Iterable[Pairs], lexicon: Lexicon | None) -> None:
        wanted = [*TREEBANKS, "lexique", *["wikineural"] * ("entities" in steps)]
        fetched = [name for name in wanted if corpus.info(name).folder]
        if missing := [name for name in wanted if name not in fetched]:
            warn(
                tr(
                    "The French chain lacks {names}. It makes do with a few hundred bundled, "
                    "model-labelled sentences where it must, and will often be wrong. Run: "
                    "classicnlp corpus fetch french",
                    names=listing(missing),
                )
            )
        trees = [name for name in TREEBANKS if name in fetched]
        self._lexicons = ["lexique"] * ("lexique" in fetched)
        self._own_lexicon = check_lexicon(lexicon)
        self._corpora = dict.fromkeys(_LAYER, trees or ["arbres"]) | {
            "tags": trees or ["arbres", "phrases"],
            "entities": [*["wikineural"] * ("wikineural" in fetched), "entites"],
        }
        self.own = _by_step(steps, train)

    def sources(self, step: str) -> list[str]:
        """The catalogue's corpora behind a step."""
        return [*self._corpora[step], DIALOGUES, *self._lexicons]

    def sentences(self, step: str) -> list[TaggedSentence]:
        """The training parts of a step's corpora, then the user's sentences."""
        found = [sentence for name in self._corpora[step] for sentence in corpus.load(name)]
        spoken = corpus.load(DIALOGUES)
        added = list(map(_entities, spoken)) if step == "entities" else spoken
        return found + [*added, *self.own[step]] * OWN_WEIGHT

    @cached_property
    def lexicon(self) -> Lexicon | None:
        parts = [*map(corpus.load, self._lexicons), *filter(None, [self._own_lexicon])]
        return corpus.combine(parts) if parts else None

    def contents(self, step: str) -> Iterator[str | Path]:
        """All that a step learns from, as texts and files."""
        for entry in map(corpus.info, self.sources(step)):
            names = entry.file_names(next(iter(entry.splits)))
            yield from (entry.folder / name for name in names if entry.folder)
        yield repr([(list(s), s.lemmas, s.heads, s.relations) for s in self.own[step]])
        yield repr(list(self._own_lexicon or ()))


def _by_step(steps: list[str], train: Iterable[Pairs]) -> dict[str, list[TaggedSentence]]:
    """Each sentence serves the steps whose layer it has. BIO tags are entities, not tags."""
    own: dict[str, list[TaggedSentence]] = {step: [] for step in _LAYER}
    for sentence in map(expand, filter(None, as_tagged(train))):
        if set(sentence.tags) == {OUTSIDE} or scheme_of([sentence.tags]):
            own["entities"].append(TaggedSentence(sentence.as_written()))
            continue
        _check_universal(sentence)
        for step in ("tags", "lemmas", SYNTAX):
            own[step] += [sentence] * bool(getattr(sentence, _LAYER[step]))
        if sentence.entities:
            own["entities"].append(_entities(sentence))
    if any(own.values()):
        counts = (f"{step} {len(own[step])}" for step in steps)
        remark(tr("Your sentences that each step learns from: {counts}.", counts=listing(counts)))
        if not any(own[step] for step in steps):
            warn(tr("Your sentences are not used: the steps that they would train are left out."))
    return own


def _entities(sentence: TaggedSentence) -> TaggedSentence:
    """Written tokens, with the sentence's entities for tags."""
    written = corpus.join(sentence)
    return TaggedSentence(written.replace(tags=written.entities))


def _check_universal(sentence: TaggedSentence) -> None:
    for word, tag in sentence:
        if tag not in corpus.UPOS:
            raise InputError(
                tr(
                    "{word} is tagged {tag} in {sentence}. The French chain takes the universal "
                    "tags: {tags}.",
                    word=repr(word),
                    tag=tag,
                    sentence=f"{' '.join(sentence.words)!r:.60}",
                    tags=listing(sorted(corpus.UPOS), 17),
                )
            )
