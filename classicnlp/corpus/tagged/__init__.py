"""Sentences whose words carry tags or entities."""
