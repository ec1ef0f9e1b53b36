"""Examples with their classes."""
