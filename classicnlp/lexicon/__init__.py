"""Word forms with their categories, lemmas and frequencies; the lemmatiser."""

from classicnlp.corpus import Lexicon, LexiconEntry, read_lexicon
from classicnlp.lexicon.lemmas import Lemma, Lemmas
from classicnlp.lexicon.lemmatizer import Lemmatizer
from classicnlp.lexicon.profiles import Profile as Profile, profile as profile

__all__ = ["Lemma", "Lemmas", "Lemmatizer", "Lexicon", "LexiconEntry", "read_lexicon"]
