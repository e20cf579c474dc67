"""Grids: the one way to read them, to turn them, and to name a turn. Pairs are (row, column).

These use the standard library alone, from Python 3.9, so that the probe can load them too:

    ink.py            which characters are ink, and which are blank
    orientation.py    the eight turns and flips: applying one, and naming one
    values.py         a Python value as rows, or as positions
    text.py           printed text as grids
    boards.py         a Python value as a jigsaw board
    introspection.py  looking inside a value without running the user's code

`grid.py`, `points.py` and `arrays.py` hold grids as numpy arrays, for use outside the probe.
"""
