"""The reports and pictures of TF-IDF and LSA."""
