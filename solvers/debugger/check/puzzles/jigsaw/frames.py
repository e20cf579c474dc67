"""The finished board in each of its eight orientations, or frames. Each is a right answer."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from solvers import limits
from solvers.grids.arrays import Ints
from solvers.grids.orientation import TURNS, Orientation
from solvers.jigsaw import facts
from solvers.jigsaw.assembly import Assembly, Attempt, Budget, filling_order
from solvers.jigsaw.attempts import is_seated
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.model import Board, Jigsaw, Pose, Tile
from solvers.jigsaw.say import solver_for
from solvers.jigsaw.sea import find_monsters, picture_of, searched
from solvers.jigsaw.solve import Rules, assemble
from solvers.steps.solver import Solver, Work, finish


@lru_cache(256)
def solved(jigsaw: Jigsaw) -> facts.Table:
    """Return the last state of a jigsaw that can be solved."""
    return solver_for(jigsaw).end.state


@lru_cache(512)
def board_of(jigsaw: Jigsaw, frame: Orientation = Orientation.IDENTITY) -> Board:
    table = solved(jigsaw)
    assert table.shape
    return facts.board_of(table.placed, table.shape).turned(frame)


@lru_cache(256)
def upright(jigsaw: Jigsaw) -> Orientation:
    """Return the frame in which the monsters show."""
    sightings = searched(picture_of(board_of(jigsaw)), jigsaw.monster).sightings
    return max(sightings, key=lambda sighting: len(sighting.corners)).turn


@lru_cache(256)
def monster_gaps(jigsaw: Jigsaw) -> Ints:
    """Return, for each upright monster, the cells between it and the top, right, bottom
    and left.
    """
    picture = picture_of(board_of(jigsaw, upright(jigsaw)))
    rows, cols = find_monsters(picture, jigsaw.monster).T
    last_row, last_col = np.subtract(picture.shape, jigsaw.monster.shape)
    return np.stack([rows, last_col - cols, last_row - rows, cols], axis=1)


def building(jigsaw: Jigsaw, frame: Orientation, seats: Sequence[Pose] = ()) -> Rules:
    """Return the rules that build the board in this frame as a plain program would: never going
    back, unless these tiles need that. Its corner is tried in `seats`, or else turned until it
    fits.
    """
    board, edges = board_of(jigsaw, frame), solved(jigsaw).edges
    first = board.poses[0, 0]
    if is_seated(edges, first):
        turned = first.tile.poses[4 * (first.turn in TURNS[4:]) :]
        attempt = Attempt(board.shape, seats or turned, careful=False)
    else:
        attempt = Attempt(board.shape, [first], guessing=True, careful=False)
    if finish(_only(attempt, edges, (), Rules())).poses != board.poses:
        attempt = Attempt(board.shape, [first], guessing=True)
    return Rules(build=partial(_only, attempt), give_up=_stop)


@lru_cache(32)
def solve_in(jigsaw: Jigsaw, frame: Orientation) -> tuple[Rules, Solver[facts.Table]]:
    rules = building(jigsaw, frame)
    return rules, solver_for(jigsaw, rules)


def _only(attempt: Attempt, edges: EdgeIndex, _: Sequence[Tile], rules: Rules) -> Work[Board]:
    return assemble(Assembly(edges, attempt, Budget(limits.SEARCH_TRIES)), rules)


def _stop(_: Jigsaw, __: EdgeIndex, corners: Sequence[Tile], board: Board) -> Work[None]:
    """Give up at the slot that nothing fits. Part 1 needs only the corners that were found."""
    row, col = filling_order(board.shape)[len(board.poses)]
    cause = f"no tile fits row {row}, column {col}"
    cause += f", and {len(corners)} tiles look like corners" * (len(corners) != 4)
    part1 = Rules().multiply([tile.id for tile in corners[:500]])
    yield facts.Stuck((row, col), None)
    yield facts.Unfinished(cause, (row, col), part1=part1)
