"""Classical statistical NLP that shows its working.

The top level holds what every topic shares. The methods live in sub-packages (`hmm`, `vectors`,
`translation` …), which load only when imported.
"""

from classicnlp.errors import InputError, ModelWarning
from classicnlp.loading import load
from classicnlp.report import get_locale, set_locale
from classicnlp.text import Analyzer, split_sentences, tokenize

__version__ = "0.1.0"

__all__ = [
    "Analyzer",
    "InputError",
    "ModelWarning",
    "get_locale",
    "load",
    "set_locale",
    "split_sentences",
    "tokenize",
]
