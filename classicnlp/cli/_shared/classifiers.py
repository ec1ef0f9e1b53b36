"""What `classify` and `evaluate classifier` share: their options, models and files."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from classicnlp.cli._shared.given import not_with
from classicnlp.cli._shared.input import corpus_or_file, entry_for, gathered
from classicnlp.corpus import LabelledCorpus, read_labelled
from classicnlp.errors import InputError, check_choice, listing
from classicnlp.report import tr

if TYPE_CHECKING:
    from classicnlp.classify import Classifier

_ON_WORDS = ("stem", "stop_words", "features")
METHODS = ("knn", "bayes", "bernoulli", "maxent", "svm")


def _text(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text)


LabelColumn = Annotated[str | None, _text("--label", "COLUMN", "A table's column of classes.")]
Measures = Annotated[
    str | None,
    _text("--measures", "A,B", "Columns of numbers; for texts, from links,capitals,known_sender."),
]
Features = Annotated[str | None, _text("--features", "NAME", "counts, binary, tfidf or lsa.")]
Rescale = Annotated[str | None, _text("--rescale", "range|standard", "One scale for all measures.")]
K = Annotated[int | None, typer.Option("-k", "--k", help="knn: neighbours that vote (3).")]
Distance = Annotated[str | None, _text("--distance", "NAME", "knn: euclidean, manhattan, cosine.")]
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
        if self.passages is not None and entry_for(source):
            return data.passages(self.passages, self.language)
        return data


def build(
    methods: Sequence[str],
    data: LabelledCorpus,
    reader: Reader,
    seed: int,
    *,
    stem: bool,
    stop_words: bool,
    **options: Any,
) -> dict[str, "Classifier"]:
    """An untrained model for each method. An option that none of them has is an error."""
    from classicnlp.classify import KNN, LinearSVM, MaxEnt, NaiveBayes
    from classicnlp.text import Analyzer

    blank: dict[str, Classifier] = {"knn": KNN(seed=seed), "maxent": MaxEnt(), "svm": LinearSVM()}
    blank |= {"bayes": NaiveBayes(), "bernoulli": NaiveBayes("bernoulli")}
    models = {method: blank[check_choice(tr("method"), method, METHODS)] for method in methods}
    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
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
    given["analyzer"] = Analyzer(reader.language, stem=stem, stop_words=stop_words)
    given["feature_names"] = data.feature_names or None
    if isinstance(data.examples[0], str):
        given["measures"] = reader.names or None
    for model in models.values():
        model.set_params(**{name: given[name] for name in given if name in model.get_params()})
    return models


def flag(option: str) -> str:
    return "-k" if option == "k" else f"--{option.replace('_', '-')}"


def method_name(method: str) -> str:
    names = (
        tr("nearest neighbours"),
        tr("naive Bayes"),
        tr("naive Bayes (Bernoulli)"),
        tr("maximum entropy"),
        tr("linear SVM"),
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
