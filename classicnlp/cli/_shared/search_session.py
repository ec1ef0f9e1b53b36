"""The steps of `classicnlp search`, and its interactive loop: search, mark, search again."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from classicnlp.cli._shared.output import note_error, show, write
from classicnlp.errors import InputError, check_choice
from classicnlp.report import Bullets, Report, Table, fixed, tr
from classicnlp.retrieval import (
    FEEDBACK_METHODS,
    Hits,
    Index,
    Query,
    Thesaurus,
    expand,
    probabilistic_feedback,
    pseudo_feedback,
    rocchio,
)

_MARKS = re.compile(r"[+-][\s,]*[0-9]{1,9}(?:[\s,+-]+[0-9]{1,9})*[\s,]*")
_ABOUT = re.compile(r"([?=])\s*([0-9]{1,9})")


@dataclass
class Session:
    """An index, with the command's options for searching, expanding and feedback."""

    index: Index
    search_options: dict[str, Any]
    rocchio_options: dict[str, Any]
    method: str
    pseudo: int | None
    thesaurus: Thesaurus | None

    def steps(
        self,
        text: str,
        relevant: Sequence[str] = (),
        nonrelevant: Sequence[str] = (),
        refuse: Sequence[str] = (),
    ) -> list[Query]:
        """The typed query, then its expansion and its feedback if there are any."""
        steps = [self.index.query(text)]
        if self.thesaurus is not None:
            steps.append(expand(self.index, steps[-1], self.thesaurus, refuse=refuse))
        if relevant or nonrelevant:
            steps.append(self.feedback(steps[-1], relevant, nonrelevant))
        elif self.pseudo is not None:
            options = {k: v for k, v in self.rocchio_options.items() if k != "gamma"}
            steps.append(pseudo_feedback(self.index, steps[-1], self.pseudo, **options))
        return steps

    def feedback(self, query: Query, relevant: Sequence[str], nonrelevant: Sequence[str]) -> Query:
        if check_choice(tr("feedback"), self.method, FEEDBACK_METHODS) == "probabilistic":
            cap = self.rocchio_options["max_new_terms"]
            return probabilistic_feedback(
                self.index, query, relevant, max_new_terms=10 if cap is None else cap
            )
        only = self.method == "top-nonrelevant"
        options = self.rocchio_options | {"top_nonrelevant_only": only}
        return rocchio(self.index, query, relevant, nonrelevant, **options)

    def search(self, query: Query) -> Hits:
        return self.index.search(query, **self.search_options)


@dataclass
class Loop:
    """Marks add up until the next query; each round of feedback starts from the typed query."""

    session: Session
    summaries: bool
    start: Query | None = None
    hits: Hits | None = None
    marks: dict[str, bool] = field(default_factory=dict)

    def run(self, first: str | None) -> None:
        show(_help())
        line = first or _ask(tr("search> "))
        while line is not None and line.lower() not in ("q", "quit", "quitter", "exit"):
            try:
                self._obey(line.replace("−", "-"))
            except InputError as error:
                note_error(error)
            line = _ask(tr("search> "))

    def _obey(self, line: str) -> None:
        if line in ("", "?"):
            show(_help())
        elif _MARKS.fullmatch(line):
            self._mark(line)
        elif about := _ABOUT.fullmatch(line):
            hit = self._results()[self._position(about[2])]
            show(hit.explain() if about[1] == "?" else Report(*hit.text.split("\n\n")))
        elif line == "*":
            self._suggest()
        else:
            steps = self.session.steps(line)
            self.start, self.marks = steps[-1 if self.session.pseudo is None else -2], {}
            self._show(steps[-1], *(step.explain() for step in steps[1:]))

    def _results(self) -> Hits:
        if self.hits is None:
            raise InputError(tr("Type a query first."))
        return self.hits

    def _position(self, rank: str) -> int:
        if not 1 <= int(rank) <= len(self._results()):
            raise InputError(
                tr(
                    "There is no result {rank}: the list has {n}.",
                    rank=rank,
                    n=len(self._results()),
                )
            )
        return int(rank) - 1

    def _mark(self, line: str) -> None:
        hits, marks, relevant = self._results(), {}, True
        for piece in re.findall("[+-]|[0-9]+", line):
            if piece in "+-":
                relevant = piece == "+"
            else:
                marks[hits[self._position(piece)].id] = relevant
        self.marks |= marks
        self._again()

    def _again(self) -> None:
        assert self.start is not None
        good = [id for id, relevant in self.marks.items() if relevant]
        bad = [id for id, relevant in self.marks.items() if not relevant]
        query = self.session.feedback(self.start, good, bad) if self.marks else self.start
        self._show(query, query.explain())

    def _suggest(self) -> None:
        index, text = self.session.index, self._results().query.text
        offered = expand(index, text, self.session.thesaurus)
        if not offered.suggestions:
            return show(offered.explain())
        words = {str(n): s.word for n, s in enumerate(offered.suggestions, 1)}
        rows = [[n, *s[:2], fixed(s.similarity)] for n, s in enumerate(offered.suggestions, 1)]
        show(Report(Table(["", tr("suggested word"), tr("query term"), tr("similarity")], rows)))
        answer = _ask(tr("numbers to accept (* for all)> ")) or ""
        chosen = [words.get(piece, piece) for piece in answer.replace(",", " ").split()]
        accept = None if answer == "*" else chosen
        self.start = expand(index, text, self.session.thesaurus, accept=accept)
        self._again()

    def _show(self, query: Query, *working: Report) -> None:
        self.hits = hits = self.session.search(query)
        show(Report(*working, hits.explain(summaries=self.summaries, most=max(1, len(hits)))))


def _ask(prompt: str) -> str | None:
    """The next line that is typed, or None at the end of input."""
    write("\n" + prompt, end="")
    sys.stdout.flush()
    try:
        line = sys.stdin.readline()
    except UnicodeError as error:
        raise InputError(tr("What was typed is not in this terminal's encoding.")) from error
    if not sys.stdin.isatty() or not line:
        write(line.strip())
    return line.strip() if line else None


def _help() -> Report:
    commands = [
        tr("Some words: a new search."),
        tr("+1 3 -2: results 1 and 3 are relevant, 2 is not; search again."),
        tr("?2: explain the score of result 2. =2: read it whole."),
        tr("*: suggest words to add. q: quit."),
    ]
    return Report(Bullets(commands))
