"""The probes' budgets, and the file of events that they write.

Budgets are counts, never times, so that a run repeats. The file is marshalled lists of tuples:

    ("pid", n)   ("file", path, source)   ("site", path, fields)   ("opened", path)
    ("grid", snapshot)   ("stack", caller, path, line, function)   each numbered from 0, in order
    ("hit", site, stack, frame, [(name, grid, how)], variables, output)
    ("closed", site, why)   ("note", text)   ("end", how, stack, variables)
"""

from __future__ import annotations

import marshal
import os
import sys
from _thread import RLock, get_ident

from .snapshot import cells_in, flat_grid_of, grid_of, grids_in, owners_of
from .values import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .rewrite import Site

EVENTS, CELLS = 150_000, 60_000_000  # for the whole run
_HITS, _REPEATS, _STALE = 2000, 5000, 200  # for a site: with news, without, and in a row with none
_SITE_CELLS, _FEW = 400_000, 30  # and ten times the cells in its first few hits
_FOCUS = 20  # times as much
_SMALL_INPUT = 4000  # bytes
_LINES = {True: 20_000, False: 200}  # with a small input and without: lines recorded in all,
_MISSES = {True: 64, False: 12}  # after that, hits in a row with no grid,
_MID_LOOP = {True: 200, False: 24}  # and looks at a grid that a loop is still changing
_FLUSH, _TABLES = 200, ("site", "span", "tally")

VALUE, HELD, CHANGED = range(3)  # how a grid was come by


class Budget:
    def __init__(self, site: Site, share: float) -> None:
        self.site, self.share = site, share
        self.hits = self.repeats = self.misses = self.cells = 0
        self.stale = self.grids = 0  # hits since any new grid was seen, and how many there were
        self.last: object = None
        self.dull: dict[str, int] = {}  # for each name, its looks in a row that found nothing new

    @property
    def looks(self) -> int:
        return self.hits + self.repeats


class Recorder:
    def __init__(self, descriptor: int, focus: list[str]) -> None:
        self.descriptor, self.focus = descriptor, focus
        self.gates: list[bool] = []
        self.files: set[str] = set()
        self.input_bytes = 0
        self._budgets: list[Budget] = []
        self._grids: dict[Any, int] = {}
        self._stacks: dict[tuple[Any, ...], int] = {}
        self._waiting: list[tuple[Any, ...]] = []
        self._events = self._lines = self._cells = 0
        self._written = (0, 0)
        self._callers: tuple[object, int] = (None, -1)
        self._lock, self._thread = RLock(), get_ident()
        self._notes: set[str] = set()

    def write(self, *event: Any) -> None:
        self._waiting.append(event)
        if len(self._waiting) >= _FLUSH or (self._events < _FLUSH and event[0] not in _TABLES):
            self.flush()

    def note(self, text: str) -> None:
        if text not in self._notes:
            self._notes.add(text)
            self.write("note", text)

    def flush(self) -> None:
        events, self._waiting = self._waiting, []
        if self.descriptor >= 0:
            os.write(self.descriptor, marshal.dumps(events, 4))

    def register(self, path: str, site: Site) -> int:
        share = 1 if not self.focus else _FOCUS if site.function in self.focus else 0.1
        self._budgets.append(Budget(site, share))
        self.gates.append(self.descriptor >= 0 and self._events < EVENTS)
        self.write("site", path, vars(site))
        return len(self.gates) - 1

    def close_all(self) -> None:
        self.gates[:] = [False] * len(self.gates)

    def hit(self, number: int, value: Any, variables: Any = None) -> Any:
        """Called by an open probe. It returns the value, and never raises for a fault of ours."""
        try:
            with self._lock:
                self._hit(number, value, variables, sys._getframe(1))
        except Exception:  # such as a set that another thread is changing, or no stack left
            self.gates[number] = False
        return value

    def _hit(self, number: int, value: Any, given: Any, frame: FrameType) -> None:
        budget = self._budgets[number]
        site, is_small = budget.site, self.input_bytes <= _SMALL_INPUT
        variables = frame.f_locals if given is None else given
        try:
            found = self._look(budget, value, variables, frame, is_small)
            # A call's arguments are always noted, since its result is named by them.
            is_news = bool(found) and (found != budget.last or site.kind in ("return", "yield"))
            free = self._lines < _LINES[is_small] or budget.share > 1
            budget.misses = 0 if found or site.kind == "print" else budget.misses + 1
            is_line = site.kind != "store" and (free or budget.looks < _MISSES[is_small])
            if is_news or is_line or site.kind == "print" or (found and site.kind == "entry"):
                texts = spelt(variables) if is_news or is_line else None
                if texts is not None and site.kind == "return":
                    texts["return"] = brief(value)
                self._lines += not is_news
                if self._lines == _LINES[is_small] and not is_news:
                    self.write("closed", -1, "lines")
                self._emit(number, self.stack_of(frame, site.line), id(frame), found, texts)
        finally:
            if type(variables) is dict and given is None and frame.f_code.co_flags & 1:
                variables.clear()  # or this copy would keep the values alive
        budget.last = found or budget.last
        budget.hits, budget.repeats = budget.hits + is_news, budget.repeats + (not is_news)
        budget.stale = (budget.stale + 1) * (budget.grids == len(self._grids))
        budget.grids = len(self._grids)
        self._close_if_spent(number, budget, free, is_small)

    def _look(
        self, budget: Budget, value: Any, variables: Any, frame: FrameType, is_small: bool
    ) -> list[tuple[str, int, int]]:
        site, scopes = budget.site, (variables, frame.f_globals)
        looks = [(site.label, value, VALUE)] if site.label else []
        looks += [(name, variables.get(name, scopes[1].get(name)), VALUE) for name in site.names]
        # A grid that a loop is changing is looked at for a few turns; on a large input, a few
        # of an inner loop's ends.
        is_early = site.loop and site.kind != "return"
        turns = _MID_LOOP[is_small] * budget.share if is_small or site.kind == "loop" else 0
        if not is_early or budget.looks < turns:
            for name in site.changed:
                held = variables.get(name, scopes[1].get(name))
                looks += [(*each, CHANGED) for each in [(name, held), *owners_of(held, variables)]]
        found = []
        for name, held, how in looks:
            patience = _MISSES[is_small] * (2 if how == CHANGED else 1)
            if type(held) is int or budget.dull.get(name, 0) > patience:
                continue
            grids = list(grids_in(name, held))
            if not grids and (flat := flat_grid_of(name, held, scopes)):
                grids = [(name, flat)]
            known = len(self._grids)
            for label, grid in grids:
                budget.cells += cells_in(grid)
                index = self.number_of(grid)
                if len(grids) <= 2 or index >= known:  # of many, only the new ones are of interest
                    found.append((label, index, how if len(grids) <= 2 else HELD))
            is_dull = not grids or (len(grids) > 2 and len(self._grids) == known)
            budget.dull[name] = (budget.dull.get(name, 0) + 1 + len(grids) // 20) * is_dull
        return found

    def _close_if_spent(self, number: int, budget: Budget, free: bool, is_small: bool) -> None:
        why, site, share = "", budget.site, budget.share
        is_stale = (
            budget.stale > _STALE * share and not free and site.kind not in ("store", "print")
        )
        if budget.hits > _HITS * share or budget.repeats > _REPEATS * share or is_stale:
            why = "hits" if budget.last or budget.site.kind == "print" else "lines"
        elif budget.cells > _SITE_CELLS * share * (10 if budget.looks < _FEW else 1):
            why = "cells"
        elif budget.misses >= _MISSES[is_small] and not free and site.gate is None:
            # An entry shares its gate with the returns, which may give grids of their own.
            mates = [each for each in self._budgets[number:][:60] if each.site.gate == number]
            why = "" if any(m.last and m.misses < _MISSES[is_small] for m in mates) else "dull"
        gate = number if site.gate is None else site.gate
        if why and self.gates[gate]:
            self.gates[gate] = False
            self.write("closed", gate, why)
        if self._events >= EVENTS or self._cells >= CELLS:
            self.close_all()
            self.write("closed", number, "all")

    def number_of(self, grid: Any) -> int:
        number = self._grids.get(grid)
        if number is None:
            number = self._grids[grid] = len(self._grids)
            self._cells += cells_in(grid) * (16 if grid[0] == "array" else 1) // 2
            self.write("grid", grid)
        return number

    def _emit(self, number: int, stack: int, frame: int, found: Any, texts: Any) -> None:
        output = None
        if get_ident() != self._thread:
            self.note("threads")
        if self._budgets[number].site.kind in ("print", "entry") or found or self._events < _FLUSH:
            written = os.fstat(1).st_size, os.fstat(2).st_size
            output, self._written = written if written != self._written else None, written
        self._events += 1
        self.write("hit", number, stack, frame, found, texts, output)

    def stack_of(self, frame: Any, line: int) -> int:
        """The number of the chain of the user's own calls that leads to this line."""
        back = frame.f_back
        key = (
            frame.f_code,
            back and (back.f_lasti, back.f_code, back.f_back and back.f_back.f_lasti),
        )
        if self._callers[0] != (id(frame), key):
            callers = []
            while back:
                if back.f_code.co_filename in self.files and back.f_lasti > 0:
                    callers.append(back)
                back = back.f_back
            stack = -1
            for caller in reversed(callers):
                stack = self.stack_on(stack, caller, caller.f_lineno)
            self._callers = (id(frame), key), stack
        return self.stack_on(self._callers[1], frame, line)

    def stack_on(self, caller: int, frame: Any, line: int) -> int:
        return self.stack_at(caller, frame.f_code.co_filename, line, frame.f_code.co_name)

    def stack_at(self, *key: Any) -> int:
        if key not in self._stacks:
            self._stacks[key] = len(self._stacks)
            self.write("stack", *key)
        return self._stacks[key]

    def frame(self, value: Any, stack: int, variables: Any) -> bool:
        """Note what a generator has yielded: a grid, or a grid and a caption."""
        caption = ""
        if type(value) in (tuple, list) and len(value) == 2 and type(value[1]) is str:
            first, second = value
            are_rows = type(first) is str and "\n" not in first and len(first) == len(second)
            value, caption = (value, "") if are_rows else value
        grid = grid_of(value, sure=True) or next((g for _, g in grids_in("", value)), None)
        self._events += 1
        number = self.number_of(grid) if grid else None
        self.write("frame", number, caption if grid else brief(value), stack, spelt(variables))
        return self._cells < CELLS


def spelt(variables: Any) -> dict[str, str]:
    texts = {name: brief(value) for name, value in variables.items() if name[:2] != "__"}
    return {name: text for name, text in texts.items() if text and name[:1] != "."}
