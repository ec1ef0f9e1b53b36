"""What several commands share. Every other module of `cli` is a command."""
