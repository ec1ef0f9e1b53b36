"""`classicnlp study`: the whole report, or one analysis."""

HELP = "Study a corpus. `study FOLDER --by VARIABLE --out DIR` runs report, which does it all."
DEFAULT = "report"
