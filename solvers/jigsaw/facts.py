"""What a solve of the jigsaw finds out, and the state that this builds up."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solvers.grids.arrays import Bits, Cell, Ints, Shape
from solvers.grids.orientation import Orientation
from solvers.jigsaw.assembly import Slot
from solvers.jigsaw.edges import EdgeIndex, Pairing
from solvers.jigsaw.model import Board, Jigsaw, Pose, Tile
from solvers.jigsaw.sea import Sea, Sighting


# fmt: off
class Started(NamedTuple): ...
class Indexing(NamedTuple): ...
class Counting(NamedTuple): ...
# fmt: on


class Filed(NamedTuple):
    tile: Tile


class Indexed(NamedTuple):
    edges: EdgeIndex


class Neighbours(NamedTuple):
    tile: Tile
    pairings: tuple[Pairing, ...]


class Corner(Neighbours):
    pass


class Assembling(NamedTuple):
    shape: Shape
    guessing: bool


class Patching(NamedTuple):
    shape: Shape


class Tried(NamedTuple):
    """`left` and `top` say whether that side passed its test, if it had one."""

    slot: Slot
    pose: Pose
    left: bool | None
    top: bool | None
    fits: bool


class Placed(NamedTuple):
    slot: Slot
    pose: Pose


class Lifted(Placed):
    pass


class Stuck(NamedTuple):
    slot: Cell
    nearest: Pose | None


class Unfinished(NamedTuple):
    cause: str
    slot: Cell = (0, 0)
    nearest: Pose | None = None
    part1: int | None = None


class Assembled(NamedTuple):
    corners: tuple[Tile, ...]
    part1: int


class Stripped(NamedTuple):
    picture: Bits


class Seeking(NamedTuple):
    monster: Bits
    turns: tuple[Orientation, ...]


class Swept(NamedTuple):
    turn: Orientation
    places: Ints


class Sighted(NamedTuple):
    row: int
    col: int


class Finished(NamedTuple):
    board: Board
    part1: int
    part2: int
    monsters: int
    cells: int


@dataclass(frozen=True, slots=True, eq=False)
class Placement:
    """A posed tile in a slot. With those before it, it is a whole board that steps can share."""

    slot: Cell
    pose: Pose
    before: "Placement | None" = field(repr=False)


class Table(NamedTuple):
    """The state: the board so far, the tile in hand, and later the sea, turned, with its finds."""

    jigsaw: Jigsaw
    edges: EdgeIndex
    shape: Shape | None = None
    placed: Placement | None = None
    held: Pose | None = None
    sea: Sea | None = None
    turns: tuple[Orientation, ...] = ()
    turn: Orientation = Orientation.IDENTITY
    found: int = 0


def board_of(placed: Placement | None, shape: Shape) -> Board:
    poses = {}
    while placed:
        poses[placed.slot], placed = placed.pose, placed.before
    return Board(shape, poses)


def after(table: Table, fact: object) -> Table:
    match fact:
        case Indexing() | Counting():
            return table._replace(held=Pose(table.jigsaw.tiles[0]))
        case Filed(tile) | Neighbours(tile):
            return table._replace(held=Pose(tile))
        case Indexed():
            return table._replace(edges=fact.edges, held=None)
        case Assembling(shape) | Patching(shape):
            return table._replace(shape=shape, placed=None, held=None)
        case Lifted(_, pose) if table.placed:
            return table._replace(placed=table.placed.before, held=pose)
        case Placed(slot, pose):
            return table._replace(placed=Placement(slot[:2], pose, table.placed), held=pose)
        case Tried(pose=held) | Stuck(nearest=held) | Unfinished(nearest=held):
            return table._replace(held=held)
        case Assembled():
            return table._replace(held=None)
        case Stripped():
            return table._replace(sea=Sea(fact.picture, ()))
        case Seeking(monster, turns):
            return table._replace(jigsaw=replace(table.jigsaw, monster=monster), turns=turns)
        case Swept(turn, places) if table.sea:
            sea = Sea(table.sea.picture, (*table.sea.sightings, Sighting(turn, places)))
            return table._replace(sea=sea, turn=turn)
        case Sighted():
            return table._replace(found=table.found + 1)
        case Finished() if table.sea:
            return table._replace(turn=max(table.sea.sightings, key=lambda s: len(s.corners)).turn)
    return table
