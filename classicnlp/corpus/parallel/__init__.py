"""Sentence pairs, and the links between their words."""
