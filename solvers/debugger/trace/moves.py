"""Which changes to the picture a person would call one move, going by the loops around them."""

import ast
from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.debugger.history.history import Entries
from solvers.debugger.probe.sites import Site
from solvers.debugger.trace.picture.events import PictureEvents, merged
from solvers.debugger.trace.picture.usage import names_in, stem_of

_FAN = 9  # iterations, up to which a loop is only over neighbours or directions
_CALLS_SAMPLED = 9


class Unit(NamedTuple):
    """What one move is: an iteration of this loop, or its whole run if it `is_sweep`."""

    loop: int
    is_sweep: bool


class MoveFinder:
    """Finds the entries that end a move. A sweep is a loop over cells, such as a tilt."""

    def __init__(self, events: PictureEvents) -> None:
        self._events, self._history, self._log = events, events.history, events.history.log
        self._usage = events.figures.usage
        self._around: dict[int, list[int]] = {}
        self._iterations: dict[int, float] = {}

    def unit_of(self, site: int) -> Unit | None:
        """Return the innermost loop that is no small fan, or the whole sweep that it is
        a part of.
        """
        loops = self._loops_around(site)
        start = next((n for n, loop in enumerate(loops) if self._iterations_of(loop) > _FAN), None)
        if start is None:
            start = next((n for n, loop in enumerate(loops) if self._is_sweep(loop)), None)
        if start is None:
            return None
        is_one_dot = self._log.puzzle_input.sheet and self._log.sites[site].kind == "write"
        is_one_dot = is_one_dot and self._iterations_of(loops[start]) > 2 * len(
            self._log.puzzle_input.creases
        )
        if not is_one_dot and not self._is_sweep(loops[start]):
            return Unit(loops[start], False)
        while start + 1 < len(loops) and self._widens(loops[start + 1], loops[start]):
            start += 1
        return Unit(loops[start], True)

    def is_in_loop(self, site: int) -> bool:
        return bool(self._loops_around(site))

    @cached_property
    def _by_unit(self) -> dict[Unit | None, dict[int, Entries]]:
        events = self._events
        units: dict[Unit | None, dict[int, Entries]] = {}
        for site, entries in events.drawn.items():
            units.setdefault(self.unit_of(site), {})[site] = entries
        is_walked = events.drawn and not self._log.puzzle_input.has_own_picture
        for site, entries in events.moved.items() if is_walked else ():
            unit = self.unit_of(site)
            if unit and not unit.is_sweep:
                units.setdefault(unit, {})[site] = entries
        return units

    def ends(self, of_sweeps: bool) -> Entries:
        """Return the last event of each move that is a whole sweep, or of each other move."""
        ends = {}
        for n, (unit, by_site) in enumerate(self._by_unit.items()):
            if bool(unit and unit.is_sweep) == of_sweeps:
                ends[n] = self._last_of_each(unit, merged(by_site))
        return np.unique(merged(ends))

    def _last_of_each(self, unit: Unit | None, events: Entries) -> Entries:
        if unit is None or not len(events):
            return events
        blocks = self._log.sites[unit.loop].blocks
        block = blocks[-2] if unit.is_sweep else unit.loop
        moves = self._history.entries_of(block).searchsorted(events, "right")
        is_last = np.append(moves[1:] != moves[:-1], True)
        if not unit.is_sweep and block in self._log.closed:  # its iterations can no longer be told
            is_last |= events > self._history.entries_of(block)[-1]
        return np.asarray(events[is_last])

    def _loops_around(self, site: int) -> list[int]:
        """Return the loops around a site, innermost first, and then those around its
        usual caller.
        """
        if site not in self._around:
            self._around[site] = []  # in case it calls itself
            blocks = self._log.sites[site].blocks
            outer = self._loops_at_call(blocks[0]) if blocks else []
            self._around[site] = [*blocks[:0:-1], *outer]
        return self._around[site]

    def _loops_at_call(self, function: int) -> list[int]:
        log, calls = self._log, self._history.entries_of(function)
        places: Counter[tuple[int, int]] = Counter()
        for entry in calls[:: len(calls) // _CALLS_SAMPLED + 1].tolist():
            caller, line = self._history.caller_at(entry)
            if (
                caller
                and (opening := log.site.item(self._history.first_step_of(caller))) != function
            ):
                places[opening, line] += 1
        if not places:
            return []
        (opening, line), _ = places.most_common(1)[0]
        holding = [
            number
            for number, site in enumerate(log.sites)
            if site.kind == "iteration"
            and site.blocks[0] == opening
            and site.line < line <= site.last
        ]
        return self._loops_around(max(holding, key=lambda n: log.sites[n].line, default=opening))

    def _iterations_of(self, loop: int) -> float:
        """Return a loop's average number of iterations."""
        if loop not in self._iterations:
            iterations = self._history.entries_of(loop)
            outer = self._history.entries_of(self._log.sites[loop].blocks[-2])
            self._iterations[loop] = len(iterations) / max(
                len(np.unique(outer.searchsorted(iterations))), 1
            )
        return self._iterations[loop]

    def _node_of(self, loop: int) -> ast.For | None:
        site = self._log.sites[loop]
        nodes = self._usage.functions[site.file, site.function].nodes
        return next((n for n in nodes if isinstance(n, ast.For) and n.lineno == site.line), None)

    def _is_sweep(self, loop: int) -> bool:
        """Return whether it goes over the cells of a grid or the members of a layer, or only loads
        one.
        """
        node, site = self._node_of(loop), self._log.sites[loop]
        if node is None:
            return False
        written = {
            name for inner in self._log.sites if loop in inner.blocks for name in inner.changed
        }
        if isinstance(node.iter, ast.Name) and node.iter.id in written and self._grows(node):
            return False
        return self._is_over_cells(loop) or self._only_loads(node, site)

    def _grows(self, node: ast.For) -> bool:
        calls = (inner for inner in ast.walk(node) if isinstance(inner, ast.Attribute))
        return any(
            c.attr in ("append", "extend") and stem_of(c.value) == stem_of(node.iter) for c in calls
        )

    def _is_over_cells(self, loop: int) -> bool:
        node, site = self._node_of(loop), self._log.sites[loop]
        if node is None or loop in self._events.drawn:
            return False
        coordinates = self._usage.functions[site.file, site.function].coordinates
        over = {stem_of(inner) for inner in ast.walk(node.iter) if isinstance(inner, ast.expr)}
        drawn = {
            name for function, name in self._events.names if function in (site.function, "<module>")
        }
        return bool(names_in(node.target) & coordinates or over & drawn)

    def _only_loads(self, node: ast.For, site: Site) -> bool:
        """Return whether each iteration works only from its item, with no position carried over."""
        inside = [inner for statement in node.body for inner in ast.walk(statement)]
        called = {stem_of(inner.func) for inner in inside if isinstance(inner, ast.Call)}
        if any((site.file, name) in self._usage.functions for name in called):
            return False
        names = [inner for inner in inside if isinstance(inner, ast.Name)]
        first_uses: dict[str, ast.Name] = {}
        for name in sorted(names, key=lambda n: (n.lineno, isinstance(n.ctx, ast.Store))):
            first_uses.setdefault(name.id, name)
        carried = {name for name, use in first_uses.items() if isinstance(use.ctx, ast.Load)}
        carried |= {stem_of(inner.target) for inner in inside if isinstance(inner, ast.AugAssign)}
        carried &= {*site.assigns} - names_in(node.target)
        sites = [self._log.sites[n] for n in (*self._events.moved, *self._events.drawn)]
        pictured = {name for inner in sites if inner.kind != "iteration" for name in inner.names}
        return bool(names_in(node.target) & first_uses.keys()) and not carried & pictured

    def _widens(self, outer: int, inner: int) -> bool:
        """Return whether the outer loop is part of the inner one's sweep, as one over rows is."""
        node, within = self._node_of(outer), self._node_of(inner)
        if node is None or within is None or outer in self._events.drawn:
            return False
        is_near = outer in self._log.sites[inner].blocks
        feeds = is_near and bool(names_in(node.target) & names_in(within.iter))
        is_wide = self._iterations_of(outer) > 4 or self._iterations_of(inner) <= _FAN
        return feeds or (is_near and is_wide and self._is_over_cells(outer))
