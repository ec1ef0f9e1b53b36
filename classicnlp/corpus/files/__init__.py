"""Bytes, text, tables and numbers: what every reader starts from."""
