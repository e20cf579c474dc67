"""The recorder's hooks, which write the journal while the program runs. Start at `journal.py`.

`writes.py` records a write to an object through a proxy. `calls.py` finds what a library has
changed, by comparing. `budget.py` decides when to stop recording a line.
"""
