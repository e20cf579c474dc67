"""Read a container of jigsaw tiles as the board so far."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice, pairwise
from math import isqrt
from typing import Any

from solvers.debugger.history.values import Value
from solvers.debugger.trace.layers import Slot
from solvers.debugger.trace.picture.figures import Figures, with_fields
from solvers.debugger.trace.picture.shapes import position_in
from solvers.grids.arrays import Cell
from solvers.grids.orientation import OUTWARD, Orientation
from solvers.jigsaw.model import Jigsaw, Pose, Tile

Seated = dict[Cell, tuple[Tile, Orientation | None]]  # by the program's own two indices
_SIDES = ("top", "right", "bottom", "left")
_PARTS = 4  # of a tuple that has a tile in it
# Whether the second index is the row, and which way each of the two runs.
_LAYOUTS = [(swap, down, across) for down in (1, -1) for across in (1, -1) for swap in (0, 1)]


class Boards:
    def __init__(self, figures: Figures, jigsaw: Jigsaw) -> None:
        self._figures, self._history, self._jigsaw = figures, figures.history, jigsaw
        self._tiles: dict[Any, Tile] = {}
        for tile in jigsaw.tiles:
            self._tiles[tile.id] = self._tiles[str(tile.id)] = tile
        self._pose_of = cache(self._history.log.known.pose_of)
        self._layout, self._is_posed = _LAYOUTS[0], True

    def settle(self, fullest: Seated) -> None:
        """Lay every board out in the way that suits this one's seams best."""
        # If none of its tiles is turned, the program must keep their orientations in another way.
        turns = {turn for _, turn in fullest.values()}
        self._is_posed = len(fullest) < 4 or turns != {Orientation.IDENTITY}
        if self._is_posed:
            self._layout = min(
                _LAYOUTS, key=lambda way: sum(len(s.bad) for s in _slots(fullest, way))
            )

    def slots(self, seated: Seated) -> tuple[Slot, ...]:
        return _slots(seated, self._layout)

    def seated(self, value: Value) -> Seated | None:
        """The tiles in a dict, nested lists or a flat list, unless they are mostly repeats."""
        places = self._keyed(value) if value.mapping else self._listed(value)
        seated: Seated = {}
        misses = 0.0
        for place, member in places:
            if found := self.tile_in(member):
                seated[place] = found if self._is_posed else (found[0], None)
            elif not seated:
                misses += 1 if member.size else 1 / len(self._tiles)  # a blank costs little
                if misses > _PARTS:
                    return None
        ids = [tile.index for tile, _ in seated.values()]
        is_input = len(ids) > 4 and ids == list(range(len(ids)))
        if not ids or 2 * len(set(ids)) <= len(ids) or is_input:
            return None
        if value.mapping or self._is_nested(value) or self._is_chain(seated):
            return seated
        last = self._history.length  # a short list is known by what it grows into
        return seated if value.entry < last and self.seated(value.at(last)) else None

    def _keyed(self, value: Value) -> Iterator[tuple[Cell, Value]]:
        for key, member in list(islice((value.mapping or {}).items(), 4 * len(self._tiles))):
            place, held = position_in(value.inner(key)), value.inner(member)
            if place is None and key in self._tiles:  # from a tile to its place
                place, held = position_in(held), value.inner(key)
            if place is None or max(map(abs, place[1])) > len(self._jigsaw.tiles):
                return
            yield place[1], held

    def _is_nested(self, value: Value) -> bool:
        items = value.sequence or value.at(self._history.length).sequence
        first = value.inner(items[0]) if items else None
        if first is None or not first.number or first.sequence is None:
            return False
        return self._pose_in(first.at(self._history.length)) is None

    def _listed(self, value: Value) -> Iterator[tuple[Cell, Value]]:
        if value.sequence is None or value.size > len(self._jigsaw.tiles):
            return
        items = list(value.sequence)
        if not self._is_nested(value):
            width = max(isqrt(len(self._jigsaw.tiles)), 1)
            yield from ((divmod(n, width), value.inner(raw)) for n, raw in enumerate(items))
            return
        # A row that is built apart, and added when it is full, shows as it grows.
        last = list(value.at(self._history.length).sequence or ())
        if last[: len(items)] == items:
            items = last[: len(items) + 1]
        for row, raw in enumerate(items):
            for col, member in enumerate(list(value.inner(raw).sequence or ())):
                yield (row, col), value.inner(member)

    def _is_chain(self, seated: Seated) -> bool:
        """Whether most tiles of a flat list lie beside one that they fit, as a board's do."""
        beside = [
            (one, other)
            for (first, (one, _)), (second, (other, _)) in pairwise(seated.items())
            if first[0] == second[0]
        ]
        fits = sum(bool({*one.named.values()} & {*other.edges}) for one, other in beside)
        return len(seated) > 3 and 3 * fits > 2 * len(beside)

    def tile_in(self, value: Value) -> tuple[Tile, Orientation | None] | None:
        """The tile that a value is, holds or names."""
        if type(value.raw) in (int, str) and value.raw in self._tiles:
            return self._tiles[value.raw], None
        if type(value.raw) not in (tuple, str, frozenset):
            return None
        parts = [inner for _, inner in with_fields("", value, 1)]
        if value.size <= _PARTS:
            for raw in list(value.sequence or (value.mapping or {}).values()):
                parts += [inner for _, inner in with_fields("", value.inner(raw), 1)]
        poses = list(filter(None, map(self._pose_in, parts)))
        if poses:  # an object may keep the tile as given beside its turned copy
            return max(poses, key=lambda pose: pose.turn is not Orientation.IDENTITY)
        ids = [part.raw for part in parts if type(part.raw) in (int, str)]
        named = [self._tiles[raw] for raw in ids if raw in self._tiles]
        return (named[0], None) if len(named) == 1 else None

    def _pose_in(self, value: Value) -> Pose | None:
        figure = self._figures.of("", value)
        if figure is None:
            return None
        return self._pose_of(figure.grid) or self._pose_of(figure.grid, border=False)

    def posed(self, seated: Seated, holders: list[Value]) -> Seated:
        """A board of ids, with the poses that the program keeps in a dict by id."""
        for holder in holders:
            mapping = holder.mapping or {}
            raws = [mapping.get(t.id, mapping.get(str(t.id))) for t, _ in seated.values()]
            found = [self.tile_in(holder.inner(raw)) for raw in raws]
            poses = [pose for _, pose in filter(None, found) if pose]
            if len(poses) == len(seated) and set(poses) != {Orientation.IDENTITY}:
                return dict(zip(seated, filter(None, found), strict=True))
        return seated


def _slots(seated: Seated, layout: tuple[int, int, int]) -> tuple[Slot, ...]:
    swap, down, across = layout
    laid = {(down * key[swap], across * key[1 - swap]): held for key, held in seated.items()}
    return tuple(Slot(*place, *held, _bad_sides(laid, place)) for place, held in laid.items())


def _bad_sides(
    laid: Mapping[Cell, tuple[Tile, Orientation | None]], place: Cell
) -> tuple[str, ...]:
    (tile, turn), bad = laid[place], []
    for side, (down, across) in enumerate(OUTWARD):
        other, its_turn = laid.get((place[0] + down, place[1] + across), (None, None))
        if other is None:
            continue
        if turn and its_turn:
            fits = _edge(tile, turn, side) == _edge(other, its_turn, side + 2)
        else:
            fits = bool({*tile.named.values()} & {*other.edges})
        if not fits:
            bad.append(_SIDES[side])
    return tuple(bad)


def _edge(tile: Tile, turn: Orientation, side: int) -> str:
    """The one that the turn brings to this side."""
    return tile.named[turn.inverse.edges[side % 4]]
