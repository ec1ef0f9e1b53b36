"""Three models to start Baum-Welch from, in order of what they already know."""

from collections.abc import Iterable, Mapping

import numpy as np

from classicnlp.corpus import Pairs, as_tagged
from classicnlp.errors import InputError, check_integer, check_many, check_number
from classicnlp.hmm.model import HMM
from classicnlp.hmm.tables import MAX_STATES, check_size
from classicnlp.report import tr
from classicnlp.text import Text, Vocabulary, as_tokens, normalize


def random_start(
    states: int | Iterable[str], sentences: Iterable[Text], *, stop: bool = False, seed: int = 0
) -> HMM:
    """Random tables over the sentences' words. A number of states names them S1, S2 …"""
    if isinstance(states, Iterable):
        names = check_many("states", states)
    else:
        names = [f"S{k + 1}" for k in range(check_integer("states", states, 1, MAX_STATES))]
    symbols, K = _symbols(sentences, len(names)), len(names)
    rng = np.random.default_rng(check_integer("seed", seed))
    shapes = (K,), (K, K + stop), (K, len(symbols))
    return _from_weights(names, symbols, *(rng.exponential(size=shape) for shape in shapes))


def dictionary_start(
    dictionary: Mapping[str, Iterable[str]], sentences: Iterable[Text], *, stop: bool = False
) -> HMM:
    """Even tables, in which a word has only the tags that `dictionary` lists; any, if absent."""
    allowed = {w: [tags] if isinstance(tags, str) else list(tags) for w, tags in dictionary.items()}
    states = Vocabulary(sorted({tag for tags in allowed.values() for tag in tags}))
    if not states:
        raise InputError(
            tr(
                "The dictionary has no tag. Write it like {example}.",
                example='{"brise": ["NOM", "VERBE"]}',
            )
        )
    symbols, K = _symbols(sentences, len(states), allowed), len(states)
    emissions = np.ones((K, len(symbols)))
    as_tokenized = {normalize(word): tags for word, tags in allowed.items()}  # l’ is cut as l'.
    for word, tags in (as_tokenized | allowed).items():
        if tags and word in symbols:
            emissions[:, symbols.ids[word]] = np.isin(states.words, tags)
    return _from_weights(states, symbols, np.ones(K), np.ones((K, K + stop)), emissions)


def tagged_start(
    tagged: Iterable[Pairs],
    sentences: Iterable[Text],
    *,
    smoothing: float = 0.01,
    stop: bool = False,
) -> HMM:
    """Counts from a few tagged sentences, plus `smoothing`, because EM never leaves a zero."""
    corpus = [sentence for sentence in as_tagged(tagged) if sentence]
    if not corpus:
        raise InputError(tr("There is no tagged sentence to start from."))
    k = check_number("smoothing", smoothing, 1e-12)
    states = Vocabulary(sorted({tag for sentence in corpus for _, tag in sentence}))
    K = len(states)
    symbols = _symbols(sentences, K, (word for sentence in corpus for word, _ in sentence))
    start, leaving, emissions = (np.full(shape, k) for shape in (K, (K, K + 1), (K, len(symbols))))
    for sentence in corpus:
        t = states.encode(sentence.tags)
        start[t[0]] += 1
        np.add.at(leaving, (t, np.append(t[1:], K)), 1)
        np.add.at(emissions, (t, symbols.encode(sentence.words)), 1)
    return _from_weights(states, symbols, start, leaving[:, : K + stop], emissions)


def _symbols(sentences: Iterable[Text], states: int, others: Iterable[str] = ()) -> Vocabulary:
    words = {word for text in check_many("sentences", sentences) for word in as_tokens(text)}
    if not words:
        raise InputError(tr("There is nothing to train on. Give at least one sentence."))
    symbols = Vocabulary(sorted(words.union(others)))
    check_size(states, len(symbols))
    return symbols


def _from_weights(states: Iterable[str], symbols: Vocabulary, *weights: np.ndarray) -> HMM:
    """From start, leaving and emission weights. A further column of leaving is the stop."""
    start, leaving, emissions = (w / w.sum(axis=-1, keepdims=True) for w in weights)
    K = len(start)
    stop = leaving[:, K] if leaving.shape[1] > K else None
    return HMM(states, symbols, start, leaving[:, :K], emissions, stop)
