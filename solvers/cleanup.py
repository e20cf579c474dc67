"""Clean-up when Ctrl-C or another signal ends flipstep.

The signal handler raises no exception, because an exception could arrive anywhere: in a `finally`
block, which it would cut short, or in a finaliser or an event loop, which would swallow it.
Instead, code registers its clean-up with `on_signal`, and the handler runs that and exits.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event, RLock, Thread, Timer, current_thread, main_thread
from typing import NoReturn

_GRACE_SECONDS = 3.0

_cleanups: list[Callable[[], object]] = []
_stop_requests: list[Callable[[], bool]] = []
_caught_signals: list[int] = []
_grace_is_over = Event()
# Held by a background thread while it is `uninterrupted`, and for good once clean-up has begun.
_cleanup_lock = RLock()


def end_on_signals() -> None:
    """Install the handler. A signal that is being ignored, as under nohup, stays ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _handle_signal)


def end_on_request(file: Path) -> None:
    """Act as if sent SIGTERM once this file exists. On Windows, no process can send that signal."""

    def wait_for_file() -> None:
        while not file.exists():
            time.sleep(0.05)
        signal.raise_signal(signal.SIGTERM)

    Thread(target=wait_for_file, daemon=True).start()


@contextmanager
def on_signal(cleanup: Callable[[], object]) -> Iterator[None]:
    """Call `cleanup` if a signal ends the process during this block. Inner blocks go first."""
    _cleanups.append(cleanup)
    try:
        yield
    finally:
        _cleanups.remove(cleanup)


@contextmanager
def winding_down(request_stop: Callable[[], bool]) -> Iterator[None]:
    """On a signal, call `request_stop`. If it returns True, the block gets a few seconds to end."""
    _stop_requests.append(request_stop)
    try:
        yield
    finally:
        _stop_requests.remove(request_stop)
        if _caught_signals:
            _clean_up_and_exit()


def uninterrupted() -> AbstractContextManager[object]:
    """Make clean-up wait for a short block, so that it can create something and register it.

    A background thread that gets here after clean-up has begun waits until the process exits.
    """
    return winding_down(lambda: True) if current_thread() is main_thread() else _cleanup_lock


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Yield a new folder, which is removed after the block, even if a signal ends the process."""
    from tempfile import TemporaryDirectory  # on demand, for a quick start

    with ExitStack() as stack:
        with uninterrupted():
            folder = TemporaryDirectory(prefix="flipstep-", ignore_cleanup_errors=True)
            stack.enter_context(on_signal(folder.cleanup))
        with folder as name:
            yield Path(name)


def run_cleanups() -> None:
    """Call everything that is registered with `on_signal`. The caller must then exit."""
    _cleanup_lock.acquire(timeout=_GRACE_SECONDS)
    for cleanup in _cleanups[::-1]:
        with suppress(OSError):
            cleanup()


def _handle_signal(number: int, _: object) -> None:
    if _caught_signals and not _grace_is_over.is_set():
        return  # already ending: the `timeout` command, for example, signals twice
    _caught_signals.append(number)
    if _grace_is_over.is_set() or not (_stop_requests and _stop_requests[-1]()):
        _clean_up_and_exit()
    Timer(_GRACE_SECONDS, _end_grace).start()


def _end_grace() -> None:
    """Signal the main thread again, since only it can exit by a signal; failing that, exit here."""
    _grace_is_over.set()
    if sys.platform == "win32":  # where `os.kill` would end the process without clean-up
        signal.raise_signal(_caught_signals[0])
    else:
        os.kill(os.getpid(), _caught_signals[0])
    time.sleep(_GRACE_SECONDS)
    _clean_up_and_exit()


def _clean_up_and_exit() -> NoReturn:
    """Exit by the signal itself where possible, so that a shell's loop stops too."""
    _grace_is_over.clear()
    number = _caught_signals[0]
    try:
        run_cleanups()
    finally:
        # Not by SIGQUIT, which would leave a core file.
        if (
            sys.platform != "win32"
            and current_thread() is main_thread()
            and number != signal.SIGQUIT
        ):
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        os._exit(128 + number)
