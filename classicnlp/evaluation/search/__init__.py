"""Experiments on search engines: a run over many queries, and several runs side by side."""
