"""Experiments on classifiers: splits, scores, baselines and curves."""
