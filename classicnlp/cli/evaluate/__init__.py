"""`classicnlp evaluate`: one module for each kind of system."""

HELP = "Measure a system against a gold standard."
