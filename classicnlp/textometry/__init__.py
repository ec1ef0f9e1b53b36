"""The study of a corpus: counts, concordances, specificities, collocations, maps and classes."""

from classicnlp.textometry.classes import Classes
from classicnlp.textometry.collocations import Collocations, log_likelihood, pmi
from classicnlp.textometry.concordance import Concordance
from classicnlp.textometry.correspondence import Correspondence, correspondence_analysis
from classicnlp.textometry.counting import FrequencyList, Growth, LexicalTable
from classicnlp.textometry.course import Course
from classicnlp.textometry.lafon import Specificities, Urn, specificities, specificity
from classicnlp.textometry.reinert import reinert_split
from classicnlp.textometry.repeats import RepeatedSegments
from classicnlp.textometry.study import Study
from classicnlp.textometry.table import Tabular as Tabular
from classicnlp.textometry.views.overview import default_variable as default_variable
from classicnlp.textometry.views.page import Page
from classicnlp.textometry.views.sections import (
    collected_warnings as collected_warnings,
    study_report,
)

__all__ = [
    "Classes",
    "Collocations",
    "Concordance",
    "Correspondence",
    "Course",
    "FrequencyList",
    "Growth",
    "LexicalTable",
    "Page",
    "RepeatedSegments",
    "Specificities",
    "Study",
    "Urn",
    "correspondence_analysis",
    "log_likelihood",
    "pmi",
    "reinert_split",
    "specificities",
    "specificity",
    "study_report",
]
