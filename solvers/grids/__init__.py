"""Grids: their orientations, and how a value or a text is read as a grid or a jigsaw board."""
