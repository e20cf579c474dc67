"""The hooks that record writes to objects.

`grid[r] = row` runs as `items(site, frame, grid)[r] = row`, where the hook gives a proxy. An
object that the journal does not know stands for itself.
"""

from __future__ import annotations

import sys

from ....grids.introspection import base_of, dict_of, identity, inherited, mro_of, name_of
from .array_proxy import ArrayProxy
from .keyed_proxies import DefaultDictProxy, DictProxy, SetProxy
from .proxies import AttributeProxy, DequeProxy, ListProxy, Proxy, operand
from .safe_calls import SafeCalls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .journal import Journal

_PROXIES = {
    "list": ListProxy,
    "bytearray": ListProxy,
    "set": SetProxy,
    "dict": DictProxy,
    "deque": DequeProxy,
}
_MODULE = type(sys)
_PLAIN_DICTS = ("defaultdict", "Counter")


class WriteHooks:
    """The hooks that put a proxy in the place of an object that is about to be written to."""

    def __init__(self, journal: Journal, safe_calls: SafeCalls) -> None:
        self._safe_calls = safe_calls
        self._journal, self._gates = journal, journal.budget.gates
        self._tracked, self.container = journal.encoder.tracked, journal.encoder.container
        self._encoder = journal.encoder
        self._proxy_classes = journal.proxy_classes
        journal.proxy = self.items

    def items(self, site: int, frame: int, held: Any) -> Any:
        """Return the proxy for an object whose items are set, or whose method may change it."""
        tracked, kind = self._tracked.get(identity(held)), type(held)
        if tracked is None or tracked.base is object:
            if kind is list or kind is set:
                return held
            if kind is dict:  # which may hold an object's fields, or a module's variables
                tracked = self._encoder.namespaces.get(identity(held))
                return Proxy((self._journal, site, frame, tracked, held)) if tracked else held
            tracked = self.container(held) if self._encoder.has_arrays else None  # it may be a view
            if tracked is None:
                return self._lent(site, frame, held)
        if not self._gates[site]:
            if site in self._journal.in_place:
                return Proxy((self._journal, site, frame, tracked, held))
            self._journal.leave_out(tracked)
            return held
        proxy = (
            ListProxy if kind is list else SetProxy if kind is set else self._proxy_class_for(held)
        )
        return proxy((self._journal, site, frame, tracked, held))

    def _lent(self, site: int, frame: int, held: Any) -> Any:
        """Lend a library's object, whose `__setitem__` may write to any container that it holds."""
        kind = type(held)
        if base_of(kind) in (object, None) and not self._safe_calls.has(
            inherited(kind, "__setitem__")
        ):
            self._journal.loans.lend(sys._getframe(2), site, site, frame, held)
            self._journal.loans.may_refer_weakly(sys._getframe(2), site, frame)
        return held

    def _proxy_class_for(self, held: Any) -> type[Proxy]:
        kind = type(held)
        proxy = self._proxy_classes.get(identity(kind))
        if proxy is None:
            proxy = self._proxy_classes[identity(kind)] = _proxy_class_of(kind)
        is_bounded = proxy is DequeProxy and base_of(kind).maxlen.__get__(held) is not None
        return Proxy if is_bounded else proxy

    def lookup(self, site: int, frame: int, held: Any) -> Any:
        """Return the proxy for an object whose items are read, if reading can change it."""
        if name_of(type(held)) != "defaultdict":
            return held
        tracked = self._tracked.get(identity(held))
        if tracked and not self._gates[site]:
            self._journal.leave_out(tracked)
        elif tracked:
            return DefaultDictProxy((self._journal, site, frame, tracked, held))
        return held

    def fields(self, site: int, frame: int, held: Any) -> Any:
        """Return the proxy for an object whose attribute is set."""
        tracked = self._tracked.get(identity(held))
        if tracked is None or tracked.base is not object:
            if type(held) is _MODULE:
                if module := self._encoder.namespaces.get(identity(vars(held))):
                    self._journal.loans.lend_alone(sys._getframe(1), site, frame, module)
            elif self._encoder.has_arrays and base_of(type(held)) == "array":
                self._journal.loans.lend(sys._getframe(1), site, site, frame, held)
            return held
        if self._gates[site] or site in self._journal.in_place:
            return AttributeProxy((self._journal, site, frame, tracked, held))
        self._journal.leave_out(tracked)
        return held

    def operand(self, site: int, frame: int, held: Any) -> Any:
        return operand(self._journal, site, frame, held)


def _proxy_class_of(kind: type) -> type[Proxy]:
    base = base_of(kind)
    if base == "array":
        return ArrayProxy
    proxy = _PROXIES.get(name_of(base), Proxy) if type(base) is type else Proxy
    if name_of(kind) in _PLAIN_DICTS and dict_of(kind).get("__module__") in (None, "collections"):
        return proxy
    relied_on = {"__len__", "__reversed__", *vars(proxy), *vars(ListProxy)}
    for parent in mro_of(kind):
        if parent is base:
            break
        if any(callable(dict_of(parent).get(name)) for name in relied_on):
            return Proxy
    return proxy
