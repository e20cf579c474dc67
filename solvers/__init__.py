"""Solvers that show their work. The names below are the public API; see docs/python.md."""

from solvers.answers import Answers
from solvers.errors import InputError
from solvers.grids.orientation import Orientation
from solvers.puzzles import Puzzle, read
from solvers.steps.step import Step

__all__ = ["Answers", "InputError", "Orientation", "Puzzle", "Step", "read"]
