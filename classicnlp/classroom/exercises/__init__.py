"""Exercises to do by hand: ten topics, their variants, and the check of an answer."""
