"""The loops of a run, and which of them a person would count in.

A *sweep* goes once over cells or members, as a tilt does, so its whole run is one move. Any other
loop *advances*: it carries something from one iteration to the next, and each is a move.
"""

import ast
from collections import Counter
from functools import cache

import numpy as np

from solvers.debugger.history.history import History, spread
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.proposals.source import Loop, Source, names_in

SHORT = 9  # iterations, up to which a loop may be only over neighbours or directions
_CALLS_SAMPLED = 9


class Loops:
    """The loops around each site. A loop is known by the site that begins its iterations.

    A function that calls itself, or that a comprehension calls, is a loop too. `carrying` has the
    loops that are known to carry part of the picture.
    """

    def __init__(self, history: History, source: Source) -> None:
        self._history, self._log, self._source = history, history.log, source
        self.carrying: set[int] = set()
        self._around: dict[int, list[int]] = {}
        self.iterations, self._goes_on = cache(self._iterations), cache(self._goes_on_by_itself)

    def around(self, site: int) -> list[int]:
        """Return the loops around a site, innermost first, and then those around its callers."""
        if site not in self._around:
            self._around[site] = []  # in case of mutual recursion
            blocks = self._log.sites[site].blocks
            if len(blocks) > 1:
                self._around[site] = [*blocks[:0:-1], *self.around(blocks[0])]
            elif blocks:
                self._around[site] = (
                    self._at_calls(site) if site in blocks else self.around(*blocks)
                )
        return self._around[site]

    def _at_calls(self, function: int) -> list[int]:
        history, log, calls = self._history, self._log, self._history.entries_of(function)
        places: Counter[tuple[int, int]] = Counter()
        for entry in spread(calls, _CALLS_SAMPLED):
            caller, line = history.caller_at(entry)
            if caller:
                places[log.site.item(history.first_step_of(caller)), line] += 1
        is_recursive = any(opening == function for opening, _ in places)
        outer: list[int] = []
        for (opening, line), _ in [it for it in places.most_common() if it[0][0] != function][:1]:
            holding = [
                number
                for number, site in enumerate(log.sites)
                if site.kind == "iteration" and site.blocks[0] == opening
                if site.line <= line <= site.last and (line > site.line or not self._is_for(number))
            ]
            outer = self.around(max(holding, key=lambda n: log.sites[n].line, default=opening))
        return [function, *outer] if is_recursive or (len(calls) > 2 and not outer) else outer

    def _node_of(self, loop: int) -> Loop | None:
        site = self._log.sites[loop]
        return self._source.loop_at(site.file, site.line) if site.kind == "iteration" else None

    def _is_for(self, loop: int) -> bool:
        return isinstance(self._node_of(loop), ast.For)

    def carries(self, loop: int, function: str, name: str) -> bool:
        """Return whether each iteration works out a variable from what the last one left."""
        site, node = self._log.sites[loop], self._node_of(loop)
        if site.function != function:
            return False
        return name in (self._source.carried_by(node) if node else site.names)

    def _iterations(self, loop: int) -> float:
        """Return a loop's average number of iterations."""
        entries, blocks = self._history.entries_of(loop), self._log.sites[loop].blocks
        parents = blocks[-2:-1] or self.around(loop)[1:2]
        if not parents:
            return len(entries)
        runs = np.unique(self._history.entries_of(parents[0]).searchsorted(entries))
        return len(entries) / max(len(runs), 1)

    def _goes_on_by_itself(self, loop: int) -> bool:
        """Return whether it is a `while`, only counts, or goes through a list that it adds to."""
        node, history = self._node_of(loop), self._history
        if not isinstance(node, ast.For):
            return True
        inner = (
            it.target for part in node.body for it in ast.walk(part) if isinstance(it, ast.For)
        )
        if names_in(node.target).isdisjoint(names_in(*node.body) - names_in(*inner)):
            # Unless it only repeats something on one row or cell of a sweep.
            outer = (self._node_of(it) for it in self._log.sites[loop].blocks[-2:-1])
            indices = (it.slice for it in ast.walk(node) if isinstance(it, ast.Subscript))
            is_counted = self._counts(self._log.sites[loop].blocks[-2])
            rows = names_in(*(it.target for it in outer if is_counted and isinstance(it, ast.For)))
            return rows.isdisjoint(names_in(*indices))
        return any(
            write_at(history, entry).kind in (WriteKind.APPEND, WriteKind.EXTEND)
            for number, site in enumerate(self._log.sites)
            if site.kind == "write" and loop in site.blocks
            if site.label == getattr(node.iter, "id", None)
            for entry in history.entries_of(number)[:1].tolist()
        )

    def advances(self, loop: int) -> bool:
        return loop in self.carrying or self._goes_on(loop)

    def _is_one_sweep(self, outer: int, inner: int) -> bool:
        """Return whether two loops are over the rows and the columns of one grid."""
        around, within = self._node_of(outer), self._node_of(inner)
        is_near = outer in self._log.sites[inner].blocks
        if not (is_near and isinstance(around, ast.For) and isinstance(within, ast.For)):
            return False
        rows, cols = names_in(around.target), names_in(within.target)
        over = names_in(within.iter) - {"enumerate", "range", "len", "reversed", "list"}
        if len(over) == 1 and over <= rows:
            return True
        parts = (it for it in ast.walk(within) if isinstance(it, ast.expr))
        is_paired = any(rows & (names := names_in(it)) and cols & names for it in parts)
        return is_paired and self._counts(outer) and self._counts(inner)

    def _counts(self, loop: int) -> bool:
        """Return whether a loop's first variable goes up or down by one."""
        history = self._history
        firsts = [history.given_by(entry)[:1] for entry in history.entries_of(loop)[:8].tolist()]
        numbers = [it.atom for first in firsts for it in first if type(it.atom) is int]
        return bool((np.abs(np.diff(numbers)) == 1).any())

    def move_loop(self, site: int, is_whole: bool) -> int | None:
        """Return the loop of which each iteration is a move, for a site that changes the picture.

        The site `is_whole` if it replaces a whole layer. None means that all its loops are one
        sweep.
        """
        loops = [loop for loop in self.around(site) if self.iterations(loop) > 1]
        found, swept = [], SHORT + 1.0 if is_whole else 1.0
        for inner, loop in zip([None, *loops], loops, strict=False):
            is_repeat = swept > SHORT and not (inner and self._is_one_sweep(loop, inner))
            if self.advances(loop) or is_repeat:
                found.append((loop, swept > SHORT))
                continue
            swept *= self.iterations(loop)
            if swept > SHORT:  # a short walk from each cell is part of the sweep
                found = [
                    it for it in found if self.iterations(it[0]) > SHORT or self._is_for(it[0])
                ]
        long = [loop for loop, _ in found if self.iterations(loop) > SHORT]
        for loop, has_sweeps in found:
            if loop in long or not (has_sweeps and long):
                return loop
        return None
