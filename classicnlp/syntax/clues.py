"""What the dependency parser looks at.

A template joins a few paths, and a clue gives them values: `s0.tag b0.tag = DET NOUN`.
A path starts at a word of the stack (s0, s1…) or of the buffer (b0, b1…), follows links, and ends
with a property: `s0.left.tag` is the tag of the leftmost dependent of s0. `s1-s0` is a distance.

    links        left, right    the outermost dependent on that side
                 before, after  the neighbour in the sentence
                 verb           the next verb or auxiliary in the sentence
                 marker, subject, object, auxiliary, conjunction, determiner: that dependent
    properties   word, lemma, tag, ending, relation
                 kind           the tag, with a function word itself or a French verb's form
                 lefts, rights  the relations of the dependents on that side

The templates follow Zhang and Nivre (2011), with more for the function words of UD.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

from classicnlp.corpus import TaggedSentence
from classicnlp.syntax.transitions import Configuration

Template: TypeAlias = tuple[str, ...]
Value: TypeAlias = str | int | tuple[str, ...]

ROLES = {
    "case": "marker",
    "mark": "marker",
    "nsubj": "subject",
    "csubj": "subject",
    "obj": "object",
    "ccomp": "object",
    "xcomp": "object",
    "aux": "auxiliary",
    "cop": "auxiliary",
    "cc": "conjunction",
    "det": "determiner",
}
VERBS = ("VERB", "AUX")
_FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "PRON", "PUNCT", "SCONJ")
_NOT_FINITE = re.compile(
    r"(?P<inf>[ei]r|[dtiv]re)$|(?P<pp>(é|(?<![aoqg])[ui]s?)e?s?)$|(?P<ant>ant)$"
)
FAR = 6


def _templates(text: str) -> list[Template]:
    return [tuple(part.split()) for part in text.replace("\n", ",").split(",") if part.strip()]


FOR_MOVES = _templates("""
    s0.word s0.tag, s0.lemma, s0.tag, s0.kind, s0.ending s0.tag
    s1.word s1.tag, s1.lemma, s1.tag, s1.kind, s2.kind
    b0.word b0.tag, b0.lemma, b0.tag, b0.kind, b1.word b1.tag, b1.kind, b2.kind
    s0.tag b0.tag, s0.kind b0.kind, s0.word b0.tag, s0.tag b0.word, s0.lemma b0.lemma
    s0.lemma b0.kind, s0.kind b0.lemma, s0.ending b0.ending s0.tag b0.tag
    s1.tag s0.tag, s1.kind s0.kind, s1.word s0.tag, s1.tag s0.word, s1.lemma s0.lemma
    s1.lemma s0.kind, s1.ending s0.ending s1.tag s0.tag
    s1.tag s0.tag b0.tag, s1.kind s0.kind b0.kind, s1.tag s0.tag b0.kind, s1.lemma s0.tag b0.kind
    s2.tag s1.tag s0.tag, s2.kind s1.kind s0.kind, s2.tag s1.tag s0.tag b0.tag
    s3.tag s2.tag s1.tag s0.tag, s1.tag s0.tag b0.tag b1.tag, s1.tag s0.tag b0.kind b1.kind
    s0.tag b0.tag b1.tag, s0.kind b0.kind b1.kind, s0.tag b0.tag b1.tag b2.tag
    s0.tag b0.kind b1.kind b2.kind, b0.tag b1.tag b2.tag b3.tag, b0.word b1.word
    s0.word b0.word b1.word, s1.word s0.word b0.word, s1.kind b0.kind b1.kind
    s0.tag b0.tag s0-b0, s0.kind b0.kind s0-b0, s1.tag s0.tag s1-s0, s1.kind s0.kind s1-s0
    s1.lemma s1-s0, s0.lemma s1-s0, s0.lemma s0-b0
    s0.tag s0.lefts, s0.tag s0.rights, s1.tag s1.lefts, s1.tag s1.rights, b0.tag b0.lefts
    s1.tag s0.tag s0.lefts, s1.tag s0.tag s1.lefts, s1.tag s0.tag s1.rights
    s0.tag b0.tag s0.lefts, s0.tag b0.tag b0.lefts, s0.tag b0.kind s0.rights
    s1.tag s0.tag s1.lefts s0.lefts, s0.tag b0.tag s0.lefts b0.lefts
    s0.tag b0.tag s0.left.kind, s0.tag b0.tag s0.right.kind, s0.tag b0.tag b0.left.kind
    s1.tag s0.tag s0.left.kind, s1.tag s0.tag s1.left.kind, s1.tag s0.tag s1.right.kind
    s1.tag s0.tag s0.right.relation, s1.tag s0.tag s1.right.relation s0.left.relation
    s1.tag s0.tag s1.left.kind s0.left.kind, s0.tag b0.tag s0.left.kind b0.left.kind
    s0.tag b0.kind s0.left.kind, s0.tag b0.kind s0.right.relation s0.right.marker.word
    s1.lemma s0.marker.word, s1.tag s0.marker.word s0.tag, s1.tag s0.marker.word s0.lemma
    s1.lemma s0.marker.word s0.lemma, s2.lemma s0.marker.word, s2.tag s1.tag s0.marker.word
    s1.marker.word s0.marker.word s1.tag s0.tag, s1.marker.word s0.marker.word s0.left.kind
    s1.right.marker.word s0.marker.word s1.tag, s0.marker.word s0.tag b0.kind
    s0.marker.word s0.tag b0.tag b0.lefts, s1.marker.word s1.lemma s0.marker.word
    s2.marker.word s1.marker.word s0.marker.word s0.left.kind
    s1.tag s0.marker.word s0.determiner.word, s1.determiner.word s0.determiner.word s0.left.kind
    s1.kind s0.kind s0.conjunction.word, s1.subject.tag s0.subject.tag s0.left.kind s1.tag
    s0.tag b0.tag b0.subject.tag s0.marker.tag, s1.lemma s1.object.tag s0.tag s0.marker.tag
    s1.auxiliary.lemma s0.auxiliary.lemma s1.tag s0.tag, s0.auxiliary.lemma s0.tag b0.kind
    s0.subject.kind s0.tag s1.tag, s0.subject.tag s0.marker.word s0.tag b0.kind
    s0.tag b0.kind b0.verb.kind, s1.tag s0.tag b0.kind b0.verb.tag, s0.lefts b0.kind b0.verb.tag
    s0.tag b0.kind b0-b0.verb, s1.tag s0.tag b0.kind b0-b0.verb
    s0.before.kind s0.tag b0.tag, s0.tag b0.before.kind b0.kind, s1.tag s1.after.kind s0.tag
    s1.before.word s1.word s0.word, s0.before.word s0.word b0.word
    s0.lemma b0.marker.word, s1.lemma b0.marker.word, s1.lemma s0.tag b0.marker.word
    s1.tag s0.tag b0.marker.word b0.tag, s0.lemma b0.marker.word b0.lemma, s1.lemma b0.lemma
    s0.tag b0.marker.word b0.lemma, s1.tag s0.tag b0.marker.word b0.lemma, s2.lemma b0.marker.word
    s1.marker.word s0.marker.word b0.marker.word, s0.marker.word b0.marker.word b0.left.kind
    s1.marker.word b0.marker.word b0.left.kind, s0.tag b0.marker.word b0.determiner.word
    s0.determiner.word b0.determiner.word b0.left.kind, s1.tag s0.tag b0.tag b0.left.kind
    s1.tag s0.tag b0.tag b0.lefts, s2.tag s1.tag s0.tag b0.left.kind, s0.kind b0.kind b0.left.kind
    s1.kind b0.kind b0.left.kind, s0.rights b0.tag b0.left.kind, s0.ending b0.ending b0.left.kind
    s0.subject.tag b0.subject.tag s0.tag b0.left.kind, s1.left.kind s0.left.kind b0.kind
    s1.left.kind s0.kind b0.tag, s1.lefts s0.kind s2.tag, s0.right.kind b0.left.kind s0.tag b0.tag
    s1.tag s0.tag b0.left.kind b0.marker.word, s2.kind s1.tag b0.kind b0.left.kind
    s1.lefts s0.lefts b0.left.kind b0.tag, s1.kind s1.lefts b0.kind b0.lefts
    s0.tag b0.left.kind b0.tag b1.kind, s0.tag b0.tag s0-b0 b0.left.kind, s1.rights s0.kind b0.tag
    s1.ending s0.ending b0.ending b0.tag, s0.tag b0.kind b1.kind b0.verb.kind
    s1.marker.word s1.kind s0.kind b0.kind, s2.kind s1.kind s0.tag b0.left.kind
    s0.determiner.word s0.tag b0.marker.word, s1.right.relation s1.kind s0.tag b0.left.kind
""")

# `head` is the word that s0 is being attached to.
FOR_RELATIONS = _templates("""
    s0.word s0.tag, s0.lemma, s0.kind, s0.tag head.tag, s0.kind head.kind, s0.ending s0.tag
    s0.word head.tag, s0.lemma head.lemma, s0.tag head.lemma, s0.tag head.tag head-s0
    s0.kind head-s0, s0.tag s0.lefts, s0.tag s0.rights, s0.tag head.tag s0.lefts
    s0.tag head.tag head.lefts, s0.tag head.tag head.rights, s0.kind head.lefts
    s0.marker.word s0.tag head.tag, s0.marker.word head.lemma, s0.marker.word s0.lemma
    s0.marker.word s0.tag head.lemma, s0.marker.word s0.determiner.word head.tag
    s0.left.kind s0.tag head.tag, s0.right.kind s0.tag, s0.conjunction.word
    s0.kind head.auxiliary.lemma head.kind, s0.subject.tag s0.tag head.tag, s0.kind head.lemma
    s0.tag head.object.tag s0.marker.word, s0.kind head.subject.kind, s0.kind head.left.kind
    s0.before.kind s0.kind, s0.kind s0.after.kind, s0.kind s1.kind head.tag
    s0.kind head.after.kind head.tag, s0.tag head.tag b0.kind, s0.marker.word head.marker.word
""")


def properties(sentence: TaggedSentence) -> dict[str, list[str]]:
    """What does not change during the parse, for the root and then for each word."""
    words = [word.lower().replace("’", "'") for word in sentence.words]
    pairs = zip(sentence.lemmas or words, words, strict=True)
    lemmas = [word if lemma == "_" else lemma.lower() for lemma, word in pairs]
    found = {
        "word": words,
        "lemma": lemmas,
        "tag": sentence.tags,
        "ending": [word[-2:] for word in words],
        "kind": list(map(_kind, words, sentence.tags)),
    }
    return {name: ["ROOT", *values] for name, values in found.items()}


def _kind(word: str, tag: str) -> str:
    if tag in _FUNCTION_WORDS:
        return f"{tag}:{word}"
    ending = _NOT_FINITE.search(word) if tag == "VERB" else None
    return f"{tag}:{ending.lastgroup}" if ending else tag


def role(relation: str) -> str | None:
    return ROLES.get(relation.partition(":")[0])


class Reader:
    """Reads paths in one configuration. A path that leads nowhere has the value ""."""

    def __init__(self, sentence: TaggedSentence, configuration: Configuration) -> None:
        self.properties, self.c, self.n = properties(sentence), configuration, len(sentence)

    def clues(self, templates: Sequence[Template], head: int = 0) -> list[tuple[Value, ...]]:
        """The values of each template."""
        self.head = head
        values = {path: self.value(path) for path in {p for paths in templates for p in paths}}
        return [tuple(values[path] for path in paths) for paths in templates]

    def value(self, path: str) -> Value:
        if "-" in path:
            a, b = map(self.word, path.split("-"))
            return max(-FAR, min(b - a, FAR)) if a and b else 0
        place, _, name = path.rpartition(".")
        if (i := self.word(place)) is None:
            return ""
        if name in ("lefts", "rights"):
            side = [d for d in self.c.dependents[i] if (d < i) == (name == "lefts")]
            return tuple(self.c.relations[d] for d in sorted(side))
        return self.c.relations.get(i, "") if name == "relation" else self.properties[name][i]

    def word(self, place: str) -> int | None:
        origin, _, link = place.rpartition(".")
        if origin:
            i = self.word(origin)
            return self.follow(i, link) if i else None
        if place == "head":
            return self.head
        k, stack, buffer = int(place[1]), self.c.stack, self.c.buffer
        if place[0] == "s":
            return stack[-1 - k] if k < len(stack) else None
        return buffer[k] if k < len(buffer) else None

    def follow(self, i: int, link: str) -> int | None:
        dependents = self.c.dependents[i]
        match link:
            case "left":
                return min((d for d in dependents if d < i), default=None)
            case "right":
                return max((d for d in dependents if d > i), default=None)
            case "before":
                return i - 1
            case "after":
                return i + 1 if i < self.n else None
            case "verb":
                tags = self.properties["tag"]
                return next((j for j in range(i + 1, self.n + 1) if tags[j] in VERBS), None)
        return next((d for d in dependents[::-1] if role(self.c.relations[d]) == link), None)
