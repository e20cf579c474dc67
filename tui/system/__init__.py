"""Dealings with the user's machine: the terminal, files, git, the editor and aocd's cache."""
