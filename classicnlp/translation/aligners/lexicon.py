"""A bilingual lexicon read off an aligner, and the words that both languages spell alike."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from classicnlp.corpus import write_table
from classicnlp.errors import check_integer, check_number
from classicnlp.report import Explained, Report, Table, percent, tr
from classicnlp.storage import FilePath
from classicnlp.translation.aligners.word_table import WordTable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_SHOWN = 15
_TRANSFUGE_SHARE = 0.25
_FALSE_FRIEND_SHARE = 0.05


class LexiconEntry(NamedTuple):
    source: str
    target: str
    expected_count: float  # c(f, e)
    probability: float  # t(f | e)
    share: float  # c(f, e) / Σ_e c(f, e): how often f goes with e.


class Homograph(NamedTuple):
    """A word of both languages. `share` is how often it translates itself, on its better side."""

    word: str
    occurrences: int  # In the language where it is rarer.
    share: float
    as_source: str  # Its usual translation when it is a word of f.
    as_target: str


@dataclass(frozen=True, repr=False)
class Lexicon(Explained):
    """`entries` go from the highest expected count down; equals are in alphabetical order."""

    entries: list[LexiconEntry]
    homographs: list[Homograph]

    def translations(self, word: str) -> list[str]:
        """The translations of a word of f, commonest first."""
        return [entry.target for entry in self.entries if entry.source in (word, word.lower())]

    def transfuges(self, min_occurrences: int = 2) -> list[Homograph]:
        """Words spelled the same that translate each other, at least one time in four."""
        return [h for h in self._common(min_occurrences) if h.share >= _TRANSFUGE_SHARE]

    def false_friends(self, min_occurrences: int = 2) -> list[Homograph]:
        """Words spelled the same that translate each other less than one time in twenty."""
        return [h for h in self._common(min_occurrences) if h.share < _FALSE_FRIEND_SHARE]

    def _common(self, least: int) -> list[Homograph]:
        check_integer("min_occurrences", least)
        return [homograph for homograph in self.homographs if homograph.occurrences >= least]

    def write(self, path: FilePath) -> None:
        """Export the entries as .csv or .tsv."""
        write_table(path, LexiconEntry._fields, self.entries)

    def explain(self) -> Report:
        rows = [[*entry[:4], percent(entry.share)] for entry in self.entries[:_MOST_SHOWN]]
        header = ["f", "e", "c(f, e)", "t(f | e)", tr("share of f")]
        return Report(
            Table(header, rows, caption=tr("Bilingual lexicon"), note=_note(len(self.entries))),
            _table(
                self.transfuges(), tr("Transfuges: same spelling, and each other's translation")
            ),
            _table(self.false_friends(), tr("False friends: same spelling, another translation")),
        )

    def plot(self) -> "Figure":
        """How often the commonest transfuges and false friends translate themselves."""
        from classicnlp.translation.aligners.plots import plot_homographs

        shares = {h.word: h.share for h in self.transfuges()[:8]}
        shares |= {f"{h.word} → {h.as_source}": h.share for h in self.false_friends()[:8]}
        return plot_homographs(shares)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self.entries):,} entries>"


def _note(total: int) -> str:
    note = tr("The first {n} of {total} are shown.", n=_MOST_SHOWN, total=total)
    return note if total > _MOST_SHOWN else ""


def _table(found: list[Homograph], caption: str) -> Table | None:
    header = [tr("word"), tr("count"), tr("translates itself"), "f → e", "e → f"]
    rows = [[*h[:2], percent(h.share), *h[3:]] for h in found[:_MOST_SHOWN]]
    return Table(header, rows, caption=caption, note=_note(len(found))) if rows else None


def build_lexicon(table: WordTable, min_count: float, min_share: float) -> Lexicon:
    real = np.flatnonzero((table.f > 0) & (table.e > 0))
    c = table.expected_counts[real]
    f, e = table.f[real], table.e[real]
    share = c / np.maximum(np.bincount(f, c)[f], 1e-300)
    enough = c >= check_number("min_count", min_count)
    kept = np.flatnonzero(enough & (share >= check_number("min_share", min_share, 0, 1)))
    kept = kept[np.argsort(-c[kept].round(6), kind="stable")]
    words = table.source.decode(f[kept]), table.target.decode(e[kept])
    figures = (values[kept].tolist() for values in (c, table.t[real], share))
    entries = list(map(LexiconEntry, *words, *figures))

    usual_e, usual_f = _best(f, e, c, len(table.source)), _best(e, f, c, len(table.target))
    twin = table.target.encode(table.source)
    same = np.flatnonzero(twin[f] == e)
    itself = np.zeros(len(twin))
    itself[f[same]] = np.maximum(share, c / np.maximum(np.bincount(e, c)[e], 1e-300))[same]
    homographs = [
        Homograph(
            word,
            int(min(table.source_counts[k], table.target_counts[twin[k]])),
            float(itself[k]),
            table.target[usual_e[k]],
            table.source[usual_f[twin[k]]],
        )
        for k, word in enumerate(table.source)
        if twin[k] > 0 and len(word) > 1 and word.replace("-", "").isalpha()
    ]
    return Lexicon(entries, sorted(homographs, key=lambda h: -h.occurrences))


def _best(group: np.ndarray, other: np.ndarray, c: np.ndarray, size: int) -> np.ndarray:
    """For each word of `group`, the first word of `other` with the highest count."""
    top = np.zeros(size)
    np.maximum.at(top, group, c)
    winners = np.flatnonzero(c >= top[group] * (1 - 1e-9))
    groups, first = np.unique(group[winners], return_index=True)
    best = np.zeros(size, int)
    best[groups] = other[winners[first]]
    return best
