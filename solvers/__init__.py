"""Step-by-step puzzle solvers, and a debugger for users' own programs.

The names below are the public API; see docs/python.md. To read the code, start at `puzzles.py`.
"""

from solvers.answers import Answers
from solvers.errors import InputError
from solvers.grids.orientation import Orientation
from solvers.puzzles import Puzzle, read
from solvers.steps.step import Step

__all__ = ["Answers", "InputError", "Orientation", "Puzzle", "Step", "read"]
