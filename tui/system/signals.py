"""Ending on Ctrl-C or another signal, with nothing left behind.

The handler raises nothing. An exception could land anywhere: in a clean-up, which it would cut
short, or in a finaliser or an event loop, which would swallow it. Instead, work says beforehand
how it is undone, and the handler undoes it and exits.
"""

import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from threading import Event, Thread, Timer, current_thread, main_thread
from typing import NoReturn

_GRACE = 3.0  # seconds

_undo: list[Callable[[], object]] = []
_stoppers: list[Callable[[], bool]] = []
_caught: list[int] = []
_overdue = Event()


def end_on_signals() -> None:
    """One that is ignored, as under nohup or in a shell's background job, stays so."""
    for name in ("SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _catch)


def end_on_request(file: str) -> None:
    """End as on SIGTERM once this file exists. On Windows, no other process can send one."""

    def wait() -> None:
        while not os.path.exists(file):
            time.sleep(0.05)
        signal.raise_signal(signal.SIGTERM)

    Thread(target=wait, daemon=True).start()


@contextmanager
def on_signal(undo: Callable[[], object]) -> Iterator[None]:
    """Call `undo` if a signal ends the process anywhere in this block; the innermost goes first."""
    _undo.append(undo)
    try:
        yield
    finally:
        _undo.remove(undo)


@contextmanager
def winding_down(stop: Callable[[], bool]) -> Iterator[None]:
    """On a signal, call `stop`; if that returns True, this block has a few seconds to finish."""
    _stoppers.append(stop)
    try:
        yield
    finally:
        _stoppers.remove(stop)
        if _caught:
            _end()


def uninterrupted() -> AbstractContextManager[None]:
    """A short block that a signal waits for."""
    return winding_down(lambda: True)


def write_last(descriptor: int, codes: str) -> None:
    """Write to a terminal if it is listening, and let no other thread draw on it afterwards."""
    terminal = os.dup(descriptor)
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    if sys.platform == "win32" or select.select([], [terminal], [], 1)[1]:
        os.write(terminal, codes.encode())


def _catch(number: int, _: object) -> None:
    if _caught and not _overdue.is_set():  # already ending; `timeout`, for one, signals twice
        return
    _caught.append(number)
    if _overdue.is_set() or not (_stoppers and _stoppers[-1]()):
        _end()
    Timer(_GRACE, _insist).start()


def _insist() -> None:
    """Only the main thread can end us by a signal, so ask it once more before ending here."""
    _overdue.set()
    if sys.platform == "win32":  # where `os.kill` would end us with nothing undone
        signal.raise_signal(_caught[0])
    else:
        os.kill(os.getpid(), _caught[0])
    time.sleep(_GRACE)
    _end()


def undo_all() -> None:
    for undo in _undo[::-1]:
        with suppress(OSError):
            undo()


def _end() -> NoReturn:
    """End by the signal itself, so that a shell's loop stops too."""
    _overdue.clear()
    try:
        undo_all()
    finally:
        # Not by SIGQUIT, which would leave a core file.
        if (
            sys.platform != "win32"
            and current_thread() is main_thread()
            and _caught[0] != signal.SIGQUIT
        ):
            signal.signal(_caught[0], signal.SIG_DFL)
            signal.raise_signal(_caught[0])
        os._exit(128 + _caught[0])
