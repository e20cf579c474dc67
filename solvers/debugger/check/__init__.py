"""Find and prove what is wrong with an answer, a printed grid or a program.

Each of these imports only from those above it:

    reading/    finds the numbers and grids in a program's output, without knowing the answers
    *.py        judges a run (`result.py`), runs experiments (`lab.py`), proves a cause (`proof.py`)
    puzzles/    what is particular to each puzzle: its known mistakes, judges and hypotheses
    search/     decides which hypotheses to try, and returns a `Report`
    say/        puts a report into words

`bench/` stands apart: it calls one of the user's helpers, and names what that does to a grid.
"""
