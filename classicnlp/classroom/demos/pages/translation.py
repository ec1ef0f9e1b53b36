"""Alignment by EM, and noisy-channel translation with a weight on the language model."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields, check_sentence, one_per_line
from classicnlp.classroom.demos.pages.parts import alignment
from classicnlp.classroom.demos.pages.parts.nbest import best_translations
from classicnlp.classroom.demos.pages.parts.shapes import rounded
from classicnlp.corpus import load
from classicnlp.errors import InputError
from classicnlp.report import fixed, from_log, quoted, tr
from classicnlp.text import Text, as_tokens
from classicnlp.translation import Candidate, Pairs, Translator, check_pairs

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CANDIDATES = 5
_PAIRS = (
    ("la maison", "the house"),
    ("la maison bleue", "the blue house"),
    ("la fleur", "the flower"),
    ("une fleur rouge", "a red flower"),
    ("une maison", "a house"),
)
_SENTENCE = "Le chat noir dort."


class TranslationDemo(Demo):
    """`pairs` of (f, e) train the translator, and the first short ones are those to align."""

    name = "translation"
    _sources = ("pairs",)
    _material = ("pairs", "sentence", "proposal")

    def __init__(
        self,
        pairs: Pairs | None = None,
        sentence: str | None = None,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self._bundled, self._languages = pairs is None, (source_language, target_language)
        given = check_pairs("pairs", load("quotidien") if pairs is None else pairs)
        at = (i for i, pair in enumerate(given) if self._is_short(pair))
        short = {i: given[i] for i in islice(at, alignment.MAX_PAIRS)}
        if not short:
            raise InputError(
                tr(
                    "The demo needs a pair of at most {max_words} words a side.",
                    max_words=alignment.MAX_WORDS,
                )
            )
        shown = _PAIRS if self._bundled else short.values()
        lines = [[one_per_line([side]) for side in pair] for pair in shown]
        self._others = [pair for i, pair in enumerate(given) if self._bundled or i not in short]
        if self._others and not self._bundled:
            self._notices = [
                lambda: tr(
                    "“Align” takes {n} short pairs; “Translate” learns from all {all}.",
                    n=len(short),
                    all=len(given),
                )
            ]
        self._trained = lru_cache(4)(self._train)
        self._best = lru_cache(32)(best_translations)
        self._opening = {
            "tab": "align" if sentence is None else "translate",
            "pairs": "\n".join(map(" ||| ".join, lines)),
            "pair": 2 if self._bundled else 1,
            "null": False,
            "iteration": 0,
            "sentence": sentence or (_SENTENCE if self._bundled else lines[0][0]),
            "weight": 1.0,
            "proposal": "",
            "corpus": True,
        }
        self._view_with(tab="translate")  # Trains now, rather than at a click.

    @staticmethod
    def _heading() -> tuple[str, str]:
        title = tr("Alignment and translation")
        return title, tr("Learn which words go together, then translate with them.")

    def plot(self) -> "Figure":
        state = Fields(self._opening, {})
        return self._translator(state)[0].translate(state.text("sentence")).plot()

    def _train(self, lines: tuple[str, ...], with_corpus: bool) -> Translator:
        pairs: list[Any] = [*map(alignment.sides_of, lines), *(self._others if with_corpus else ())]
        source, target = self._languages
        return Translator(source_language=source, target_language=target).fit(pairs)

    def _translator(self, state: Fields) -> tuple[Translator, str]:
        """The one that the page's pairs teach, and what it has learnt from."""
        lines, with_corpus = state.lines("pairs", alignment.MAX_PAIRS), state.flag("corpus")
        alignment.read_pairs(lines, self._languages)
        learnt = tr(
            "Learnt from the {n} {n:pair|pairs} under “Align”[[ and {more} more]].",
            n=len(lines),
            more=len(self._others) * with_corpus or None,
        )
        return self._trained(tuple(lines.values()), with_corpus), learnt

    def _is_short(self, pair: tuple[Text, Text]) -> bool:
        sides = map(as_tokens, pair, self._languages)
        return all(0 < len(words) <= alignment.MAX_WORDS and "|" not in words for words in sides)

    def _view(self, state: Fields) -> Data:
        if state.choice("tab", ("align", "translate")) == "align":
            return {"align": alignment.alignment_view(state, self._languages)}
        return {"translate": self._translation(state)}

    def _translation(self, state: Fields) -> Data:
        sentence, proposal = state.text("sentence"), state.text("proposal").strip()
        check_sentence(as_tokens(sentence, self._languages[0]), alignment.MAX_WORDS)
        weight = state.number("weight", 0, 3)
        translator, learnt = self._translator(state)
        candidates, tried = self._best(translator, sentence, weight, _CANDIDATES)
        notes, own = [learnt, tr("The best of {n} candidates tried.", n=tried)], None
        if unknown := translator.unknown_words(sentence):
            words = ", ".join(map(quoted, unknown))
            notes.append(tr("Not in the corpus, and so copied: {words}.", words=words))
        if proposal:
            check_sentence(as_tokens(proposal, self._languages[1]), 2 * alignment.MAX_WORDS)
            own = _proposed(translator, sentence, proposal, weight)
            others = [c for c in candidates if c.words != own.words]
            candidates = sorted([*others, own], key=lambda c: -round(c.score, 9))
            if lost := [quoted(piece.source) for piece in own.pieces if not piece.probability]:
                notes.append(tr("Nothing in yours can give {words}.", words=", ".join(lost)))
        scores = [round(c.score, 9) for c in candidates]
        if scores.count(scores[0]) > 1:
            notes.insert(0, tr("A tie: the model cannot choose."))
        return {
            "weight": fixed(weight, 1),
            "hasCorpus": bool(self._others),
            "candidates": [_candidate(c, scores, weight) | {"own": c is own} for c in candidates],
            "source": candidates[0].source,
            "target": candidates[0].words,
            "links": [[j, i, 1] for j, i in sorted(candidates[0].links)],
            "note": " ".join(notes),
        }

    def _labels(self) -> dict[str, str]:
        return {
            "tab": tr("Part of the demo"),
            "align": tr("Align"),
            "translate": tr("Translate"),
            "pairs": tr("Pairs, one to a line: f ||| e"),
            "pair": tr("Pair on show"),
            "null": tr("Empty word NULL"),
            "iteration": tr("Iteration"),
            "shares": tr("The thicker a link, the likelier"),
            "table": tr("t(f | e): a row for each e"),
            "likelihood": tr("Log-likelihood"),
            "sentence": tr("Sentence to translate"),
            "weight": tr("Language model's weight λ"),
            "proposal": tr("Type your own translation, to see its score"),
            "candidate": tr("candidate e"),
            "score": "λ ln P(e) + ln P(f | e)",
            "own": tr("yours"),
            "corpus": tr("Learn from the rest of the corpus too"),
        }

    def _suggestions(self) -> list[Suggestion]:
        general = [
            Suggestion(
                tr("After one iteration some links already lead. What gave them away?"),
                {"tab": "align", "iteration": 1},
            ),
            Suggestion(
                tr("The language model is off. Raise λ: what does it repair?"),
                {"tab": "translate", "weight": 0},
            ),
            Suggestion(
                tr("Now fluency outweighs fidelity. What is lost?"),
                {"tab": "translate", "weight": 3},
            ),
        ]
        if not self._bundled:
            return general
        twins = Suggestion(
            tr("“Chat” and “noir” always come together. Add a pair that tells them apart."),
            {"tab": "align", "pairs": _TWINS, "pair": 1, "iteration": alignment.ITERATIONS},
        )
        return [general[0], twins, *general[1:]]


_TWINS = "le chat noir ||| the black cat\nle chien ||| the dog\nun chien ||| a dog\n"


def _proposed(translator: Translator, sentence: str, proposal: str, weight: float) -> Candidate:
    """The user's candidate. Where ours copy an unknown word, theirs may translate it."""
    own = translator.compare(sentence, [proposal], lm_weight=weight).best
    known = translator.word_model_.source_ if translator.word_model_ else ()
    linked = {i for _, i in own.links}
    free = iter([w for i, w in enumerate(own.words) if i not in linked and w not in known])
    # An unknown word gives only itself, so it is scored as a copy of a word that nothing else uses.
    source = [f if f in known or f in own.words else next(free, f) for f in own.source]
    if source == own.source:
        return own
    scored = translator.compare(source, [own.words], lm_weight=weight).best
    return replace(scored, text=own.text, source=own.source)


def _candidate(candidate: Candidate, scores: list[float], weight: float) -> Data:
    score = round(candidate.score, 9)
    terms = [weight and weight * candidate.log_p_e, candidate.log_p_f_given_e]
    adds_up = math.isclose(sum(rounded(term, 2) for term in terms), rounded(score, 2))
    is_tied = scores.count(score) > 1
    rank = scores.index(score) + 1  # Past those listed, others that were tried may come between.
    return {
        "rank": f"{'=' * is_tied}{rank}" if rank <= _CANDIDATES else "…",
        "wins": score == scores[0] and not is_tied,
        "text": candidate.text,
        "fluency": from_log(candidate.log_p_e, 3),
        "fidelity": from_log(candidate.log_p_f_given_e, 3),
        "terms": f"{fixed(terms[0], 2)} − {fixed(-terms[1], 2)} {'=' if adds_up else '≈'}",
        "score": fixed(score, 2),
    }
