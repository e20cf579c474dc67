"""What a true solve of the jigsaw has."""

from __future__ import annotations

from functools import lru_cache

from ....grids.boards import TileSet
from ....grids.edges import edges_of as _edges_of
from ....grids.orientation import EDGES
from .forms import CellLine, Grids, Parts, PointList, TextGrid, grid_of, points_of
from .rules import (
    EXPRESSIONS,
    TURNS,
    World,
    is_about_as_large,
    is_even,
    rule,
    turn,
    turned,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_QUARTERS = TURNS[:4]
_AS_BITS = str.maketrans("#.O", "101")


class JigsawWorld(World):
    def __init__(self, tiles: dict[int, Any], picture: Any, monster: Any) -> None:
        self.tiles = TileSet(tiles)
        self.side, self.picture, self.monster = (
            self.tiles.side,
            TextGrid(picture),
            TextGrid(monster),
        )
        self.frames = {turned(self.picture, name) for name in TURNS}
        owners: dict[str, int] = {}
        for edge in (edge for tile in tiles.values() for edge in edges_of(TextGrid(tile))):
            owners[edge] = owners.get(edge, 0) + 1
        self.rim = {edge for edge, count in owners.items() if count == 1}
        self.chain: tuple[Any, int] = None, 0  # the last grid that a loop turned, and how often
        self.rules = RULES

    def view(self, form: Any) -> Any:
        if type(form) is not PointList or len(form) < 10:
            return form
        longest = max(grid_of(form).shape)
        sizes = [n for n in (self.side - 2, self.side, len(self.picture)) if 0 <= n - longest < 2]
        return grid_of(form, (sizes[0], sizes[0]) if sizes else (0, 0))

    def is_picture(self, form: Any) -> bool:
        return type(form) is TextGrid and form in self.frames

    def is_turned(self, grid: TextGrid) -> bool:
        return not (grid.shape[1] == self.side and len(grid) <= self.side - 2)  # a list of edges

    def carried(self, before: Parts, after: Parts, grid: TextGrid) -> Any:
        is_in_step = stored_edges.truth(self, after, None, before) == after
        return _reposed(self, before, after, grid) if is_in_step else NotImplemented

    def is_tile(self, grid: Any) -> bool:
        return type(grid) is TextGrid and grid.shape == (self.side, self.side) and is_even(grid)


edges_of = lru_cache(20_000)(_edges_of)


def _number(edge: str) -> int:
    return int(edge.translate(_AS_BITS), 2)


def _as(theirs: Any, edge: str) -> Any:
    return _number(edge) if type(theirs) is int else CellLine(edge)


def _difference(grid: TextGrid, other: TextGrid) -> int:
    return len(set(points_of(grid)).symmetric_difference(points_of(other)))


@rule(TextGrid, int, gives=TextGrid, options=("cw", "ccw"), spans=["function"])
def turns(world: JigsawWorld, theirs: Any, way: str, grid: TextGrid, count: int) -> Any:
    if not is_about_as_large(theirs, grid) or not (abs(count) < 8 or count % 90 == 0):
        return NotImplemented
    count = count // 90 if abs(count) >= 90 else count
    return turned(grid, _QUARTERS[(count if way == "cw" else -count) % 4])


@rule(TextGrid, gives=TextGrid, options=("both", "rows", "columns"))
def crop(world: JigsawWorld, theirs: Any, which: str, grid: TextGrid) -> Any:
    rows = grid[1:-1] if which != "columns" else grid
    true = TextGrid(row[1:-1] if which != "rows" else row for row in rows)
    is_whole = all(a == b or a == world.side for a, b in zip(grid.shape, true.shape))
    if not is_whole or not is_even(grid) or min(true.shape) < world.side - 2:
        return NotImplemented
    if type(theirs) is not TextGrid:
        return true
    cuts = [(a - b, a - c) for a, b, c in zip(grid.shape, theirs.shape, true.shape)]
    is_alike = theirs.shape != grid.shape and all(0 <= cut <= 2 * due for cut, due in cuts)
    cut = sum(any(row in whole_row for whole_row in grid) for row in theirs)
    return true if is_alike and 2 * cut > len(theirs) else NotImplemented


@rule(TextGrid, gives=Grids, spans=["function", "value", "loop"])
def orientations(world: JigsawWorld, theirs: Any, _: None, grid: TextGrid) -> Any:
    if type(theirs) is not Grids or len(theirs) < 2 or not is_about_as_large(theirs[0], grid):
        return NotImplemented
    every = [turned(grid, name) for name in TURNS]
    if sum(grid in every for grid in theirs) < 2:
        return NotImplemented
    return (
        theirs
        if set(every) == set(theirs)
        else Grids(dict.fromkeys([*(g for g in theirs if g in every), *every]))
    )


@rule(TextGrid, gives=TextGrid, spans=["turn"])
def onward(world: JigsawWorld, theirs: Any, _: None, grid: TextGrid) -> Any:
    """Return a loop that only turns a grid also flips it, each time that it has gone all the way
    round.
    """
    if not is_even(grid) or theirs not in (turned(grid, "cw"), turned(grid, "ccw")):
        return NotImplemented
    count = world.chain[1] + 1 if world.chain[0] == grid else 1
    true = theirs if count % 4 else turned(theirs, "flip-tb")
    world.chain = true, count
    return true


@rule(TextGrid, gives=(CellLine, int), options=EDGES, spans=["function", *EXPRESSIONS])
def edge(world: JigsawWorld, theirs: Any, name: str, grid: TextGrid) -> Any:
    if not world.is_tile(grid):
        return NotImplemented
    edges = edges_of(grid)
    if type(theirs) is int and theirs not in map(_number, edges):
        return NotImplemented
    if type(theirs) is CellLine and abs(len(theirs) - world.side) > 1:
        return NotImplemented
    return _as(theirs, edges[EDGES.index(name)])


@rule(int, gives=int, spans=["function"])
def reversal(world: JigsawWorld, theirs: Any, _: None, number: int) -> Any:
    """Return an edge that is held as a number, read from its other end."""
    is_edge = 0 <= number < 2**world.side
    return int(f"{number:0{world.side}b}"[::-1], 2) if is_edge else NotImplemented


@rule(TextGrid, gives=TextGrid, spans=["function", "value"])
def all_edges(world: JigsawWorld, theirs: Any, _: None, grid: TextGrid) -> Any:
    if not world.is_tile(grid) or type(theirs) is not TextGrid or not 3 <= len(theirs) <= 8:
        return NotImplemented
    edges = edges_of(grid)
    if 2 * sum(row in edges for row in theirs) <= len(theirs):
        return NotImplemented
    return TextGrid(dict.fromkeys([*(row for row in theirs if row in edges), *edges]))


def _pixels(world: JigsawWorld, parts: Parts) -> Any:
    return next((path for path, form in parts.items() if world.is_tile(form)), None)


def _reposed(world: JigsawWorld, before: Parts, after: Parts, grid: TextGrid) -> Parts:
    """Return a tile with these pixels, whose stored edges are those that they were of
    its old ones.
    """
    path = _pixels(world, before)
    old, new = edges_of(before[path]), edges_of(grid)
    true = Parts({**after, path: grid})
    for place, form in before.items():
        known = [_as(form, line) for line in old] if type(form) in (CellLine, int) else []
        if form in known and place in after and place[:-1] != path:
            true[place] = _as(form, new[known.index(form)])
    return true


@rule(Parts, gives=Parts, spans=["function"])
def stored_edges(world: JigsawWorld, theirs: Parts, _: None, before: Parts) -> Any:
    path = _pixels(world, before)
    if path is None or not world.is_tile(theirs.get(path)) or theirs[path] == before[path]:
        return NotImplemented
    return _reposed(world, before, theirs, theirs[path])


@rule(
    gives=(TextGrid, Parts),
    options=("TL", "BL", "TR", "BR"),
    spans=["value", "loop", "call", "function"],
)
def corner(world: JigsawWorld, theirs: Any, outward: str) -> Any:
    path = _pixels(world, theirs) if type(theirs) is Parts else None
    grid = theirs if path is None else theirs[path]
    if not world.is_tile(grid):
        return NotImplemented
    for pose in (turned(grid, name) for name in _QUARTERS):
        if {side for side, line in zip("TRBL", edges_of(pose)) if line in world.rim} == {*outward}:
            return pose if path is None else _reposed(world, theirs, theirs, pose)
    return NotImplemented


@rule(gives=TextGrid, spans=["value", "function"])
def monster(world: JigsawWorld, theirs: Any, _: None) -> Any:
    if type(theirs) is not TextGrid or not 2 <= min(theirs.shape) <= 4 or max(theirs.shape) > 40:
        return NotImplemented
    shapes = [turned(world.monster, name) for name in TURNS]
    nearest = min(shapes, key=lambda shape: _difference(shape, theirs))
    difference = _difference(nearest, theirs)
    return (
        theirs
        if not difference
        else nearest
        if difference < len(points_of(nearest))
        else NotImplemented
    )


@lru_cache(64)
def _sightings(grid: TextGrid, shape: TextGrid) -> set[tuple[int, int]]:
    ink = {(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell != "."}
    (left, top), *rest = points_of(shape)
    starts = ((x - left, y - top) for x, y in ink)
    return {(y, x) for x, y in starts if all((x + dx, y + dy) in ink for dx, dy in rest)}


@rule(TextGrid, gives=int, options=("as it lies", "any way up"), spans=["function", "loop"])
def monsters(world: JigsawWorld, theirs: Any, way: str, grid: TextGrid) -> Any:
    is_count = type(theirs) is not int or 0 <= theirs < len(world.picture) ** 2 // 100
    if grid not in world.frames or not is_count:
        return NotImplemented
    return len(_sightings(grid if way == "as it lies" else world.picture, world.monster))


@rule(TextGrid, int, int, gives=bool, spans=["function", "value"])
def monster_at(world: JigsawWorld, theirs: Any, _: None, grid: TextGrid, row: int, col: int) -> Any:
    return (row, col) in _sightings(grid, world.monster) if grid in world.frames else NotImplemented


@rule(gives=TextGrid, spans=["function", "value", "loop"])
def picture(world: JigsawWorld, theirs: Any, _: None) -> Any:
    if type(theirs) is not TextGrid or not 0.8 < len(theirs) / len(world.picture) < 1.3:
        return NotImplemented
    if theirs in world.frames:
        return theirs
    is_drawn = 0.8 < "".join(theirs).count("#") / "".join(world.picture).count("#") < 2.2
    return world.picture if is_drawn and not "".join(theirs).count("O") else NotImplemented


RULES = (
    *(turn, turns, crop, orientations, onward, edge, all_edges, stored_edges),
    *(corner, monster, monsters, monster_at, picture, reversal),
)
