"""From a program's journal to its steps."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache, partial
from operator import lt

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.captions import Captions
from solvers.debugger.history.conditions.search import variable_names
from solvers.debugger.history.history import History, merged, spread
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.trace.cells import writes_to_cell
from solvers.debugger.trace.changing import checkpoints_of, proposed_changes, stated_changes
from solvers.debugger.trace.columns import Columns
from solvers.debugger.trace.crash import CrashScene
from solvers.debugger.trace.details import Details
from solvers.debugger.trace.exhibit import Exhibit, Notice, Operand
from solvers.debugger.trace.grid_events import GridEvents
from solvers.debugger.trace.helpers import habits_of
from solvers.debugger.trace.landmarks import script_of
from solvers.debugger.trace.moves import Moves, moves_of
from solvers.debugger.trace.notices import notices_of
from solvers.debugger.trace.opening import telling_step, variety_of
from solvers.debugger.trace.operands import Operands
from solvers.debugger.trace.pictures import ProgramPictures
from solvers.debugger.trace.script import origin_of
from solvers.debugger.trace.stale_edges import StoredEdges
from solvers.debugger.trace.state import CellWrite, GridEvent, Helper, SharedState, StepState
from solvers.debugger.views.layers import BoardLayer, Composition, Coordinates
from solvers.debugger.views.shapes import Places
from solvers.debugger.views.spec import ViewSpec
from solvers.debugger.views.turning import map_shape
from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step
from solvers.steps.trace import Trace

_DETAILED = ("entry", "iteration", "line", "shared", "return", "yield", "write", "show")
_SEATINGS = 600  # that the inspector looks through
_BOARDS_TRIED = 12  # for the fullest, to open on
_HANDED_BACK = 3  # entries, within which a function's result reaches its caller's variable


class ProgramTrace:
    """A recorded program as steps. Each is a row of its script, or an entry of its journal."""

    def __init__(self, history: History, focus: Collection[str] = ()) -> None:
        self.history, self._log = history, history.log
        self._pictures = pictures = ProgramPictures(history)
        self._changes = proposed_changes(pictures)
        self._boards = [site for site, it in self._changes.items() if it.what == "board"]
        self._placings = merged(self._changes[site].entries for site in self._boards)
        captions = Captions(history)
        self._details = Details(pictures, self._changes, captions)
        moves = moves_of(history, pictures.evidence.loops, self._changes)
        self._grid_events = GridEvents(pictures.evidence, moves, focus)
        is_drawn = bool(self._changes or pictures.comments.views)
        self._operands, edges = Operands(pictures.evidence, captions), StoredEdges(history)
        notices = [*notices_of(pictures.evidence), *edges.notices()]
        crash = partial(self._crash, edges)
        self._script = script_of(
            history, self._grid_events, pictures.comments, is_drawn, notices, crash
        )
        self._number_steps()
        self._shared = SharedState(
            self._script.output,
            self._helpers(notices),
            history,
            self,
            pictures.compose,
            variable_names(history),
            captions,
        )
        self._levels = self._levels_of(moves)
        self.levels_for = lru_cache(4)(self._levels_for)

    def _crash(self, edges: StoredEdges, error: str) -> Exhibit | None:
        if self._log.ending != "raised" or self._pictures.comments.views:
            return None
        return CrashScene(self._pictures, self._operands, edges).exhibit(error)

    def _helpers(self, notices: Sequence[Notice]) -> tuple[Helper, ...]:
        found = [
            Helper(it.function, str(it.does), it.times, False, self.step_of(it.entry), it.is_odd)
            for it in habits_of(self._pictures.evidence)
        ]
        named = {it.function for it in found}
        found += [it for it in self._grid_events.lineage.settle() if it.function not in named]
        stale = {it.function: it.entry for it in notices if it.kind == "stale-edges"}
        for n, it in enumerate(found):
            if (entry := stale.pop(it.function, None)) is not None:
                does = f"{it.does}, but leaves stale edges"
                found[n] = it._replace(does=does, step=self.step_of(entry), is_odd=True)
        return tuple(found)

    def turning_lines(self) -> Sequence[Helper]:
        return self._grid_events.lineage.turning_lines()

    def compared_at(self, state: StepState) -> Sequence[Operand]:
        if state.exhibit:
            return state.exhibit.compared
        is_line = state.is_running and 0 <= state.entry < self.history.length
        return self._operands.bits_at(state.entry) if is_line else ()

    def _number_steps(self) -> None:
        """Merge the rows with the details.

        A chapter goes before its entry, and other rows after.
        """
        rows, is_detail = self._script.rows, self.history.entries_where(_DETAILED)
        is_detail[
            [it for it in self._grid_events.by_entry if self._log.site_of(it).kind != "write"]
        ] = False
        is_detail[self._placings] = is_detail[checkpoints_of(self.history)] = True
        details = np.flatnonzero(is_detail)
        at = np.array([row.state.entry for row in rows])
        is_before = np.array([row.kind in ("call", "chapter") for row in rows])
        places = details.searchsorted(at + ~is_before)
        self.entries: Ints = np.insert(details, places, at)
        self._row_steps = places + np.arange(len(rows))
        self._is_row = np.zeros(len(self.entries), bool)
        self._is_row[self._row_steps] = True
        for row, index in zip(rows, self._row_steps.tolist(), strict=True):
            if row.state.is_grid_step and row.state.grid_event:
                row.state.grid_event.step_number = index + 1

    def _levels_for(self, view: ViewSpec | None, shift: int) -> tuple[bytes, list[int]]:
        changes = stated_changes(self._pictures, view) if view else self._changes
        moves = moves_of(self.history, self._pictures.evidence.loops, changes, shift)
        return self._levels_of(moves).tobytes(), sorted(
            {self._log.sites[it].line for it in moves.loops}
        )

    def _levels_of(self, moves: Moves) -> NDArray[np.uint8]:
        """Return each step's level. A move's end is its last grid step, or else its detail."""
        rows, comments = self._script.rows, self._pictures.comments
        levels = np.full(len(self.entries), DETAIL, np.uint8)
        levels[self._row_steps] = [DETAIL if row.kind == "grid" else row.level for row in rows]
        grids = {
            row.state.entry: step
            for row, step in zip(rows, self._row_steps.tolist(), strict=True)
            if row.kind == "grid"
        }
        turned, ends = self._turns_that_are_moves(), moves.ends
        is_handed_back = np.isin(
            ends, [it + n for it in turned for n in range(1, _HANDED_BACK + 1)]
        )
        ends = np.union1d(ends[~is_handed_back], np.array(turned, np.intp))
        has_grid = np.isin(ends, list(grids)) & ~np.isin(ends, self._placings)
        levels[np.isin(self.entries, ends[~has_grid]) & ~self._is_row] = MOVE
        levels[[grids[end] for end in ends[has_grid].tolist()]] = MOVE
        if len(comments.passes):
            levels[comments.is_running[self.entries] & (levels != CHAPTER)] = DETAIL
            levels[np.isin(self.entries, comments.passes) & ~self._is_row] = MOVE
        return levels

    def _turns_that_are_moves(self) -> list[int]:
        """Return the entries at which a function turns or folds what is drawn, or else anything."""
        evidence = self._pictures.evidence
        by_entry = self._grid_events.by_entry
        if not self._changes:
            return [entry for entry, events in by_entry.items() if events]
        if self._boards or evidence.mirrors:
            return []
        least = max((it.size for it in evidence.readings if it.kind == "map"), default=0) // 4

        def is_move(event: GridEvent) -> bool:
            is_large_turn = event.change.kind == "turn" and event.grid.cost >= least
            return bool(event.author) and (event.change.kind == "fold" or is_large_turn)

        return [entry for entry, events in by_entry.items() if events and is_move(events[-1])]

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
        rows = self._script.rows
        columns = Columns(
            self.history, self._boards, self.entries, self._levels, rows, self._row_steps
        )
        return Trace(
            steps,
            range(1, count + 1),
            self._levels.tobytes(),
            origins,
            values,
            depths.data,
            columns.by_field,
            notices=self._steps_of("notice").tolist(),
        )

    def opening(self) -> int:
        """Return the error, the full board, or late in the first long phase on the real input."""
        if len(errors := self._steps_of("error")):
            return int(errors[0])
        is_drawn = self._levels == MOVE
        is_drawn[self._steps_of("print", "gap", "notice")] = False
        drawn = np.flatnonzero(is_drawn)
        if len(self._placings) and not len(self._pictures.comments.passes):
            placing = spread(drawn[np.isin(self.entries[drawn], self._placings)], _BOARDS_TRIED)
            return max(
                placing[::-1], key=lambda index: variety_of(self._picture_of(index)), default=0
            )
        phases = np.split(drawn, drawn.searchsorted(self._steps_of("call")))
        return telling_step(drawn, phases, self._picture_of)

    def _picture_of(self, index: int) -> Composition:
        return self._pictures.at(self.entries.item(index))

    def _steps_of(self, *kinds: str) -> Ints:
        return np.asarray(self._row_steps[[row.kind in kinds for row in self._script.rows]])

    def writes_at(self, state: StepState, cell: Cell) -> list[CellWrite]:
        picture, history, found = state.composition, self.history, []
        cell = picture.turn.inverse.move(*cell, map_shape(picture))
        if any(isinstance(layer, BoardLayer) for layer in picture.layers):
            return [write for at, write in self._seatings if at == cell]
        coordinates = picture.coordinates
        for _, name, outcome, _ in self._pictures.values_at(state.entry, state.arrangement.view):
            if outcome.recorded and type(outcome.shape) in (Grid, Places):
                held, has_rows = outcome.recorded.at(state.entry), type(outcome.shape) is Grid
                for entry in writes_to_cell(history, held, has_rows, coordinates, cell):
                    text = self._details.of(entry, is_move=False).text
                    if write_at(history, entry).kind is WriteKind.BULK:
                        before, after = (
                            self._text_at(held.at(at), coordinates, cell)
                            for at in (entry - 1, entry)
                        )
                        if before == after:
                            continue
                        text += f" This cell becomes {after}." if has_rows else ""
                    found.append(self._write(entry, name, text))
        return sorted(found)

    def _text_at(self, held: Value, coordinates: Coordinates, cell: Cell) -> str:
        """Return what a value holds in one cell, or ""."""
        shape = self._pictures.evaluator.outcome_for("{0}", held).shape
        if type(shape) is Places:
            found = np.flatnonzero((coordinates.cells_of(shape.pairs) == cell).all(axis=1))[:1]
            return "".join(str(shape.values[n]) if shape.values else "#" for n in found)
        if type(shape) is Grid and min(cell) >= 0 and all(map(lt, cell, shape.shape)):
            return shape.text_at(*cell)
        return ""

    @cached_property
    def _seatings(self) -> list[tuple[Cell, CellWrite]]:
        told = (
            (it, self._details.of(it, is_move=True)) for it in self._placings[:_SEATINGS].tolist()
        )
        return [
            ((fields["row"], fields["col"]), self._write(entry, fields["name"], text))
            for entry, (kind, text, fields, _) in told
            if kind == "place"
        ]

    def _write(self, entry: int, name: str, text: str) -> CellWrite:
        return CellWrite(self.step_of(entry), name, self._log.site_of(entry).line, text)

    def step_of(self, entry: int) -> int:
        last = len(self.entries) - 1
        index = min(int(self.entries.searchsorted(entry)), last)
        while index < last and self._is_row[index] and self.entries[index + 1] == entry:
            index += 1
        return index
