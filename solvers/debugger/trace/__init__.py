"""Make a trace of a user's program, generator or printed grids. Start at `traced.py`.

A program's steps are the rows of its script (chapters, whole grids, output and gaps) and one detail
for each other entry of its journal; `program.py` merges them. `pictures.py` finds the view in force
at a step, and `moves.py` the steps that end a move.
"""
