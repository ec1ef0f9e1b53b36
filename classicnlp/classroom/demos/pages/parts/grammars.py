"""The grammar of the CKY demo: read from the page, retyped, and asked for a sentence."""

import random
import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache

from classicnlp.classroom.demos.pages.parts.retyping import probability, room_left
from classicnlp.errors import InputError, ModelWarning
from classicnlp.report import tr
from classicnlp.syntax import PCFG, Rule, is_terminal

_TRIES, _SHORT = 200, 7


@lru_cache(8)
def read(text: str, language: str, locale: str) -> tuple[PCFG, list[str]]:
    """The grammar, and the warnings that its text calls for, which are in the `locale`."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ModelWarning)
        return PCFG.from_string(text, language=language), [str(w.message) for w in caught]


def retyped(grammar: PCFG, edits: Mapping[str, str]) -> PCFG:
    """With these probabilities, by rule. A symbol's other rules share the rest as they did."""
    new = {str(rule): rule.probability for rule in grammar.rules_}
    for symbol in dict.fromkeys(rule.lhs for rule in grammar.rules_ if str(rule) in edits):
        names = [str(rule) for rule in grammar.rules_ if rule.lhs == symbol]
        typed = {name: probability(name, edits[name]) for name in names if name in edits}
        room, others = room_left(typed), sum(new[name] for name in names if name not in typed)
        new |= {name: typed.get(name, room * new[name] / (others or 1)) for name in names}
    if edits.keys().isdisjoint(new):
        return grammar
    lines = (f"{r.lhs} -> {' '.join(r.rhs)} [{new[str(r)]!r}]" for r in grammar.rules_)
    text = "\n".join([f"%start {grammar.start_}", *lines])
    return PCFG.from_string(text, language=grammar.language)


def telling_sentence(grammar: PCFG) -> str:
    """A short sentence of the grammar: one with two trees if a few draws find one."""
    rng, rules = random.Random(0), dict[str, list[Rule]]()
    for rule in grammar.rules_:
        rules.setdefault(rule.lhs, []).extend([rule] * (rule.probability > 0))
    drawn = dict.fromkeys(_draw(rules, grammar.start_, rng) for _ in range(_TRIES))
    found = sorted(filter(None, drawn), key=lambda words: abs(len(words) - 5))
    if not found:
        raise InputError(tr("This grammar gave no short sentence. Give the demo one."))
    ambiguous = (words for words in found if len(grammar.parse(list(words)).readings(2)) > 1)
    return " ".join(next(ambiguous, found[0]))


def _draw(rules: Mapping[str, Sequence[Rule]], start: str, rng: random.Random) -> tuple[str, ...]:
    """Words drawn from the top down; none if that grows long or meets a symbol with no rule."""
    symbols = [start]
    for _ in range(10 * _SHORT):
        at = next((i for i, symbol in enumerate(symbols) if not is_terminal(symbol)), None)
        if at is None:
            return tuple(symbol[1:-1] for symbol in symbols)
        if not (options := rules.get(symbols[at])):
            break
        symbols[at : at + 1] = rng.choices(options, [rule.probability for rule in options])[0].rhs
        if len(symbols) > _SHORT:
            break
    return ()
