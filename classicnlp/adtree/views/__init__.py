"""A tree in words, in tables, in pictures and in DOT."""
