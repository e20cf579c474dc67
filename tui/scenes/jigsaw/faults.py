"""How a faulty jigsaw solve is explained beside the correct one."""

import numpy as np

from solvers.grids.orientation import PHRASE, TURNS, turns_between
from solvers.jigsaw.facts import Table
from solvers.steps.step import Step
from solvers.words import plural
from tui.draw.camera import Box
from tui.draw.cells import BOLD
from tui.draw.layers import Label, Layer, Outline
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.scenes.scene import FaultMarks


def skipped(faulty: Step[Table], correct: Step[Table]) -> str:
    """Return a sentence if the faulty solve never searches the sea in the correct orientation."""
    tried, turn = faulty.state.turns, correct.state.turn
    if correct.kind not in ("sweep", "monster") or not tried or turn in tried:
        return ""
    if set(tried) != set(TURNS[:4]):
        return f"It never looks at the picture {PHRASE[turn]}."
    assert correct.state.sea
    count = len(correct.state.sea.sightings[-1].corners)
    text = "It only turns the picture, and never flips it."
    if count:
        text += f" It misses {plural(count, 'monster')}, seen when it is {PHRASE[turn]}."
    return text


def mark_faults(faulty: Step[Table], correct: Step[Table], sight: Sight) -> FaultMarks | None:
    """Outline each tile that differs, and name its turn. Return None if there is none to show."""
    states, side = (faulty.state, correct.state), faulty.state.jigsaw.side - 2
    pictures = [state.turn.apply(state.sea.picture) for state in states if state.sea]
    if len(pictures) < 2 or pictures[0].shape != pictures[1].shape or side * sight.resolution < 6:
        return None
    actual, expected = pictures
    wrong = (actual != expected).reshape(-1, side, expected.shape[1] // side, side).any(axis=(1, 3))
    room, inset = side * sight.scale, 1 / sight.resolution
    layers: list[Layer] = []
    names = set[str]()
    for top, left in (np.argwhere(wrong) * side).tolist():
        if sight.shows(box := Box(left, top, side, side)):
            tile = np.s_[top : top + side, left : left + side]
            fits = iter(turns_between(expected[tile], actual[tile]))
            names.add(name := next(fits, "wrong"))
            layers.append(Outline(box.grown(-inset), Role.FAULT))
            layers.append(Label(*box.centre, name[: int(room) - 1], Role.VOID + BOLD, Role.FAULT))
    each = "marked " + names.pop() if len(names) == 1 else "with its turn"
    return FaultMarks(layers, f"{wrong.sum()} outlined, each {each}") if wrong.any() else None
