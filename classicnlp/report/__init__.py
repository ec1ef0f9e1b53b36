"""Reports: prose, tables and formulas in two locales and four output formats.

The plot style is in `classicnlp.report.style`, apart because it imports matplotlib.
"""

from classicnlp.report.blocks import (
    Block,
    Bullets,
    Cell,
    Code,
    Formula,
    Heading,
    Mark,
    Paragraph,
    Table,
)
from classicnlp.report.document import Explained, Report
from classicnlp.report.locale import get_locale, set_locale, using_locale
from classicnlp.report.messages import quoted, tr
from classicnlp.report.numbers import fixed, from_log, number, percent

__all__ = [
    "Block",
    "Bullets",
    "Cell",
    "Code",
    "Explained",
    "Formula",
    "Heading",
    "Mark",
    "Paragraph",
    "Report",
    "Table",
    "fixed",
    "from_log",
    "get_locale",
    "number",
    "percent",
    "quoted",
    "set_locale",
    "tr",
    "using_locale",
]
