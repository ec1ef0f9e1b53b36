"""Finding a word's occurrences in any kind of corpus, with the lines around them."""

import difflib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from classicnlp.corpus import LabelledCorpus, ParallelCorpus, TaggedCorpus
from classicnlp.errors import InputError, check_integer, check_limit, check_many, listing, warn
from classicnlp.estimator import check_analyzer
from classicnlp.report import in_python, tr
from classicnlp.senses.concordance import Concordance, Occurrence
from classicnlp.text import Analyzer, Concordancer, Text, as_tokens, split_sentences
from classicnlp.vectors import rows_of

Word: TypeAlias = str | Sequence[str]  # One form, or several such as ["avocat", "avocats"].

MAX_WINDOW = 20
MAX_OCCURRENCES = 50_000
MAX_CONTEXT_TERMS = 20_000_000
_MOST_KEPT = 300  # Characters on each side of an occurrence.


class Target(NamedTuple):
    """The terms that stand for a word, and how to read its contexts without it."""

    name: str
    forms: frozenset[str]
    masked: frozenset[str]
    analyzer: Analyzer

    def clues(self, terms: Iterable[str]) -> tuple[str, ...]:
        """Context terms: not the word itself, and no number or lone letter."""
        return tuple(t for t in terms if t not in self.masked and len(t) > 1 and t[0].isalpha())

    def context(self, text: Text) -> tuple[str, ...]:
        return self.clues(self.analyzer(text))


def target_of(word: Word, analyzer: Analyzer | None) -> Target:
    """Check the word's forms. Their regular singulars and plurals are masked with them."""
    analyzer = check_analyzer(analyzer or Analyzer(stop_words=True))
    written = [word] if isinstance(word, str) else as_tokens(word)
    forms = [replace(analyzer, stop_words=False)(form) for form in written]
    if not forms or any(len(terms) != 1 for terms in forms):
        raise InputError(
            tr("Give one word, or a list of its forms, not {word}.", word=f"{word!r:.60}")
        )
    terms = frozenset(term for (term,) in forms)
    stems = terms | {term[:-1] for term in terms if term[-1] in "sx" and len(term) > 3}
    masked = frozenset(stem + ending for stem in stems for ending in ("", "s", "x"))
    if stopped := analyzer.stop_list & {*terms, *map(str.lower, written)}:
        analyzer = replace(analyzer, stop_words=analyzer.stop_list - stopped)
    return Target(written[0].strip(), terms, masked, analyzer)


def find_occurrences(
    word: Word, corpus: Any, *, window: int = 2, analyzer: Analyzer | None = None
) -> Concordance:
    """Each occurrence of `word`, whose context is its line and `window` lines on each side.

    `corpus` is a text (its sentences are the lines), a list of lines, a mapping of documents, or
    any loaded corpus. A labelled one gives each occurrence its text's label as sense.

    >>> find_occurrences("vol", "Il pleut. Le vol part.").occurrences[0].terms
    ['pleut', 'part']
    """
    target = target_of(word, analyzer)
    found = locate(target, passages_of(corpus, target.analyzer.language), window)
    if isinstance(corpus, LabelledCorpus):
        if window not in (0, 2) and in_python():
            warn(tr("window has no effect here: each labelled text is its own whole context."))
        return found.with_senses(corpus.labels[o.passage] for o in found.occurrences)
    return found


def passages_of(corpus: Any, language: str) -> list[list[Text]]:
    """Runs of consecutive lines. No context reaches from one into another."""
    if isinstance(corpus, str):
        return [list(split_sentences(corpus, language))]
    if isinstance(corpus, LabelledCorpus):
        return [[text] for text in check_many("corpus", corpus.examples)]
    if isinstance(corpus, ParallelCorpus):  # The catalogue's pairs are French first.
        return [list(corpus.sources if language == "fr" else corpus.targets)]
    if isinstance(corpus, TaggedCorpus):
        return [list(corpus.texts)]
    documents = getattr(corpus, "documents", corpus)
    if isinstance(documents, Mapping):
        texts = documents.values()
        return [list(split_sentences(t, language)) if isinstance(t, str) else [t] for t in texts]
    if not isinstance(corpus, Iterable):
        raise InputError(
            tr("Senses are found in a corpus of texts, not in {corpus}.", corpus=f"{corpus!r:.70}")
        )
    return [listed_texts("corpus", corpus)]


def listed_texts(name: str, texts: Any) -> list[Text]:
    """A data frame would otherwise yield its headers."""
    return check_many(name, rows_of(texts) if hasattr(texts, "columns") else texts)


def locate(
    target: Target, passages: list[list[Text]], window: int, each_form: bool = False
) -> Concordance:
    """The concordance of `target`. Some form of it must occur, or all of them if `each_form`."""
    check_integer("window", window, 0, MAX_WINDOW)
    lines = [line for passage in passages for line in passage]
    terms = [tuple(target.analyzer(line)) for line in lines]
    hits, start = [], 0
    for number, passage in enumerate(passages):
        stop = start + len(passage)
        for i in range(start, stop):
            if not target.forms.isdisjoint(terms[i]):
                hits.append((i, number, range(max(start, i - window), min(stop, i + window + 1))))
        start = stop
    absent = target.forms.difference(*(terms[i] for i, *_ in hits))
    if not hits or (each_form and absent):
        near = difflib.get_close_matches(min(absent), set(chain.from_iterable(terms)))
        raise InputError(
            tr(
                "{word} does not occur in this corpus.[[ It has {near}.]]",
                word=repr(min(absent)),
                near=listing(near) or None,
            )
        )
    _check_size(target, terms, hits)
    inside = {j: target.clues(terms[j]) for j in {j for *_, around in hits for j in around}}
    found = Concordancer([lines[i] for i, *_ in hits], target.analyzer)
    positions, occurrences = found.positions(target.forms), []
    contexts = found.around(positions, 1, _MOST_KEPT)
    for hit, parts in zip(found.text_of(positions), contexts, strict=True):
        i, number, around = hits[hit]
        occurrences.append(Occurrence(*parts, i, number, {j: inside[j] for j in around}))
    outside = [row for j, row in enumerate(terms) if row and j not in inside]
    background = Counter(chain.from_iterable(map(set, outside)))
    return Concordance(target.name, tuple(occurrences), background, len(outside))


def _check_size(
    target: Target, terms: list[tuple[str, ...]], hits: list[tuple[int, int, range]]
) -> None:
    counts = [sum(term in target.forms for term in terms[i]) for i, *_ in hits]
    check_limit(tr("Occurrences"), sum(counts), MAX_OCCURRENCES, tr("Use a part of the corpus."))
    size = sum(n * len(terms[j]) for n, hit in zip(counts, hits, strict=True) for j in hit[2])
    check_limit(
        tr("Words in all contexts"), size, MAX_CONTEXT_TERMS, tr("Use shorter or fewer lines.")
    )
