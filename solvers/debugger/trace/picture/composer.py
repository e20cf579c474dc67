"""The picture at an entry: what was last changed, what goes with it, and where the program is."""

from collections.abc import Iterator
from typing import NamedTuple

from solvers.debugger.history.history import Entries, Frame
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import write_at
from solvers.debugger.trace.picture.choosing import Chooser, Variable
from solvers.debugger.trace.picture.events import PictureEvents, latest
from solvers.debugger.trace.picture.figures import Figure, Figures
from solvers.debugger.trace.picture.layers import (
    Arrangement,
    BoardLayer,
    Composition,
    Layer,
    LineLayer,
    MarkerLayer,
    Slot,
    Touch,
)
from solvers.debugger.trace.picture.lines import crease_in, mirror_in
from solvers.debugger.trace.picture.markers import Bearings, Position, bearings_of
from solvers.debugger.trace.picture.touches import cell_written
from solvers.grids.arrays import Cell
from solvers.grids.grid import Grid

_MARKERS = 3
_TRIES = 8  # earlier events that are tried, if the latest has left nothing to draw


class Selection(NamedTuple):
    """What is drawn. `origin` is the program's own row and column of the picture's top left."""

    composition: Composition
    held: tuple[Variable, ...] = ()
    origin: Cell = (0, 0)

    def has(self, grid: Grid) -> bool:
        return any(held.figure.grid.is_like(grid) for held in self.held)


class Composer:
    """Composes the picture at any entry."""

    def __init__(self, events: PictureEvents, figures: Figures) -> None:
        self._events, self.figures, self._history = events, figures, figures.history
        self._puzzle_input, self._chooser = figures.history.log.puzzle_input, Chooser(figures)

    def stage(self, entry: int, choice: Arrangement) -> Selection:
        event, subject = self._subject(entry)
        frames = self._frames(entry, event, subject)
        every = list(self._drawable(frames, entry))
        if subject:
            named = [held for held in every if held.value.identity == subject.value.identity]
            every = every if named else [subject, *(h for h in every if h.name != subject.name)]
            subject = next(iter(named), subject)
        names, board = [held.name for held in every], self.board(entry)
        if board and self._is_board_wanted(board, self._joined(entry, subject), choice, names):
            is_seating = entry == latest(self._events.all_boards, entry)
            seated = self.seated_by(entry)[1] if is_seating else []
            touch = Touch(seated[-1][:2], True) if seated else None
            return Selection(Composition((board,), touch, tuple(names)))
        chosen = self._chosen(entry, event, subject, every, choice)
        chosen = [held for held in chosen if held.name not in choice.hidden]
        has_map = bool(chosen and chosen[0].figure.map)
        origin = chosen[0].figure.corner if has_map else (0, 0)
        bearings = self._bearings(frames, entry, chosen, choice)
        layers: list[Layer] = [self._chooser.layer(h, h is chosen[0], origin) for h in chosen]
        layers += _markers(bearings, origin, choice)
        layers += [line for line in self._lines(entry, chosen) if line.name not in choice.hidden]
        names += [held.name for held in (*bearings.positions, board) if held]
        composition = Composition(
            tuple(layers),
            self._touch(entry, chosen, bearings.positions, origin),
            tuple(n for n in dict.fromkeys(names) if n not in [layer.name for layer in layers]),
            tuple(held.name for held in chosen if self._is_stale(held.value)),
        )
        return Selection(composition, tuple(chosen), origin)

    def _recent(self, events: Entries, entry: int) -> Iterator[tuple[int, str, Value]]:
        """Yield what the latest of these events touched, as it is now."""
        count = int(events.searchsorted(entry, "right"))
        for event in events[max(count - _TRIES, 0) : count].tolist()[::-1]:
            for name, value in self._events.touched_by(event, entry):
                yield event, name, value

    def _subject(self, entry: int) -> tuple[int, Variable | None]:
        for event, name, value in self._recent(self._events.all_drawn, entry):
            if held := self._held(name, value):
                return event, held
        return latest(self._events.all_drawn, entry), None

    def _held(self, name: str, value: Value) -> Variable | None:
        """Return a variable if it can be drawn. An empty one must get positions at some time."""
        figure = self.figures.of(name, value)
        if figure is None or (figure.rows and self._puzzle_input.is_edges(figure.rows)):
            return None
        is_drawn = max(figure.shape) or name.rpartition(".")[2] in self._events.sparse
        return Variable(name, value, figure) if is_drawn else None

    def _drawable(self, frames: list[Frame], entry: int) -> Iterator[Variable]:
        return filter(None, (self._held(*pair) for pair in self.figures.variables(frames, entry)))

    def _frames(self, entry: int, event: int, subject: Variable | None = None) -> list[Frame]:
        """Return those of the latest events first, so that a helper's arguments do not take over.

        A call that has ended stays in the picture, unless it has handed its subject on.
        """
        running = {frame.number: frame for frame in self._history.in_scope(entry)}
        held = [value.identity for _, value in self.figures.variables(running.values(), entry)]
        is_handed_on = bool(subject and subject.value.identity in held)
        frames: dict[int, Frame] = {}
        for at in (max(event, latest(self._events.all_moved, entry)), event):
            for frame in self._history.stack(at):
                if frame.number in running or not is_handed_on:
                    frames.setdefault(frame.number, running.get(frame.number, frame))
        return list((frames | running).values())

    def _chosen(
        self,
        entry: int,
        event: int,
        subject: Variable | None,
        every: list[Variable],
        choice: Arrangement,
    ) -> list[Variable]:
        if choice.shown:
            return [held for name in choice.shown for held in every if held.name == name]
        first = [
            held
            for name in (choice.pinned, subject and subject.name)
            for held in every
            if held.name == name
        ]
        subject = next(iter(first + every), None)
        if subject is None or self._puzzle_input.sheet or self._puzzle_input.jigsaw:
            return [subject] if subject else []
        if subject.name == choice.pinned:
            around = self._chooser.around(subject, every)
            return around if any(held is subject for held in around) else [subject]
        return self._chooser.around(subject, self._in_play(entry, event, subject, every))

    def _in_play(
        self, entry: int, event: int, subject: Variable, every: list[Variable]
    ) -> list[Variable]:
        """Return those that the running loop uses.

        A result leaves behind what only went into it.
        """
        history, usage = self._history, self.figures.usage
        stack, left = history.stack(event), set()
        if any(usage.loop_at(frame) for frame in stack):
            used = set[str]().union(*map(usage.used_at, stack))
            left = {held.name for held in every if held.name.rpartition(".")[2] not in used}
        is_return = event >= 0 and history.log.site_of(event).kind == "return"
        if is_return and event == entry < history.length - 1:
            replaced = history.log.site_of(entry + 1).names
            outer = self.figures.variables(history.in_scope(entry)[1:], entry)
            kept = [value.identity for name, value in outer if name not in replaced]
            left |= {held.name for held in every if held.value.identity not in kept}
        return [held for held in every if held is subject or held.name not in left]

    def board(self, entry: int) -> BoardLayer | None:
        reader = self._events.reader
        for event, name, value in self._recent(self._events.all_boards, entry):
            if reader and (seated := reader.seated(value)):
                if not any(turn for _, turn in seated.values()):
                    held = self.figures.variables(self._frames(entry, event), entry)
                    seated = reader.posed(seated, [value for _, value in held])
                return BoardLayer(name, reader.slots(seated))
        return None

    def seated_by(self, entry: int) -> tuple[BoardLayer | None, list[Slot]]:
        """Return the board, and those of its slots that this entry has filled."""
        before = self.board(entry - 1)
        old = {slot[:4] for slot in before.slots} if before else set()
        board = self.board(entry)
        return board, [slot for slot in board.slots if slot[:4] not in old] if board else []

    def _is_board_wanted(
        self, board: BoardLayer, is_joined: bool, choice: Arrangement, names: list[str]
    ) -> bool:
        """Return whether to draw the board, as is usual until the tiles are joined."""
        if board.name in choice.hidden:
            return False
        if choice.shown or choice.pinned in (board.name, *names):
            return board.name in (*choice.shown, choice.pinned)
        return not is_joined

    def _joined(self, entry: int, subject: Variable | None) -> bool:
        """Return whether the seating is over for now, and the subject is a picture of several
        tiles.
        """
        if subject is None or not self._puzzle_input.is_joined(min(subject.figure.shape)):
            return False
        boards = self._events.all_boards
        count = int(boards.searchsorted(entry, "right"))
        sites = self._history.log.site[boards[count - 1 : count + 1]]
        return len(sites) < 2 or bool(sites[0] != sites[1])

    def _bearings(
        self, frames: list[Frame], entry: int, chosen: list[Variable], choice: Arrangement
    ) -> Bearings:
        """Return those of the first frame that has a position on the picture."""
        is_wanted = choice.shown or (
            (chosen or choice.hidden) and not self._puzzle_input.has_own_picture
        )
        for frame in frames if is_wanted else ():
            positions, heading = bearings_of(self.figures, frame, entry)
            if choice.shown:
                named = [p for p in positions if {*choice.shown} & {p.name, *p.names}]
                positions = [position._replace(is_ahead=False) for position in named]
            elif chosen:
                positions = [p for p in positions if _is_on(p, chosen[0].figure)]
            distinct = {(p.at, p.is_ahead): p for p in positions[::-1]}.values()
            if any(not position.is_ahead for position in positions):
                return Bearings([p for p in positions if p in distinct], heading)
        return Bearings([], None)

    def _lines(self, entry: int, chosen: list[Variable]) -> list[LineLayer]:
        frames = self._history.stack(entry)
        if chosen and self._puzzle_input.sheet:
            crease = crease_in(self.figures, frames, entry)
            return [crease] if crease and _is_across(crease, chosen[0].figure) else []
        if chosen and self._puzzle_input.patterns and chosen[0].figure.rows:
            lines = (mirror_in(self.figures, frame, entry, chosen[0].figure) for frame in frames)
            return list(filter(None, lines))[:1]
        return []

    def _touch(
        self, entry: int, chosen: list[Variable], positions: list[Position], origin: Cell
    ) -> Touch | None:
        if entry >= 0 and self._history.log.site_of(entry).kind == "write":
            write = write_at(self._history, entry)
            for held in chosen:
                if cell := cell_written(self.figures, held.value, held.figure, write):
                    return Touch(_less(cell, origin), True)
        if positions and positions[0].is_ahead:
            return Touch(_less(positions[0].at, origin), False)
        return None

    def _is_stale(self, value: Value) -> bool:
        rows = value.items(1000) if self._history.log.closed and value.is_sequence else ()
        return value.is_stale or any(row.is_stale for row in rows)


def _is_across(crease: LineLayer, sheet: Figure) -> bool:
    """Return whether it lies near the middle of the sheet, as it does until it is folded."""
    axis = crease.axis == "x"
    return 1.5 * crease.at < sheet.corner[axis] + sheet.shape[axis] < 2.5 * crease.at


def _is_on(position: Position, base: Figure) -> bool:
    """Return whether a position lies on the map; or, with no map, whether it ever moves."""
    if not base.map:
        return not position.is_fixed
    return all(
        0 <= at < size for at, size in zip(_less(position.at, base.corner), base.shape, strict=True)
    )


def _markers(bearings: Bearings, origin: Cell, choice: Arrangement) -> list[MarkerLayer]:
    """Return the markers. The latest to move is on top, and has the heading."""
    shown = [p for p in bearings.positions if not p.is_ahead and p.name not in choice.hidden]
    return [
        MarkerLayer(p.name, _less(p.at, origin), bearings.heading if p is shown[0] else None)
        for p in shown[:_MARKERS][::-1]
    ]


def _less(cell: Cell, origin: Cell) -> Cell:
    return cell[0] - origin[0], cell[1] - origin[1]
