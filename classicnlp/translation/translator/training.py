"""From sentence pairs to a translator's parts."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from classicnlp.ngram import NgramModel
from classicnlp.report import Report, Table, fixed, tr
from classicnlp.text import Text
from classicnlp.translation.aligners.by_jumps import HMMAligner
from classicnlp.translation.aligners.by_words import IBMModel1
from classicnlp.translation.indexing.bitext import encode, read_words
from classicnlp.translation.indexing.phrase_table import PhraseTable, build_phrase_table
from classicnlp.translation.translator.candidate import feature_names
from classicnlp.translation.translator.lengths import count_lengths
from classicnlp.translation.translator.writing import names_in, usual_spellings, without_full_stop

WORD_WEIGHTS = {"language_model": 1.0, "channel": 1.0}
# Where tuning starts: weights tuned on Tatoeba's dev pairs, rounded.
PHRASE_WEIGHTS = {
    "language_model": 1.0,
    "channel": 1.0,
    "direct": 1.0,
    "lexical_channel": 0.1,
    "lexical_direct": 0.3,
    "rarity": -1.8,
    "phrases": 0.6,
    "words": 1.6,
    "jumps": -0.6,
}
_LINK_THRESHOLD = 0.1  # Low, since a word left unlinked can later be dropped.


class Parts(NamedTuple):
    language_model: NgramModel
    word_model: IBMModel1 | None
    phrase_table: PhraseTable | None
    lengths: dict[tuple[int, int], int]
    spellings: dict[str, str]


def train(
    pairs: list[tuple[Text, Text]], monolingual: list[Text], settings: Mapping[str, Any]
) -> Parts:
    """Model 1 or a phrase table, the language model, and the target words' usual capitals."""
    source, target = languages = settings["source_language"], settings["target_language"]
    f = [_tokens(text, source) for text, _ in pairs]
    e = [_tokens(text, target) for _, text in pairs]
    bitext = encode(list(zip(f, e, strict=True)), languages, lowercase=True, training=True)
    sentences = e + [_tokens(text, target) for text in monolingual]
    language_model = NgramModel(settings["order"], language=target).fit(sentences)
    spellings = names_in(f, e) | usual_spellings(sentences)

    rounds, sides = settings["iterations"], {"source_language": source, "target_language": target}
    if not settings["phrases"]:
        model = IBMModel1(rounds, **sides).fit_encoded(bitext)
        return Parts(language_model, model, None, count_lengths(bitext), spellings)
    aligner = HMMAligner(rounds, model1_iterations=rounds, threshold=_LINK_THRESHOLD, **sides)
    links = aligner.fit_encoded(bitext).align_encoded(bitext)
    table = build_phrase_table(bitext, links, settings["max_phrase_length"])
    return Parts(language_model, None, table, {}, spellings)


def _tokens(text: Text, language: str) -> list[str]:
    return without_full_stop(read_words(text, language, lowercase=False))


def explain_phrases(
    table: PhraseTable, weights: Mapping[str, float], tuning: list[float]
) -> Report:
    """What a phrase-based translator has learnt: its table's size, and its weights."""
    names, scores = feature_names(), " → ".join(fixed(score, 1) for score in tuning)
    return Report(
        tr("Phrase pairs: {n}, for {f} source phrases.", n=len(table.counts), f=len(table.sources)),
        Table([tr("criterion"), tr("weight")], [[names[k], w] for k, w in weights.items()]),
        tr("BLEU on the dev pairs, round by round: {scores}.", scores=scores) if tuning else None,
    )
