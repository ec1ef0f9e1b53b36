"""Documents, queries, judgments and synonyms."""
