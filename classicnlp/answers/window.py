"""The baseline, which learns nothing and needs no chain: answer where the question's words crowd.

Reference: Richardson, Burges and Renshaw (2013), MCTest, whose window scores proposed answers.
Here every run of three words is proposed.
"""

import math
from collections import Counter

from classicnlp.answers.sentences import ANALYZER
from classicnlp.errors import check_integer
from classicnlp.text import tokenize_with_offsets


def sliding_window(question: str, paragraph: str, words: int = 3, reach: int = 5) -> str:
    """The first run of `words` words with most of the question around it, and least inside.

    A word of the question weighs ln(1 + 1 / its count in the paragraph), within `reach` words.

    >>> sliding_window("Qui dort au port ?", "Au port, un vieux marin dort sous la pluie.", reach=1)
    'un vieux marin'
    """
    check_integer("words", words, 1)
    check_integer("reach", reach, 1)
    tokens = [t for t in tokenize_with_offsets(paragraph) if any(map(str.isalnum, t.text))]
    terms, asked = [ANALYZER.term(token.text) for token in tokens], set(ANALYZER(question))
    counts = Counter(terms)
    weights = [math.log(1 + 1 / counts[term]) * (term in asked) for term in terms]

    def score(i: int) -> float:
        around = weights[max(0, i - reach) : i] + weights[i + words : i + words + reach]
        return round(sum(around) - sum(weights[i : i + words]), 9)

    start = max(range(max(1, len(tokens) - words + 1)), key=score)
    run = tokens[start : start + words]
    return paragraph[run[0].start : run[-1].end] if run else ""
