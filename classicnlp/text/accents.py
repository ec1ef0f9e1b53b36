"""Words without their accents."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


def unaccented(text: str) -> str:
    """Quick enough for a whole lexicon as one text.

    >>> unaccented("Élève, garçon")
    'Eleve, garcon'
    """
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))
