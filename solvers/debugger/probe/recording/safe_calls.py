"""Which calls need no comparing: those of recorded code, and of Python's own that only reads.

Everything else is compared, so a name that is missing here costs only time.
"""

from __future__ import annotations

import os

from ....grids.introspection import HEAP_TYPE, dict_of, flags_of, inherited, name_of
from ..encode import OURS
from ..rewriting.methods import CHANGING_BUILT_INS, READING_METHODS
from ..rewriting.nodes import hook_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any

_READING_MODULES = ("builtins", "math", "itertools", "copy", "re", "collections")
_BASE_TYPE = 1024  # the flag of a class that can be inherited from, as any of the user's can
_GATES = hook_name("gates")
_FUNCTION, _BUILT_IN, _MODULE = type(lambda: 0), type(len), type(os)
_METHOD, _DESCRIPTOR = type((lambda: 0).__get__(0)), type(str.strip)
_SLOT = type(list.__init__)


class SafeCalls:
    """The functions that are safe to call without comparing. `files` are the user's own."""

    def __init__(self, files: Container[str]) -> None:
        self._files = files

    def has(self, function: Any) -> bool:
        kind = type(function)
        if kind is _METHOD:
            function = function.__func__
            return type(function) is _FUNCTION and self._is_recorded(function)
        if kind is _FUNCTION:
            return self._is_recorded(function) or function.__module__ in ("copy", "re")
        if kind is _BUILT_IN:
            owner = function.__self__
            if type(owner) is _MODULE:
                is_listed = owner.__name__ in _READING_MODULES
                return is_listed and function.__name__ not in CHANGING_BUILT_INS
            if type(owner) is type:
                return owner.__module__ in _READING_MODULES
            return type(owner) is str or dict_of(type(owner)).get("__module__") == "re"
        if kind is _DESCRIPTOR:
            is_built_in = function.__objclass__.__module__ == "builtins"
            return is_built_in and function.__name__ in READING_METHODS
        if name_of(kind) in ("itemgetter", "attrgetter") and not flags_of(kind) & _BASE_TYPE:
            return True
        if name_of(kind) == "_lru_cache_wrapper":
            return self.has(vars(function).get("__wrapped__"))
        call = inherited(kind, "__call__")
        if issubclass(kind, type) and call is dict_of(type)["__call__"]:
            return self._has_class(function)
        return type(call) is _FUNCTION and self._is_recorded(call)

    def _is_recorded(self, function: Any) -> bool:
        code = function.__code__
        if code.co_name == "<lambda>" and code.co_filename in self._files:
            return True
        return _GATES in code.co_names or code.co_filename.startswith(OURS)

    def _has_class(self, kind: type) -> bool:
        """Return whether a class's constructor is safe. A dataclass's only stores its arguments."""
        if not flags_of(kind) & HEAP_TYPE or dict_of(kind).get("__module__") in _READING_MODULES:
            return kind.__module__ in _READING_MODULES
        if inherited(kind, "__dataclass_params__") is not None or issubclass(kind, tuple):
            return True
        new, init = inherited(kind, "__new__"), inherited(kind, "__init__")
        parts = (new.__func__ if type(new) is staticmethod else new, init)
        return all(
            self._is_recorded(part) if type(part) is _FUNCTION else _is_built_in(part)
            for part in parts
        )

    def is_lasting(self, function: Any) -> bool:
        """Return whether a reference to it keeps none of the program's values alive."""
        kind = type(function)
        if kind is _FUNCTION:
            return "<locals>" not in function.__qualname__
        if kind is _BUILT_IN:
            return type(function.__self__) is _MODULE or type(function.__self__) is type
        if name_of(kind) == "_lru_cache_wrapper":
            return self.is_lasting(vars(function)["__wrapped__"])
        return issubclass(kind, type)


def _is_built_in(part: Any) -> bool:
    """Return whether this `__new__` or `__init__` is absent, or is that of one of Python's own
    types.
    """
    owner = getattr(part, "__self__", None) if type(part) is _BUILT_IN else None
    owner = getattr(part, "__objclass__", None) if type(part) is _SLOT else owner
    return part is None or getattr(owner, "__module__", "") in _READING_MODULES
