"""The hooks for calls. They tell recorded code from code whose work must be found by comparing."""

from __future__ import annotations

import sys
from _functools import partial  # type: ignore[import-not-found]
from _heapq import heappop, heappush

from ....grids.introspection import base_of, identity
from ..encode import is_code
from ..rewriting.methods import CHANGING_METHODS, READING_METHODS
from .heaps import heap_call
from .proxies import perform
from .safe_calls import SafeCalls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .journal import Journal

_BUILT_IN, _WRAPPER, _MODULE = type(len), type([].__len__), type(sys)
_METHOD = type((lambda: 0).__get__(0))


class CallHooks:
    """The hooks round a call.

    A site `lends` its arguments once it has called unrecorded code.

    `trusted` has the function, or the type of receiver, for which a site may skip these hooks.
    """

    def __init__(self, journal: Journal, safe_calls: SafeCalls) -> None:
        self._journal, self._safe_calls = journal, safe_calls
        self._items, self._loans, self._lifetimes = (
            journal.proxy,
            journal.loans,
            journal.lifetimes,
        )
        self._lends, self._trusted = journal.budget.lends, journal.budget.trusted
        self._tracked, self._sites = journal.encoder.tracked, journal.budget.sites

    def callee(self, site: int, frame: int, function: Any) -> Any:
        """Return the function to call, which for a container's method is that of its proxy."""
        if self._lifetimes.watched:
            self._lifetimes.check()
        kind, trusted = type(function), self._trusted[site]
        if kind is _BUILT_IN:
            held = function.__self__
            if type(held) is trusted or self._is_container(site, function):
                if function.__name__ in READING_METHODS:
                    return function
                proxy = self._items(site, frame, held)
                return function if proxy is held else self._method_of(site, proxy, function)
            if function is heappush or function is heappop:
                return partial(heap_call, self._journal, site, frame, function)
        elif kind is _METHOD and type(function.__self__) is trusted:
            return function
        if function is trusted:
            return function
        if self._safe_calls.has(function):
            self._trust(site, function)
            return function
        self._lends[site], caller = True, sys._getframe(1)
        if kind is _BUILT_IN or kind is _WRAPPER or kind is _METHOD:
            return self._unrecorded_method(caller, site, frame, function)
        if not is_code(kind):  # as a `partial` holds its arguments
            self._loans.lend(caller, site, site, frame, function)
        return function

    def _is_container(self, site: int, method: Any) -> bool:
        """Return whether it is a method of one of Python's own values, which changes no
        argument.
        """
        held, name = method.__self__, method.__name__
        base = base_of(type(held))
        if held is None or type(base) is not type or base is object:
            return False
        if name == self._sites[site].method and (
            name in READING_METHODS or name in CHANGING_METHODS
        ):
            self._trusted[site] = type(held)
        return True

    def _trust(self, site: int, function: Any) -> None:
        method = self._sites[site].method
        if type(function) is _METHOD:
            if method and method not in CHANGING_METHODS:
                self._trusted[site] = type(function.__self__)
        elif self._safe_calls.is_lasting(function) and not (
            method and issubclass(type(function), type)
        ):
            self._trusted[site] = function

    def _method_of(self, site: int, proxy: Any, method: Any) -> Any:
        self._journal.budget.has_written[site] = True
        if method.__name__ in CHANGING_METHODS and hasattr(type(proxy), method.__name__):
            return getattr(proxy, method.__name__)
        return partial(perform, proxy, method)

    def _unrecorded_method(self, caller: FrameType, site: int, frame: int, method: Any) -> Any:
        owner, kind = method.__self__, type(method)
        if kind is _WRAPPER and (tracked := self._tracked.get(identity(owner))):
            self._loans.lend_alone(caller, site, frame, tracked)
        elif kind is _BUILT_IN and method.__name__ == "resize" and base_of(type(owner)) == "array":
            return partial(self._resize, site, frame, method)
        elif type(owner) is not _MODULE:
            self._loans.lend(caller, site, site, frame, owner)
        return method

    def _resize(self, site: int, frame: int, method: Any, /, *args: Any, **options: Any) -> Any:
        """Resize an array. numpy refuses if anything else refers to it, so let go of it first."""
        journal, tracked = self._journal, self._tracked.get(identity(method.__self__))
        size = method.__self__.nbytes
        if tracked:
            journal.drop(tracked)
        try:
            return method(*args, **options)
        finally:
            if tracked and method.__self__.nbytes == size:  # its views are still good
                journal.encoder.hold(tracked, method.__self__)
                journal.reread(tracked)
            journal.variables.reread_holders(site, frame, method.__self__)

    def lend(self, call: int, site: int, frame: int, value: Any) -> Any:
        """Note an argument's state if the call is to unrecorded code, and return the argument."""
        kind = type(value)
        if kind is not int and kind is not str and self._lends[call]:
            self._loans.lend(sys._getframe(1), call, site, frame, value)
        return value

    def source(self, call: int, frame: int, code: Any) -> Any:
        """Lend every variable that the code given to `exec` or `eval` names, and return
        the code.
        """
        caller = sys._getframe(1)
        if module := self._journal.encoder.namespaces.get(identity(caller.f_globals)):
            self._loans.lend_alone(caller, call, frame, module)
        text = " ".join(code.co_names) if type(code) is type(caller.f_code) else code
        if type(text) is str and self._lends[call]:
            words = "".join([c if c.isalnum() or c == "_" else " " for c in text]).split()
            for variables in (caller.f_globals, caller.f_locals):
                for name in filter(variables.__contains__, words):
                    self._loans.lend(caller, call, call, frame, variables[name])
        return code

    def passed(self, site: int, frame: int, function: Any) -> Any:
        """Wrap a function that a built-in such as `map` is to call, where no hook would run."""
        if not callable(function) or self._safe_calls.has(function):
            return function

        def call(*args: Any, **options: Any) -> Any:
            try:
                callee = self.callee(site, frame, function)
                self.lend(site, site, frame, args)
                return callee(*args, **options)
            finally:
                self._loans.settle()

        return call
