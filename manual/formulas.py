"""LaTeX as MathML, which browsers draw with no script and no font to download."""

import html
import logging
import re

from latex2mathml.converter import convert

_FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)
# Where the converter's MathML is drawn otherwise than LaTeX would be.
_MENDS = {
    r"<mi>\\?(arg|cos|exp|ln|log)</mi>": r'<mo lspace="0.17em" rspace="0.17em">\1</mo>',
    r"(\d)</mn><mrow><mo>&#x0002C;</mo></mrow><mn>(\d)": r"\1,\2",  # From `0{,}5`.
    "<mo>&#x02016;": '<mo stretchy="false" lspace="0" rspace="0">&#x02016;',
}

_log = logging.getLogger("mkdocs.manual")


def with_mathml(page: str) -> str:
    """A page's HTML, with each formula that the extension `arithmatex` marked converted."""
    return _FORMULA.sub(_mathml, page)


def _mathml(found: re.Match[str]) -> str:
    tag, latex = found[1], html.unescape(found[2])
    formula = convert(latex, display="block" if tag == "div" else "inline")
    for drawn, mended in _MENDS.items():
        formula = re.sub(drawn, mended, formula)
    if "\\" in formula:
        _log.warning("This formula has a command that cannot be converted: %s", latex)
    return f'<{tag} class="math" data-search-exclude>{formula}</{tag}>'
