"""Numbers as the locale writes them: `1,447 × 10⁻¹⁰`, `12 500`, `97,3 %`."""

import math
from numbers import Integral
from typing import SupportsFloat

from classicnlp.wording.locale import NO_BREAK_SPACE, get_locale

_FRENCH = str.maketrans({".": ",", ",": NO_BREAK_SPACE})
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TIMES = f"{NO_BREAK_SPACE}×{NO_BREAK_SPACE}"


def _localise(text: str) -> str:
    return (text.translate(_FRENCH) if get_locale() == "fr" else text).replace("-", "−")


def number(value: SupportsFloat, digits: int = 4) -> str:
    """An integer in full; any other number to `digits` significant digits.

    >>> number(0.25), number(12500), number(2 / 3, digits=2)
    ('0.25', '12,500', '0.67')
    """
    if isinstance(value, Integral):
        return _localise(f"{int(value):,}")
    x = float(value)
    if not math.isfinite(x):
        return "—" if math.isnan(x) else _localise(str(x).replace("inf", "∞"))
    x = _nudged(x)
    mantissa, power = f"{x:.{digits - 1}e}".split("e")
    if x and not -4 <= int(power) < 9:
        return _scientific(mantissa, int(power))
    return _trim(f"{x + 0.0:,.{max(0, digits - 1 - int(power))}f}")


def fixed(value: SupportsFloat, decimals: int = 3) -> str:
    """A number with exactly `decimals` decimals, for columns that should line up."""
    x = float(value)
    return _localise(f"{_nudged(x):z,.{decimals}f}") if math.isfinite(x) else number(x)


def percent(share: SupportsFloat, decimals: int = 1) -> str:
    """A share from 0 to 1 as a percentage."""
    if math.isnan(share):
        return number(share)
    space = NO_BREAK_SPACE if get_locale() == "fr" else ""
    return f"{fixed(100 * float(share), decimals)}{space}%"


def from_log(logarithm: SupportsFloat, digits: int = 4) -> str:
    """The number with this natural logarithm, even where a float would underflow to 0."""
    x = float(logarithm)
    if not math.isfinite(x) or abs(x) < 700:
        return number(math.exp(x), digits)
    power, fraction = divmod(x / math.log(10), 1)
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return _scientific(mantissa, int(power) + int(carry))


def _nudged(x: float) -> float:
    """Halves round up, as by hand. A float's last bits would send 0.00125 either way."""
    return x * (1 + 1e-13) if abs(x) < 1e9 else x


def _trim(text: str) -> str:
    return _localise(text.rstrip("0").rstrip(".") if "." in text else text)


def _scientific(mantissa: str, power: int) -> str:
    return f"{_trim(mantissa)}{_TIMES}10{str(power).translate(_SUPERSCRIPTS)}"
