"""What the toolkit says, in French or English: messages, numbers, and the names of options.

This is the lowest layer, so that errors can be translated. Reports get it through `report`.
"""

from classicnlp.wording.locale import LOCALES, NO_BREAK_SPACE, Chosen, get_locale
from classicnlp.wording.messages import quoted, short_names, shortened, tr
from classicnlp.wording.numbers import fixed, from_log, number, percent
from classicnlp.wording.options import in_python, option, using_options

__all__ = [
    "LOCALES",
    "NO_BREAK_SPACE",
    "Chosen",
    "fixed",
    "from_log",
    "get_locale",
    "in_python",
    "number",
    "option",
    "percent",
    "quoted",
    "short_names",
    "shortened",
    "tr",
    "using_options",
]
