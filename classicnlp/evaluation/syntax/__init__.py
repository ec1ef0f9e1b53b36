"""Measures of parsers."""
