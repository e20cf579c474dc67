"""Evaluate conditions in a child process, where time and memory can be limited.

One call, such as `round(1, -10**9)`, can run for hours, and only ending its process stops it.
"""

import faulthandler
import pickle
import subprocess
import sys
import traceback
import weakref
from contextlib import suppress
from functools import cache
from threading import Event, Thread
from typing import Any, NamedTuple

import psutil

from solvers.debugger.history.conditions.search import ExpressionSearch
from solvers.debugger.history.history import History
from solvers.debugger.history.log import Log
from solvers.errors import InputError
from solvers.grids.arrays import Ints

SECONDS, MEMORY_BYTES = 4.0, 1 << 30  # for one request
_PATIENCE = 0.5  # seconds, after which a request for several steps is given up as too large
_POLL_SECONDS = 0.02  # for the child's memory
_CHILD = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import serve; serve()"
)


class SearchResult(NamedTuple):
    """The `matches` and the `failure` of an `ExpressionSearch`."""

    matches: list[int] | None
    failure: str


class Worker:
    """The child process for one recorded run. It starts when needed, and ends with this object."""

    def __init__(self, log: Log, entries: Ints) -> None:
        """`entries` has, for each step, the entry of the journal that it shows."""
        self._log, self._entries = log, entries
        self._child: subprocess.Popen[bytes] | None = None

    def ask(self, source: str, steps: range) -> SearchResult:
        """Search these steps. Raise InputError if the expression is wrong, or passes a limit."""
        if self._child is None or self._child.poll() is not None:
            self._child = self._start()
        child, answered = self._child, Event()
        most = psutil.Process(child.pid).memory_info().rss + MEMORY_BYTES
        Thread(target=_limit_memory, args=[child, most, answered], daemon=True).start()
        try:
            reply = _exchange(child, (source, steps, SECONDS))
        except (EOFError, OSError, pickle.UnpicklingError):
            _end(child)
            raise InputError(
                f"This condition was stopped: it needs over {SECONDS:g} s "
                f"or {MEMORY_BYTES >> 20} MiB at one step."
            ) from None
        finally:
            answered.set()
        if isinstance(reply, Exception):
            raise reply
        return SearchResult(*reply)

    def _start(self) -> subprocess.Popen[bytes]:
        child = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of reach of keys that are meant for an editor
        )
        weakref.finalize(self, _end, child)
        _exchange(child, sys.path, (self._log, self._entries))
        return child


def _exchange(child: subprocess.Popen[bytes], *messages: object) -> Any:
    assert child.stdin
    assert child.stdout
    for message in messages:
        pickle.dump(message, child.stdin)
    child.stdin.flush()
    return pickle.load(child.stdout)


def _limit_memory(child: subprocess.Popen[bytes], most: int, answered: Event) -> None:
    with suppress(psutil.Error):
        while not answered.wait(_POLL_SECONDS):
            if psutil.Process(child.pid).memory_info().rss > most:
                child.kill()


def _end(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:  # which closes its pipes, and waits
        child.kill()


def serve() -> None:
    """The child: answer requests until the viewer closes the pipe."""
    log, entries = pickle.load(sys.stdin.buffer)
    history = History(log)
    search_for = cache(lambda source: ExpressionSearch(source, history, entries))
    reply: object = None
    while True:
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.flush()
        try:
            source, steps, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            search = search_for(source)
            # This timer needs no interpreter lock, and works even if the viewer has been killed.
            faulthandler.dump_traceback_later(seconds, exit=True)
            reply = search.matches(steps, _PATIENCE), search.failure
        except InputError as error:
            reply = error
        except Exception:
            reply = RuntimeError(traceback.format_exc())
        faulthandler.cancel_dump_traceback_later()
