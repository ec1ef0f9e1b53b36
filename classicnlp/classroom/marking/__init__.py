"""Marking a class's answers, step by step."""
