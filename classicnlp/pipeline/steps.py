"""Running one step. Steps speak in strings; this file ties their answers to the text's offsets."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice, repeat
from typing import Any

from classicnlp.corpus import TaggedCorpus, Written, check_lengths, join
from classicnlp.crf import MAX_SENTENCE
from classicnlp.errors import InputError
from classicnlp.pipeline.document import SENTENCES, TOKENS, Document
from classicnlp.report import tr
from classicnlp.text import Token, normalize

_SOLID = re.compile(r"[^\s\u200b\ufeff]")


def run_step(
    name: str, step: Any, document: Document, written: Iterable[bool] | None = None
) -> Document:
    """The document with the step's layer. A sentence not `written` may be a treebank's words."""
    text = document.text
    if name == SENTENCES:
        pieces = _cut(name, step, text, 0)
        return replace(document, sentences=[(piece.start, piece.end) for piece in pieces])
    if name == TOKENS:
        tokens = [_cut(name, step, text[start:end], start) for start, end in document.sentences]
        return replace(document, tokens=tokens)
    if hasattr(step, "lemmatize_sents"):
        found = map(join, step.lemmatize_sents(_tagged(name, document)))
        return replace(document, labels=document.labels | {name: [s.lemmas or [] for s in found]})
    if hasattr(step, "parse_sents"):
        trees = list(map(join, step.parse_sents(_tagged(name, document))))
        heads = [list(map(str, tree.heads or ())) for tree in trees]
        relations = [tree.relations or [] for tree in trees]
        return replace(document, labels=document.labels | {"heads": heads, "relations": relations})
    sentences: list[Any] = [
        Written(words) if raw else words
        for words, raw in zip(document.words(), written or repeat(True), strict=False)
    ]
    if hasattr(step, "tag_sents"):
        answers = _tag(step, sentences)
    else:
        answers = [
            _call(name, step, words, " ".join(words)) if words else [] for words in sentences
        ]
    labels = [_labels(name, *pair) for pair in zip(document.tokens, answers, strict=True)]
    return replace(document, labels=document.labels | {name: labels})


def _tagged(name: str, document: Document) -> TaggedCorpus:
    if "tags" not in document.labels:
        raise InputError(tr('The step {step} needs a step "tags" before it.', step=repr(name)))
    return document.treebank()


def _tag(tagger: Any, sentences: list[Any]) -> list[Any]:
    """A sentence that is past a tagger's limit goes through in pieces."""
    starts = [range(0, len(words) or 1, MAX_SENTENCE) for words in sentences]
    pieces = [
        type(s)(s[a : a + MAX_SENTENCE])
        for s, at in zip(sentences, starts, strict=True)
        for a in at
    ]
    answers = iter(tagger.tag_sents(pieces))
    return [list(chain.from_iterable(islice(answers, len(at)))) for at in starts]


def locate(pieces: Iterable[str], text: str, offset: int, source: str | int) -> list[Token]:
    """Find each piece in the text, in order. Spaces and case may differ; text may be skipped.

    The `source` of the pieces is a step's name, or a gold sentence's number.
    """
    places = [match.start() + offset for match in _SOLID.finditer(text)]
    solid, cursor, found = _folded(text), 0, []
    for piece in pieces:
        if wanted := _folded(normalize(piece)):
            start = solid.find(wanted, cursor)
            if start < 0:
                raise _not_found(source, piece, text)
            cursor = start + len(wanted)
            found.append(Token(normalize(piece).strip(), places[start], places[cursor - 1] + 1))
    return found


def _not_found(source: str | int, piece: str, text: str) -> InputError:
    step, sentence = tr("The step {step}", step=repr(source)), tr("Sentence {n}", n=str(source))
    return InputError(
        tr(
            "{who} gives {piece}, which is not in what is left of {text}. "
            "Cut the text in order, without rewriting it.",
            who=step if isinstance(source, str) else sentence,
            piece=f"{piece!r:.60}",
            text=f"{text!r:.80}",
        )
    )


def _folded(text: str) -> str:
    """One small letter for each character that is not a space."""
    solid = "".join(text.replace("\u200b", "").replace("\ufeff", "").split())
    return solid.replace("İ", "i").lower().replace("ς", "σ")


def _cut(name: str, step: Any, text: str, offset: int) -> list[Token]:
    pieces = _call(name, step, text, text)
    if not all(isinstance(piece, str) for piece in pieces):
        raise InputError(
            tr(
                "The step {step} must return a list of strings, not {value}.",
                step=repr(name),
                value=f"{pieces!r:.60}",
            )
        )
    return locate(pieces, text, offset, name)


def _call(name: str, step: Any, argument: Any, shown: str) -> list[Any]:
    try:
        answer = step(argument)
        if isinstance(answer, Iterable) and not isinstance(answer, str):
            return list(answer)
    except Exception as error:
        raise InputError(
            tr(
                "The step {step} fails on {text}: {kind}: {error}",
                step=repr(name),
                text=f"{shown!r:.80}",
                kind=type(error).__name__,
                error=error,
            )
        ) from error
    raise InputError(
        tr(
            "The step {step} must return a list, not {value}.",
            step=repr(name),
            value=f"{answer!r:.60}",
        )
    )


def _labels(name: str, tokens: list[Token], answer: Iterable[Any]) -> list[str]:
    """A step may answer with labels, or with (word, label) as a tagger does."""
    labels = [item[-1] if isinstance(item, tuple | list) and item else item for item in answer]
    if len(labels) != len(tokens):
        where = tr("After the step {step}, the sentence", step=repr(name))
        check_lengths(where, [token.text for token in tokens], labels)
    for token, label in zip(tokens, labels, strict=True):
        if not (isinstance(label, str) and label):
            raise InputError(
                tr(
                    "The step {step} labels {word} with {value}. "
                    'A label is a string; write "O" for none.',
                    step=repr(name),
                    word=repr(token.text),
                    value=f"{label!r:.40}",
                )
            )
    return labels
