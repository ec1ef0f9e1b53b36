"""The part-of-speech tagger, from its counts (`counting.py`) to its class (`model.py`)."""
