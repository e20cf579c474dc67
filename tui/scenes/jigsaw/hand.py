"""The tile "in hand", which is the one that the solver is looking at, and its neighbours."""

from typing import NamedTuple

from solvers.grids.arrays import Cell
from solvers.grids.orientation import OUTWARD, Orientation
from solvers.jigsaw.facts import Table
from solvers.jigsaw.model import Pose
from solvers.steps.step import Step
from tui.draw.motion import phase
from tui.draw.roles import Role
from tui.scenes.jigsaw.tiles import slots_of
from tui.scenes.marks import Turning
from tui.scenes.scene import Moment

RIM = Role.BRIGHT  # the ink for edges that match nothing, since the four sides have the hues
UNINDEXED = ("start", "index", "edges")  # the kinds of step before all edges are indexed


class Hand(NamedTuple):
    """The pose that the tile in hand is given, and its animation toward that."""

    pose: Pose
    turn: Turning


def slot_of(step: Step[Table]) -> Cell | None:
    """Return the slot of the board that the step is about, if any."""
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
    progress = phase(t, 0.2, 0.85) if step.kind == "place" else phase(t)
    return Hand(pose, Turning(start, end, progress if start != end else 1))


def neighbours_of(state: Table, pose: Pose, slot: Cell | None) -> dict[int, Pose]:
    """Return the pose on each side: those placed around a slot, or else any that match."""
    found = {}
    for side, (down, across) in enumerate(OUTWARD):
        if slot:
            other = slots_of(state).at((slot[0] + down, slot[1] + across))
        else:
            other = next(iter(state.edges.matching_poses(pose, side)), None)
        if other and other.tile is not pose.tile:
            found[side] = other
    return found
