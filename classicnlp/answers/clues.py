"""The clues that speak for or against a candidate. Each has a value, most often 1.

A clue is (name, detail, kind of question). Those that hold for one kind of question learn, for
instance, that « où » wants a place; the others learn what is true of any answer: it stands near
the question's words, and does not repeat them.

Reference: Rajpurkar, Zhang, Lopyrev and Liang (2016), SQuAD, section 5.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeAlias

from classicnlp.answers.candidates import Candidate
from classicnlp.answers.passages import Match
from classicnlp.answers.questions import Question
from classicnlp.answers.sentences import CONTENT, Sentence

Clue: TypeAlias = tuple[str, str, str]
Found: TypeAlias = Iterator[tuple[str, str, float]]

LAG: Clue = ("lag", "", "")

_SIZES = (1, 2, 3, 5, 8, 14)
_SIZE_NAMES = ("1", "2", "3", "4–5", "6–8", "9–14", "15+")
_DATE = re.compile(
    r"1\d{3}|20\d\d|siècles?|janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre"
    "|novembre|décembre"
)


def clues(question: Question, match: Match, candidate: Candidate) -> dict[Clue, float]:
    """All the clues of one candidate, with their values."""
    found = {(name, detail, ""): x for name, detail, x in of_sentence(question, match) if x}
    head = candidate.head
    if match.passage.lag:
        found[LAG] = match.passage.lag
    for group in (of_shape, of_words_around, of_tree):
        for name, detail, x in group(question, match, candidate, head):
            if x:
                found[name, detail, ""] = found[name, detail, question.kind] = x
    return found


def of_sentence(question: Question, match: Match) -> Found:
    """Is this the sentence that the question was made from?"""
    yield "overlap", "", match.overlap
    yield "overlap before", "", match.overlap_before
    yield "has verb", "", question.verb in match.asked.values()
    pairs = sum(j - i < 4 and 0 < b - a < 4 for (i, a), (j, b) in pairwise(match.asked.items()))
    yield "in order", "", pairs / (len(question.keywords) or 1)
    yield "sentence length", "", len(match.sentence) / 50


def of_shape(question: Question, match: Match, candidate: Candidate, head: int) -> Found:
    """Does it look like what is sought?"""
    s, start, stop, sources = candidate
    entity = next((kind for (a, b), kind in s.entities.items() if a <= head < b), "")
    shape = _shape(s, start, stop, head)
    yield "length", _size(stop - start), 1
    yield "source", "+".join(sources), 1
    yield "entity", entity, bool(entity)
    yield "is entity", entity, (start, stop) in s.entities
    yield "cuts entity", "", any(a < start < b or a < stop < b for a, b in s.entities)
    yield "shape", shape, 1
    yield "tags", f"{s.tags[start]} … {s.tags[stop - 1]}", 1
    yield "before", _context(s, start - 1), 1
    yield "after", _context(s, stop), 1
    yield "capital", "", start > 0 and s.tokens[start].text[0].isupper()
    yield "comma", "", "," in s.words[start:stop]
    yield "bracket", "", "(" in s.words[start:stop]
    yield "list", "", any(s.relations[c] == "conj" and c < stop for c in s.children[head])
    if question.focus is not None:
        yield "focus", f"{question.word(question.focus)} → {entity or shape}", 1


def of_words_around(question: Question, match: Match, candidate: Candidate, head: int) -> Found:
    """Are the question's words around it, and not in it?"""
    s, start, stop, _ = candidate
    repeated = [i for i in match.asked if start <= i < stop]
    inside = [i for i in repeated if match.asked[i] != question.focus]
    yield "repeats", "", bool(inside)
    yield "repeats share", "", sum(match.worth[i] for i in inside)
    yield "nothing new", "", len(repeated) == sum(map(bool, s.terms[start:stop]))
    left = {i: start - i for i in match.asked if i < start}
    right = {i: i - stop + 1 for i in match.asked if i >= stop}
    for reach in (4, 10):
        within = (i for i, gap in (left | right).items() if gap <= reach)
        yield "around", f"±{reach}", _share(match, within)
    for side, gaps in (("←", left), ("→", right)):
        yield "near", side, sum(match.worth[i] * 0.8 ** (gap - 1) for i, gap in gaps.items())
        yield "nearest", f"{side} {_size(min(gaps.values())) if gaps else '∅'}", 1
        for name, position in (("verb", question.verb), ("focus", question.focus)):
            own = [gap for i, gap in gaps.items() if match.asked[i] == position]
            yield f"near {name}", side, 0.7 ** (min(own) - 1) if own else 0
    yield "holds focus", "", any(match.asked[i] == question.focus for i in repeated)
    if question.preposition:
        yield "same preposition", "", question.preposition in s.lemmas[max(0, start - 2) : start]
    # In « né à Nantes et mort à Amiens », the parser often hangs both towns from the first verb.
    verbs = [i for i in left | right if match.asked[i] == question.verb]
    gaps_to_verb = [s.tags[i + 1 : start] if i < start else s.tags[stop:i] for i in verbs]
    yield "past conjunction", "", bool(verbs) and all("CCONJ" in tags for tags in gaps_to_verb)
    last = max(question.keywords, default=-1)
    yield "after last", "", any(match.asked[i] == last and gap < 4 for i, gap in left.items())


def of_tree(question: Question, match: Match, candidate: Candidate, head: int) -> Found:
    """Does it hang in the parse where the interrogative word would?"""
    s, start, stop, _ = candidate
    yield "relation", s.relations[head], 1
    yield "same relation", "", s.relations[head].partition(":")[0] == question.relation
    left_out = [c for c in s.children[head] if c >= stop and s.tags[c] != "PUNCT"]
    yield "leaves out", s.relations[left_out[0]] if left_out else "∅", 1
    paths = {i: s.path(head, i) for i in match.asked if not start <= i < stop}
    arcs = {i: len(up) + len(down) for i, (up, down) in paths.items()}
    yield "near in tree", "", sum(match.worth[i] * 0.6 ** (n - 1) for i, n in arcs.items())
    yield "nearest in tree", _size(min(arcs.values())) if arcs else "∅", 1
    for level, above in enumerate(s.ancestors[head][1:3], 1):
        yield "in phrase", str(level), _share(match, (i for i in paths if above in s.ancestors[i]))
    for i, (up, down) in paths.items():
        if arcs[i] <= 2:
            way = " ".join(("↑" if k in up else "↓") + s.relations[k] for k in up + down)
            role = {question.verb: "verb", question.focus: "focus"}.get(match.asked[i], "keyword")
            yield f"path to {role}", way, 1


def _share(match: Match, positions: Iterable[int]) -> float:
    """Of the question, in these words. A keyword counts once."""
    return sum({match.asked[i]: match.worth[i] for i in positions}.values())


def _size(n: int) -> str:
    return _SIZE_NAMES[bisect_left(_SIZES, n)]


def _shape(s: Sentence, start: int, stop: int, head: int) -> str:
    if any(map(_DATE.fullmatch, s.words[start:stop])):
        return "DATE"
    return "NUM" if s.tags[start] == "NUM" else s.tags[head]


def _context(s: Sentence, i: int) -> str:
    """A function word itself, or else its tag. Articles are passed over on the way back."""
    if 0 <= i < len(s) and s.tags[i] == "DET":
        return f"{_context(s, i - 1)} DET"
    return "∅" if not 0 <= i < len(s) else s.tags[i] if s.tags[i] in CONTENT else s.lemmas[i]
