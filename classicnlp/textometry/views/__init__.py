"""Figures, and the report as a web page."""
