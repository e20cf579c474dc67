"""Find and prove what is wrong with an answer, a printed grid or a program.

Each of these imports only from those above it:

    reading/    finds the numbers and grids in a program's output, without knowing the answers
    *.py        judges a run (`result.py`), and runs experiments (`lab.py`)
    puzzles/    each puzzle's data: its small inputs, features, descriptions and known mistakes
    search/     runs a population of small inputs, and yields a `Report` as it learns from them
    say/        puts a report into words

`bench/` stands apart: it calls one of the user's helpers, and names what that does to a grid.
"""
