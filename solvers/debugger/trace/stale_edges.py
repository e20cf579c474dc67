"""Find tiles whose stored edges disagree with their pixels, and the line that made them so."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from solvers.debugger.history.history import History, merged
from solvers.debugger.history.values import Value
from solvers.debugger.trace.exhibit import Exhibit, Notice
from solvers.debugger.trace.say import quoted
from solvers.debugger.views.layers import EdgeMark
from solvers.debugger.views.spec import Term, ViewSpec
from solvers.grids.edges import HeldTile, edges_of, held_tile
from solvers.grids.orientation import SIDE_NAMES
from solvers.grids.relations import relation
from solvers.words import listed

_TILES, _WRITES = 8, 60  # that are looked at: of each class, and to each tile
_FEWEST = 3  # tiles, to tell which edge a field holds
_BUILT = 20  # writes, by which a new tile is whole


class StaleEdge(NamedTuple):
    """A stored edge that is not that of its `side`, and how it is related to what is `due`."""

    path: str
    side: int
    held: int | str
    due: int | str
    how: str


class _State(NamedTuple):
    entry: int
    tile: HeldTile


class StoredEdges:
    """Knows which edge each field of a class of tiles holds, from its tiles as they were made."""

    def __init__(self, history: History) -> None:
        self._history, self._tiles = history, history.log.puzzle_input.tile_set
        self._readings: dict[str, dict[str, int]] = {}
        for name, numbers in history.instances.items() if self._tiles else ():
            made = [self._states(it, slice(_BUILT)) for it in numbers[:_TILES]]
            firsts = [
                max(it, key=lambda state: len(_matches(state.tile))).tile for it in made if it
            ]
            if len(firsts) >= _FEWEST:
                self._readings[name] = _common_readings(firsts)

    def _tile(self, value: Value) -> HeldTile | None:
        tile = None if value.is_stale else held_tile(value.copy(3))
        return tile if tile and self._tiles and self._tiles.poses_of(tile.rows) else None

    def _states(self, number: int, some: slice) -> list[_State]:
        """Return a tile after some of the writes to it, or to the containers that it has."""
        history = self._history
        own = history.writes_to(number)[some]
        objects = [history.object_at(number, entry) for entry in own.tolist()]
        fields = (field for it in objects for field in (it.fields or {}).values())
        parts = {it.number for it in fields if it.kind in ("list", "dict")}
        entries = merged([own, *(history.writes_to(it)[1:][some] for it in parts - {0})])[some]
        tiles = ((it, self._tile(history.object_at(number, it))) for it in entries.tolist())
        return [_State(entry, tile) for entry, tile in tiles if tile]

    def near_miss(self, value: Value, side: int, edge: str) -> Value | None:
        """Return a tile as it last lay with this edge on one side, if it stored that wrongly."""
        states = self._states(value.number, slice(-_WRITES, None))
        for _, span in groupby(reversed(states), lambda it: it.tile.rows):
            if edges_of((alike := list(span))[0].tile.rows)[side] == edge:
                thens = [value.at(it.entry) for it in alike]
                is_stale = all(side in (it.side for it in self.stale_in(then)) for then in thens)
                # Of its states, the latest may already have the edges for its next turn.
                return min(thens, key=lambda it: len(self.stale_in(it))) if is_stale else None
        return None

    def side_of(self, value: Value, edge: int | str) -> int | None:
        """Return the side of a tile for which it stores this edge."""
        tile, readings = self._tile(value), self._readings.get(value.type_name, {})
        paths = (path for path in readings if tile and tile.stored.get(path) == edge)
        return next((readings[path] % 4 for path in paths), None)

    def stale_in(self, value: Value) -> list[StaleEdge]:
        tile = self._tile(value) if self._readings.get(value.type_name) else None
        return _stale(tile, self._readings[value.type_name]) if tile else []

    def notices(self) -> Iterator[Notice]:
        """Yield, for each line, the first tile that it leaves stale until the tile's next turn."""
        history, seen = self._history, set[int]()
        for name, readings in self._readings.items():
            numbers = history.instances[name] if readings else []
            # The busiest, since most programs leave some tiles as they are.
            busiest = sorted(numbers, key=lambda it: -len(history.writes_to(it)))[:_TILES]
            for number in busiest:
                for entry in self._spoilings(self._states(number, slice(_WRITES)), readings):
                    if history.log.site_of(entry).line not in seen:
                        seen.add(history.log.site_of(entry).line)
                        yield from self._notice(history.object_at(number, entry))

    def _spoilings(self, states: list[_State], readings: dict[str, int]) -> Iterator[int]:
        """Yield the entries from which a sound tile stays stale for as long as it lies that way."""
        frame = self._history.log.frame
        turns = [
            n for n, (old, new) in enumerate(pairwise(states), 1) if old.tile.rows != new.tile.rows
        ]
        stores = [
            new.entry
            for old, new in pairwise(states)
            if any(
                old.tile.stored.get(it, new.tile.stored.get(it)) != new.tile.stored.get(it)
                for it in readings
            )
        ]
        # Otherwise the program does not mean to keep the two in step.
        if not {frame[states[n].entry] for n in turns} & {frame[it] for it in stores}:
            return
        spans = [states[start:stop] for start, stop in pairwise([0, *turns, len(states)])]
        is_sound = [any(not _stale(it.tile, readings) for it in span) for span in spans]
        for n in range(1, len(spans) - (len(states) >= _WRITES - _BUILT)):
            if is_sound[n - 1] and not is_sound[n]:
                turn = spans[n][0].entry
                yield max(
                    [
                        turn,
                        *(
                            it
                            for it in stores
                            if frame[it] == frame[turn] and it <= spans[n][-1].entry
                        ),
                    ]
                )

    def _notice(self, value: Value) -> Iterator[Notice]:
        history, stale, tile = self._history, self.stale_in(value), self._tile(value)
        site = history.log.site_of(value.entry)
        names = (
            name
            for frame in history.stack(value.entry)[:1]
            for name, it in history.variables(frame, value.entry).items()
            if it.number == value.number
        )
        if stale and tile and self._tiles and (name := next(names, "")):
            number = self._tiles.poses_of(tile.rows)[0].id
            text = f"{quoted(site.function)} {describe(stale)}."
            exhibit = Exhibit(
                ViewSpec((Term(f"{{(0, 0): {name}}}", name),)), marks_of(number, stale)
            )
            yield Notice(
                "stale-edges", value.entry, site.file, site.line, site.function, text, exhibit
            )


def marks_of(tile: int, stale: list[StaleEdge]) -> tuple[EdgeMark, ...]:
    return tuple(EdgeMark(tile, it.side, it.how.partition(",")[0] or "stale") for it in stale)


def describe(stale: list[StaleEdge]) -> str:
    """Return what a function has done, as in "leaves `edges[0]` reversed: ..."."""
    first, hows = stale[0], {it.how for it in stale}
    how = hows.pop() if len(hows) == 1 and first.how else "out of step with the pixels"
    return (
        f"leaves {listed((quoted(it.path) for it in stale), 4)} {how}: {quoted(first.path)} is "
        f"{first.held}, but the {SIDE_NAMES[first.side]} edge is {first.due}"
    )


def _matches(tile: HeldTile) -> dict[str, set[int]]:
    return {path: found for path, edge in tile.stored.items() if (found := tile.matching(edge))}


def _common_readings(tiles: list[HeldTile]) -> dict[str, int]:
    first, *rest = map(_matches, tiles)
    common = {
        path: it.intersection(*(one.get(path, ()) for one in rest)) for path, it in first.items()
    }
    return {path: min(it) for path, it in common.items() if len(it) == 1}


def _stale(tile: HeldTile, readings: dict[str, int]) -> list[StaleEdge]:
    pairs = (
        (path, n, tile.stored[path], tile.due(path, n))
        for path, n in readings.items()
        if path in tile.stored
    )
    return [
        StaleEdge(path, n % 4, held, due, relation(held, due, len(tile.rows)))
        for path, n, held, due in pairs
        if held != due
    ]
