"""The array forms: many spans or many sentences at once. Tests hold them equal to the plain."""
