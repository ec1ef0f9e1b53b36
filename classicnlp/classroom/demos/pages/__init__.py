"""One module for each demo, and the parts of the larger ones."""
