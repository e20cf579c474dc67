"""Plain output: results on stdout; warnings, errors and progress on stderr."""

import errno
import io
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from solvers.cleanup import on_signal
from solvers.masking import masked_data, may_hold_secret
from solvers.words import printable
from tui.system.terminal import write_and_detach

_PATIENCE = 0.7  # seconds before work counts as long
_WARNINGS_SHOWN = 20
_WIPE_BAR = "\r\x1b[2K\x1b[?25h"  # and show the cursor again


def set_up_streams() -> None:
    """Let any character be printed. Windows would give a file or a pipe a code page."""
    is_narrow = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if is_narrow else None, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Return whether the reader has gone. Windows says so with an EINVAL that names no file."""
    is_bare = error.filename is None and not getattr(error, "winerror", None)
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and is_bare
    return isinstance(error, BrokenPipeError) or is_windows_way


def print_json(value: Mapping[str, Any]) -> None:
    line = json.dumps(value)
    print(json.dumps(masked_data(dict(value))) if may_hold_secret(line.encode()) else line)


@contextmanager
def until_closed(descriptor: int) -> Iterator[None]:
    """If the reader has gone, as `head` does, drop the rest of the output and carry on."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def complain(text: object) -> None:
    with until_closed(2):
        print(f"flipstep: {printable(str(text))}", file=sys.stderr)


def warn(file: str | None, warnings: Iterable[str]) -> None:
    warnings = list(warnings)
    for warning in warnings[:_WARNINGS_SHOWN]:
        complain(f"{file}: warning: {warning}")
    if len(warnings) > _WARNINGS_SHOWN:
        complain(f"{file}: {len(warnings) - _WARNINGS_SHOWN} more warnings; --json has them all")


@contextmanager
def progress(doing: str, unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yield a function to report a count to.

    Its bar only appears on a terminal, and once the work is long.
    """
    started = time.monotonic()
    update: list[Callable[[int], None]] = []

    def report(count: int) -> None:
        if not update and time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
            update.append(_bar(stack, doing, unit, total))
        if update:
            update[0](count)

    with ExitStack() as stack:
        yield report


def _bar(stack: ExitStack, doing: str, unit: str, total: int | None) -> Callable[[int], None]:
    from rich.console import Console  # on demand, since most work is over before this
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = (doing, BarColumn(), "{task.completed:,.0f} " + unit, TimeElapsedColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    stack.enter_context(on_signal(lambda: write_and_detach(2, _WIPE_BAR)))
    task = stack.enter_context(bar).add_task(doing, total=total)
    return lambda count: bar.update(task, completed=count)
