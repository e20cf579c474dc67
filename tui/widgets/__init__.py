"""Textual widgets. They know no puzzle."""
