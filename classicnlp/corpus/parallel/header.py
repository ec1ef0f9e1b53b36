"""Whether a row names the two sides of a table of sentence pairs, and which is which."""

import re
from collections.abc import Sequence

from classicnlp.corpus.files.tables import column_key

# Each language's code, then its names in French, in English and in itself, without accents.
_LANGUAGES = """
    fr fra fre francais french; en eng anglais english; es spa espagnol spanish espanol;
    de deu ger allemand german deutsch; it ita italien italian italiano; ar ara arabe arabic;
    pt por portugais portuguese portugues; nl nld neerlandais dutch nederlands; lat latin;
    ru rus russe russian; zh zho chinois chinese mandarin; ja jpn japonais japanese; grec greek;
    ko coreen korean; pl polonais polish polski; ro roumain romanian; tr turc turkish; catalan;
    sv suedois swedish; danois danish; norvegien norwegian; finnois finnish; tcheque czech;
    hongrois hungarian; ukrainien ukrainian; hebreu hebrew; persan persian; hindi; wolof; lingala;
    vietnamien vietnamese; swahili; malgache malagasy; bambara; kabyle; creole; breton; occitan;
    basque; corse corsican; alsacien; esperanto; inuktitut; innu;
    source src f original phrase depart; target cible tgt e traduction translation arrivee
"""
_MEANING = {name: group.split()[0] for group in _LANGUAGES.split(";") for name in group.split()}
# What may stand beside the name: "Phrase en français", "text_fr", "fr-CA".
_AROUND = re.compile(
    r"^(?:(?:phrases?|textes?|text|sentences?|mots?|langue|version|traduction)[\s_(]+(?:en\s+)?)?"
    r"(.+?)(?:[\s_]+(?:sentences?|text|originale?)|(?<=^..)[-_]..|\s*\(.*\)|\))?$",
    re.IGNORECASE,
)


def named_sides(row: Sequence[str]) -> tuple[int, int] | None:
    """The columns of f and e, if the row names both. A word list may well hold `source` alone.

    `source` and `target` decide first. Then French is f and English is e; then the order decides.
    """
    found: dict[str, int] = {}
    for j, cell in enumerate(row):
        name = _AROUND.match(cell[:40])
        key = column_key(name[1]) if name else ""
        if meaning := _MEANING.get(key) or _MEANING.get(key.removesuffix("e")):
            found.setdefault(meaning, j)
    f, e = found.pop("source", None), found.pop("target", None)
    f, e = found.pop("fr", None) if f is None else f, found.pop("en", None) if e is None else e
    others = iter(found.values())
    f, e = next(others, None) if f is None else f, next(others, None) if e is None else e
    return None if f is None or e is None else (f, e)
