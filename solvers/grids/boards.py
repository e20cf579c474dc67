"""Read a Python value as a jigsaw board: which of the input's tiles lies in each slot, and how."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from .edges import edges_of
from .introspection import base_of, items_of
from .orientation import TURNS, Orientation
from .values import as_picture, as_python, parts_of, read_dots, read_position, read_rows

Cell = tuple[int, int]

_MOST_PARTS = 4  # of a tuple or dict that has a tile in it
_MOST_MISSES = 4  # other things in a container, before its first tile


class TileRef(NamedTuple):
    """One of the input's tiles. It has no `turn` if the program holds only its id."""

    id: int
    turn: Orientation | None = None


class TileSet:
    """The input's tiles, by id, as rows of `#` and `.`. A tile's interior starts at `interior`."""

    def __init__(self, tiles: Mapping[int, Sequence[str]], interior: Cell = (1, 1)) -> None:
        self.tiles, self._interior = tiles, interior
        self.side = len(next(iter(tiles.values())))
        self._ids = {key: number for number in tiles for key in (number, str(number))}
        self._edges: dict[TileRef, tuple[str, ...]] = {}

    @cached_property
    def _by_rows(self) -> dict[tuple[str, ...], list[TileRef]]:
        (top, left), size = self._interior, self.side - 2
        found: dict[tuple[str, ...], list[TileRef]] = {}
        for number, tile in self.tiles.items():
            for turn in TURNS:
                rows = turn.apply(tile)
                interior = tuple([row[left : left + size] for row in rows[top : top + size]])
                for key in (rows, interior):
                    found.setdefault(key, []).append(TileRef(number, turn))
        return found

    def poses_of(self, rows: Sequence[str]) -> list[TileRef]:
        """Return every pose that has these rows, whole or as its interior, plainest first."""
        return self._by_rows.get(tuple(rows), [])

    def pose_of_points(self, points: Sequence[Cell], size: int) -> TileRef | None:
        """Return the pose of this size whose ink is at these points, wherever they lie."""
        rows, cols = zip(*points)
        is_inside = min(*rows, *cols) >= 0 and max(*rows, *cols) < size
        top, left = (0, 0) if is_inside else (min(rows), min(cols))
        if max(rows) - top >= size or max(cols) - left >= size:
            return None
        cells = [["."] * size for _ in range(size)]
        for row, col in points:
            cells[row - top][col - left] = "#"
        return next(iter(self.poses_of(list(map("".join, cells)))), None)

    def tile_in(self, value: Any) -> TileRef | None:
        """Return the tile that a value is, holds or names."""
        if type(value) is TileRef:
            return value if value.id in self.tiles else None
        if found := self._pose_of(value) or self._named_by(value):
            return found
        parts = self._parts_of(value)
        inner = [
            it for part in parts if type(part) is not type(value) for it in self._parts_of(part)
        ]
        if poses := list(filter(None, map(self._pose_of, [*parts, *inner]))):
            # An object may keep the tile as it was given, beside a turned copy.
            return max(poses, key=lambda pose: pose.turn is not Orientation.IDENTITY)
        named = {*filter(None, map(self._named_by, parts))}
        named = named or {*filter(None, map(self._named_by, inner))}
        return named.pop() if len(named) == 1 else None

    def _parts_of(self, value: Any) -> Sequence[Any]:
        """Return what may be a tile's own parts. Others of its type are its neighbours."""
        base = base_of(type(value))
        parts = list(dict.values(value)) if base is dict else parts_of(value)
        if base is object:
            return [part for part in parts if type(part) is not type(value)]
        return parts if len(parts) <= _MOST_PARTS else ()

    def _named_by(self, value: Any) -> TileRef | None:
        value = as_python(value)
        is_id = type(value) in (int, str) and value in self._ids
        return TileRef(self._ids[value]) if is_id else None

    def _pose_of(self, value: Any) -> TileRef | None:
        rows = read_rows(value)
        if rows is not None and len(rows) in (self.side, self.side - 2) and len(rows[0]) > 2:
            return next(iter(self.poses_of(as_picture(rows) or ())), None)
        points = read_dots(value)
        if not points or not self.side < len(points) <= self.side**2:
            return None
        return self.pose_of_points(points, self.side) or self.pose_of_points(points, self.side - 2)

    def read_board(self, value: Any) -> dict[Cell, TileRef]:
        """Return the tiles in a dict or in nested lists, by the program's own two indices.

        A flat list is read as one long row. A table of one tile's poses is no board.
        """
        board: dict[Cell, TileRef] = {}
        misses = 0
        for slot, member in self._slots(value):
            if tile := self.tile_in(member):
                board[slot] = tile
            elif not board and parts_of(member):  # an empty slot, such as None, is no miss
                misses += 1
                if misses > _MOST_MISSES:
                    return {}
        return board if 2 * len({tile.id for tile in board.values()}) > len(board) else {}

    def _slots(self, value: Any) -> Iterator[tuple[Cell, Any]]:
        base = base_of(type(value))
        if base is dict:
            for key, member in list(dict.items(value))[: 4 * len(self.tiles)]:
                slot = read_position(key)
                if slot is None and self._named_by(key):  # from a tile to its place
                    slot, member = read_position(member), key
                if slot is None or max(map(abs, slot)) > len(self.tiles):
                    return
                yield slot, member
        elif len(items := self._items(value)) <= len(self.tiles):
            for r, row in enumerate(items if self.is_nested(value) else [items]):
                yield from (((r, c), member) for c, member in enumerate(self._items(row)))

    def _items(self, value: Any) -> Sequence[Any]:
        base = base_of(type(value))
        if base == "array":
            return list(value) if value.ndim else ()
        return () if base is set or base is frozenset else items_of(value) or ()

    def is_nested(self, value: Any) -> bool:
        """Return whether a value is a list of rows of slots, and not a flat list of tiles."""
        first = next(iter(self._items(value)), None)
        is_row = base_of(type(first)) in (list, "array") or len(self._items(first)) > _MOST_PARTS
        return is_row and self._pose_of(first) is None

    def edges_of(self, tile: TileRef) -> tuple[str, ...]:
        """Return a tile's top, right, bottom and left edges, as it lies."""
        if tile not in self._edges:
            rows = (tile.turn or Orientation.IDENTITY).apply(self.tiles[tile.id])
            self._edges[tile] = edges_of(rows)[:4]
        return self._edges[tile]

    def could_meet(self, one: TileRef, other: TileRef) -> bool:
        """Return whether two tiles share an edge, however they are turned."""
        edges = self.edges_of(other)
        return any(edge in edges or edge[::-1] in edges for edge in self.edges_of(one))
