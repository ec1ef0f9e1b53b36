"""Word forms with their lemmas, categories and frequencies."""
