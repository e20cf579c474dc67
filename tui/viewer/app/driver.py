"""Textual's POSIX driver, made safe to stop and continue.

Its own takes the terminal again on every SIGCONT, even if it never let go, and then "restores" the
raw modes at exit. `timeout` and a shell's `kill` send SIGCONT straight after SIGTERM.
"""

import asyncio
import codecs
import os
import signal
from functools import partial
from typing import Any

from textual.app import App
from textual.drivers import linux_driver
from textual.drivers.linux_driver import LinuxDriver

from tui.system.terminal import wait_for_foreground


class Driver(LinuxDriver):
    """A terminal driver that handles SIGTSTP and SIGCONT itself, and ignores invalid input."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        # Its decoder is strict, and a terminal set to Latin-1 sends bytes that are not UTF-8.
        lenient = partial(codecs.getincrementaldecoder("utf-8"), "ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: lenient
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTSTP, _release_terminal, app, True)
        loop.add_signal_handler(signal.SIGCONT, _release_terminal, app, False)


def _release_terminal(app: App[Any], stop: bool) -> None:
    """Give the terminal back and take it afresh, since a shell may use it while we are stopped."""
    if app.return_code is not None:  # it is leaving anyway
        return
    wait_for_foreground()
    with app.suspend():
        if stop:
            os.kill(os.getpid(), signal.SIGSTOP)
            wait_for_foreground()
