"""Alignment by EM, and noisy-channel translation with a weight on the language model."""

from itertools import islice
from typing import TYPE_CHECKING

from classicnlp.classroom.demos.base import Data, Demo, Suggestion
from classicnlp.classroom.demos.fields import Fields, check_sentence, one_per_line
from classicnlp.classroom.demos.pages import alignment
from classicnlp.corpus import catalogue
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

    def __init__(
        self,
        pairs: Pairs | None = None,
        sentence: str | None = None,
        source_language: str = "fr",
        target_language: str = "en",
    ) -> None:
        self._bundled, self._languages = pairs is None, (source_language, target_language)
        given = check_pairs("pairs", catalogue.load("quotidien") if pairs is None else pairs)
        translator = Translator(source_language=source_language, target_language=target_language)
        self._translator = translator.fit(given)
        short = list(islice(filter(self._is_short, given), alignment.MAX_PAIRS))
        if not short:
            raise InputError(
                tr(
                    "The demo needs a pair of at most {max_words} words a side.",
                    max_words=alignment.MAX_WORDS,
                )
            )
        lines = [
            [one_per_line([side]) for side in pair] for pair in (_PAIRS if pairs is None else short)
        ]
        translator.translate(lines[0][0])  # Builds its tables now, rather than at a click.
        self._opening = {
            "tab": "align" if sentence is None else "translate",
            "pairs": "\n".join(map(" ||| ".join, lines)),
            "pair": 2 if self._bundled else 1,
            "null": False,
            "iteration": 0,
            "sentence": sentence or (_SENTENCE if self._bundled else lines[0][0]),
            "weight": 1.0,
            "proposal": "",
        }

    @staticmethod
    def _heading() -> tuple[str, str]:
        title = tr("Alignment and translation")
        return title, tr("Learn which words go together, then translate with them.")

    def plot(self) -> "Figure":
        return self._translator.translate(self._opening["sentence"]).plot()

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
        found = self._translator.translate(sentence, n=_CANDIDATES, lm_weight=weight)
        candidates, own = found.candidates, None
        if proposal:
            check_sentence(as_tokens(proposal, self._languages[1]), 2 * alignment.MAX_WORDS)
            own = self._translator.compare(sentence, [proposal], lm_weight=weight).best
            others = [c for c in candidates if c.words != own.words][: _CANDIDATES - 1]
            candidates = sorted([*others, own], key=lambda c: -c.score)
        unknown = ", ".join(map(quoted, found.unknown))
        return {
            "weight": fixed(weight, 1),
            "candidates": [_candidate(c) | {"own": c is own} for c in candidates],
            "source": candidates[0].source,
            "target": candidates[0].words,
            "links": [[j, i, 1] for j, i in sorted(candidates[0].links)],
            "note": unknown and tr("Not in the corpus, and so copied: {words}.", words=unknown),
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


def _candidate(candidate: Candidate) -> Data:
    return {
        "text": candidate.text,
        "fluency": from_log(candidate.log_p_e, 3),
        "fidelity": from_log(candidate.log_p_f_given_e, 3),
        "score": fixed(candidate.score, 2),
    }
