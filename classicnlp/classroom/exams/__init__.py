"""An exam in several parts: its file, its booklets and its marking."""
