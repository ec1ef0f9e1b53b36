"""The default sets of features, the check on a user's own, and how features are saved."""

from collections.abc import Iterable
from typing import Any

from classicnlp.crf import features as f, name_features as n
from classicnlp.crf.features import Feature
from classicnlp.crf.word_lists import WordList, first_names, places
from classicnlp.errors import InputError, check_choice, check_many
from classicnlp.report import tr

_COMMON: tuple[Feature, ...] = (
    f.bias,
    f.word,
    f.capital,
    f.shape,
    f.suffixes,
    f.prefixes,
    f.previous_word,
    f.next_word,
    f.neighbours,
    f.neighbour_shapes,
)
TAG_FEATURES: tuple[Feature, ...] = (*_COMMON, f.stem, f.neighbour_suffixes, f.word_pairs)
ENTITY_FEATURES: tuple[Feature, ...] = (
    *_COMMON,
    n.capitalised_word,
    n.letters,
    n.shape_in_context,
    n.in_quotes,
    n.window,
    n.topic,
    n.whole_name,
    n.telling_nouns,
    first_names,
    places,
)
_OTHERS: tuple[Feature, ...] = (f.exact_word,)
READY_MADE = {x.__name__: x for x in TAG_FEATURES + ENTITY_FEATURES + _OTHERS}


def is_ready_made(feature: Feature) -> bool:
    return READY_MADE.get(feature.__name__) is feature


def features_for(given: Iterable[Feature | str] | None, scheme: str | None) -> list[Feature]:
    """The user's features, or else the default ones for entities or for other tags."""
    default = ENTITY_FEATURES if scheme else TAG_FEATURES
    return check_features(default if given is None else given)


def check_features(given: Iterable[Feature | str]) -> list[Feature]:
    """Functions with distinct names. A string names a ready-made one."""
    found: dict[str, Feature] = {}
    for item in check_many("features", given):
        feature: Any = item
        if isinstance(item, str):
            feature = READY_MADE[check_choice(tr("feature"), item, READY_MADE)]
        name = getattr(feature, "__name__", "")
        if not (callable(feature) and name.isidentifier()):
            raise InputError(
                tr(
                    "{value} is not a named function. Reports and files call a feature by its "
                    "name, so write: def my_feature(words, i): ...",
                    value=f"{feature!r:.60}",
                )
            )
        if found.setdefault(name, feature) is not feature:
            raise InputError(tr("Two different features are named {name}. Rename one.", name=name))
    if not found:
        raise InputError(tr("Give at least one feature, or None for the default ones."))
    return list(found.values())


def encode(features: Iterable[Feature | str]) -> list[Any]:
    """For a file: a word list whole, a ready-made function as a string, a user's own as it is."""
    return [
        (x.__name__, sorted(x.entries))
        if isinstance(x, WordList)
        else (x.__name__ if is_ready_made(x) else x)
        for x in check_features(features)
    ]


def decode(saved: list[Any]) -> list[Feature]:
    """The inverse of `encode`."""
    return check_features(WordList(*x) if isinstance(x, tuple) else x for x in saved)
