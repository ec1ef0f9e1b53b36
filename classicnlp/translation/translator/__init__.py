"""`Translator`: from typed sentences to the decoder, and back to results that a user reads."""
