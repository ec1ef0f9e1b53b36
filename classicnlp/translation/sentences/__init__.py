"""From two texts to sentence pairs: the clues, the search and its result."""
