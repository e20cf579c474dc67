"""The facts that the jigsaw solver yields, in order, and the state that they build up."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solvers.grids.arrays import Bits, Cell, Ints, Shape
from solvers.grids.orientation import Orientation
from solvers.jigsaw.assembly import OpenSlot
from solvers.jigsaw.edges import EdgeIndex, EdgeMatch
from solvers.jigsaw.model import Board, Jigsaw, Pose, Tile
from solvers.jigsaw.sea import MonsterMatches, Sea


class Started(NamedTuple):
    """The solver has started."""


class Indexing(NamedTuple):
    """The solver starts to index the edges."""


class TileIndexed(NamedTuple):
    """A tile's four edges were added to the index."""

    tile: Tile


class IndexBuilt(NamedTuple):
    """The edge index is complete."""

    edges: EdgeIndex


class FindingCorners(NamedTuple):
    """The solver starts to look up each tile's neighbours."""


class NeighboursFound(NamedTuple):
    """A tile's edges were looked up in the index."""

    tile: Tile
    pairings: tuple[EdgeMatch, ...]


class CornerFound(NeighboursFound):
    """A tile has neighbours on exactly two sides."""


class Assembling(NamedTuple):
    """An attempt to fill a board of this shape begins."""

    shape: Shape
    guessing: bool


class LayingPartialBoard(NamedTuple):
    """No whole board exists, so the solver starts to lay the largest part of one."""

    shape: Shape


class Tried(NamedTuple):
    """A pose was tested in a slot. `left` and `top` are those sides' results, if tested."""

    slot: OpenSlot
    pose: Pose
    left: bool | None
    top: bool | None
    fits: bool


class Placed(NamedTuple):
    """A pose was put in a slot."""

    slot: OpenSlot
    pose: Pose


class Removed(Placed):
    """The solver backtracked, and took this pose out of its slot."""


class Stuck(NamedTuple):
    """No tile fits this slot. `nearest` is the pose that misses by the fewest pixels."""

    slot: Cell
    nearest: Pose | None


class Unfinished(NamedTuple):
    """The solver gave up. This takes the place of `Finished` as the last fact."""

    cause: str
    slot: Cell = (0, 0)
    nearest: Pose | None = None
    part1: int | None = None


class Assembled(NamedTuple):
    """The board is full, which gives part 1."""

    corners: tuple[Tile, ...]
    part1: int


class BordersStripped(NamedTuple):
    """The tiles' interiors were joined into one picture."""

    picture: Bits


class FindingMonsters(NamedTuple):
    """The solver starts to search these orientations of the picture."""

    monster: Bits
    turns: tuple[Orientation, ...]


class OrientationSearched(NamedTuple):
    """One orientation was searched. `places` holds each monster's top left (row, column)."""

    turn: Orientation
    places: Ints


class MonsterFound(NamedTuple):
    """A monster was marked, with its top left at this cell of the turned picture."""

    row: int
    col: int


class Finished(NamedTuple):
    """The answers. `cells` counts every `#` in the picture, monster or not."""

    board: Board
    part1: int
    part2: int
    monsters: int
    cells: int


@dataclass(frozen=True, slots=True, eq=False)
class Placement:
    """A pose in a slot, linked to the placement before it, so that steps can share a board."""

    slot: Cell
    pose: Pose
    before: "Placement | None" = field(repr=False)


class Table(NamedTuple):
    """The state at one step: the board so far, the tile being handled, and later the sea."""

    jigsaw: Jigsaw
    edges: EdgeIndex
    shape: Shape | None = None  # the board's, once assembly has begun
    placed: Placement | None = None  # the latest placement, which links to the others
    held: Pose | None = None  # the tile that the step is about
    sea: Sea | None = None  # set once the borders have been stripped
    turns: tuple[Orientation, ...] = ()  # the orientations of the sea that will be searched
    turn: Orientation = Orientation.IDENTITY  # the orientation in which the sea is shown
    found: int = 0  # monsters so far


def board_of(placed: Placement | None, shape: Shape) -> Board:
    """Return the board made of this placement and all those before it."""
    poses = {}
    while placed:
        poses[placed.slot], placed = placed.pose, placed.before
    return Board(shape, poses)


def after(state: Table, fact: object) -> Table:
    """Return the state after a fact."""
    match fact:
        case Indexing() | FindingCorners():
            return state._replace(held=Pose(state.jigsaw.tiles[0]))
        case TileIndexed(tile) | NeighboursFound(tile):
            return state._replace(held=Pose(tile))
        case IndexBuilt():
            return state._replace(edges=fact.edges, held=None)
        case Assembling(shape) | LayingPartialBoard(shape):
            return state._replace(shape=shape, placed=None, held=None)
        case Removed(_, pose) if state.placed:
            return state._replace(placed=state.placed.before, held=pose)
        case Placed(slot, pose):
            return state._replace(placed=Placement(slot.cell, pose, state.placed), held=pose)
        case Tried(pose=held) | Stuck(nearest=held) | Unfinished(nearest=held):
            return state._replace(held=held)
        case Assembled():
            return state._replace(held=None)
        case BordersStripped():
            return state._replace(sea=Sea(fact.picture, ()))
        case FindingMonsters(monster, turns):
            return state._replace(jigsaw=replace(state.jigsaw, monster=monster), turns=turns)
        case OrientationSearched(turn, places) if state.sea:
            sea = Sea(state.sea.picture, (*state.sea.sightings, MonsterMatches(turn, places)))
            return state._replace(sea=sea, turn=turn)
        case MonsterFound():
            return state._replace(found=state.found + 1)
        case Finished() if state.sea:
            # End with the sea turned the way that shows the most monsters.
            return state._replace(turn=max(state.sea.sightings, key=lambda s: len(s.corners)).turn)
    return state
