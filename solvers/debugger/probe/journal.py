"""The journal, and the hooks by which a rewritten program adds its calls and variables to it."""

from __future__ import annotations

import marshal
import os
import sys
from _collections import _count_elements  # type: ignore[import-not-found]
from _thread import get_ident

from .budget import Budget
from .differences import difference
from .encode import NOTHING, Encoder, Known
from .events import COPY, LOOSE, UNSEEN, EventWriter
from .growth import Growth
from .lifetimes import Lifetimes
from .loans import Loans
from .sites import Site
from .values import identity, inherited
from .variables import Variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CHUNK = 4 * 4096  # items; the first chunks are smaller, in case the program is killed
_CALLERS = range(60)  # unrecorded frames that are searched for the caller
_CHECKPOINT = 65_536  # writes that are left out between two copies of what they changed


class Journal:
    def __init__(self, events: EventWriter, focus: list[str]) -> None:
        self.events, self.budget, self.encoder = events, Budget(focus), Encoder()
        self.encode = self.encoder.encode
        self.stand_in: Any = None  # the hook that gives one for a container
        self.stand_ins: dict[int, Any] = {}  # their classes, by the identity of a container's type
        self.in_place: set[int] = set()  # sites such as `rows[0] += more`, which change the row
        self.lifetimes, self.growth = Lifetimes(self), Growth(self)
        self.loans, self.variables = Loans(self), Variables(self)
        self.is_watching = False  # whether `lifetimes` or `growth` has anything to check
        self._items: list[Any] = []
        self._written = self._sites = 0
        self._limit = 4
        self._costs: dict[int, int] = {}
        self.running: dict[int, int] = {}  # the number of each of Python's frames
        self._identities: dict[int, int] = {}
        self._loose: dict[int, Known] = {}  # objects with writes that were left out
        self._left_out = 0
        self._work = 0  # since objects were last released, which is to take less
        self._newest = 1  # the number of the last frame to begin
        self._periodic = self.budget.register(Site("checkpoint", "", 0, ""))
        self._streams = _streams()  # now, since a test runner puts others in their place
        self._sizes = [0] * len(self._streams)
        self._thread = get_ident()
        self._notes: set[str] = set()

    @property
    def position(self) -> int:
        """How many entries it has."""
        return self._written + len(self._items) // 4

    def close(self) -> None:
        """Let go of the program's objects, so that they end as they would have."""
        self.budget.close_all()
        self.loans.open.clear()
        self.encoder.namespaces.clear()
        self.encoder.uncopied.clear()
        self.drop_all()
        self.forget_types()

    def drop_all(self) -> None:
        self.lifetimes.delicate.clear()
        for known in list(self.encoder.known.values()):
            self.drop(known)

    def drop(self, known: Known) -> None:
        self._loose.pop(known.number, None)
        self.encoder.drop(known)

    def forget_types(self) -> None:
        self.budget.trust_nothing()
        self.stand_ins.clear()
        self.encoder.forget_types()

    def add(self, site: int, frame: int, target: int, written: Any) -> None:
        encoder = self.encoder
        if encoder.suspects:
            self._clear_suspects(encoder.numbered.get(target))
        if encoder.uncopied or encoder.cost:
            self._copy_new(site, frame)
        if self.is_watching and site != UNSEEN:
            self.growth.check()
        items = self._items
        items += site, frame, target, written
        if len(items) >= self._limit:
            self.flush()
        if self.lifetimes.delicate and site != UNSEEN:
            self.lifetimes.check()

    def _clear_suspects(self, holder: Known | None) -> None:
        suspects, self.encoder.suspects = self.encoder.suspects, []
        if holder:
            self.lifetimes.stored(holder, suspects)

    def _copy_new(self, site: int, frame: int) -> None:
        encoder = self.encoder
        while encoder.uncopied:
            known = encoder.uncopied.pop()
            if known.held is None:
                continue
            try:
                self._items += UNSEEN, frame, known.number, (COPY, *encoder.content_of(known))
            except BaseException:  # a signal handler's, which must not cost us the copy
                encoder.uncopied.append(known)
                raise
            if encoder.suspects:
                self._clear_suspects(known)
            if (kind := type(known.held)) is not list and kind is not dict:
                self.lifetimes.inspect(known)
                if known.base is dict and inherited(kind, "default_factory"):
                    self.growth.watch(known)
        self._charge(site, encoder.cost)
        encoder.cost = 0

    def _charge(self, site: int, cost: int) -> None:
        self._costs[site] = self._costs.get(site, 0) + cost
        self._limit -= cost

    def copy(self, site: int, frame: int, known: Known) -> None:
        self.add(site, frame, known.number, (COPY, *self.encoder.content_of(known)))
        if self._loose.pop(known.number, None):
            known.loose_in = 0

    def has_changed(self, known: Known, position: int) -> bool:
        """Whether an entry since this position may have written to it, as a callback's can."""
        start = 4 * (position - self._written)
        return start < 0 or known.number in self._items[start + 2 :: 4]

    def reread(self, known: Known) -> None:
        """Copy it again, as no step."""
        if known.held is not None:
            self.copy(UNSEEN, 0, known)

    def changed(
        self, site: int, frame: int, known: Known, before: Any = None, position: int = 0
    ) -> None:
        """Record a change that is only known by its result, and perhaps its state at a position."""
        if before is not None and known.base != "module" and self.has_changed(known, position):
            before = None
        if known.is_ordered_alike:  # anything may have been put into it
            known.is_ordered_alike = None
        if known.base == "module":
            self.variables.reread_module(site, frame, known, before)
        elif not self.budget.gates[site]:
            self.leave_out(known)
        elif write := difference(self.encoder, known, before):
            self.add(site, frame, known.number, write)
        else:
            self.copy(site, frame, known)

    def flush(self) -> None:
        """Nothing is dropped until it is written, since a signal's handler may raise anywhere."""
        first, items = self._written, self._items[:]
        if new := self.budget.sites[self._sites :]:
            self.events.write("sites", [vars(site) for site in new], self._sites)
            self._sites += len(new)
        self.events.write("journal", marshal.dumps(items, 4), first)
        count = len(items)
        if self._written != first:  # another thread has written them
            return
        del self._items[:count]
        self._written += count // 4
        self._limit = min(4 + self._written, _CHUNK)
        entries: dict[int, int] = {}
        _count_elements(entries, items[::4])
        costs, self._costs = self._costs, {}
        for gate in self.budget.spend(entries, costs):
            self.events.write("closed", gate, self._written)
        self._work += count // 4 + sum(costs.values())
        if self._work > len(self.encoder.known) and not self.encoder.uncopied:
            self._work = 0
            self.lifetimes.release(self.encoder.known)

    def close_gate(self, site: int) -> None:
        if self.budget.gates[site]:
            self.budget.gates[site] = False
            self.events.write("closed", site, self.position)

    def note(self, word: str) -> None:
        if word not in self._notes:
            self._notes.add(word)
            self.events.write("note", word, self.position)

    def leave_out(self, known: Known) -> None:
        """A write to this object goes unrecorded."""
        self._left_out += 1
        if self._left_out > _CHECKPOINT:
            self._left_out = 0
            if self.budget.gates[self._periodic]:
                self.checkpoint(self._periodic, 0)
                self.add(self._periodic, 0, 0, ())
        if not known.loose_in:
            self._loose[known.number] = known
            self.mark_loose(known)
        known.loose_in = self._newest

    def mark_loose(self, known: Known) -> None:
        self._items += UNSEEN, 0, known.number, (LOOSE,)

    def checkpoint(self, site: int, frame: int) -> None:
        """Copy the objects that have changed unrecorded in this frame's time, at this site's cost.

        A write from before it began may still be to come, as in `rows.append(make_row())`.
        """
        due = [known for known in self._loose.values() if known.loose_in >= frame]
        self.encoder.cost += len(self._loose) // 16
        self.encoder.uncopied += due
        for known in due:
            self._loose.pop(known.number, None)
            known.loose_in = 0
        self._copy_new(site, frame)

    # The hooks. None of them catches an exception, which might be a signal handler's.

    def enter(self, site: int, arguments: tuple[Any, ...], number: int = 0) -> int:
        """`number` is a module's own, or else -1 for a lambda, which never calls `leave`."""
        frame, is_left = sys._getframe(1), number >= 0
        is_module = number > 0
        back, caller, running = frame.f_back, 0, self.running
        for _ in _CALLERS:
            if back is None or (caller := running.get(identity(back), 0)):
                break
            back = back.f_back
        if not caller and get_ident() != self._thread:
            self.note("threads")
        number = self._newest = number if is_module else next(self.encoder.numbers)
        if is_module:
            module = Known(number, frame.f_globals, "module")
            self.encoder.namespaces[identity(module.held)] = module
        if is_left:
            key = self._identities[number] = identity(frame)
            running[key] = number
        line = (back.f_lineno or 0) if back and caller else 0
        self.add(site, number, number, (*map(self.encode, arguments), caller, line))
        return number

    def leave(self, frame: int) -> None:
        self.running.pop(key := self._identities.pop(frame, 0), None)
        if key in self.loans.open:
            self.loans.settle_in(key)

    def bind(self, site: int, frame: int, values: tuple[Any, ...]) -> None:
        for value in values:
            if type(value) is not int:
                self.add(site, frame, frame, tuple(map(self.encode, values)))
                return
        if self.is_watching:
            self.add(site, frame, frame, values)
            return
        items = self._items  # as in `add`, but this is the commonest entry by far
        items += site, frame, frame, values
        if len(items) >= self._limit:
            self.flush()

    def unbind(self, site: int, frame: int, owner: int) -> None:
        if owner and self.budget.gates[site]:
            self.add(site, frame, owner, (NOTHING,))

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
        if self.lifetimes.delicate:
            self.lifetimes.check()
        if self.budget.gates[site]:
            sizes = [os.fstat(stream).st_size for stream in self._streams]
            self._charge(site, 1)
            if sizes != self._sizes:
                self._sizes = sizes
                self.add(site, frame, 0, tuple(sizes))


def _streams() -> list[int]:
    try:
        return [os.dup(1), os.dup(2)]
    except OSError:
        return []
