"""The table of what a check needs for each puzzle."""

from solvers.check.case import Case, Diagnose, Edits
from solvers.check.jigsaw import diagnose as jigsaw
from solvers.check.jigsaw import edits as tiles
from solvers.check.mirrors import diagnose as mirrors
from solvers.check.mirrors import edits as patterns
from solvers.check.origami import diagnose as origami
from solvers.check.origami import edits as dots
from solvers.puzzles import Puzzle

_PUZZLES: dict[str, tuple[Diagnose, Edits]] = {
    "jigsaw": (jigsaw, tiles),
    "origami": (origami, dots),
    "mirrors": (mirrors, patterns),
}


def case_of(puzzle: Puzzle) -> Case:
    return Case(puzzle, *_PUZZLES[puzzle.name])
