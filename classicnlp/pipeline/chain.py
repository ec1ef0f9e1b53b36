"""A chain of named steps, from raw text to sentences, tokens, and labels on the tokens."""

import dataclasses
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate, chain, islice
from typing import Any

from classicnlp.corpus import Written, info
from classicnlp.errors import InputError, check_choice, check_many, listing
from classicnlp.pipeline.document import SENTENCES, TOKENS, Document, Word
from classicnlp.pipeline.steps import run_step
from classicnlp.pipeline.verse import as_prose
from classicnlp.report import Explained, Report, Table, tr
from classicnlp.text import (
    LANGUAGES,
    Mended,
    Text,
    Token,
    as_tokens,
    normalize,
    split_sentences,
    tokenize,
)

_MODEL_METHODS = ("tag_sents", "lemmatize_sents", "parse_sents")


class Pipeline(Explained):
    """Steps that run in order, each on what the earlier ones made.

    Parameters
    ----------
    sentences : a function from a text to a list of strings; by default `split_sentences`.
    tokens : a function from a sentence to a list of strings; by default `tokenize`.
    language : of those two defaults.
    steps : under any other names, trained taggers, or functions from a sentence's words to one
        label a word. Each word carries the earlier steps' labels in `word.labels`. After "tags"
        may come a `Lemmatizer`, and a `DependencyParser`, which labels "heads" and "relations".

    >>> chain = Pipeline(size=lambda words: [str(len(word)) for word in words])
    >>> chain.run("Il pleut. Tant pis !").labels["size"]
    [['2', '5', '1'], ['4', '3', '1']]
    """

    def __init__(
        self,
        *,
        sentences: Callable[[str], Any] | None = None,
        tokens: Callable[[str], Any] | None = None,
        language: str = "fr",
        **steps: Any,
    ) -> None:
        self.language = check_choice("language", language, LANGUAGES)
        self.sources: dict[str, list[str]] = {}  # The catalogue's corpora behind each step.
        self._given = {SENTENCES: sentences, TOKENS: tokens, **steps}
        self.steps: dict[str, Any] = self._given | {
            name: partial(default, language=language)
            for name, default in ((SENTENCES, split_sentences), (TOKENS, tokenize))
            if self._given[name] is None
        }
        for name, step in self.steps.items():
            tagger = name in steps and any(hasattr(step, method) for method in _MODEL_METHODS)
            if not (callable(step) or tagger) or (tagger and isinstance(step, type)):
                kind = tr("a function or a trained tagger") if name in steps else tr("a function")
                raise InputError(
                    tr(
                        "The step {step} must be {kind}, not {value}.",
                        step=repr(name),
                        kind=kind,
                        value=f"{step!r:.60}",
                    )
                )

    def replace(self, **steps: Any) -> "Pipeline":
        """A copy with other steps under these names. A new name goes at the end."""
        return self._with(self._given | steps)

    def without(self, *steps: str) -> "Pipeline":
        """A copy without these labelling steps, which is so much the faster."""
        for name in steps:
            check_choice(tr("labelling step"), name, list(self.steps)[2:])
        return self._with({name: x for name, x in self._given.items() if name not in steps})

    def _with(self, steps: dict[str, Any]) -> "Pipeline":
        options: dict[str, Any] = {"language": self.language, **steps}
        copy = Pipeline(**options)
        copy.sources = {n: x for n, x in self.sources.items() if steps.get(n) is self.steps[n]}
        return copy

    def run_sents(self, sentences: Iterable[Text]) -> list[list[Word]]:
        """Label sentences that are cut already. Each token gives one word, whatever it holds.

        Offsets count in the sentence's tokens, with one space between them.
        """
        given = check_many("run_sents", sentences)
        rows = [as_tokens(sentence, self.language) for sentence in given]
        tokens = [
            [
                Token(normalize(w), a, a + len(w))
                for w, a in zip(row, accumulate((len(w) + 1 for w in row), initial=0), strict=False)
            ]
            for row in rows
        ]
        document = Document("", [(0, 0)] * len(rows), tokens)
        written = [isinstance(sentence, str | Written) for sentence in given]
        document = self._label(document, written)
        return [
            [
                Word.of(text, word.labels, word.start, word.end)
                for text, word in zip(*pair, strict=True)
            ]
            for pair in zip(rows, document.words(), strict=True)
        ]

    def run(self, text: str) -> Document:
        """Pass a raw text through every step.

        If the tagger has a lexicon, the steps read verse without the capitals that open its lines.
        """
        return self.run_many([text])[0]

    def run_many(self, texts: Iterable[str]) -> list[Document]:
        """What `run` gives for each text. Short ones go much faster, being labelled together."""
        cut = list(map(self._cut, check_many("run_many", texts)))
        lexicon = getattr(self.steps.get("tags"), "lexicon_", None)
        read = [d if lexicon is None else as_prose(d, lexicon) for d, _ in cut]
        labels = {name: iter(rows) for name, rows in self._label(_joined(read)).labels.items()}
        return [
            dataclasses.replace(
                shown,
                labels={x: list(islice(rows, len(shown.tokens))) for x, rows in labels.items()},
            )
            for _, shown in cut
        ]

    def _cut(self, text: str) -> tuple[Document, Document]:
        """Sentences and tokens: in the mended text that the steps see, and in the user's own."""
        if not isinstance(text, str):
            raise InputError(
                tr("A pipeline takes a string of raw text, not {value}.", value=f"{text!r:.60}")
            )
        text = unicodedata.normalize("NFC", text)
        mended = Mended(text, self.language)
        document = Document(normalize(mended.text))
        for name in (SENTENCES, TOKENS):
            document = run_step(name, self.steps[name], document)
        if not mended.is_changed:
            return document, document
        return document, Document(
            text,
            [mended.span(*span) for span in document.sentences],
            [[Token(t.text, *mended.span(t.start, t.end)) for t in row] for row in document.tokens],
        )

    def _label(self, document: Document, written: list[bool] | None = None) -> Document:
        for name, step in list(self.steps.items())[2:]:
            document = run_step(name, step, document, written)
        return document

    def __repr__(self) -> str:
        return f"<Pipeline {' → '.join(self.steps)}>"

    def explain(self) -> Report:
        """The steps, in order; and the corpora behind them, with their licences."""
        tools = (getattr(step, "func", step) for step in self.steps.values())
        names = (getattr(tool, "__name__", type(tool).__name__) for tool in tools)
        corpora = [
            [
                entry.name,
                listing(s for s, x in self.sources.items() if entry.name in x),
                entry.licence,
                entry.credit,
            ]
            for entry in map(info, dict.fromkeys(chain.from_iterable(self.sources.values())))
        ]
        header = [tr("corpus"), tr("steps"), tr("licence"), tr("credit")]
        return Report(
            Table([tr("step"), tr("tool")], zip(self.steps, names, strict=True)),
            Table(header, corpora) if corpora else None,
        )


def _joined(documents: list[Document]) -> Document:
    """All their sentences, to be labelled at once. Each token keeps its own text's offsets."""
    starts = accumulate((len(d.text) for d in documents), initial=0)
    return Document(
        "".join(d.text for d in documents),
        [
            (at + a, at + b)
            for d, at in zip(documents, starts, strict=False)
            for a, b in d.sentences
        ],
        [row for d in documents for row in d.tokens],
    )


def step_names(given: str | Iterable[str]) -> list[str]:
    """One name, or several."""
    return [given] if isinstance(given, str) else check_many("without", given)


def parts_of_speech(words: list[str], i: int) -> tuple[str, ...]:
    """A feature for a step after "tags": the word's tag, alone and with each neighbour's."""
    if "tags" not in getattr(words[i], "labels", ()):
        raise InputError(
            tr('it needs a pipeline\'s step "tags"; train on document.tagged("entities")')
        )
    before, here, after = (
        words[j].labels["tags"] if 0 <= j < len(words) else "∅"  # type: ignore[attr-defined]
        for j in (i - 1, i, i + 1)
    )
    return f"[{here}]", f"{before} [{here}]", f"[{here}] {after}"
