"""Read a recorded container of jigsaw tiles as the board so far."""

from itertools import pairwise
from math import isqrt

from solvers.debugger.history.history import History
from solvers.debugger.history.values import Value
from solvers.debugger.trace.picture.layers import Slot
from solvers.grids.arrays import Cell
from solvers.grids.boards import TileRef, TileSet
from solvers.grids.orientation import Orientation

Seated = dict[Cell, TileRef]  # by the program's own two indices

_DEPTH = 5  # a board, a row of slots, a tile, its rows and a row
# Whether the second index is the row, and which way each of the two runs.
_LAYOUTS = [(swap, down, across) for down in (1, -1) for across in (1, -1) for swap in (0, 1)]


class Boards:
    """Tells a program's boards from its other containers of tiles, and lays them all out alike."""

    def __init__(self, history: History, tiles: TileSet) -> None:
        self._history, self._tiles = history, tiles
        self._layout, self._is_posed = _LAYOUTS[0], True

    def settle(self, fullest: Seated) -> None:
        """Lay every board out in the way that suits this one's seams best."""
        # If none of its tiles is turned, the program must keep their orientations in another way.
        turns = {tile.turn for tile in fullest.values()}
        self._is_posed = len(fullest) < 4 or turns != {Orientation.IDENTITY}
        if self._is_posed:
            self._layout = min(
                _LAYOUTS, key=lambda way: sum(len(slot.bad) for slot in self.slots(fullest, way))
            )

    def slots(self, seated: Seated, layout: tuple[int, int, int] | None = None) -> tuple[Slot, ...]:
        swap, down, across = layout or self._layout
        board = {(down * key[swap], across * key[1 - swap]): tile for key, tile in seated.items()}
        by_id = self._history.log.puzzle_input.tiles_by_id
        return tuple(
            Slot(*slot, by_id[tile.id], tile.turn, self._tiles.misfits(board, slot))
            for slot, tile in board.items()
        )

    def seated(self, value: Value) -> Seated | None:
        """Return the tiles in a value, if it is a board, and not just the input or a work list."""
        if value.kind not in ("list", "tuple", "dict") or value.size > 4 * len(self._tiles.tiles):
            return None
        last = value.at(self._history.length)
        is_flat = value.kind != "dict" and not self._is_nested(value if value.size else last)
        if value.kind != "dict" and not is_flat:
            value = value.with_next_item(last)  # a row that is added only when it is full
        seated = self._tiles.read_board(value.copy(_DEPTH))
        ids = [tile.id for tile in seated.values()]
        if not ids or (len(ids) > 4 and ids == list(self._tiles.tiles)[: len(ids)]):
            return None
        if not self._is_posed:
            seated = {slot: TileRef(tile.id) for slot, tile in seated.items()}
        if not is_flat:
            return seated
        width = max(isqrt(len(self._tiles.tiles)), 1)
        seated = {divmod(index, width): tile for (_, index), tile in seated.items()}
        # A short list is known by what it grows into.
        is_board = self._is_chain(seated) or (value.entry < last.entry and self.seated(last))
        return seated if is_board else None

    def _is_nested(self, value: Value) -> bool:
        first = [row.at(self._history.length).copy(2) for row in value.items(1)]
        return self._tiles.is_nested(first)

    def _is_chain(self, seated: Seated) -> bool:
        """Return whether most tiles of a flat list lie beside one that they fit."""
        fits = [
            self._tiles.could_meet(one, other)
            for (first, one), (second, other) in pairwise(seated.items())
            if first[0] == second[0]
        ]
        return len(seated) > 3 and 3 * sum(fits) > 2 * len(fits)

    def posed(self, seated: Seated, holders: list[Value]) -> Seated:
        """Return a board of ids with the poses that the program keeps in a dict by id, if any."""
        for holder in (holder for holder in holders if holder.kind == "dict"):
            members = (holder.get(tile.id) or holder.get(str(tile.id)) for tile in seated.values())
            found = [member and self._tiles.tile_in(member.copy(3)) for member in members]
            posed = [tile for tile in found if tile and tile.turn]
            if len(posed) == len(seated) and {it.turn for it in posed} != {Orientation.IDENTITY}:
                return dict(zip(seated, posed, strict=True))
        return seated
