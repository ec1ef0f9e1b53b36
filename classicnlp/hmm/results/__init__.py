"""What an HMM's calls return, each with its report. The pictures are in `plots.py`."""
