"""Typing the question: its interrogative word, or the noun after `quel`, says what is sought."""

import re
from dataclasses import dataclass
from functools import cached_property

from classicnlp.answers.sentences import Sentence

ASKING = {
    "person": "qui",
    "place": "où",
    "date": "quand",
    "number": "combien",
    "reason": "pourquoi",
    "manner": "comment",
    "which": "quel quelle quels quelles lequel laquelle lesquels lesquelles auquel duquel",
    "thing": "que qu' quoi",
}
NOUNS = {
    "person": "personne personnage personnalité homme femme auteur écrivain roi reine empereur "
    "président ministre chef joueur acteur artiste peintre père mère fils frère épouse",
    "place": "lieu endroit pays ville village commune région département province continent île "
    "capitale territoire fleuve rivière mer océan",
    "date": "date année an jour mois siècle époque période moment heure décennie",
    "number": "nombre âge pourcentage proportion part taux quantité montant somme coût taille "
    "hauteur longueur largeur altitude profondeur distance superficie surface durée vitesse "
    "température poids score",
    "reason": "raison cause but motif objectif conséquence effet",
    "manner": "manière façon moyen",
    "name": "nom surnom titre prénom appellation",
}
_KIND_OF_WORD = {word: kind for kind, words in ASKING.items() for word in words.split()}
_KIND_OF_NOUN = {noun: kind for kind, nouns in NOUNS.items() for noun in nouns.split()}
_NAMING = re.compile(r"\b(sur|pré|dé)?(nomm|appel)")
_EMPTY_NOUNS = ("type", "sorte", "genre", "forme")
_EMPTY_VERBS = ("être", "avoir", "pouvoir", "devoir")


@dataclass(frozen=True, eq=False, repr=False)
class Question:
    """The `kind` of answer that is sought, and the words that tell, by position or None.

    In « Dans quelle ville est né Verne ? », `asking` is quelle, the `focus` ville, the `verb` né
    and the `preposition` dans.
    """

    sentence: Sentence
    kind: str
    asking: int | None
    focus: int | None
    verb: int | None
    preposition: str

    @cached_property
    def relation(self) -> str:
        """That of the phrase which the answer should replace, such as the subject's."""
        at = self.asking if self.focus is None else self.focus
        return "" if at is None else self.sentence.relations[at].partition(":")[0]

    @cached_property
    def keywords(self) -> list[int]:
        return [i for i, terms in enumerate(self.sentence.terms) if terms and i != self.asking]

    def word(self, position: int | None) -> str:
        return "" if position is None else self.sentence.lemmas[position]

    def __repr__(self) -> str:
        return f"<Question of kind {self.kind!r}: {self.sentence.text()}>"


def type_question(sentence: Sentence) -> Question:
    """Apply the two tables above. A question with no interrogative word is of kind "other"."""
    words = sentence.words
    if words[0] == "ou":  # Typed without its accent.
        words = ["où", *words[1:]]
    asking = next((i for i, word in enumerate(words) if _asks(words, i)), None)
    if asking is None:
        return Question(sentence, "other", None, None, _verb(sentence, 0), "")
    kind = _KIND_OF_WORD[words[asking]]
    focus = _focus(sentence, asking) if kind in ("which", "number") else None
    if kind == "which" and focus is not None:
        kind = _KIND_OF_NOUN.get(sentence.lemmas[focus], kind)
    if kind in ("which", "person", "thing") and _is_identity(sentence, asking):
        kind = "identity"
    if kind in ("manner", "thing") and _NAMING.search(" ".join(words)):
        kind = "name"
    before = words[asking - 1] if asking and sentence.tags[asking - 1] != "PUNCT" else ""
    preposition = {"a": "à", "d'": "de"}.get(before, before)
    return Question(sentence, kind, asking, focus, _verb(sentence, asking), preposition)


def _asks(words: list[str], i: int) -> bool:
    """The `que` of « est-ce que » asks nothing."""
    return words[i] in _KIND_OF_WORD and not (i and words[i - 1].endswith(("-ce", "lors")))


def _is_identity(sentence: Sentence, asking: int) -> bool:
    """« Qui est Champollion ? », « Quel est son métier ? »: the verb is only être."""
    following = zip(sentence.lemmas[asking + 1 :], sentence.tags[asking + 1 :], strict=True)
    (lemma, _), (_, tag), *_ = *following, ("", ""), ("", "")
    return lemma == "être" and tag in ("DET", "PROPN")


def _focus(sentence: Sentence, asking: int) -> int | None:
    nouns = (i for i in range(asking + 1, len(sentence)) if sentence.tags[i] == "NOUN")
    found = next((i for i in nouns if sentence.lemmas[i] not in _EMPTY_NOUNS), None)
    return None if found is None or "VERB" in sentence.tags[asking + 2 : found] else found


def _verb(sentence: Sentence, asking: int) -> int | None:
    """The first full verb after the interrogative word, or else before it."""
    order = [*range(asking, len(sentence)), *range(asking)]
    verbs = (i for i in order if sentence.tags[i] == "VERB" and sentence.terms[i])
    return next((i for i in verbs if sentence.lemmas[i] not in _EMPTY_VERBS), None)
