"""What surrounds every command: reading its line, and guarding its files."""
