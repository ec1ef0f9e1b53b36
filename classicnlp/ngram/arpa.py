"""ARPA files, the text in which KenLM, SRILM and their like exchange back-off models.

A line holds log₁₀ P(w | h), the words h w and, for a history, log₁₀ α. A sentence starts with one
<s> there, where our models have `order − 1`.
"""

import math
import re
from array import array
from collections import Counter, defaultdict
from itertools import count

import numpy as np

from classicnlp.corpus import read_lines
from classicnlp.errors import InputError, check_limit
from classicnlp.ngram.counts import END, MAX_ORDER, START, UNKNOWN, Ngrams, grow_tree
from classicnlp.report import tr
from classicnlp.storage import FilePath
from classicnlp.text import Vocabulary

MAX_NGRAMS = 5_000_000
_NEVER = -99  # The format's logarithm of 0.
_SPACE = "\u00a0"  # Stands for the space inside a word, such as 10 000.
Words = tuple[str, ...]


def format_arpa(
    ngrams: Ngrams, vocabulary: Vocabulary, probability: np.ndarray, alpha: np.ndarray
) -> str:
    """From each node's probability, and the share that it hands down as a history."""
    order = int(ngrams.length[-1])
    spelled: list[Words] = [()]
    entries: dict[Words, tuple[float, float]] = {}
    for node in range(1, len(alpha)):
        word = re.sub(r"\s", _SPACE, vocabulary[ngrams.word[node]])
        history = spelled[ngrams.history[node]]
        words = history if history == (START,) == (word,) else (*history, word)
        spelled.append(words)
        # Longer paddings come later: the last has the probability, and each hands down a share.
        handed = entries.get(words, (0, 1))[1] * (alpha[node] if ngrams.length[node] < order else 1)
        entries[words] = probability[node] * (word != START), handed
    sections: list[list[str]] = [[] for _ in range(order)]
    for words, (p, handed) in entries.items():
        cells = [_log(p), " ".join(words), *([_log(handed)] if len(words) < order else [])]
        sections[len(words) - 1].append("\t".join(cells))
    lines = ["\\data\\", *(f"ngram {n}={len(rows)}" for n, rows in enumerate(sections, 1))]
    for n, rows in enumerate(sections, 1):
        lines += ["", f"\\{n}-grams:", *rows]
    return "\n".join([*lines, "", "\\end\\", ""])


def _log(p: float) -> str:
    return f"{math.log10(p):.8g}" if p > 0 else str(_NEVER)


def read_arpa(
    path: FilePath, encoding: str | None
) -> tuple[Vocabulary, Ngrams, np.ndarray, np.ndarray]:
    """The vocabulary, the tree, each node's probability (0 if it is not listed) and its α."""
    if str(path).lower().endswith((".gz", ".bz2", ".xz", ".zip")):
        raise InputError(tr("{path} is compressed. Unpack it first.", path=path))
    words, text, lengths, logarithms = _entries(path, encoding)
    vocabulary = Vocabulary([START, END, UNKNOWN, *sorted(words)])
    text = vocabulary.encode(words).astype(np.intp)[text]
    place = np.arange(len(text)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    ngrams = grow_tree(text, place, place < 0, int(lengths.max()), size := len(vocabulary))
    keys, node = ngrams.history[1:] * size + ngrams.word[1:], np.zeros(len(lengths), np.intp)
    for n in range(lengths.max()):  # Every n-gram walks down the tree together.
        going = lengths > n
        node[going] = 1 + np.searchsorted(keys, node[going] * size + text[place == n])
    if np.bincount(node).max() > 1:
        raise _incomplete(path)
    p, alpha = np.zeros(len(ngrams.word)), np.ones(len(ngrams.word))
    p[node], alpha[node] = 10 ** logarithms.reshape(-1, 2).T
    alpha[0] = 0
    return vocabulary, ngrams, p, alpha


def _entries(
    path: FilePath, encoding: str | None
) -> tuple[list[str], np.ndarray, np.ndarray, np.ndarray]:
    """The words; the n-grams end to end, as their numbers; their lengths; their two logarithms."""
    ids: dict[str, int] = defaultdict(count().__next__)
    listed, lengths, logarithms = array("i"), array("i"), array("d")
    announced: Counter[int] = Counter()
    n = 0
    for number, text in enumerate(read_lines(path, encoding), 1):
        line = text.strip(" \t")
        if line == "\\end\\":
            break
        if not n and (found := re.fullmatch(r"ngram +(\d{1,3}) *= *(\d{1,12})", line)):
            announced[int(found[1])] = int(found[2])
            advice = tr("Prune the model first.")
            check_limit(tr("N-grams"), announced.total(), MAX_NGRAMS, advice)
            check_limit(tr("order"), int(found[1]), MAX_ORDER, advice)
        elif found := re.fullmatch(r"\\(\d{1,3})-grams:", line):
            n = int(found[1])
        elif n and line:
            cells = list(filter(None, line.replace("\t", " ").split(" ")))
            try:
                p, alpha = map(float, [cells[0], *(cells[n + 1 :] or ["0"])])
            except ValueError:
                p = alpha = math.nan
            if len(cells) <= n or not (p <= 0 and alpha < -_NEVER):
                raise InputError(
                    tr(
                        "{path}, line {line}: expected a logarithm, {n} {n:word|words}, and "
                        "perhaps a back-off weight.",
                        path=path,
                        line=str(number),
                        n=n,
                    )
                )
            listed.extend(map(ids.__getitem__, cells[1 : n + 1]))
            lengths.append(n)
            logarithms.extend((max(p, _NEVER), alpha))
    if not lengths or Counter(lengths) != announced:
        raise _incomplete(path)
    words = [word.replace(_SPACE, " ") for word in ids]
    return words, np.asarray(listed), np.asarray(lengths), np.asarray(logarithms)


def _incomplete(path: FilePath) -> InputError:
    return InputError(
        tr("{path} is no ARPA file, or it lacks n-grams that its header announces.", path=path)
    )
