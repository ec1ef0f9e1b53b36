"""From what the features answer to the columns of a matrix."""
