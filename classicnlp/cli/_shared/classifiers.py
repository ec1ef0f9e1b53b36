"""What `classify` and `evaluate classifier` share: their options, models and files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared.documents import open_collection, whole_numbers
from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import corpus_or_file, entry_for, gathered
from classicnlp.corpus import Documents, LabelledCorpus, read_labelled
from classicnlp.errors import InputError, check_choice, listing
from classicnlp.report import tr
from classicnlp.text import Analyzer

if TYPE_CHECKING:
    from classicnlp.classify import Classifier

_ON_WORDS = ("stem", "lemmas", "stop_words", "features", "words", "ngrams", "characters")
METHODS = ("knn", "bayes", "bernoulli", "maxent", "svm", "delta")


def _text(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text)


LabelColumn = Annotated[str | None, _text("--label", "COLUMN", "A table's column of classes.")]
Measures = Annotated[
    str | None,
    _text("--measures", "A,B", "Columns of numbers; for texts, from links,capitals,known_sender."),
]
Features = Annotated[
    str | None, _text("--features", "NAME", "counts, binary, tfidf, lsa or frequent.")
]
Words = Annotated[int | None, _text("--words", "N", "Use the N most frequent terms (delta: 300).")]
WordNgrams = Annotated[str | None, _text("--ngrams", "N|N-M", "Terms are runs of N words.")]
Characters = Annotated[str | None, _text("--characters", "N|N-M", "Terms are runs of N letters.")]
By = Annotated[str | None, _text("--by", "VARIABLE", "The documents' variable that is the class.")]
Group = Annotated[str | None, _text("--group", "VARIABLE", "Hold out each of its values whole.")]
Rescale = Annotated[str | None, _text("--rescale", "range|standard", "One scale for all measures.")]
K = Annotated[int | None, typer.Option("-k", "--k", help="knn: neighbours that vote (3).")]
Distance = Annotated[
    str | None,
    _text("--distance", "NAME", "knn: euclidean, manhattan, cosine; delta: burrows, cosine."),
]
Vote = Annotated[str | None, _text("--vote", "majority|weighted", "knn: how neighbours vote.")]
Ties = Annotated[str | None, _text("--ties", "RULE", "knn: nearest, more, commonest, random.")]
MaxDistance = Annotated[float | None, _text("--max-distance", "D", "knn: farther, answer '?'.")]
Smoothing = Annotated[float | None, _text("--smoothing", "ALPHA", "bayes, bernoulli: added (1).")]


@dataclass(frozen=True)
class Reader:
    """How the user's files are read."""

    text: str | None
    label: str | None
    measures: str | None
    encoding: str | None
    passages: int | None
    language: str
    by: str | None = None
    metadata: Path | None = None
    group: str | None = None

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in (self.measures or "").split(",") if name.strip()]

    def training(self, sources: Sequence[str]) -> LabelledCorpus:
        data: LabelledCorpus = gathered(sources, self._training)
        return data

    def _training(self, source: str) -> LabelledCorpus:
        from classicnlp.classify import BUILT_IN_MEASURES

        # Built-in names are functions of the texts, unless the table turns out to hold numbers.
        if not self.names or set(self.names) <= set(BUILT_IN_MEASURES):
            data = self._read(source, None, None)
            if not self.names or isinstance(data.examples[0], str):
                return data
        return self._read(source, self.names, None)

    def test(self, source: str, feature_names: Sequence[str]) -> LabelledCorpus:
        """Its measures are matched to those of training by name, in whatever order they come."""
        return self._read(source, list(feature_names) or None, "test")

    def _read(self, source: str, measures: list[str] | None, split: str | None) -> LabelledCorpus:
        entry = entry_for(source)
        if self.by or self.metadata or self.group or (entry and entry.kind == "documents"):
            return self._by_variable(source)

        def read(path: str) -> LabelledCorpus:
            return read_labelled(
                path,
                self.text,
                self.label,
                measures=measures,
                passages=self.passages,
                language=self.language,
                encoding=self.encoding,
            )

        data: LabelledCorpus = corpus_or_file(source, "labelled", read, split)
        if self.passages is not None and entry:
            return data.passages(self.passages, self.language)
        return data

    def _by_variable(self, source: str) -> LabelledCorpus:
        """Documents with variables, of which one is the class and another may be the work."""
        reading = self.passages, None, self.text, self.language, self.encoding, self.metadata
        found = open_collection([source], *reading).documents
        documents = found if isinstance(found, Documents) else Documents(found)
        not_with("--by", self.by, "label")
        if not (by := self.by or self.label):
            names = listing(documents.variables) or "—"
            raise InputError(
                tr("Name the class with --by. The variables are: {names}.", names=names)
            )
        classes = {id: value for value, ids in documents.partition(by).items() for id in ids}
        ids = tuple(id for id in documents if id in classes)
        works = documents.variable(self.group or "document")
        if missing := [id for id in ids if id not in works]:
            message = tr("No value of {name} for: {ids}.", name=self.group, ids=listing(missing, 6))
            raise InputError(message)
        texts, labels, groups = (
            [column[id] for id in ids] for column in (documents, classes, works)
        )
        return LabelledCorpus(texts, labels, (), ids, tuple(groups))


def build(
    methods: Sequence[str],
    data: LabelledCorpus,
    reader: Reader,
    seed: int,
    *,
    reduction: dict[str, Any],
    stop_words: bool,
    words: int | None,
    ngrams: str | None,
    characters: str | None,
    **options: Any,
) -> dict[str, "Classifier"]:
    """An untrained model for each method. An option that none of them has is an error."""
    from classicnlp.classify import KNN, Delta, LinearSVM, MaxEnt, NaiveBayes
    from classicnlp.vectors import FrequentWords

    blank: dict[str, Classifier] = {"knn": KNN(seed=seed), "maxent": MaxEnt(), "svm": LinearSVM()}
    blank |= {"bayes": NaiveBayes(), "bernoulli": NaiveBayes("bernoulli"), "delta": Delta()}
    models = {method: blank[check_choice(tr("method"), method, METHODS)] for method in methods}
    given = {name: value for name, value in options.items() if value is not None}
    for name in [*given, *["measures"] * bool(reader.names and isinstance(data.examples[0], str))]:
        if not any(name in model.get_params() for model in models.values()):
            raise InputError(
                tr(
                    "{flag} does not apply to --method {methods}.",
                    flag=flag(name),
                    methods=listing(models),
                )
            )
    not_with(
        tr("examples that are numbers"),
        not isinstance(data.examples[0], str),
        *_ON_WORDS,
        "language",
    )
    not_with("--measures", reader.names, *_ON_WORDS, *["language"] * (not reader.passages))
    given["analyzer"] = _analyzer(
        ngrams, characters, reader.language, stop_words=stop_words, **reduction
    )
    if words is not None:
        if given.get("features", "frequent") != "frequent":
            raise InputError(
                tr("Give {first} or {second}, not both.", first="--words", second="--features")
            )
        given |= {"words": words, "features": FrequentWords(words, analyzer=given["analyzer"])}
    given["feature_names"] = data.feature_names or None
    if isinstance(data.examples[0], str):
        given["measures"] = reader.names or None
    for model in models.values():
        model.set_params(**{name: given[name] for name in given if name in model.get_params()})
    return models


def _analyzer(
    ngrams: str | None, characters: str | None, language: str, **options: Any
) -> Analyzer:
    from classicnlp.vectors import Ngrams

    if ngrams and characters:
        raise InputError(
            tr("Give {first} or {second}, not both.", first="--ngrams", second="--characters")
        )
    if not (sizes := ngrams or characters):
        return Analyzer(language, **options)
    n = whole_numbers("--ngrams" if ngrams else "--characters", re.sub(r"(?<=\d)-", ",", sizes))
    return Ngrams(language, n=n, characters=not ngrams, **options)


def flag(option: str) -> str:
    return "-k" if option == "k" else f"--{option.replace('_', '-')}"


def method_name(method: str) -> str:
    names = (
        tr("nearest neighbours"),
        tr("naive Bayes"),
        tr("naive Bayes (Bernoulli)"),
        tr("maximum entropy"),
        tr("linear SVM"),
        "Delta",
    )
    return names[METHODS.index(method)]


def scores_json(scores: Any) -> dict[str, Any]:
    matrix = scores.confusion
    return {
        "accuracy": scores.accuracy,
        "interval": scores.interval,
        "macro_f1": scores.macro_f1,
        "classes": matrix.labels,
        "confusion": matrix.counts,
        "precision": matrix.precision,
        "recall": matrix.recall,
        "f1": matrix.f1,
    }
