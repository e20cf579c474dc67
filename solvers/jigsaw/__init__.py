"""Jurassic Jigsaw: fit turned tiles together, then find the sea monsters. Start at `solve.py`.

Terms used in this package:

    edge   the pixels along one side of a tile, as a string
    turn   any of the eight orientations: a rotation, with or without a flip
    pose   a tile in one orientation
    slot   a place for a tile on the board, as (row, column)
    rim    the outside of the whole board
    sea    the picture that the placed tiles make once their borders are removed
"""
