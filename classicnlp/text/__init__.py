"""The one tokenizer, the sentence splitter, the analyzer, the vocabulary and the concordancer."""

from classicnlp.text.accents import unaccented as unaccented
from classicnlp.text.analyzer import Analyzer
from classicnlp.text.concordancer import (
    Annotated as Annotated,
    Concordancer as Concordancer,
    in_context as in_context,
)
from classicnlp.text.detokenizer import detokenize as detokenize
from classicnlp.text.edits import Edit as Edit, fewest_edits as fewest_edits
from classicnlp.text.frequencies import Frequencies, word_frequencies
from classicnlp.text.lexicon import LANGUAGES, STOP_WORDS
from classicnlp.text.mending import Mended as Mended, mend as mend
from classicnlp.text.sentences import (
    sentence_spans,
    sentence_tokens as sentence_tokens,
    split_sentences,
)
from classicnlp.text.tokenizer import (
    Text,
    Token,
    as_tokens,
    normalize as normalize,
    tokenize,
    tokenize_with_offsets,
)
from classicnlp.text.vocabulary import Vocabulary

__all__ = [
    "LANGUAGES",
    "STOP_WORDS",
    "Analyzer",
    "Frequencies",
    "Text",
    "Token",
    "Vocabulary",
    "as_tokens",
    "sentence_spans",
    "split_sentences",
    "tokenize",
    "tokenize_with_offsets",
    "word_frequencies",
]
