"""The lemmatiser: look a word up under its tag, and otherwise apply a learnt suffix rule.

The tag is what tells `porte` the noun from `porte` the verb. The corpus is asked before the
lexicon, because lemmas are partly convention: some treebanks give `je` the lemma `moi`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

from classicnlp.corpus import (
    MISSING,
    Lexicon,
    Pairs,
    TaggedCorpus,
    as_tagged,
    check_lexicon,
    expand,
    without_hyphen,
)
from classicnlp.errors import InputError, remark
from classicnlp.estimator import Estimator
from classicnlp.lexicon.lemmas import Lemma, Lemmas, rule_text
from classicnlp.lexicon.rules import Context, Rule, contexts, learn_rules
from classicnlp.report import Heading, Report, Table, percent, tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T", str, Rule)

_MOST_TRIES = 4  # Rules tried for each ending.
_MOST_ROWS = 15


class Lemmatizer(Estimator):
    """Give each tagged word its dictionary form.

    Parameters
    ----------
    lexicon : for the words that the corpus lacks. Which of its categories go with which tag is
        learnt, so `VER` can serve for `VERB`.

    >>> from classicnlp.corpus import TaggedSentence
    >>> seen = TaggedSentence([("chevaux", "NOUN")], lemmas=["cheval"])
    >>> Lemmatizer().fit([seen]).lemmatize([("journaux", "NOUN")]).lemmas
    ['journal']
    """

    counts_: list[Any]  # Of [word, tag, lemma, count].
    lexicon_: Lexicon | None
    trials_: dict[tuple[str, str], tuple[int, int]]

    def __init__(self, *, lexicon: Lexicon | None = None) -> None:
        self.lexicon = lexicon

    def fit(self, sentences: Iterable[Pairs]) -> Self:
        """Count the lemmas of `TaggedSentence`s, such as those read from CoNLL-U."""
        lexicon, given = check_lexicon(self.lexicon), as_tagged(sentences)
        counts = Counter(
            (word, tag, lemma)
            for sentence in map(expand, given)
            for (word, tag), lemma in zip(sentence, sentence.lemmas or (), strict=False)
            if lemma != MISSING
        )
        if not (counts or lexicon):
            raise InputError(
                tr(
                    "There is no lemma to learn from. Give sentences with lemmas, such as "
                    "those of a CoNLL-U or TreeTagger file, or a lexicon."
                )
            )
        if bare := sum(not sentence.lemmas for sentence in given):
            remark(tr("Sentences with no lemmas, which the lemmatiser leaves out: {n}.", n=bare))
        with self._refitting() as model:
            model.counts_ = [[*triple, n] for triple, n in sorted(counts.items())]
            model.lexicon_ = lexicon
            model.trials_ = _trials(counts, lexicon) if lexicon else {}
        return self

    def lemma(self, word: str, tag: str) -> Lemma:
        """One word's lemma, and where it came from."""
        self._check_fitted()
        return self._in_corpus(word, tag) or self._in_lexicon(word, tag) or self._by_rule(word, tag)

    def _in_corpus(self, word: str, tag: str) -> Lemma | None:
        """The commonest lemma of this word and tag. Only a name's capital matters."""
        small = word.lower()
        for form in (word,) if tag in self._names else (word, small, without_hyphen(small)):
            if votes := self._seen.get((form, tag)):
                lemma = _ranked(votes)[0]
                return Lemma(word, tag, lemma, "corpus", form, votes[lemma], votes.total())
        return None

    def _in_lexicon(self, word: str, tag: str) -> Lemma | None:
        """The commonest entry of the category that has been right most often under this tag."""
        entries = [e for e in self.lexicon_.lookup(word) if e.lemma] if self.lexicon_ else []
        best = max(entries, key=lambda entry: self._trust(tag, entry.category), default=None)
        if best is None or self._trust(tag, best.category) <= 0.5:
            return None
        lemma = best.lemma.replace("oe", "œ") if "œ" in word.lower() else best.lemma
        right, tried = self.trials_.get((tag, best.category), (0, 0))
        return Lemma(word, tag, lemma, "lexicon", best.category, right, tried)

    def _trust(self, tag: str, category: str) -> float:
        """With no trial, a category is trusted if it is the tag itself, or left blank."""
        right, tried = self.trials_.get((tag, category), (0, 0))
        return 1.0 if category in (tag, "") else right / (tried + 1)

    def _by_rule(self, word: str, tag: str) -> Lemma:
        """The first rule that makes a lemma of the lexicon; failing that, the first rule."""
        tries = [
            Lemma(word, tag, rule(word), "rule", context[2], votes[rule], votes.total(), rule)
            for context in contexts(word, tag)
            if (votes := self._rules.get(context))
            for rule in _ranked(votes)[:_MOST_TRIES]
        ]
        listed = (x for x in tries if (y := self._in_lexicon(x.lemma, tag)) and y.lemma == x.lemma)
        return next(listed, tries[0] if tries else Lemma(word, tag, word, "unchanged"))

    def lemmatize(self, sentence: Pairs) -> Lemmas:
        """The lemmas of one sentence of (word, tag), with their working. `au` gives two."""
        return Lemmas(tuple(self.lemma(*pair) for pair in expand(as_tagged([sentence])[0])))

    def lemmatize_sents(self, sentences: Iterable[Pairs]) -> TaggedCorpus:
        """Copies of the sentences with their `lemmas`, and no working kept."""
        lemma = cache(self.lemma)
        words = map(expand, as_tagged(sentences))
        return TaggedCorpus(s.replace(lemmas=[lemma(*pair).lemma for pair in s]) for s in words)

    def score(self, sentences: Iterable[Pairs]) -> float:
        """The share of words that get their gold lemma, given the sentences' own tags."""
        gold = [expand(sentence) for sentence in as_tagged(sentences)]
        right = [
            true == found
            for sentence, answer in zip(gold, self.lemmatize_sents(gold), strict=True)
            for true, found in zip(sentence.lemmas or (), answer.lemmas or (), strict=False)
            if true != MISSING
        ]
        if not right:
            raise InputError(tr("These sentences have no lemmas to compare with."))
        return sum(right) / len(right)

    def overruled(self, lexicon: Lexicon) -> list[str]:
        """The forms whose lemma in a lexicon gives way to the corpus's."""
        self._check_fitted()
        tags, forms = {tag for _, tag in self._seen}, []
        for form, lemma, category, *_ in lexicon:
            found = (self._in_corpus(form, tag) for tag in (tags & {category} or tags))
            if lemma and (seen := {x.lemma for x in found if x}) and lemma not in seen:
                forms.append(form)
        return list(dict.fromkeys(forms))

    @cached_property
    def _seen(self) -> dict[tuple[str, str], Counter[str]]:
        seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word, tag, lemma, n in self.counts_:
            seen[word, tag][lemma] = n
        return dict(seen)

    @cached_property
    def _rules(self) -> dict[Context, Counter[Rule]]:
        return learn_rules((*pair, _ranked(votes)[0]) for pair, votes in self._seen.items())

    @cached_property
    def _names(self) -> set[str]:
        """The tags whose lemmas mostly have a capital, such as PROPN."""
        balance: Counter[str] = Counter()
        for _, tag, lemma, _ in self.counts_:
            balance[tag] += 1 if lemma[:1].isupper() else -1
        return set(+balance)

    def _commonest_rules(self) -> list[tuple[tuple[str, Rule], int]]:
        self._check_fitted()
        rules = ((tag, Rule.between(w.lower(), x.lower())) for w, tag, x, _ in self.counts_)
        return Counter(pair for pair in rules if any(pair[1])).most_common(_MOST_ROWS)

    def explain(self) -> Report:
        """The commonest rules, and which of the lexicon's categories serve for which tag."""
        rules = [[tag, rule_text(rule), n] for (tag, rule), n in self._commonest_rules()]
        trials = sorted(self.trials_.items(), key=lambda item: (-item[1][0], item[0]))
        rows = [[*pair, a, b, percent(a / b)] for pair, (a, b) in trials[:_MOST_ROWS]]
        header = [tr("tag"), tr("category"), tr("right lemmas"), tr("words"), tr("share")]
        return Report(
            tr("Pairs of a word and a tag seen in training: {n}.", n=len(self._seen)),
            Heading(tr("Commonest rules")),
            Table([tr("tag"), tr("rule"), tr("words")], rules),
            Report(Heading(tr("The lexicon's most useful categories")), Table(header, rows))
            if rows
            else None,
        )

    def plot(self) -> "Figure":
        """How many words of the training corpus follow each of the commonest rules."""
        from classicnlp.report.style import plot_values

        counts = {f"{tag}  {rule_text(rule)}": n for (tag, rule), n in self._commonest_rules()}
        return plot_values(list(counts), list(counts.values()), tr("Commonest rules"), tr("words"))


def _ranked(votes: Counter[T]) -> list[T]:
    """The commonest first. A tie goes to the first in the alphabet."""
    return sorted(votes, key=lambda choice: (-votes[choice], choice))


def _trials(
    triples: Iterable[tuple[str, str, str]], lexicon: Lexicon
) -> dict[tuple[str, str], tuple[int, int]]:
    """For each (tag, category): how many words it gives their lemma, and how many it knows."""
    right: Counter[tuple[str, str]] = Counter()
    tried: Counter[tuple[str, str]] = Counter()
    for word, tag, lemma in triples:
        commonest = {entry.category: entry.lemma for entry in reversed(lexicon.lookup(word))}
        tried.update((tag, category) for category in commonest)
        right.update((tag, category) for category, x in commonest.items() if x == lemma)
    return {pair: (right[pair], n) for pair, n in sorted(tried.items())}
