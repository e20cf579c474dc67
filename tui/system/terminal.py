"""The terminal: what it can do, taking it over, and giving it back."""

import io
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from threading import Thread

from solvers import InputError
from solvers.cleanup import run_cleanups
from tui.draw.palette import Depth, Palette

_HUNG_UP = 129  # the status of a process killed by SIGHUP
# Undoes what Textual sets. Off: synchronised output; mouse, focus, paste and size reports; the
# kitty keyboard protocol; the alternate screen. On: line wrap and the cursor.
_LEAVE_APP = (
    "".join(f"\x1b[?{mode}l" for mode in (2026, 1000, 1003, 1006, 1015, 1016, 1004, 2004, 2048))
    + "\x1b[<u\x1b[0m\x1b[?1049l\x1b[?7h\x1b[?25h"
)
_DEPTHS: dict[str | None, Depth] = {"truecolor": "truecolor", "256": "256", None: "none"}


def is_served() -> bool:
    """Return whether `textual serve` is running the app, to show it in a browser."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def require_terminal(instead: str = "`flipstep solve` or `flipstep steps`") -> None:
    is_terminal = sys.stdout and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if not (is_terminal or is_served()):
        raise InputError(f"the viewer needs a terminal; for plain output use {instead}")


def take_terminal() -> None:
    """Point the streams that Textual uses at the terminal, wherever they were redirected."""
    if not os.isatty(2):
        sys.__stderr__ = sys.__stdout__  # type: ignore[misc]  # Textual draws there
    if isinstance(sys.__stderr__, io.TextIOWrapper):
        sys.__stderr__.reconfigure(encoding="utf-8")  # the picture has no ASCII form
    if os.isatty(0):
        return
    # Rebinding sys.stdin is not enough: Textual reads descriptor 0.
    for path in ("CONIN$",) if sys.platform == "win32" else (os.ttyname(1), "/dev/tty"):
        try:
            os.dup2(os.open(path, os.O_RDWR), 0)
        except OSError:
            continue
        return
    raise InputError("the keyboard cannot be reopened after piped input; pass a file instead")


def in_background() -> bool:
    """Return whether another job has the terminal, so that using it would stop this one."""
    try:
        return sys.platform != "win32" and os.tcgetpgrp(0) != os.getpgrp()
    except OSError:  # it has no job control over us
        return False


def wait_for_foreground() -> None:
    while in_background():
        os.kill(os.getpid(), signal.SIGTTOU)
        time.sleep(0.1)  # for a SIGTERM that came with the SIGCONT, before we stop again


def exit_on_hangup() -> None:
    """Exit if the terminal is closed, since Textual would wait for ever to write to it."""
    if not hasattr(select, "poll"):
        return

    def watch() -> None:
        watcher = select.poll()
        watcher.register(1, 0)  # so that it sleeps until something is wrong
        if any(events & select.POLLHUP for _, events in watcher.poll()):
            try:
                run_cleanups()
            finally:
                os._exit(_HUNG_UP)

    Thread(target=watch, daemon=True).start()


def write_and_detach(descriptor: int, codes: str) -> None:
    """Write to a terminal if it is ready, and let no other thread draw on it afterwards."""
    terminal = os.dup(descriptor)
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    if sys.platform == "win32" or select.select([], [terminal], [], 1)[1]:
        os.write(terminal, codes.encode())


def terminal_restorer() -> Callable[[], None]:
    """Return a function that restores the terminal, for when the app cannot quit in time."""
    if sys.platform != "win32":
        import termios

        modes = termios.tcgetattr(0)

    def restore() -> None:
        if in_background():
            return
        if sys.platform != "win32":
            termios.tcsetattr(0, termios.TCSANOW, modes)
        write_and_detach(2 if os.isatty(2) else 1, _LEAVE_APP)

    return restore


def palette_for(theme: str, braille: bool) -> Palette:
    """Return the palette that suits this terminal."""
    from rich.console import Console  # on demand, since plain commands import this module

    if os.environ.get("NO_COLOR") == "":  # an empty value means unset, but not to Textual
        del os.environ["NO_COLOR"]
    if is_served():
        return Palette(theme, "truecolor", braille)
    system = None if "NO_COLOR" in os.environ else Console(force_terminal=True).color_system
    return Palette(theme, _DEPTHS.get(system, "16"), braille and os.environ.get("TERM") != "linux")
