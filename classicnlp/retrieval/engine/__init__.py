"""What a fitted index computes with: its postings, and the steps of one search."""
