"""The journal, and the hooks by which a rewritten program adds its calls and variables to it."""

from __future__ import annotations

import marshal
import os
import sys
from _collections import _count_elements  # type: ignore[import-not-found]
from _thread import get_ident

from ....grids.introspection import identity, inherited
from ..encode import NOTHING, Encoder, Tracked
from ..events import COPY, STALE, UNSEEN, EventWriter
from ..sites import Site
from .budget import JournalBudget
from .differences import difference
from .growth import GrowthWatcher
from .indexing import IndexSampler
from .lifetimes import Lifetimes
from .loans import Loans
from .variables import FrameReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CHUNK = 4 * 4096  # items; the first chunks are smaller, in case the program is killed
_CALLERS = range(60)  # unrecorded frames that are searched for the caller
_CHECKPOINT = 65_536  # writes that are left out between two copies of what they changed


class Journal:
    """The list of entries, which is written out in chunks.

    An entry is four items, as `events.py` describes. The methods from `enter` on are hooks.
    """

    def __init__(self, events: EventWriter, focus: list[str]) -> None:
        self.events, self.budget, self.encoder = events, JournalBudget(focus), Encoder()
        self.encode = self.encoder.encode
        self.proxy: Any = None  # the hook that gives one for a container
        self.proxy_classes: dict[int, Any] = {}  # by the identity of a container's type
        self.in_place: set[int] = set()  # sites such as `rows[0] += more`, which change the row
        self.lifetimes, self.growth = Lifetimes(self), GrowthWatcher(self)
        self.loans, self.variables = Loans(self), FrameReader(self)
        self.indexing = IndexSampler(self)
        self.needs_checks = False  # whether `lifetimes` or `growth` has anything to check
        self._items: list[Any] = []
        self._written = self._sites = 0
        self._limit = 4
        self._costs: dict[int, int] = {}
        self.running: dict[int, int] = {}  # the number of each of Python's frames
        self._identities: dict[int, int] = {}
        self._stale: dict[int, Tracked] = {}  # objects with writes that were left out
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
        self.lifetimes.watched.clear()
        for tracked in list(self.encoder.tracked.values()):
            self.drop(tracked)

    def drop(self, tracked: Tracked) -> None:
        self._stale.pop(tracked.number, None)
        self.encoder.drop(tracked)

    def forget_types(self) -> None:
        self.budget.trust_nothing()
        self.proxy_classes.clear()
        self.encoder.forget_types()

    def add(self, site: int, frame: int, target: int, written: Any) -> None:
        """Append an entry, after a first copy of each new object that it refers to."""
        encoder = self.encoder
        if encoder.finalizable:
            self._note_finalizable(encoder.numbered.get(target))
        if encoder.uncopied or encoder.cost:
            self._copy_new(site, frame)
        if self.needs_checks and site != UNSEEN:
            self.growth.check()
        items = self._items
        items += site, frame, target, written
        if len(items) >= self._limit:
            self.flush()
        if self.lifetimes.watched and site != UNSEEN:
            self.lifetimes.check()

    def _note_finalizable(self, holder: Tracked | None) -> None:
        finalizable, self.encoder.finalizable = self.encoder.finalizable, []
        if holder:
            self.lifetimes.stored(holder, finalizable)

    def _copy_new(self, site: int, frame: int) -> None:
        encoder = self.encoder
        while encoder.uncopied:
            tracked = encoder.uncopied.pop()
            if tracked.held is None:
                continue
            try:
                self._items += UNSEEN, frame, tracked.number, (COPY, *encoder.content_of(tracked))
            except BaseException:  # a signal handler's, which must not cost us the copy
                encoder.uncopied.append(tracked)
                raise
            if encoder.finalizable:
                self._note_finalizable(tracked)
            if (kind := type(tracked.held)) is not list and kind is not dict:
                self.lifetimes.inspect(tracked)
                if tracked.base is dict and inherited(kind, "default_factory"):
                    self.growth.watch(tracked)
        self._charge(site, encoder.cost)
        encoder.cost = 0

    def _charge(self, site: int, cost: int) -> None:
        self._costs[site] = self._costs.get(site, 0) + cost
        self._limit -= cost

    def copy(self, site: int, frame: int, tracked: Tracked) -> None:
        self.add(site, frame, tracked.number, (COPY, *self.encoder.content_of(tracked)))
        if self._stale.pop(tracked.number, None):
            tracked.stale_in_frame = 0

    def has_changed(self, tracked: Tracked, position: int) -> bool:
        """Return whether an entry since this position may have written to it, as a
        callback's can.
        """
        start = 4 * (position - self._written)
        return start < 0 or tracked.number in self._items[start + 2 :: 4]

    def reread(self, tracked: Tracked) -> None:
        """Copy an object again, in an entry that is no step."""
        if tracked.held is not None:
            self.copy(UNSEEN, 0, tracked)

    def changed(
        self, site: int, frame: int, tracked: Tracked, before: Any = None, position: int = 0
    ) -> None:
        """Record a change that is only known by its result, and perhaps its state at a position."""
        if before is not None and tracked.base != "module" and self.has_changed(tracked, position):
            before = None
        if tracked.is_ordered_alike:  # anything may have been put into it
            tracked.is_ordered_alike = None
        if tracked.base == "module":
            self.variables.reread_module(site, frame, tracked, before)
        elif not self.budget.gates[site]:
            self.leave_out(tracked)
        elif write := difference(self.encoder, tracked, before):
            self.add(site, frame, tracked.number, write)
        else:
            self.copy(site, frame, tracked)

    def flush(self) -> None:
        """Write out the entries so far, and charge them to the budget.

        Nothing is dropped until it is written, since a signal's handler may raise anywhere.
        """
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
        self.indexing.flush()
        entries: dict[int, int] = {}
        _count_elements(entries, items[::4])
        costs, self._costs = self._costs, {}
        for gate in self.budget.spend(entries, costs):
            self.events.write("closed", gate, self._written)
        self._work += count // 4 + sum(costs.values())
        if self._work > len(self.encoder.tracked) and not self.encoder.uncopied:
            self._work = 0
            self.lifetimes.release(self.encoder.tracked)

    def close_gate(self, site: int) -> None:
        if self.budget.gates[site]:
            self.budget.gates[site] = False
            self.events.write("closed", site, self.position)

    def note(self, word: str) -> None:
        if word not in self._notes:
            self._notes.add(word)
            self.events.write("note", word, self.position)

    def leave_out(self, tracked: Tracked) -> None:
        """Note that a write to this object is going unrecorded."""
        self._left_out += 1
        if self._left_out > _CHECKPOINT and self.checkpoint_if_due(self._periodic, 0):
            self.add(self._periodic, 0, 0, ())
        if not tracked.stale_in_frame:
            self._stale[tracked.number] = tracked
            self.mark_stale(tracked)
        tracked.stale_in_frame = self._newest

    def mark_stale(self, tracked: Tracked) -> None:
        self._items += UNSEEN, 0, tracked.number, (STALE,)

    def checkpoint_if_due(self, site: int, frame: int) -> bool:
        """Make a checkpoint if one is needed and the budget allows it. Return whether it did."""
        left_out, self._left_out = self._left_out, 0
        if not self._stale or not self.budget.may_checkpoint(site, left_out):
            return False
        self.budget.checkpointed(site, self.checkpoint(frame))
        return True

    def checkpoint(self, frame: int) -> int:
        """Copy the objects that have changed unrecorded in this frame's time, and return the cost.

        A write from before it began may still be to come, as in `rows.append(make_row())`.
        """
        due = [tracked for tracked in self._stale.values() if tracked.stale_in_frame >= frame]
        self.encoder.cost += len(self._stale) // 16
        self.encoder.uncopied += due
        for tracked in due:
            self._stale.pop(tracked.number, None)
            tracked.stale_in_frame = 0
        spent = self._costs.get(UNSEEN, 0)
        self._copy_new(UNSEEN, frame)
        return self._costs.get(UNSEEN, 0) - spent

    # The hooks. None of them catches an exception, which might be a signal handler's.

    def enter(self, site: int, arguments: tuple[Any, ...], number: int = 0) -> int:
        """Record the start of a call or a module, and return the new frame's number.

        `number` is a module's own, or else -1 for a lambda, which never calls `leave`.
        """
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
            module = Tracked(number, frame.f_globals, "module")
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
        """Record the values that a statement has given to its site's variables."""
        for value in values:
            if type(value) is not int:
                self.add(site, frame, frame, tuple(map(self.encode, values)))
                return
        if self.needs_checks:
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
        """Record the value of a `:=`, and return it."""
        self.share(site, frame, owner, (value,))
        return value

    def give(self, site: int, frame: int, value: Any) -> Any:
        """Record that a function returns or yields this value, or that a loop is over."""
        if self._stale:
            self.checkpoint_if_due(site, frame)
        self.add(site, frame, 0, (self.encode(value),))
        return value

    def printed(self, site: int, frame: int) -> None:
        """Record how much output there is, if that has changed."""
        if self.lifetimes.watched:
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
