"""Build a `Case` from a puzzle, with that puzzle's own modules and known mistakes."""

from solvers.debugger.check.case import Case, Edits, Judging, States
from solvers.debugger.check.puzzles.catalogue import MISTAKES
from solvers.debugger.check.puzzles.jigsaw import edits as tiles
from solvers.debugger.check.puzzles.jigsaw import judging as jigsaw
from solvers.debugger.check.puzzles.jigsaw import states as boards
from solvers.debugger.check.puzzles.mirrors import edits as patterns
from solvers.debugger.check.puzzles.mirrors import judging as mirrors
from solvers.debugger.check.puzzles.mirrors import states as valleys
from solvers.debugger.check.puzzles.origami import edits as dots
from solvers.debugger.check.puzzles.origami import judging as origami
from solvers.debugger.check.puzzles.origami import states as sheets
from solvers.puzzles import Puzzle

_PUZZLES: dict[str, tuple[Judging, Edits, States]] = {
    "jigsaw": (jigsaw, tiles, boards),
    "origami": (origami, dots, sheets),
    "mirrors": (mirrors, patterns, valleys),
}


def case_of(puzzle: Puzzle) -> Case:
    return Case(puzzle, *_PUZZLES[puzzle.name], MISTAKES[puzzle.name].values())
