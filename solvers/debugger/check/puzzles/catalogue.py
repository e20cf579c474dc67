"""Every known mistake, by puzzle, and how a faulty solve is kept in step with the correct one."""

from solvers.debugger.check.puzzles.jigsaw import mistakes as jigsaw
from solvers.debugger.check.puzzles.mirrors import mistakes as mirrors
from solvers.debugger.check.puzzles.origami import mistakes as origami

MISTAKES = {
    "jigsaw": {mistake.name: mistake for mistake in jigsaw.MISTAKES},
    "origami": {mistake.name: mistake for mistake in origami.MISTAKES},
    "mirrors": {mistake.name: mistake for mistake in mirrors.MISTAKES},
}
ALIGNMENTS = {
    "jigsaw": jigsaw.ALIGNMENT,
    "origami": origami.ALIGNMENT,
    "mirrors": mirrors.ALIGNMENT,
}
