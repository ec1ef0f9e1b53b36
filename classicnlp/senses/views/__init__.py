"""The pictures of senses, and the notes that they share with the reports."""
