"""The gold standard as a document, and its answers given in place of a step."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from classicnlp.corpus import (
    LAYERS,
    MISSING,
    Pairs,
    TaggedCorpus,
    as_tagged,
    expand,
    info,
    join,
    load,
    read_tagged,
)
from classicnlp.errors import InputError, warn
from classicnlp.evaluation import convert_tags, scheme_of, split_tag
from classicnlp.pipeline.document import SENTENCES, TOKENS, Document
from classicnlp.pipeline.steps import locate
from classicnlp.report import tr
from classicnlp.text import Token, detokenize, normalize

_TAG_COLUMNS = {"entites": 2}  # Corpora of entities that give parts of speech too.


def gold_document(*, language: str = "fr", **layers: Iterable[Pairs]) -> Document:
    """One running text from corpora that label the same sentences, named after their steps.

    The sentences' raw texts are joined by single spaces; a sentence with none is written from its
    tokens. Tokens are as written, so `au` is one, labelled `ADP+DET`.

    >>> gold_document(tags=[[("Il", "PRON"), ("dort", "VERB"), (".", "PUNCT")]]).text
    'Il dort.'
    """
    if not layers or {SENTENCES, TOKENS} & set(layers):
        raise InputError(
            tr("Name each corpus after its labelling step: gold_document(tags=corpus).")
        )
    corpora = {name: [s for s in as_tagged(corpus) if s] for name, corpus in layers.items()}
    written = {name: [s.as_written() for s in corpus] for name, corpus in corpora.items()}
    first, *others = layers
    words = [[word for word, _ in pairs] for pairs in written[first]]
    for name in others:
        theirs = [[word for word, _ in pairs] for pairs in written[name]]
        if theirs != words:
            n = next(n for n in range(len(words) + 1) if theirs[n : n + 1] != words[n : n + 1])
            raise InputError(
                tr(
                    "{first} and {second} must label the same words; see sentence {n}.",
                    first=first,
                    second=name,
                    n=str(n + 1),
                )
            )
    texts, tokens, offset = [], [], 0
    for n, (sentence, row) in enumerate(zip(corpora[first], words, strict=True), 1):
        texts.append(normalize(sentence.text or detokenize(row, language)))
        tokens.append(locate(row, texts[-1], offset, n))
        if len(tokens[-1]) < len(row):
            raise InputError(
                tr("Sentence {n} has a word made only of spaces. Remove it.", n=str(n))
            )
        offset += len(texts[-1]) + 1
    labels = {name: [[tag for _, tag in row] for row in rows] for name, rows in written.items()}
    return Document(" ".join(texts), [(t[0].start, t[-1].end) for t in tokens], tokens, labels)


def gold_treebank(sentences: Iterable[Pairs], language: str = "fr") -> Document:
    """The same from one treebank: its tags, and each other layer that all its sentences have.

    BIO or IO tags are the layer "entities".
    """
    given = [expand(sentence) for sentence in as_tagged(sentences) if sentence]
    if scheme_of(sentence.tags for sentence in given):
        return gold_document(language=language, entities=given)
    gold, written = gold_document(language=language, tags=given), list(map(join, given))
    for name in LAYERS:
        rows = [getattr(sentence, name) for sentence in written]
        if all(rows):
            gold.labels[name] = [list(map(str, row)) for row in rows]
        elif any(rows):
            warn(
                tr(
                    "The layer {name} is not scored: sentence {n} lacks it.",
                    name=name,
                    n=str(rows.index(None) + 1),
                )
            )
    if "heads" in gold.labels:
        gold.labels.setdefault("relations", [[MISSING] * len(row) for row in written])
    return gold


def load_gold(name: str, split: str | None = None) -> Document:
    """A corpus of the catalogue, with the layers "tags" or "entities" or both."""
    return gold_document(language=info(name).language, **catalogue_layers(name, split))


def catalogue_layers(name: str, split: str | None) -> dict[str, TaggedCorpus]:
    entry = info(name)
    if entry.kind not in ("tagged", "entities"):
        raise InputError(tr("The corpus {name} has neither tags nor entities.", name=repr(name)))
    layers = {"tags" if entry.kind == "tagged" else "entities": load(name, split)}
    if name in _TAG_COLUMNS and entry.folder:
        (file,) = entry.file_names(split or next(iter(entry.splits)))
        layers = {"tags": read_tagged(entry.folder / file, column=_TAG_COLUMNS[name])} | layers
    return layers


def perfect_step(name: str, document: Document, gold: Document) -> Document:
    """The document with one more layer, as right as the earlier layers let it be.

    Gold tokens go into the sentences that were found. Each token that was found takes the label
    of the gold token where it starts, so a wrong cut still costs what it must.
    """
    if name == SENTENCES:
        return replace(document, sentences=gold.sentences)
    true = [token for row in gold.tokens for token in row]
    if name == TOKENS:
        starts = [start for start, _ in document.sentences]
        rows: list[list[Token]] = [[] for _ in starts]
        for token in true if rows else ():
            rows[max(0, bisect_right(starts, token.start) - 1)].append(token)
        return replace(document, tokens=rows)
    if gold.is_tree(name):
        with_relations = perfect_step("relations", document, gold)
        return replace(document, labels=with_relations.labels | {"heads": _heads(document, gold)})
    entities = gold.holds_entities(name)
    answers = [x for row in gold.labels[name] for x in (convert_tags(row) if entities else row)]
    starts = [token.start for token in true]

    def label(token: Token) -> str:
        k = max(0, bisect_right(starts, token.start) - 1)
        goes_on = entities and token.start > starts[k] and split_tag(answers[k])[0] == "B"
        return "I" + answers[k][1:] if goes_on else answers[k]

    labels = [[label(token) for token in row] for row in document.tokens]
    return replace(document, labels=document.labels | {name: labels})


def _heads(document: Document, gold: Document) -> list[list[str]]:
    """Each token's gold head, where a token of the same sentence starts there; or else 0."""
    head_at = {
        token.start: row[int(head) - 1].start
        for row, heads in zip(gold.tokens, gold.labels["heads"], strict=True)
        for token, head in zip(row, heads, strict=True)
        if int(head)
    }
    numbers = ({token.start: n for n, token in enumerate(row, 1)} for row in document.tokens)
    return [[str(number.get(head_at.get(at, -1), 0)) for at in number] for number in numbers]
