"""Propose a view for a program that states none. This is the only place that infers.

`evidence.py` tests readings of the program's variables against the run: its maps, places, boards,
markers and lines. `propose.py` then chooses among those that the run has confirmed, for the
`Situation` at one entry.
"""
