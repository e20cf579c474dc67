"""Casts, images and web pages, drawn by the viewer's own code with no terminal."""
