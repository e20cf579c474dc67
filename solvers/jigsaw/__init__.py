"""Jurassic Jigsaw: fit turned tiles together, then find the sea monsters."""
