"""The hooks that record writes to objects.

`grid[r] = row` runs as `items(site, frame, grid)[r] = row`, where the hook gives a stand-in. An
object that the journal does not know stands for itself.
"""

from __future__ import annotations

import sys

from .arrays import Array
from .keyed import Dict, Lookup, Set
from .readers import Readers
from .stand_ins import Deque, Fields, List, StandIn, operand
from .values import base_of, dict_of, identity, inherited, mro_of, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .journal import Journal

_STAND_INS = {"list": List, "bytearray": List, "set": Set, "dict": Dict, "deque": Deque}
_MODULE = type(sys)
_PLAIN_DICTS = ("defaultdict", "Counter")


class Writes:
    def __init__(self, journal: Journal, readers: Readers) -> None:
        self._readers = readers
        self._journal, self._gates = journal, journal.budget.gates
        self._known, self.container = journal.encoder.known, journal.encoder.container
        self._encoder = journal.encoder
        self._stand_ins = journal.stand_ins
        journal.stand_in = self.items

    def items(self, site: int, frame: int, held: Any) -> Any:
        """For an object whose items are set, or one of whose methods may change it."""
        known, kind = self._known.get(identity(held)), type(held)
        if known is None or known.base is object:
            if kind is list or kind is set:
                return held
            if kind is dict:  # which may hold an object's fields, or a module's variables
                known = self._encoder.namespaces.get(identity(held))
                return StandIn((self._journal, site, frame, known, held)) if known else held
            known = self.container(held) if self._encoder.has_arrays else None  # it may be a view
            if known is None:
                return self._lent(site, frame, held)
        if not self._gates[site]:
            if site in self._journal.in_place:
                return StandIn((self._journal, site, frame, known, held))
            self._journal.leave_out(known)
            return held
        stand_in = List if kind is list else Set if kind is set else self._stand_in_for(held)
        return stand_in((self._journal, site, frame, known, held))

    def _lent(self, site: int, frame: int, held: Any) -> Any:
        """A library's `__setitem__` may write to any container that its object holds."""
        kind = type(held)
        if base_of(kind) in (object, None) and not self._readers.has(
            inherited(kind, "__setitem__")
        ):
            self._journal.loans.lend(sys._getframe(2), site, site, frame, held)
            self._journal.loans.may_refer_weakly(sys._getframe(2), site, frame)
        return held

    def _stand_in_for(self, held: Any) -> type[StandIn]:
        kind = type(held)
        stand_in = self._stand_ins.get(identity(kind))
        if stand_in is None:
            stand_in = self._stand_ins[identity(kind)] = _stand_in_of(kind)
        is_bounded = stand_in is Deque and base_of(kind).maxlen.__get__(held) is not None
        return StandIn if is_bounded else stand_in

    def lookup(self, site: int, frame: int, held: Any) -> Any:
        """For an object whose items are read."""
        if name_of(type(held)) != "defaultdict":
            return held
        known = self._known.get(identity(held))
        if known and not self._gates[site]:
            self._journal.leave_out(known)
        elif known:
            return Lookup((self._journal, site, frame, known, held))
        return held

    def fields(self, site: int, frame: int, held: Any) -> Any:
        known = self._known.get(identity(held))
        if known is None or known.base is not object:
            if type(held) is _MODULE:
                if module := self._encoder.namespaces.get(identity(vars(held))):
                    self._journal.loans.lend_alone(sys._getframe(1), site, frame, module)
            elif self._encoder.has_arrays and base_of(type(held)) == "array":
                self._journal.loans.lend(sys._getframe(1), site, site, frame, held)
            return held
        if self._gates[site] or site in self._journal.in_place:
            return Fields((self._journal, site, frame, known, held))
        self._journal.leave_out(known)
        return held

    def operand(self, site: int, frame: int, held: Any) -> Any:
        return operand(self._journal, site, frame, held)


def _stand_in_of(kind: type) -> type[StandIn]:
    base = base_of(kind)
    if base == "array":
        return Array
    stand_in = _STAND_INS.get(name_of(base), StandIn) if type(base) is type else StandIn
    if name_of(kind) in _PLAIN_DICTS and dict_of(kind).get("__module__") in (None, "collections"):
        return stand_in
    relied_on = {"__len__", "__reversed__", *vars(stand_in), *vars(List)}
    for parent in mro_of(kind):
        if parent is base:
            break
        if any(callable(dict_of(parent).get(name)) for name in relied_on):
            return StandIn
    return stand_in
