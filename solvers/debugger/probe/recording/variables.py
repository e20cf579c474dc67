"""Read variables straight from Python's frames, where no statement's hook has seen them change."""

from __future__ import annotations

import sys
from _operator import is_
from itertools import repeat

from ....grids.introspection import identity
from ..encode import NOTHING
from ..rewriting.nodes import FRAME
from ..sites import Site
from .differences import state_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from ..encode import Tracked
    from .journal import Journal

_HALTED = 2000  # frames that are read at each end of a deeper stack


class FrameReader:
    """Records variables by looking at frames and modules."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._encoder = journal, journal.encoder
        self._sites: dict[tuple[Any, ...], int] = {}

    def halted(self, frames: list[tuple[FrameType, int]]) -> int:
        """Record these frames whole, outermost first, and return the number of the innermost."""
        journal = self._journal
        journal.checkpoint(0)
        if len(frames) > 2 * _HALTED:
            journal.note("deep")
            frames = frames[:_HALTED] + frames[-_HALTED:]
        caller = called_at = 0
        for frame, line in frames:
            variables = {k: v for k, v in frame.f_locals.items() if _is_shown(k)}
            site = Site("halted", frame.f_code.co_filename, line, frame.f_code.co_name)
            site.names, number = list(variables), next(self._encoder.numbers)
            values = *map(journal.encode, variables.values()), caller, called_at
            journal.add(journal.budget.register(site), number, number, values)
            caller, called_at = number, line
        return caller

    def reread_module(self, site: int, frame: int, module: Tracked, before: list[Any]) -> None:
        """Record the variables that were set or deleted through the module or its dict."""
        half, now = len(before) // 2, module.held.copy()
        old = dict(zip(before[:half], before[half:]))
        changed = {k: v for k, v in now.items() if k not in old or old[k] is not v}
        self._set(site, frame, module.number, changed, [k for k in old if k not in now])

    def reread_holders(self, site: int, frame: int, array: Any) -> None:
        """Record every reference to a reshaped array again, since each includes the shape."""

        def holds(value: Any) -> bool:
            return value is array or (type(value) is tuple and any(map(holds, value)))

        for tracked in [*self._encoder.tracked.values(), *self._encoder.namespaces.values()]:
            members = state_of(tracked) if tracked.base != "array" else ()
            if tracked.base == "module":
                found = {k: v for k, v in tracked.held.copy().items() if holds(v)}
                self._set(site, frame, tracked.number, found, [])
            elif any(map(is_, members, repeat(array))) or any(map(holds, members)):
                self._journal.reread(tracked)
        running: FrameType | None = sys._getframe()
        while running:
            number = self._journal.running.get(identity(running))
            if number and running.f_locals is not running.f_globals:
                variables, outer = running.f_locals, running.f_code.co_freevars
                found = {k: v for k, v in variables.items() if holds(v) and k not in outer}
                self._set(site, frame, number, found, [])
                if type(variables) is dict:  # a copy that the frame keeps, with all that is in it
                    variables.clear()
            running = running.f_back

    def _set(
        self, at: int, frame: int, owner: int, values: dict[Any, Any], gone: list[Any]
    ) -> None:
        written = {k: self._journal.encode(v) for k, v in values.items() if _is_shown(k)}
        written |= dict.fromkeys(filter(_is_shown, gone), NOTHING)
        if not written:
            return
        budget, key = self._journal.budget, (at, *written)
        if key not in self._sites:
            place = budget.sites[at]
            site = Site("shared", place.file, place.line, place.function)
            site.blocks, site.names = place.blocks, list(written)
            self._sites[key] = budget.register(site)
        if budget.gates[self._sites[key]]:
            self._journal.add(self._sites[key], frame, owner, tuple(written.values()))


def without_ours(listed: Any) -> Any:
    """A hook for what `locals()`, `vars()` or `dir()` gives, which would show our own variables."""
    names = listed if type(listed) is dict or type(listed) is list else ()
    remove: Any = list.remove if type(listed) is list else dict.pop
    for name in [it for it in names if type(it) is str and it.startswith(FRAME)]:
        remove(listed, name)
    return listed


def _is_shown(name: Any) -> bool:
    return type(name) is str and name.isidentifier() and not name.startswith("__")
