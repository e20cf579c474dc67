"""In a faulty picture, each wrong tile outlined and named by its turn."""

import numpy as np

from solvers.jigsaw.facts import Table
from solvers.orientation import Orientation
from solvers.steps.step import Step
from tui.drawing.camera import Box
from tui.drawing.cells import BOLD
from tui.drawing.roles import Role
from tui.drawing.surface import Surface


def mark_faults(surface: Surface, faulty: Step[Table], correct: Step[Table]) -> str:
    """Returns a key to the marks, or nothing if the two cannot be compared tile by tile."""
    states, side, seen = (faulty.state, correct.state), faulty.state.jigsaw.side - 2, surface.seen
    pictures = [state.turn.apply(state.sea.picture) for state in states if state.sea]
    if len(pictures) < 2 or pictures[0].shape != pictures[1].shape or side * surface.scale < 6:
        return ""
    theirs, right = pictures
    wrong = (theirs != right).reshape(-1, side, right.shape[1] // side, side).any(axis=(1, 3))
    room, inset = side * surface.camera.scale, 1 / surface.scale
    for top, left in (np.argwhere(wrong) * side).tolist():
        if -side < left - seen.left < seen.width and -side < top - seen.top < seen.height:
            tile = np.s_[top : top + side, left : left + side]
            fits = (t for t in Orientation if np.array_equal(t.apply(right[tile]), theirs[tile]))
            name = next(fits, "wrong")[: int(room) - 1]
            surface.outline(Box(left, top, side, side).grown(-inset), Role.FAULT)
            surface.label(left + side / 2, top + side / 2, name, Role.VOID + BOLD, Role.FAULT)
    return f"{wrong.sum()} outlined, each with its turn" * bool(wrong.any())
