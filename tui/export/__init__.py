"""Recordings and stills, drawn by the viewer's own scenes with no terminal."""

MADE_BY = "Made by flipstep"  # marks an image as an export, which a later one may replace
