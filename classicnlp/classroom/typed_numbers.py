"""Numbers as students type them."""

import math
import re

_SPELLING = str.maketrans(",−–×·*⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", ".--xxx-+0123456789", "(){}")
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)"
_NUMBER = re.compile(
    rf"(?P<top>{_DECIMAL})(?:/(?P<bottom>{_DECIMAL}))?"
    r"(?:(?:e|x10(?:\^|xx)?)(?P<power>[-+]?\d{1,4}))?(?P<percent>%)?"
)
_BARE_POWER = re.compile(r"^10(?=\^|\*\*|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])")


def parse_number(text: str) -> float | None:
    """The value of `0,25`, `1/4`, `25 %`, `2.5e-1` or `2,5×10^-1`; None if it is no number.

    >>> parse_number("1,45×10^-10"), parse_number("1/4"), parse_number("un quart")
    (1.45e-10, 0.25, None)
    """
    compact = "".join(text.lower().split())
    compact = re.sub("(?<=10)(?=[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹])", "^", _BARE_POWER.sub("1x10", compact))
    found = _NUMBER.fullmatch(compact.translate(_SPELLING))
    # "2x100" is a product, not 2 × 10⁰: a power of ten needs its mark or its sign.
    if not found or re.search(r"x10\d", found[0]) or float(found["bottom"] or 1) == 0:
        return None
    value = float(f"{found['top']}e{found['power'] or 0}") / float(found["bottom"] or 1)
    return value / (100 if found["percent"] else 1) if math.isfinite(value) else None
