"""The reports and pictures of an index, of its results and of feedback."""
