"""The whole grids that a program makes, each with the change that explains it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import numpy as np

from solvers.debugger.history.history import Frame
from solvers.debugger.history.values import Value
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.probe.recording.budget import FOCUS
from solvers.debugger.probe.sites import Site
from solvers.debugger.trace.lineage import Activation, Arrival, Lineage
from solvers.debugger.trace.moves import MoveFinder
from solvers.debugger.trace.picture.events import PictureEvents
from solvers.debugger.trace.picture.figures import with_fields
from solvers.debugger.trace.state import GridEvent
from solvers.grids.grid import Grid

# For one line: its runs that are read, the cells in them, and its runs in a row with no news.
RUNS, CELLS, IDLE_RUNS = 2000, 400_000, 200
OTHER_RUNS = 200  # beside a board, or in other puzzles, where few grids are ever turned
_FEW, _MEMBERS, _DEPTH = 3, 1200, 3
_READ = ("entry", "iteration", "line", "shared", "return", "yield", "exit", "write")

Found = tuple[str, Value, Arrival]
Seen = tuple[str, Grid, Arrival, int]  # with the number of its object


class GridEvents:
    """The search for a run's grid events.

    `by_entry` has the events; `dropped` has, by site, where reading stopped.
    """

    def __init__(self, events: PictureEvents, moves: MoveFinder, focus: Collection[str]) -> None:
        self._events, self._figures, self._history = events, events.figures, events.history
        self._log, self._moves, self._focus = events.history.log, moves, focus
        self.lineage = Lineage(self._log.puzzle_input)
        self.by_entry: defaultdict[int, list[GridEvent]] = defaultdict(list)
        self.dropped: dict[int, int] = {}
        self._activations: dict[int, Activation] = {}
        self._grids: dict[Any, Grid] = {}
        self._searched: set[Any] = set()
        self._sweeps = set(moves.ends(of_sweeps=True)[:RUNS].tolist())
        self._read()

    def _share(self, site: Site) -> int:
        return FOCUS if site.function in self._focus else 1

    def _runs(self, site: Site) -> int:
        is_the_point = self._log.puzzle_input.has_own_picture and not self._events.boards
        return self._share(site) * (RUNS if is_the_point else OTHER_RUNS)

    def _read(self) -> None:
        log, entries = self._log, set(self._sweeps)
        for number, site in enumerate(log.sites):
            runs = self._history.entries_of(number)
            if len(runs) and site.kind in _READ and self._has_grids(number, runs):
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

    def _has_grids(self, number: int, runs: Any) -> bool:
        if number in self._events.drawn and self._log.sites[number].kind != "write":
            return True
        samples = np.unique(runs[np.linspace(0, len(runs) - 1, _FEW).astype(int)]).tolist()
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
        for name, grid, how, number in self._grids_at(entry, self._searched):
            cells += grid.cost if how is not Arrival.HELD else 0
            grid = self._grids.setdefault(grid.key, grid)
            event = self.lineage.see(site, self._activations[frame], name, grid, how, number)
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
        if site.kind != "exit":
            for name, value in zip(
                site.names or [site.label], history.given_by(entry), strict=False
            ):
                yield name, value, Arrival.BOUND
        # A loop inside another has not finished with its grid.
        if site.kind == "return" or len(site.blocks) == 1:
            frame = Frame(history.running.item(entry), site.file, -1, site.function)
            for name in site.changed:
                if held := history.variable(frame, name, entry):
                    yield name, held, Arrival.CHANGED

    def _written_at(self, entry: int, site: Site) -> Iterator[Found]:
        write, number = write_at(self._history, entry), self._log.site.item(entry)
        if write.key and write.value and write.target.kind == "object":
            yield f"{site.label}.{write.key.atom}", write.value, Arrival.CHANGED
            return
        is_stored = write.kind in (WriteKind.SET, WriteKind.APPEND)
        if is_stored and write.value and self._figures.of("", write.value):
            key = write.key.text if write.key else "-1"
            yield f"{site.label}[{key}]", write.value, Arrival.STORED
        is_whole = write.kind is WriteKind.BULK and len(site.blocks) == 1
        if entry in self._sweeps or is_whole or not self._moves.is_in_loop(number):
            for name, value in islice(self._events.touched_by(entry), 1):
                if self._figures.of(name, value):
                    yield name, value, Arrival.CHANGED

    def _grids_in(
        self, label: str, held: Value, how: Arrival, depth: int, searched: set[Any]
    ) -> Iterator[Seen]:
        """Yield those that a value is, or has as fields; and, the first time, those among its
        members.
        """
        for name, value in with_fields(label, held, 2):
            if figure := self._figures.of(name, value):
                is_emptied = how is Arrival.CHANGED and name in self._events.sparse
                is_grid = figure.rows or len(figure.cells) > 1 + (value.kind == "dict")
                is_grid = is_grid and not (value.kind == "dict" and figure.values is None)
                if (is_grid or is_emptied) and not self._log.puzzle_input.is_edges(figure.grid):
                    yield name, figure.grid, how, value.number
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
