"""The reports and pictures of the classifiers."""
