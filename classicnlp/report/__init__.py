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
    Line as Line,
    Mark,
    Paragraph,
    Span as Span,
    Table,
    plain as plain,
)
from classicnlp.report.document import Explained, Report
from classicnlp.report.frames import to_frame as to_frame
from classicnlp.report.locale import set_locale, using_locale
from classicnlp.wording import (
    fixed,
    from_log,
    get_locale,
    in_python as in_python,
    number,
    option as option,
    percent,
    quoted,
    short_names as short_names,
    shortened as shortened,
    tr,
)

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
