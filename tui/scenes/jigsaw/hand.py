"""The tile in hand: how it turns, and how far it is from its slot."""

from typing import NamedTuple

from solvers.grids import Cell
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Pose
from solvers.orientation import Orientation
from solvers.steps.step import Step
from tui.drawing.motion import phase
from tui.drawing.seams import Turn
from tui.scenes.scene import Moment


class Hand(NamedTuple):
    pose: Pose
    turn: Turn
    lift: float  # 1 while it hovers, 0 once it is home


def slot_of(step: Step[Table]) -> Cell | None:
    """The slot of the board that the step is about."""
    if step.state.sea is None and "row" in step.fields:
        return step.fields["row"], step.fields["col"]
    return None


def hand_of(moment: Moment[Table]) -> Hand | None:
    step, before, t = moment.step, moment.before, moment.t
    pose = step.state.held or (None if step.state.shape else Pose(step.state.jigsaw.tiles[0]))
    if pose is None:
        return None
    start = end = pose.turn
    tried = before.state.held if before.kind == "try" else None
    if step.kind in ("try", "place"):
        start = tried.turn if tried and tried.tile is pose.tile else Orientation.IDENTITY
    turn, lift = phase(t), 1.0
    if step.kind == "place":
        turn = phase(t, 0.1, 0.65)
        lift = 1 - phase(t, 0.7 if start != end else 0.2, 1)
    elif step.kind == "undo":
        lift = phase(t)
    return Hand(pose, (start, end, turn if start != end else 1), lift)
