"""What the pages are made of: the halves of a demo, and pieces that several share."""
