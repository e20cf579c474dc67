"""Compare what is handed to unrecorded code, before and after that code runs.

A loan is opened before the call or the store, and settled after it. The call itself is left as it
is, so the stack and any traceback are the program's own.
"""

from __future__ import annotations

import sys
from _thread import get_ident
from gc import get_referents

from .differences import is_same, state_of
from .encode import SHORT, are_plain, is_code
from .values import base_of, identity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

    from .encode import Known
    from .journal import Journal

_FURTHEST = 4  # steps into a library's object, in search of the program's containers
_ITEMS_A_WRITE, _BYTES_A_WRITE = 24, 8192  # that take as long to compare as one write to record


class Loan:
    """What one call or store was handed: each known object with its state, and each array."""

    def __init__(self, journal: Journal, frame: int) -> None:
        self.frame, self.position, self.thread = frame, journal.position, get_ident()
        self.is_store = False
        self.states: dict[int, tuple[int, Known, Any]] = {}  # with its site, by its number
        self.arrays: list[tuple[int, Any, Any]] = []  # with its site and its layout


class Loans:
    """`open` has the loans by the identity of Python's frame, and then by the call's site."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._encoder, self._budget = journal, journal.encoder, journal.budget
        self.open: dict[int, dict[int, Loan]] = {}
        self._abandoned: set[int] = set()  # objects that were left out with all that they hold

    def lend(self, caller: FrameType, call: int, site: int, frame: int, value: Any) -> None:
        """Note the state of all that unrecorded code can reach from this value."""
        if not self._budget.may_compare(site):
            self._abandon(site, value)
            return
        for known, held, state in self._reached(site, value):
            loan = self._loan(caller, call, frame)
            loan.states.setdefault(known.number, (site, known, state))
            if known.base == "array":
                loan.arrays.append((site, held, _layout_of(held)))

    def lend_alone(self, caller: FrameType, call: int, frame: int, known: Known) -> None:
        """For code that can change this object, but nothing inside it."""
        if self._budget.gates[call] or known.base == "module":
            self._loan(caller, call, frame).states[known.number] = call, known, state_of(known)
        else:
            self._journal.leave_out(known)

    def may_refer_weakly(self, caller: FrameType, call: int, frame: int) -> None:
        """What is stored in a library's container is not lent, but may get a weak reference."""
        self._loan(caller, call, frame).is_store = True

    def _loan(self, caller: FrameType, call: int, frame: int) -> Loan:
        loans = self.open.setdefault(identity(caller), {})
        if call not in loans:
            loans[call] = Loan(self._journal, frame)
        return loans[call]

    def _reached(self, site: int, value: Any) -> Iterator[tuple[Known, Any, Any]]:
        """Each known object, what it was reached as (which may be a view of it), and its state."""
        waiting, seen = [(value, 0)], {}
        while waiting:
            held, steps = waiting.pop()
            if identity(held) in seen or is_code(type(held)):
                continue
            seen[identity(held)] = held
            if known := self._encoder.find(held):
                members, steps = state_of(known), 0
                yield known, held, members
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
        """Comparing has cost too much here, so say that these objects may be out of date."""
        journal, known = self._journal, self._encoder.find(value)
        if known is None:
            is_small = type(value) in (tuple, list) and len(value) <= SHORT
            for member in value if is_small else ():
                if type(member) is not int and self._encoder.find(member):
                    self._abandon(site, member)
        elif known.loose_in and known.number in self._abandoned:
            journal.leave_out(known)
        else:
            self._abandoned.add(known.number)
            for inner, _, _ in self._reached(site, value):
                if inner.base not in ("module", tuple, frozenset):
                    journal.close_gate(site)
                    journal.leave_out(inner)

    def settle(self, call: int = 0) -> None:
        """A hook: this call has returned, or else the calling frame's statement is over."""
        if identity(caller := sys._getframe(1)) in self.open:
            self.settle_in(identity(caller), call)

    def recover(self) -> None:
        """A hook: an exception may have cut short any call that is no longer on the stack."""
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
        for site, known, before in loan.states.values():
            if known.held is None:
                continue
            journal.lifetimes.inspect(known)
            if not is_same(before, state_of(known)):
                self._budget.has_written[call] = True
                journal.changed(site, loan.frame, known, before, loan.position)
        for site, array, layout in loan.arrays:
            if _layout_of(array) != layout:
                journal.variables.reread_holders(site, loan.frame, array)


def _layout_of(array: Any) -> Any:
    return (array.shape, array.strides, array.dtype) if base_of(type(array)) == "array" else None
