"""How a user names a word and a tag, to force one or to ask about a cell."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import TypeAlias

from classicnlp.errors import InputError, check_choice, check_integer, listing
from classicnlp.report import tr
from classicnlp.text import normalize

Force: TypeAlias = Mapping[int, str] | Mapping[str, str] | Mapping[int | str, str]


def position_of(where: int | str, words: Sequence[str]) -> int:
    """A position from 0, or the position of a word that occurs once."""
    if isinstance(where, Integral) or not isinstance(where, str):
        return check_integer(tr("A position (counted from 0)"), where, 0, len(words) - 1)
    word = normalize(where).casefold()
    found = [t for t, other in enumerate(words) if other.casefold() == word]
    if not found:
        raise InputError(
            tr(
                "The word {word} is not in the sentence: {words}.",
                word=repr(where),
                words=listing(words, 30),
            )
        )
    if len(found) > 1:
        raise InputError(
            tr(
                "The word {word} is at positions {positions} (counted from 0). "
                "Give one position in its place.",
                word=repr(where),
                positions=listing(found),
            )
        )
    return found[0]


def tag_named(tag: str, states: Sequence[str]) -> str:
    """The state that the user means, whatever the letter case."""
    typed = normalize(str(tag))
    alike = [state for state in states if state.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else check_choice(tr("tag"), typed, states)


def forced_tags(force: Force | None, words: Sequence[str], states: Sequence[str]) -> dict[int, str]:
    """`force` with positions for keys."""
    if not isinstance(force, Mapping | None):
        raise InputError(
            tr("force maps positions or words to tags, like {example}.", example='{"brise": "NOM"}')
        )
    forced: dict[int, str] = {}
    for where, tag in (force or {}).items():
        t, state = position_of(where, words), tag_named(tag, states)
        if forced.setdefault(t, state) != state:
            raise InputError(
                tr(
                    "{word} is forced to both {first} and {second}. Choose one.",
                    word=repr(words[t]),
                    first=forced[t],
                    second=state,
                )
            )
    return dict(sorted(forced.items()))
