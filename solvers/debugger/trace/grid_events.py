"""The whole grids that a program makes, each with the change that explains it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from solvers.debugger.history.history import Entries, Frame, spread
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.probe.recording.budget import FOCUS
from solvers.debugger.probe.sites import Site
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.maps import has_rows, is_even
from solvers.debugger.proposals.places import pair_in
from solvers.debugger.proposals.variables import with_attributes
from solvers.debugger.trace.lineage import Activation, Arrival, Lineage
from solvers.debugger.trace.moves import Moves
from solvers.debugger.trace.state import GridEvent
from solvers.debugger.views.layers import Coordinates
from solvers.debugger.views.shapes import Places, grid_in
from solvers.grids.grid import Grid

# For one line: its runs that are read, the cells in them, and its runs in a row with no news.
RUNS, CELLS, IDLE_RUNS = 400, 400_000, 200
_MOST_ENDS = 20_000
_FEW, _MEMBERS, _DEPTH = 3, 1200, 3
_ALIAS = re.compile(r"[\w, ]+=[\w, .]+(?<!\.T)")  # such as `last = piece`
_ARRAY_SAVING = 16  # cells of an array that take as long to read as one of a list
_READ = ("entry", "iteration", "line", "shared", "return", "yield", "exit", "write")

Found = tuple[str, Value, Arrival]
Seen = tuple[str, Grid, Arrival, Value]


class GridEvents:
    """The search for a run's grid events.

    `by_entry` has the events; `dropped` has, by site, where reading stopped.
    """

    def __init__(self, evidence: Evidence, moves: Moves, focus: Collection[str]) -> None:
        self._evidence, self._history = evidence, evidence.history
        self._log, self._focus = evidence.history.log, focus
        readings = evidence.every_reading.values()
        self._readings = {it.variable.path: it for it in readings if it.kind != "board"}
        self._has_places = any(it.kind == "places" for it in readings)
        self.lineage = Lineage(self._log.puzzle_input)
        self.by_entry: defaultdict[int, list[GridEvent]] = defaultdict(list)
        self.dropped: dict[int, int] = {}
        self._activations: dict[int, Activation] = {}
        self._grids: dict[Any, Grid] = {}
        self._searched: set[Any] = set()
        self._sweeps = set(moves.sweep_ends[:RUNS].tolist())
        self._ends = set(moves.ends[:_MOST_ENDS].tolist())
        self._read()

    def _share(self, site: Site) -> int:
        return FOCUS if site.function in self._focus else 1

    def _runs(self, site: Site) -> int:
        return self._share(site) * RUNS

    def _read(self) -> None:
        log, entries = self._log, set(self._sweeps)
        for number, site in enumerate(log.sites):
            runs = self._history.entries_of(number)
            if len(runs) and site.kind in _READ and self._has_grids(runs):
                entries.update(runs[: self._runs(site) + 1].tolist())
        counts, cells, idle = Counter[int](), Counter[int](), Counter[int]()
        for entry in sorted(entries):
            number = log.site.item(entry)
            site, share = log.sites[number], self._share(log.sites[number])
            if number in self.dropped:
                continue
            if (
                counts[number] >= self._runs(site)
                or cells[number] > CELLS * share
                or idle[number] > IDLE_RUNS * share
            ):
                self.dropped[number] = entry
                self.lineage.close(site)
                continue
            known = len(self._grids)
            cells[number] += self._see(entry, site)
            counts[number] += 1
            idle[number] = 0 if len(self._grids) > known else idle[number] + 1

    def _has_grids(self, runs: Entries) -> bool:
        samples = spread(runs, _FEW)
        found = (
            grid for entry in {*samples} - self._sweeps for grid in self._grids_at(entry, set())
        )
        return next(found, None) is not None

    def _see(self, entry: int, site: Site) -> int:
        """Note an entry's grids, and return how many cells were read."""
        frame = self._history.running.item(entry)
        if site.kind == "entry" or frame not in self._activations:
            self._activations[frame] = Activation()
        cells = 0
        now = self._activations[frame]
        for name in site.reads:  # it may since have been bound to something that is no grid
            if self._history.bound_at(frame, name, entry - 1) > now.seen_at.get(name, entry):
                now.holds.pop(name, None)
        for name, grid, how, value in self._grids_at(entry, self._searched):
            now.seen_at[name] = entry
            if how is not Arrival.HELD:
                cells += grid.cost // (_ARRAY_SAVING if value.kind == "array" else 1)
            grid, before = self._grids.setdefault(grid.key, grid), now.holds.get(name)
            event = self.lineage.see(site, now, name, grid, how, value.number)
            # A move that ends with a helper's result is told as what the variable now holds.
            is_untold = entry in self._ends and site.kind == "line" and name in site.names
            if (
                is_untold
                and event.step_number
                and event.change.kind not in ("turn", "fold")
                and not event.pose
            ):
                event = now.holds[name] = self.lineage.restated(name, event, before)
            if not event.step_number:
                event.step_number = -1  # until the steps are numbered
                self.by_entry[entry].append(event)
        return cells

    def _grids_at(self, entry: int, searched: set[Any]) -> Iterator[Seen]:
        for name, value, how in self._values_at(entry):
            yield from self._grids_in(name, value, how, _DEPTH, searched)

    def _values_at(self, entry: int) -> Iterator[Found]:
        history, site = self._history, self._log.site_of(entry)
        if site.kind == "write":
            yield from self._written_at(entry, site)
            return
        is_alias = site.kind == "line" and _ALIAS.fullmatch(self._log.code_at(site.file, site.line))
        if site.kind != "exit":
            for name, value in zip(
                site.names or [site.label], history.given_by(entry), strict=False
            ):
                yield name, value, Arrival.ALIASED if is_alias else Arrival.BOUND
        # A loop inside another has not finished with its grid.
        if site.kind == "return" or len(site.blocks) == 1:
            frame = Frame(history.running.item(entry), site.file, -1, site.function)
            for name in site.changed:
                held = history.variable(frame, name, entry)
                if held and held.identity not in [it.identity for it in history.given_by(entry)]:
                    yield name, held, Arrival.CHANGED

    def _written_at(self, entry: int, site: Site) -> Iterator[Found]:
        write, number = write_at(self._history, entry), self._log.site.item(entry)
        if write.key and write.value and write.target.kind == "object":
            yield f"{site.label}.{write.key.atom}", write.value, Arrival.CHANGED
            if entry not in self._sweeps:
                return
        is_stored = write.kind in (WriteKind.SET, WriteKind.APPEND)
        if is_stored and write.value and self._grid_of("", write.value):
            key = write.key.text if write.key else "-1"
            yield f"{site.label}[{key}]", write.value, Arrival.STORED
        is_whole = write.kind is WriteKind.BULK and len(site.blocks) == 1
        if entry in self._sweeps or is_whole or not self._evidence.loops.around(number):
            variables = self._evidence.variables
            for variable in (it for it in self._evidence.every_reading if number in it.writes):
                held = variables.value_of(variable, entry)
                if held and write.target.number in (held.number, *variables.parts_of(held)):
                    yield variable.path, held, Arrival.CHANGED
                    return

    def _grid_of(self, name: str, value: Value) -> Grid | None:
        """Return a value's grid: by its shape, or by the reading that its name was confirmed in."""
        reading = self._readings.get(name)
        template = self._template_for(name, value)
        shape = self._evidence.evaluator.outcome_for(template, value).shape if template else None
        if type(shape) is Places and not reading and has_rows(value):  # two columns wide
            shape = grid_in(value.copy(2)) if np.abs(shape.pairs).max() <= 9 else shape
        if type(shape) is Grid:
            is_picture = min(shape.shape) > 1 and not self._log.puzzle_input.is_edges(shape)
            return shape if is_picture else None
        if type(shape) is not Places or (value.kind == "dict" and shape.values is None):
            return None
        if reading:
            are_places = reading.kind == "places"
        else:  # pairs of no more than 1 are directions
            are_places = self._has_places and np.abs(shape.pairs).max(initial=0) > 1
        cells = Coordinates(self._evidence.conventions.axes).cells_of(shape.pairs)
        return Grid.of_cells(cells, shape.values) if are_places else None

    def _template_for(self, name: str, value: Value) -> str:
        """Return the template by which a value may be read as a grid, or "" if there is none."""
        if has_rows(value) and is_even(value):
            return "{0}"
        reading = self._readings.get(name)
        if reading and (reading.kind == "map" or reading.template == "{0}" or reading.has_values):
            return reading.template_of(value)
        is_unnamed = self._has_places and not name.replace(".", "").isidentifier()
        return "{0}" if is_unnamed and value.size > 2 and all(map(pair_in, value.items(1))) else ""

    def _grids_in(
        self, label: str, held: Value, how: Arrival, depth: int, searched: set[Any]
    ) -> Iterator[Seen]:
        """Yield those that a value is, or has as fields; and, the first time, those among its
        members.
        """
        for name, value in with_attributes(label, held):
            grid, fewest = self._grid_of(name, value), 2 + (value.kind == "dict")
            if grid and (
                grid.cells is not None or len(grid.dots) >= fewest or how is Arrival.CHANGED
            ):
                yield name, grid, how, value
                continue
            if not depth or not value.size or value.kind in ("object", "record"):
                continue
            is_few = not value.number and value.size <= _FEW  # such as an id with its tile
            if not is_few and (value.identity in searched or how is Arrival.CHANGED):
                continue
            searched.add(value.identity)
            misses = 0
            for key, member in value.members(stop=_MEMBERS):
                misses += 1
                for found in self._grids_in(
                    name + key, member, how if is_few else Arrival.HELD, depth - 1, searched
                ):
                    misses = 0
                    yield found
                if misses > _FEW:
                    break
