"""Once a program has threads, make each write and its record one indivisible act."""

from __future__ import annotations

import _thread
import sys
from _thread import RLock

from .array_proxy import ArrayProxy
from .journal import Journal
from .keyed_proxies import DefaultDictProxy, DictProxy, SetProxy
from .proxies import AttributeProxy, DequeProxy, ListProxy, OperandProxy, Proxy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PATIENCE = 0.25  # seconds
_lock: Any = None


def follow_threads() -> None:
    """Begin to lock just before the first thread starts, which not every Python audits."""
    for module, prefix in ((_thread, ""), (sys.modules.get("threading"), "_")):
        for name in (f"{prefix}start_new_thread", f"{prefix}start_joinable_thread"):
            if start := getattr(module, name, None):
                setattr(module, name, _starting(start))


def _starting(start: Callable[..., Any]) -> Callable[..., Any]:
    def start_thread(*args: Any, **options: Any) -> Any:
        _lock_writes()
        return start(*args, **options)

    return start_thread


def _lock_writes() -> None:
    """Wrap every write in a lock. This waits for the first thread, as it slows the program."""
    global _lock
    if _lock is not None:
        return
    _lock = RLock()
    for kind in (
        Proxy,
        ListProxy,
        DequeProxy,
        SetProxy,
        DictProxy,
        DefaultDictProxy,
        ArrayProxy,
        AttributeProxy,
        OperandProxy,
    ):
        for name, method in list(vars(kind).items()):
            if type(method) is type(_locked):
                setattr(kind, name, _locked(method))
    for name in ("add", "copy", "flush", "checkpoint", "leave_out"):
        setattr(Journal, name, _locked(getattr(Journal, name)))


def _locked(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **options: Any) -> Any:
        global _lock
        # A write may run the program's own code, which may wait for this thread. Never deadlock.
        while not (lock := _lock).acquire(True, _PATIENCE):
            if _lock is lock:
                _lock = RLock()
        try:
            return function(*args, **options)
        finally:
            lock.release()

    return call
