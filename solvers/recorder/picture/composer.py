"""Choose what belongs together at a step: a map, what lies on it, and where the program is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solvers.grids import Cell
from solvers.recorder.grid import Grid
from solvers.recorder.history import Frame
from solvers.recorder.layers import (
    Arrangement,
    BoardLayer,
    CellsLayer,
    Composition,
    GridLayer,
    Layer,
    MarkerLayer,
    Slot,
    Touch,
)
from solvers.recorder.picture.events import Events, latest
from solvers.recorder.picture.figures import Figure, Figures
from solvers.recorder.picture.lines import crease_in, mirror_in
from solvers.recorder.picture.markers import Position, bearings_of
from solvers.recorder.picture.touches import cell_written
from solvers.recorder.values import Value

_OVERLAYS, _MARKERS = 5, 3
_SMALL_MAP = 25  # cells, up to which a grid is more likely a window or a table than the map
_INSIDE = 0.8  # the share of a layer that must lie on the map
_TRIES = 8  # earlier events that are tried, if the latest has left nothing to draw


class Held(NamedTuple):
    name: str
    value: Value
    figure: Figure


class Stage(NamedTuple):
    """What is drawn. `origin` is the program's own row and column of the picture's top left."""

    composition: Composition
    held: tuple[Held, ...] = ()
    origin: Cell = (0, 0)

    def has(self, grid: Grid) -> bool:
        return any(held.figure.grid.is_like(grid) for held in self.held)


class Composer:
    def __init__(self, events: Events, figures: Figures) -> None:
        self._events, self.figures, self._history = events, figures, figures.history
        self._known = figures.history.log.known

    def stage(self, entry: int, choice: Arrangement) -> Stage:
        """What was last changed, with all that was then in scope, as it is at this entry."""
        events = self._events
        event, subject = self._subject(entry)
        frames = self._frames(entry, max(event, latest(events.all_moved, entry)), event)
        variables = list(self.figures.variables(frames, entry))
        found = ((name, value, self.figures.of(name, value)) for name, value in variables)
        every = [Held(*held) for held in found if held[2] and self._is_layer(Held(*held))]
        if subject and subject.value.raw not in [held.value.raw for held in every]:
            every = [subject, *(held for held in every if held.name != subject.name)]
        pinned = next((held for held in every if held.name == choice.pinned), None)
        names = tuple(held.name for held in every)
        board = self.board(entry)
        if (
            board
            and board.name not in choice.hidden
            and self._is_board_wanted(board, subject, choice, pinned)
        ):
            seated = self.seated_by(entry)[1] if entry == latest(events.all_boards, entry) else []
            touch = Touch(seated[-1][:2], True) if seated else None
            return Stage(Composition((board,), touch, names))
        every = [held for held in every if held.name not in choice.hidden]
        if pinned or not subject or subject.name in choice.hidden:
            subject = pinned or next(iter(every), None)
        if choice.shown:
            chosen = [held for name in choice.shown for held in every if held.name == name]
        else:
            chosen = self._chosen(subject, every) if subject else []
            if pinned and not any(held is pinned for held in chosen):
                chosen = [pinned]
        base = chosen[0] if chosen and chosen[0].figure.map else None
        origin = base.figure.corner if base else (0, 0)
        layers = [self._layer(held, held is base, origin) for held in chosen]
        positions, heading = self._positions(frames, entry, chosen, choice)
        markers = [p for p in positions if not p.is_ahead or choice.shown][:_MARKERS]
        markers = [p for p in markers if p.name not in choice.hidden]
        for position in markers[::-1]:
            facing = heading if position is markers[0] else None
            layers.append(MarkerLayer(position.name, _less(position.at, origin), facing))
        layers += [line for line in self._lines(entry, chosen) if line.name not in choice.hidden]
        drawn = {layer.name for layer in layers}
        others = (
            *names,
            *(position.name for position in positions),
            *([board.name] if board else []),
        )
        composition = Composition(
            tuple(layers),
            self._touch(entry, chosen, positions, origin),
            tuple(name for name in dict.fromkeys(others) if name not in drawn),
            tuple(held.name for held in chosen if self._is_loose(held.value)),
        )
        return Stage(composition, tuple(chosen), origin)

    def _subject(self, entry: int) -> tuple[int, Held | None]:
        """The latest event that changed something drawn, and that thing."""
        event = entry + 1
        for _ in range(_TRIES):
            event = latest(self._events.all_drawn, event - 1)
            for name, value in self._events.touched_by(event, entry) if event >= 0 else ():
                figure = self.figures.of(name, value)
                if figure and self._is_layer(held := Held(name, value, figure)):
                    return event, held
        return latest(self._events.all_drawn, entry), None

    def _is_layer(self, held: Held) -> bool:
        """An empty container is one only if positions are put in a variable of its name."""
        if held.figure.rows:
            return not self._known.is_edges(held.figure.rows)
        return bool(len(held.figure.cells)) or held.name.rpartition(".")[2] in self._events.names

    def _frames(self, entry: int, *events: int) -> list[Frame]:
        """Those of the latest events first, so that a helper's arguments do not take over."""
        running = {frame.number: frame for frame in self._history.in_scope(entry)}
        frames: dict[int, Frame] = {}
        for event in events:
            for frame in self._history.stack(event):
                frames.setdefault(frame.number, running.get(frame.number, frame))
        return list((frames | running).values())

    def board(self, entry: int) -> BoardLayer | None:
        reader, event = self._events.reader, entry + 1
        for _ in range(_TRIES if reader else 0):
            event = latest(self._events.all_boards, event - 1)
            for name, value in self._events.touched_by(event, entry) if event >= 0 else ():
                if reader and (seated := reader.seated(value)):
                    if not any(turn for _, turn in seated.values()):
                        held = self.figures.variables(self._frames(entry, event), entry)
                        seated = reader.posed(seated, [value for _, value in held])
                    return BoardLayer(name, reader.slots(seated))
        return None

    def seated_by(self, entry: int) -> tuple[BoardLayer | None, list[Slot]]:
        """The board, and those of its slots that this entry has filled."""
        before = self.board(entry - 1)
        old = {slot[:4] for slot in before.slots} if before else set()
        board = self.board(entry)
        return board, [slot for slot in board.slots if slot[:4] not in old] if board else []

    def _is_board_wanted(
        self, board: BoardLayer, subject: Held | None, choice: Arrangement, pinned: Held | None
    ) -> bool:
        """Until the tiles are joined into one picture."""
        if choice.shown or pinned:
            return board.name in (*choice.shown, choice.pinned)
        assert self._events.reader
        return subject is None or min(subject.figure.shape) <= 2 * self._events.reader.side

    def _chosen(self, subject: Held, every: list[Held]) -> list[Held]:
        """The map first, if there is one."""
        if self._known.sheet or self._known.jigsaw:
            return [subject]
        base = self._map_for(subject, every)
        if base is None:
            over = [held for held in every if not held.figure.rows]
        else:
            over = [held for held in every if held is not base and self._lies_on(held, base)]
            over = [held for held in over if held.value.raw != base.value.raw]
        over.sort(key=lambda held: -self.figures.version_of(held.value)[1])
        over = sorted(over[:_OVERLAYS], key=lambda held: (self._is_queue(held), held.value.number))
        return [base, *over] if base else over

    def _is_queue(self, held: Held) -> bool:
        return held.value.sequence is not None and not held.figure.rows

    def _map_for(self, subject: Held, every: list[Held]) -> Held | None:
        maps = [held for held in every if held.figure.map]
        maps = [held for held in maps if not self._is_blank_at_birth(held)]
        under = [held for held in maps if self._lies_on(subject, held)]
        if under and not subject.figure.map:
            # The program's working copy is newer than the text that it read.
            return max(under, key=lambda held: self.figures.version_of(held.value)[1])
        if under:
            return under[0]
        if not subject.figure.map:
            return None
        is_small = np.prod(subject.figure.shape) <= _SMALL_MAP
        return (
            max([subject, *maps], key=lambda held: np.prod(held.figure.shape))
            if is_small
            else subject
        )

    def _lies_on(self, held: Held, base: Held) -> bool:
        figure, shape = held.figure, base.figure.shape
        if held.value.raw == base.value.raw:
            return False
        if figure.rows:
            return figure.shape == shape and self._is_blank_at_birth(held)
        if figure.map and not self._is_blank_at_birth(held):
            return False
        cells = figure.cells - base.figure.corner
        inside = ((cells >= -1) & (cells <= shape)).all(axis=1)
        return not len(cells) or bool(inside.mean() >= _INSIDE)

    def _at_birth(self, held: Held) -> Figure | None:
        if not held.value.number:
            return held.figure
        return self.figures.of(held.name, held.value.at(self._history.birth_of(held.value.number)))

    def _is_blank_at_birth(self, held: Held) -> bool:
        """Whether it is a record of numbers that the program keeps, such as of distances."""
        grid, born = held.figure.map, self._at_birth(held)
        if grid is None or grid.is_text:
            return False
        if born is None or born.map is None or born.map.cells is None:
            return (
                held.figure.rows is None
                and self.figures.version_of(held.value)[1] >= 0
                and self._is_second(held)
            )
        return len(np.unique(born.map.cells)) == 1

    def _is_second(self, held: Held) -> bool:
        """Whether a dict that grew was filled from something other than the input."""
        return not self._known.draws(held.figure.map)

    def _layer(self, held: Held, is_base: bool, origin: Cell) -> Layer:
        figure = held.figure
        if is_base and figure.map:
            return GridLayer(held.name, figure.map)
        if figure.rows is None or figure.rows.cells is None:
            values = figure.values
            if values is not None and set(map(type, values)) == {bool}:
                return CellsLayer(held.name, figure.cells[np.array(values)] - origin)
            return CellsLayer(held.name, figure.cells - origin, values)
        born, cells = self._at_birth(held), figure.rows.cells
        is_set = figure.rows.ink
        if born and born.rows and born.rows.cells is not None and self._is_blank_at_birth(held):
            blank = born.rows.cells.flat[0]
            is_set = (cells != blank) & (cells == cells)
        values = cells[is_set].tolist()
        if figure.rows.is_text:
            values = list(map(chr, values))
        return CellsLayer(
            held.name, np.argwhere(is_set) - origin, None if set(values) <= {1} else values
        )

    def _positions(
        self, frames: list[Frame], entry: int, chosen: list[Held], choice: Arrangement
    ) -> tuple[list[Position], str | None]:
        """Those of the innermost frame that has any on the picture."""
        if not choice.shown and (not chosen or self._known.has_own_picture):
            return [], None
        for frame in frames:
            positions, heading = bearings_of(self.figures, frame, entry)
            if choice.shown:
                wanted = {*choice.shown}
                positions = [p for p in positions if wanted & {p.name, *p.names}]
            elif chosen[0].figure.map:
                (top, left), (height, width) = chosen[0].figure.corner, chosen[0].figure.shape
                positions = [
                    p
                    for p in positions
                    if 0 <= p.at[0] - top < height and 0 <= p.at[1] - left < width
                ]
            places: dict[tuple[Cell, bool], Position] = {}
            for position in positions:
                places.setdefault((position.at, position.is_ahead), position)
            if any(not position.is_ahead for position in positions) or (choice.shown and positions):
                return list(places.values()), heading
        return [], None

    def _lines(self, entry: int, chosen: list[Held]) -> Iterator[Layer]:
        frames = self._history.stack(entry)
        if not chosen or not frames:
            return
        if self._known.sheet:
            crease = crease_in(self.figures, frames, entry)
            corner, shape = chosen[0].figure.corner, chosen[0].figure.shape
            if crease and crease.at <= corner[crease.axis == "x"] + 2 * shape[crease.axis == "x"]:
                yield crease
        elif self._known.patterns and chosen[0].figure.rows:
            lines = (mirror_in(self.figures, frame, entry, chosen[0].figure) for frame in frames)
            yield from list(filter(None, lines))[:1]

    def _touch(
        self, entry: int, chosen: list[Held], positions: list[Position], origin: Cell
    ) -> Touch | None:
        if 0 <= entry < self._history.length and self._history.log.site_of(entry).kind == "write":
            for held in chosen:
                if cell := cell_written(self.figures, held.value, held.figure, entry):
                    return Touch(_less(cell, origin), True)
        ahead = (p for p in positions if p.is_ahead and p.bound >= max(q.bound for q in positions))
        return next((Touch(_less(position.at, origin), False) for position in ahead), None)

    def _is_loose(self, value: Value) -> bool:
        rows = list(value.sequence or ())[:1000] if self._history.log.closed else ()
        return value.is_loose or any(value.inner(row).is_loose for row in rows)


def _less(cell: Cell, origin: Cell) -> Cell:
    return cell[0] - origin[0], cell[1] - origin[1]
