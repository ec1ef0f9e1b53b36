"""What a concordancer is asked: a sequence of words, each a set of conditions.

amour*                  `*` is any letters, `?` is one; `roi|reine` is either
l'amour de              a phrase, cut as texts are
[lemma=aimer] [ADV]     a lemma, then a tag; `[]` is any word
[form=*ment & tag=ADV]  several conditions on one word
"""

import fnmatch
import re
from collections.abc import Collection
from typing import TypeAlias

from classicnlp.errors import InputError, check_choice, check_limit
from classicnlp.report import tr
from classicnlp.text.analyzer import Analyzer
from classicnlp.text.tokenizer import check_text, normalize, tokenize

Conditions: TypeAlias = list[tuple[str, str]]  # Each a layer, and a pattern for it.

MAX_QUERY = 2000
_LAYERS = {
    **dict.fromkeys(["form", "forme", "word", "mot"], "form"),
    **dict.fromkeys(["lemma", "lemme", "frlemma"], "lemma"),
    **dict.fromkeys(["tag", "étiquette", "pos", "upos", "frpos"], "tag"),
}
# While the tokenizer reads a query, click letters stand in for its signs.
_HIDE, _SHOW = str.maketrans("*?|", "ǂǃǀ"), str.maketrans("ǂǃǀ", "*?|")


def parse_query(
    query: str, analyzer: Analyzer, unit: str = "form", tags: Collection[str] = ()
) -> list[Conditions]:
    """The conditions on each word, spelled as terms are.

    A bare word is sought in the layer `unit`, unless it is one of the `tags`, in capitals.

    >>> parse_query("L’amour* [ADJ]", Analyzer())
    [[('form', "l'")], [('form', 'amour*')], [('tag', 'ADJ')]]
    """
    check_text(query, analyzer.language)
    check_limit(tr("Characters in the query"), len(query), MAX_QUERY, "")
    bare = re.sub(r'^\s*["«“]\s*([^"«“]+?)\s*["»”]\s*$', r"\1", query)
    bare = bare.replace(".*", "*")  # As TXM's users type it.
    words: list[Conditions] = []
    for i, piece in enumerate(re.split(r"\[([^\[\]]*)\]", re.sub(r" *\| *", "|", bare))):
        if i % 2:
            words.append([_condition(c) for c in piece.split("&") if c.strip()])
        elif "[" in piece or "]" in piece:
            raise InputError(tr("A bracket is not closed in {query}.", query=repr(query)))
        else:
            hidden = (c if c == "?" else c.translate(_HIDE) for c in piece.split(" "))
            tokens = tokenize(
                re.sub(r"'(?=ǀ)", "ǁ", normalize(" ".join(hidden))), analyzer.language
            )
            written = (token.translate(_SHOW).replace("ǁ", "'") for token in tokens)
            words += [[("tag" if x in tags and x[1:].isupper() else unit, x)] for x in written]
    if not words:
        raise InputError(tr("The query is empty. Give a word, such as amour or amour*."))
    return [[_spelled(*condition, analyzer) for condition in word] for word in words]


def _condition(text: str) -> tuple[str, str]:
    name, sign, value = text.rpartition("=")
    layer = _LAYERS[check_choice(tr("property"), name.strip().lower(), _LAYERS)] if sign else "tag"
    return layer, value.strip(' "«»“”')


def _spelled(layer: str, pattern: str, analyzer: Analyzer) -> tuple[str, str]:
    if layer == "tag":
        return layer, pattern
    choices = (term_of(choice, analyzer) for choice in pattern.split("|"))
    return layer, "|".join(choices)


def term_of(token: str, analyzer: Analyzer) -> str:
    """A word's term. Punctuation and stop words stand for themselves."""
    return analyzer.term(token) or token


def as_regex(pattern: str) -> re.Pattern[str]:
    """`*`, `?` and `|` are the only signs. A question mark alone is the punctuation."""
    choices = ("[?]" if c == "?" else c.replace("[", "[[]") for c in pattern.split("|"))
    return re.compile("|".join(map(fnmatch.translate, choices)))
