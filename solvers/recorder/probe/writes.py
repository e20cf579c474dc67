"""The hooks that record writes to objects.

`grid[r] = row` runs as `items(site, frame, grid)[r] = row`, where the hook gives a stand-in. An
object that the journal does not know stands for itself.
"""

from __future__ import annotations

import sys

from .arrays import Array
from .encode import SHORT
from .events import POP_LEAST, PUSH
from .keyed import Dict, Lookup, Set
from .stand_ins import Deque, Fields, List, StandIn, operand, perform
from .values import base_of, dict_of, identity, mro_of, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .encode import Known
    from .journal import Journal

_STAND_INS = {"list": List, "bytearray": List, "set": Set, "dict": Dict, "deque": Deque}
_PLAIN_DICTS = ("defaultdict", "Counter")


class Writes:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._gates = journal, journal.budget.gates
        self._known, self.container = journal.encoder.known, journal.encoder.container
        self._encoder = journal.encoder
        self._stand_ins: dict[int, type[StandIn]] = {}  # by the identity of a type
        journal.stand_in = self.items

    def items(self, site: int, frame: int, held: Any) -> Any:
        """For an object whose items are set, or one of whose methods may change it."""
        known, kind = self._known.get(identity(held)), type(held)
        if known is None and self._encoder.has_arrays and kind is not list:
            known = self.container(held)  # it may be a view
        if known is None or known.base is object:  # whose own methods are recorded
            return held
        if not self._gates[site]:
            if site in self._journal.in_place:
                return StandIn((self._journal, site, frame, known, held))
            self._journal.leave_out(known)
            return held
        stand_in = List if kind is list else Set if kind is set else self._stand_in_for(held)
        return stand_in((self._journal, site, frame, known, held))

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
            return held
        if self._gates[site] or site in self._journal.in_place:
            return Fields((self._journal, site, frame, known, held))
        self._journal.leave_out(known)
        return held

    def operand(self, site: int, frame: int, held: Any) -> Any:
        return operand(self._journal, site, frame, held)

    def callee(self, site: int, frame: int, function: Any) -> Any:
        """For a function that changes its argument. One of the user's own records that itself."""
        code = function.__code__ if name_of(type(function)) == "function" else None
        if code and code.co_filename == self._journal.budget.sites[site].file:
            return function

        def call(*args: Any, **options: Any) -> Any:
            held = options.get("out", args[0] if args else None)
            known = self._known.get(identity(held)) or self.container(held)
            if known is None or known.base is tuple or known.base is frozenset:
                return function(*args, **options)
            if self._gates[site] and (write := _heap_write(function, known, args)):
                result = function(*args)
                self._journal.add(site, frame, known.number, write)
                return result
            if known.is_ordered_alike:  # which anything may have been put into
                known.is_ordered_alike = None
            return perform((self._journal, site, frame, known, held), function, *args, **options)

        return call


def _heap_write(function: Any, known: Known, args: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """A push or a pop, if the same on the heap's copy would leave that in the same order."""
    heapq = sys.modules.get("_heapq")
    if not heapq or type(known.held) is not list or known.is_ordered_alike is False:
        return None
    if function is not heapq.heappush and function is not heapq.heappop:
        return None
    # Those that were there from the first are looked at once, and later ones as they come.
    unchecked = args[1:] if known.is_ordered_alike else (*known.held, *args[1:])
    known.is_ordered_alike = all(map(_is_its_own_copy, unchecked))
    if not known.is_ordered_alike:
        return None
    return (PUSH, *args[1:]) if function is heapq.heappush else (POP_LEAST,)


def _is_its_own_copy(item: Any) -> bool:
    kind = type(item)
    if kind is tuple:
        return len(item) <= SHORT and all(map(_is_its_own_copy, item))
    return kind is int or kind is str or kind is float or kind is bool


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
