"""From messages, rows and drawings to checked numbers."""
