"""Detokenizing undoes the tokenizer on well-typed sentences."""

import pytest

from classicnlp import tokenize
from classicnlp.text.detokenizer import detokenize


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "I can't, won't and cannot pay $5 (or 10%)."),
        ("en", "\"Who's there?\" she asked; it's the dogs' bowl..."),
        ("fr", "Viendra-t-elle aujourd'hui à l'école\u00a0?"),
        ("fr", "Il dit\u00a0: «\u00a0Donne-le-moi, va-t'en\u00a0!\u00a0»"),
    ],
)
def test_round_trip(language, text):
    assert detokenize(tokenize(text, language), language) == text
