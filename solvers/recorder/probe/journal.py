"""The journal, and the hooks by which a rewritten program adds its calls and variables to it."""

from __future__ import annotations

import marshal
import os
import sys
from collections import Counter

from .budget import Budget
from .encode import Encoder, Known
from .events import COPY, LOOSE, UNSEEN, Events
from .sites import Site
from .values import identity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import FrameType
    from typing import Any

_CHUNK = 4 * 4096  # items; the first chunks are smaller, in case the program is killed
_CALLERS = 60  # unrecorded frames that are searched for the caller
_CHECKPOINT = 65_536  # writes that are left out between two copies of what they changed
_PRINT_COST = 8


class Journal:
    def __init__(self, events: Events, focus: list[str]) -> None:
        self.events, self.budget, self.encoder = events, Budget(focus), Encoder()
        self.encode = self.encoder.encode
        self._items: list[Any] = []
        self._written = self._sites = 0
        self._limit = 4
        self._costs: Counter[int] = Counter()
        self._running: dict[int, int] = {}  # the number of each of Python's frames
        self._identities: dict[int, int] = {}
        self._loose: dict[int, Known] = {}  # objects with writes that were left out
        self._left_out = 0
        self._periodic = self.budget.register(Site("checkpoint", "", 0, ""))
        self._streams: list[int] = []
        self._sizes = 0, 0
        self._notes: set[str] = set()

    def begin(self) -> None:
        self._streams = [os.dup(1), os.dup(2)]  # since a test runner puts others in their place

    def close(self) -> None:
        """Let go of the program's objects, so that they end as they would have."""
        self.budget.close_all()
        self.encoder.known.clear()
        self._loose.clear()

    def add(self, site: int, frame: int, target: int, written: Any) -> None:
        if self.encoder.uncopied or self.encoder.cost:
            self._copy_new(site, frame)
        items = self._items
        items += site, frame, target, written
        if len(items) >= self._limit:
            self.flush()

    def _copy_new(self, site: int, frame: int) -> None:
        encoder = self.encoder
        while encoder.uncopied:
            known = encoder.uncopied.pop()
            self._items += UNSEEN, frame, known.number, (COPY, *encoder.content_of(known))
        self._costs[site] += encoder.cost
        self._limit -= 4 * encoder.cost
        encoder.cost = 0

    def copy(self, site: int, frame: int, known: Known) -> None:
        """Record a change that is only known by its result."""
        self.add(site, frame, known.number, (COPY, *self.encoder.content_of(known)))

    def flush(self) -> None:
        items = self._items[:]
        del self._items[: len(items)]
        if new := self.budget.sites[self._sites :]:
            self._sites += len(new)
            self.events.write("sites", [vars(site) for site in new])
        self.events.write("journal", marshal.dumps(items, 4))
        self._written += len(items) // 4
        self._limit = min(4 + self._written, _CHUNK)
        costs, self._costs = self._costs, Counter()
        for gate in self.budget.spend(Counter(items[::4]), costs):
            self.events.write("closed", gate, self._written)

    def note(self, word: str) -> None:
        if word not in self._notes:
            self._notes.add(word)
            self.events.write("note", word, self._written + len(self._items) // 4)

    def leave_out(self, known: Known) -> None:
        """A write to this object goes unrecorded."""
        if known.number not in self._loose:
            self._loose[known.number] = known
            self._items += UNSEEN, 0, known.number, (LOOSE,)
        self._left_out += 1
        if self._left_out > _CHECKPOINT and self.budget.gates[self._periodic]:
            self.checkpoint(self._periodic, 0)
            self._loose[known.number] = known
            self.add(self._periodic, 0, 0, ())

    def checkpoint(self, site: int, frame: int) -> None:
        """Copy the objects that have changed unrecorded, at this site's cost."""
        loose, self._loose, self._left_out = self._loose, {}, 0
        self.encoder.uncopied += loose.values()
        self._copy_new(site, frame)

    def halted(self, frames: Iterable[tuple[FrameType, int]]) -> int:
        """Read these frames whole, from the outermost. Gives the number of the last."""
        self.checkpoint(UNSEEN, 0)
        caller = called_at = 0
        for frame, line in frames:
            variables = {k: v for k, v in frame.f_locals.items() if k[:2] != "__" and k[0] != "."}
            site = Site("halted", frame.f_code.co_filename, line, frame.f_code.co_name)
            site.names, number = list(variables), next(self.encoder.numbers)
            values = *map(self.encode, variables.values()), caller, called_at
            self.add(self.budget.register(site), number, number, values)
            caller, called_at = number, line
        return caller

    # The hooks. None of them catches an exception, which might be a signal handler's.

    def enter(self, site: int, arguments: tuple[Any, ...], number: int = 0) -> int:
        frame, number = sys._getframe(1), number or next(self.encoder.numbers)
        back, caller, running = frame.f_back, 0, self._running
        for _ in range(_CALLERS):
            if back is None or (caller := running.get(identity(back), 0)):
                break
            back = back.f_back
        if frame.f_code.co_name != "<lambda>":  # which has no way to say that it has raised
            key = self._identities[number] = identity(frame)
            running[key] = number
        line = back.f_lineno if back and caller else 0
        self.add(site, number, number, (*map(self.encode, arguments), caller, line))
        return number

    def leave(self, frame: int) -> None:
        self._running.pop(self._identities.pop(frame, 0), None)

    def bind(self, site: int, frame: int, values: tuple[Any, ...]) -> None:
        for value in values:
            if type(value) is not int:
                values = tuple(map(self.encode, values))
                break
        self.add(site, frame, frame, values)

    def unbind(self, site: int, frame: int, owner: int, count: int) -> None:
        self.add(site, frame, owner, ((...,),) * count)

    def share(self, site: int, frame: int, owner: int, values: tuple[Any, ...]) -> None:
        """Set variables of an outer frame."""
        if owner and self.budget.gates[site]:
            self.add(site, frame, owner, tuple(map(self.encode, values)))

    def named(self, site: int, frame: int, owner: int, value: Any) -> Any:
        self.share(site, frame, owner, (value,))
        return value

    def give(self, site: int, frame: int, value: Any) -> Any:
        """A function returns or yields this value, or a loop is over."""
        if self._loose:
            self.checkpoint(site, frame)
        self.add(site, frame, 0, (self.encode(value),))
        return value

    def printed(self, site: int, frame: int) -> None:
        if self.budget.gates[site]:
            sizes = os.fstat(self._streams[0]).st_size, os.fstat(self._streams[1]).st_size
            self._costs[site] += _PRINT_COST
            self._limit -= 4 * _PRINT_COST
            if sizes != self._sizes:
                self._sizes = sizes
                self.add(site, frame, 0, sizes)
