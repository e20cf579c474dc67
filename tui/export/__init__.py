"""Recordings and stills, drawn by the viewer's own scenes with no terminal."""
