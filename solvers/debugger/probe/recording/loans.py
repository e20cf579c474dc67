"""Compare what is handed to unrecorded code, before and after that code runs.

A loan is opened before the call or the store, and settled after it. The call itself is left as it
is, so the stack and any traceback are the program's own.
"""

from __future__ import annotations

import sys
from _thread import get_ident
from gc import get_referents

from ....grids.introspection import base_of, identity
from ..encode import SHORT, are_plain, is_code
from .differences import is_same, state_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

    from ..encode import Tracked
    from .journal import Journal

_FURTHEST = 4  # steps into a library's object, in search of the program's containers
_ITEMS_A_WRITE, _BYTES_A_WRITE = 24, 8192  # that take as long to compare as one write to record


class Loan:
    """What one call or store was handed: each tracked object with its state, and each array."""

    def __init__(self, journal: Journal, frame: int) -> None:
        self.frame, self.position, self.thread = frame, journal.position, get_ident()
        self.is_store = False
        self.states: dict[int, tuple[int, Tracked, Any]] = {}  # with its site, by its number
        self.arrays: list[tuple[int, Any, Any]] = []  # with its site and its layout


class Loans:
    """The loans that are `open`, by the identity of Python's frame and then by the call's site."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._encoder, self._budget = journal, journal.encoder, journal.budget
        self.open: dict[int, dict[int, Loan]] = {}
        self._abandoned: set[int] = set()  # objects that were left out with all that they hold

    def lend(self, caller: FrameType, call: int, site: int, frame: int, value: Any) -> None:
        """Note the state of all that unrecorded code can reach from this value."""
        if not self._budget.may_compare(site):
            self._abandon(site, value)
            return
        for tracked, held, state in self._reached(site, value):
            loan = self._loan(caller, call, frame)
            loan.states.setdefault(tracked.number, (site, tracked, state))
            if tracked.base == "array":
                loan.arrays.append((site, held, _layout_of(held)))

    def lend_alone(self, caller: FrameType, call: int, frame: int, tracked: Tracked) -> None:
        """Note the state of an object that code can change, though it cannot change its members."""
        if self._budget.gates[call] or tracked.base == "module":
            self._loan(caller, call, frame).states[tracked.number] = (
                call,
                tracked,
                state_of(tracked),
            )
        else:
            self._journal.leave_out(tracked)

    def may_refer_weakly(self, caller: FrameType, call: int, frame: int) -> None:
        """Note a store into a library's container, which may give the value a weak reference."""
        self._loan(caller, call, frame).is_store = True

    def _loan(self, caller: FrameType, call: int, frame: int) -> Loan:
        loans = self.open.setdefault(identity(caller), {})
        if call not in loans:
            loans[call] = Loan(self._journal, frame)
        return loans[call]

    def _reached(self, site: int, value: Any) -> Iterator[tuple[Tracked, Any, Any]]:
        """Yield each tracked object, what it was reached as (which may be a view of it), and its
        state.
        """
        waiting, seen = [(value, 0)], {}
        while waiting:
            held, steps = waiting.pop()
            if identity(held) in seen or is_code(type(held)):
                continue
            seen[identity(held)] = held
            if tracked := self._encoder.find(held):
                members, steps = state_of(tracked), 0
                yield tracked, held, members
            elif steps < _FURTHEST:
                members = get_referents(held)
                steps += steps > 0 or base_of(type(held)) in (object, None)
            else:
                continue
            cost = 2 + len(members) // (_ITEMS_A_WRITE if type(members) is list else _BYTES_A_WRITE)
            half = len(members) // 2  # a dict's keys may be of one type, and its values of another
            for part in (members[:half], members[half:]) if type(members) is list else ():
                if not are_plain(part):
                    cost += len(part) // 4
                    waiting += [(member, steps) for member in part]
            self._budget.compared(site, cost)

    def _abandon(self, site: int, value: Any) -> None:
        """Mark these objects as stale, since comparing has cost too much at this site."""
        journal, tracked = self._journal, self._encoder.find(value)
        if tracked is None:
            is_small = type(value) in (tuple, list) and len(value) <= SHORT
            for member in value if is_small else ():
                if type(member) is not int and self._encoder.find(member):
                    self._abandon(site, member)
        elif tracked.stale_in_frame and tracked.number in self._abandoned:
            journal.leave_out(tracked)
        else:
            self._abandoned.add(tracked.number)
            for inner, _, _ in self._reached(site, value):
                if inner.base not in ("module", tuple, frozenset):
                    journal.close_gate(site)
                    journal.leave_out(inner)

    def settle(self, call: int = 0) -> None:
        """A hook: compare what was lent to a call that has returned, or to a whole statement."""
        if identity(caller := sys._getframe(1)) in self.open:
            self.settle_in(identity(caller), call)

    def recover(self) -> None:
        """A hook: settle the loans of calls that an exception has cut short."""
        running, frame = set(), sys._getframe(1).f_back
        while frame:
            running.add(identity(frame))
            frame = frame.f_back
        for key, loans in self.open.copy().items():
            is_ours = any(loan.thread == get_ident() for loan in loans.copy().values())
            if is_ours and key not in running:
                self.settle_in(key)

    def settle_all(self) -> None:
        for key in list(self.open):
            self.settle_in(key)

    def settle_in(self, key: int, call: int = 0) -> None:
        loans = self.open.get(key, {})
        for site in [call] if call else list(loans):
            if loan := loans.pop(site, None):
                self._compare(site, loan)
        if not loans:
            self.open.pop(key, None)

    def _compare(self, call: int, loan: Loan) -> None:
        journal = self._journal
        if loan.is_store:
            journal.lifetimes.inspect_all()
        for site, tracked, before in loan.states.values():
            if tracked.held is None:
                continue
            journal.lifetimes.inspect(tracked)
            if not is_same(before, state_of(tracked)):
                self._budget.has_written[call] = True
                journal.changed(site, loan.frame, tracked, before, loan.position)
        for site, array, layout in loan.arrays:
            if _layout_of(array) != layout:
                journal.variables.reread_holders(site, loan.frame, array)


def _layout_of(array: Any) -> Any:
    return (array.shape, array.strides, array.dtype) if base_of(type(array)) == "array" else None
