"""When the program's time is up, have it say where it is, and end it.

flipstep asks with SIGUSR2. Windows has no such signal, so there it makes a file.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import os
import sys
from time import sleep

from ..events import STOP_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType

    Finish = Callable[[str, list[tuple[FrameType, int]]], None]

_LOOK, _PATIENCE = 0.05, 0.3  # seconds


def when_stopped(folder: str, finish: Finish) -> None:
    """Call `finish` when asked to stop, with the frames and their lines, outermost first."""
    once = _thread.allocate_lock()

    def stop(_: int, frame: FrameType | None) -> None:
        if not once.acquire(False):
            return
        frames = []
        while frame:
            frames.append((frame, line_of(frame)))
            frame = frame.f_back
        finish("stopped", frames[::-1])
        os._exit(1)

    if hasattr(_signal, "SIGUSR2"):
        _signal.signal(_signal.SIGUSR2, stop)
        return
    # Windows ends a process outright, so no program there has a use for this signal's handler.
    _signal.signal(_signal.SIGTERM, stop)
    _thread.start_new_thread(_await, (os.path.join(folder, STOP_FILE), _thread.get_ident(), stop))


def _await(request: str, main: int, stop: Callable[[int, FrameType | None], None]) -> None:
    while not os.access(request, os.F_OK):
        sleep(_LOOK)
    if sys.hexversion >= 0x030A0000:  # before 3.10 it can only raise KeyboardInterrupt
        _thread.interrupt_main(_signal.SIGTERM)
        sleep(_PATIENCE)
    stop(0, sys._current_frames().get(main))  # it waits in a call that nothing interrupts


def line_of(frame: FrameType) -> int:
    """Return a frame's line. A loop's jump has none, so the line before it stands in."""
    if frame.f_lineno is not None:
        return int(frame.f_lineno)
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return int(lines[-1] if lines else frame.f_code.co_firstlineno)
