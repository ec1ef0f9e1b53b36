"""Numbers as people write them: in a table's cell, or as an answer, the way school taught them."""

import math
import re
import unicodedata

_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_GROUPED = re.compile(
    r"[-+]?[1-9][0-9]{0,2}(?P<mark>[\s'’]|[.,](?=.*[.,]))[0-9]{3}((?P=mark)[0-9]{3})*"
    r"((?!(?P=mark))[.,][0-9]+)?"
)

_LONGEST = 200
_SIGNS = str.maketrans("−–—‐‑×·⋅∙•✕*÷⁄∕{}٫", "-----xxxxxxx///(),", "$")
# Each way of writing is brought to one: 1,44x10^-5, and 1&1/2 for one and a half.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\times|\\cdot", "x"),  # LaTeX.
        (r"\\[dt]?frac(\(.+?\))(\(.+?\))", r"(\1/\2)"),
        (r"\(,\)", ","),
        (r"\\[,; ]|\\(?=%)", " "),
        (r"xx", "^"),
        (r"(?<=\d)\s+(?=10\s*[-+^])", "x"),  # 1,44 10^-5
        (r"^([-+]?\s*\d+)\s+(?=\d\d?\s*/\s*\d+\s*%?$)", r"\1&"),
        (r"\s", ""),
        (r"(?<=[\d)])\.(?=10[-+^])", "x"),  # 1,44.10^-5
        (r"(?<![\d.,])10(?=[-+][\d(])", "10^"),  # Pasting flattens 10⁻⁵ to 10-5.
        (r"\^\(([-+]?\d+)\)", r"^\1"),
    ]
]
_RAISED = re.compile("[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_MIXED = re.compile(r"([-+]?)([0-9]+)&([0-9]+)/([0-9]+)")
_POWER = re.compile(r"(?:(?P<factor>.+)x|(?P<sign>[-+]?))10\^(?P<power>[-+]?[0-9]{1,4})")
_FRACTION = re.compile(r"(\([^()]+\)|[^/()]+)/(\([^()]+\)|[^/()x]+)")


def parse_decimal(text: str) -> float | None:
    """A number as a spreadsheet writes it, or None. A lone comma or point is the decimal mark.

    >>> parse_decimal("1 234,5"), parse_decimal("−0.5"), parse_decimal("25 %"), parse_decimal("1/2")
    (1234.5, -0.5, 0.25, None)
    """
    text = text.strip().replace("−", "-")
    digits = text.removesuffix("%").rstrip()
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped["mark"], "")
    digits = digits.replace(",", ".")
    if not _DECIMAL.fullmatch(digits) or not math.isfinite(value := float(digits)):
        return None
    return value / 100 if text.endswith("%") else value


def parse_number(text: str) -> float | None:
    """A number typed by hand, or None: a decimal, a fraction, or either times a power of ten.

    A cell is not read so, because `1/2` and `10-5` there may be dates or codes.

    >>> [parse_number(text) for text in ("1,44.10^-5", "3,024.10-5", "1 1/2", "un quart")]
    [1.44e-05, 3.024e-05, 1.5, None]
    """
    if len(text) > _LONGEST:
        return None
    text = _VULGAR.sub(r" \g<0>", _RAISED.sub(r"^\g<0>", text).replace("^^", "^"))
    text = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).strip()
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    value = _value(text.removesuffix("%"))
    return value / (100 if text.endswith("%") else 1) if math.isfinite(value) else None


def _value(text: str) -> float:
    """NaN stands for no number, and so spreads to the whole."""
    if found := _MIXED.fullmatch(text):
        whole, top, bottom = map(int, found.groups()[1:])
        return (whole + top / bottom) * (-1 if found[1] == "-" else 1) if top < bottom else math.nan
    if found := _POWER.fullmatch(text):
        factor = _value(found["factor"] or found["sign"] + "1")
        digits, _, exponent = repr(factor).partition("e")
        power = int(exponent or 0) + int(found["power"])
        return float(f"{digits}e{power}") if math.isfinite(factor) else math.nan
    if found := _FRACTION.fullmatch(text):
        return _value(found[1]) / (_value(found[2]) or math.nan)
    if found := re.fullmatch(r"([-+]?)\((.+)\)", text):
        return _value(found[2]) * (-1 if found[1] == "-" else 1)
    value = None if "%" in text else parse_decimal(text)
    return math.nan if value is None else value


def parse_numbers(text: str) -> list[float] | None:
    """A typed row of numbers, with semicolons or spaces between them, or None.

    >>> parse_numbers("2;3,5"), parse_numbers("(2, 3.5)"), parse_numbers("2 chats")
    ([2.0, 3.5], [2.0, 3.5], None)
    """
    cells = text.strip("()[] ").split(";" if ";" in text else None)
    row = [parse_number(cell.strip().removesuffix(",")) for cell in cells]
    return [x for x in row if x is not None] if row and None not in row else None
