"""Scenes, which turn steps into pictures and panels: one for each puzzle, and one for programs."""
