"""From documents to arrays of counted words, with their tags and lemmas."""
