"""Each puzzle's own code for `check`."""

from solvers.debugger.check.case import Case, Inputs, Judging, States
from solvers.debugger.check.puzzles.catalogue import MISTAKES
from solvers.debugger.check.puzzles.jigsaw import inputs as jigsaw_inputs
from solvers.debugger.check.puzzles.jigsaw import judging as jigsaw_judging
from solvers.debugger.check.puzzles.jigsaw import states as jigsaw_states
from solvers.debugger.check.puzzles.jigsaw import traits as jigsaw_traits
from solvers.debugger.check.puzzles.mirrors import inputs as mirrors_inputs
from solvers.debugger.check.puzzles.mirrors import judging as mirrors_judging
from solvers.debugger.check.puzzles.mirrors import states as mirrors_states
from solvers.debugger.check.puzzles.mirrors import traits as mirrors_traits
from solvers.debugger.check.puzzles.origami import inputs as origami_inputs
from solvers.debugger.check.puzzles.origami import judging as origami_judging
from solvers.debugger.check.puzzles.origami import states as origami_states
from solvers.debugger.check.puzzles.origami import traits as origami_traits
from solvers.debugger.check.traits import Traits
from solvers.puzzles import Puzzle

_PUZZLES: dict[str, tuple[Judging, Inputs, States]] = {
    "jigsaw": (jigsaw_judging, jigsaw_inputs, jigsaw_states),
    "origami": (origami_judging, origami_inputs, origami_states),
    "mirrors": (mirrors_judging, mirrors_inputs, mirrors_states),
}
TRAITS: dict[str, Traits] = {
    "jigsaw": jigsaw_traits,
    "origami": origami_traits,
    "mirrors": mirrors_traits,
}


def case_of(puzzle: Puzzle) -> Case:
    return Case(puzzle, *_PUZZLES[puzzle.name], MISTAKES[puzzle.name].values())
