"""Corpora and tables as arrays of word numbers: what makes the fast forms fast."""
