"""From a program's journal to its steps."""

from collections.abc import Collection
from functools import cached_property, lru_cache

import numpy as np

from solvers.debugger.history.history import History
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.trace.columns import Columns
from solvers.debugger.trace.details import Details
from solvers.debugger.trace.grid_events import GridEvents
from solvers.debugger.trace.landmarks import script_of
from solvers.debugger.trace.moves import MoveFinder
from solvers.debugger.trace.opening import telling_step
from solvers.debugger.trace.picture.composer import Composer, Selection
from solvers.debugger.trace.picture.events import PictureEvents
from solvers.debugger.trace.picture.figures import Figures
from solvers.debugger.trace.picture.layers import (
    Arrangement,
    BoardLayer,
    Composition,
    has_mirror_line,
)
from solvers.debugger.trace.picture.touches import cell_of, writes_to_cell
from solvers.debugger.trace.picture.usage import Usage
from solvers.debugger.trace.script import origin_of
from solvers.debugger.trace.state import CellWrite, GridEvent, SharedState, StepState
from solvers.grids.arrays import Cell, Ints
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import DETAIL, MOVE, Step
from solvers.steps.trace import Trace

_DETAILED = ("entry", "iteration", "line", "shared", "return", "yield", "write")
_ALWAYS_MOVES = ("turn", "fold")
_SEATINGS = 600  # that the inspector looks through


class ProgramTrace:
    """A recorded program as steps. Each is a row of its script, or an entry of its journal."""

    def __init__(self, history: History, focus: Collection[str] = ()) -> None:
        self.history, self._log = history, history.log
        self._figures = Figures(history, Usage(self._log))
        self.events = PictureEvents(self._figures)
        self._composers = {False: Composer(self.events, self._figures)}
        self._details = Details(self.events, self._composers[False])
        self._stage = lru_cache(64)(self._staged)
        moves = MoveFinder(self.events)
        self._grid_events = GridEvents(self.events, moves, focus)
        self._script = script_of(history, self._grid_events, is_drawn=bool(self.events.drawn))
        self._shared = SharedState(
            self._script.output, self._grid_events.lineage.settle(), history, self
        )
        self._number_steps()
        self._choose_moves(moves)

    def _number_steps(self) -> None:
        """Merge the rows with the details. A phase goes before its entry, and other rows after."""
        rows, is_detail = self._script.rows, self.history.entries_where(_DETAILED)
        named = [
            entry
            for entry in self._grid_events.by_entry
            if self._log.site_of(entry).kind != "write"
        ]
        is_detail[named] = False
        is_detail[self.events.all_boards] = True
        details = np.flatnonzero(is_detail)
        at = np.array([row.state.entry for row in rows])
        is_before = np.array([row.kind == "call" for row in rows])
        places = details.searchsorted(at + ~is_before)
        self.entries: Ints = np.insert(details, places, at)
        self._row_steps = places + np.arange(len(rows))
        self._levels = np.full(len(self.entries), DETAIL, np.uint8)
        self._levels[self._row_steps] = [row.level for row in rows]
        self._is_row = self._levels < DETAIL
        for row, index in zip(rows, self._row_steps.tolist(), strict=True):
            if row.state.is_grid_step and row.state.grid_event:
                row.state.grid_event.step_number = index + 1

    def _choose_moves(self, moves: MoveFinder) -> None:
        """Raise the steps that end a move to that level, and lower the other grids to details."""
        rows, events = self._script.rows, self.events
        ends = np.union1d(moves.ends(of_sweeps=True), moves.ends(of_sweeps=False))
        grids = [n for n, row in enumerate(rows) if row.kind == "grid"]
        turned = [rows[n].state.entry for n in grids if _is_telling(rows[n].state.grid_event)]
        ends = np.union1d(ends, np.array(turned, ends.dtype))
        if len(events.all_boards):  # single tiles are then only details
            is_joined = self._log.puzzle_input.is_joined
            showings = [(rows[n].state.entry, rows[n].state.grid_event) for n in grids]
            joined = [at for at, event in showings if event and is_joined(min(event.grid.shape))]
            ends = ends[
                np.isin(ends, joined)
                | np.isin(self._log.site[ends], list(events.drawn.keys() - events.small))
            ]
        last_grids = {rows[n].state.entry: self._row_steps[n] for n in grids}
        has_grid = np.isin(ends, list(last_grids))
        is_moving = np.isin(self.entries, np.union1d(ends[~has_grid], events.all_boards))
        self._levels[is_moving & ~self._is_row] = MOVE
        self._levels[self._row_steps[grids]] = DETAIL
        self._levels[[last_grids[end] for end in ends[has_grid].tolist()]] = MOVE

    def _step(self, index: int) -> Step[StepState]:
        row = self._script.rows[int(self._row_steps.searchsorted(index, "right")) - 1]
        if self._is_row[index]:
            return row._replace(level=self._levels.item(index)).step(self._shared)
        entry, level = self.entries.item(index), self._levels.item(index)
        kind, text, fields, changed = self._details.of(entry, level == MOVE)
        state = StepState(
            self._shared, entry, row.state.grid_event, False, row.state.printed, True, changed
        )
        site = self._log.site_of(entry)
        place = {"file": site.file, "line": site.line, "function": site.function}
        return Step(level, kind, text, place | fields, state)

    @cached_property
    def trace(self) -> Trace:
        log, count = self._log, len(self.entries)
        starts = {(file, "<module>"): 1 for file in log.sources}
        starts |= {
            (site.file, site.function): site.line for site in log.sites if site.kind == "entry"
        }
        steps = OnDemand(self._step, count)
        origins = OnDemand(lambda index: origin_of(steps[index], starts), count)
        depths = np.append(self.history.depths, 0)[self.entries].astype(np.int32)
        depths[-1] = 0  # so that stepping out always has somewhere to end
        values = OnDemand(lambda _: dict[str, str](), count)
        columns = Columns(
            self.events, self.entries, self._levels, self._script.rows, self._row_steps
        )
        return Trace(
            steps,
            range(1, count + 1),
            self._levels.tobytes(),
            origins,
            values,
            depths.data,
            columns.by_field,
        )

    def opening(self) -> int:
        """Return the error, the full board, or late in the first long phase on the real input."""
        if len(errors := self._steps_of("error")):
            return int(errors[0])
        if self.events.boards:
            return self._step_of(self.events.fullest)
        is_drawn = self._levels == MOVE
        is_drawn[self._steps_of("print", "gap")] = False
        drawn = np.flatnonzero(is_drawn)
        phases = np.split(drawn, drawn.searchsorted(self._steps_of("call")))
        return telling_step(drawn, phases, self._stage_of, self._log.puzzle_input.has_own_picture)

    def _stage_of(self, index: int) -> Selection:
        return self._stage(self.entries.item(index), Arrangement())

    def _steps_of(self, *kinds: str) -> Ints:
        return np.asarray(self._row_steps[[row.kind in kinds for row in self._script.rows]])

    def _staged(self, entry: int, choice: Arrangement) -> Selection:
        if choice.is_swapped not in self._composers:
            swapped = Figures(self.history, self._figures.usage, is_swapped=True)
            self._composers[True] = Composer(self.events, swapped)
        return self._composers[choice.is_swapped].stage(entry, choice)

    def compose(self, state: StepState) -> Composition:
        composition, event = (
            self._stage(state.entry, state.arrangement).composition,
            state.grid_event,
        )
        is_overridden = state.arrangement.shown or state.arrangement.is_swapped
        if state.transformation and not is_overridden and not has_mirror_line(composition):
            return Composition((state.transformation.layer,), is_alone=True)
        if event is None or state.arrangement.shown or state.arrangement.pinned:
            return composition
        # One of a container's many grids is in no variable of its own.
        usual = self._stage(state.entry, Arrangement())
        is_apart = (
            state.is_grid_step and not usual.has(event.grid) and not has_mirror_line(composition)
        )
        if is_apart or not (composition.layers or composition.others):
            return composition._replace(layers=(event.layer,), touch=None)
        return composition

    def writes_at(self, state: StepState, cell: Cell) -> list[CellWrite]:
        stage, found = self._stage(state.entry, state.arrangement), []
        figures = self._composers[state.arrangement.is_swapped].figures
        if any(isinstance(layer, BoardLayer) for layer in stage.composition.layers):
            return [write for at, write in self._seatings if at == cell]
        own = cell[0] + stage.origin[0], cell[1] + stage.origin[1]
        for held in stage.held:
            for entry in writes_to_cell(figures, held.value, held.figure, own):
                text = self._details.of(entry, is_move=False).text
                if write_at(self.history, entry).kind is WriteKind.BULK and held.figure.rows:
                    text += f" This cell becomes {cell_of(figures, held.value.at(entry), own)}."
                found.append(self._write(entry, held.name, text))
        return sorted(found)

    @cached_property
    def _seatings(self) -> list[tuple[Cell, CellWrite]]:
        entries = self.events.all_boards[:_SEATINGS].tolist()
        told = ((entry, self._details.of(entry, is_move=True)) for entry in entries)
        return [
            ((fields["row"], fields["col"]), self._write(entry, fields["name"], text))
            for entry, (kind, text, fields, _) in told
            if kind == "place"
        ]

    def _write(self, entry: int, name: str, text: str) -> CellWrite:
        return CellWrite(self._step_of(entry), name, self._log.site_of(entry).line, text)

    def _step_of(self, entry: int) -> int:
        index = int(self.entries.searchsorted(entry))
        while self._is_row[index] and self.entries[index + 1] == entry:
            index += 1
        return index


def _is_telling(event: GridEvent | None) -> bool:
    return bool(event and event.author and event.change.kind in _ALWAYS_MOVES)
