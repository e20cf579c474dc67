"""From the arguments of `flipstep trace` to what they name, run once and recorded."""

import os
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from samples import PROGRAMS, program_command
from solvers import InputError
from solvers.recorder import traced
from solvers.recorder.layers import Arrangement
from solvers.recorder.traced import Traced
from solvers.running.probing import users_python
from solvers.running.process import Launch
from solvers.running.run import Interrupted, Run
from solvers.words import clipped, listed, printable
from tui.cli.inputs import STDIN, label_of, read_bytes
from tui.cli.output import progress
from tui.system.signals import on_signal
from tui.system.terminal import is_served

_GENERATOR = re.compile(r"(.+\.py):(.*)")
_MARKER = "FLIPSTEP_TRACE"


def traced_by(args: Namespace) -> Traced:
    target, command = args.target, args.command
    given = read_bytes(args.input) if args.input else None
    if args.printed:
        if command and not target:
            return traced.output_of(_run(command, args, probed=False), command[0], given)
        if command or len(target) > 1:
            raise InputError("--printed takes one FILE, or else a program after --")
        name = target[0] if target else STDIN
        if not target and sys.stdin and sys.stdin.isatty():
            raise InputError("--printed needs a FILE, a pipe, or a program after --")
        return traced.text_of(read_bytes(name), label_of(name), given)
    if not target and not command:
        raise InputError("nothing to trace: give a script, or a command after --")
    if target:
        script, arguments = target[0], [*target[1:], *command]
        named = None if os.path.isfile(script) else _GENERATOR.fullmatch(script)
        if script in PROGRAMS and not os.path.isfile(script):
            command = [sys.executable, *program_command(script, arguments)]
        elif not os.path.isfile(script := named[1] if named else script):
            raise InputError("no such file; put a command after --", file=script)
        elif named:
            command = [users_python(), "-c", "__flipstep_frames__()", script, *arguments]
            return traced.generator_of(_run(command, args, named[2] or "?"), named[2], given)
        else:
            command = [users_python(), script, *arguments]
    return traced.program_of(_run(command, args), command, args.focus, given)


def arrangement_of(traced: Traced, shown: Sequence[str]) -> Arrangement:
    history = traced.trace().steps[0].state.whole.history
    names = dict.fromkeys(n for site in history.log.sites for n in site.names) if history else {}
    for name in shown:
        if name.partition(".")[0] not in names:
            offer = f"there are {listed(names, 30)}" if names else "only a program has any"
            raise InputError(f"--show {clipped(name)} is no variable; {offer}")
    return Arrangement(tuple(shown))


class _Waiting:
    """A bar while the program works. While it is idle, what it has printed, which may ask."""

    def __init__(self) -> None:
        self._bar = ExitStack()
        self._report: Callable[[int], None] | None = None

    def busy(self, seconds: int) -> None:
        if self._report is None:
            self._report = self._bar.enter_context(progress("Recording", "seconds"))
        self._report(seconds)

    def idle(self, printed: bytes) -> None:
        self.close()
        lines = printed.decode(errors="replace").replace("\r\n", "\n").split("\n")
        print("\n".join(map(printable, lines)), end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        self._bar.close()
        self._report = None


def _run(command: Sequence[str], args: Namespace, generator: str = "", probed: bool = True) -> Run:
    scratch = TemporaryDirectory(prefix="flipstep-")
    with scratch as folder, on_signal(scratch.cleanup), closing(_Waiting()) as shown:
        plan = {"focus": args.focus, "generator": generator} if probed else None
        launch = Launch(
            command,
            Path(folder),
            args.timeout,
            {**os.environ, _MARKER: folder},
            plan,
            stdin=DEVNULL if is_served() else None,
            marker=_MARKER,
            keeps_terminal=True,
        )
        can_ask = not is_served() and os.isatty(0) and os.isatty(2)

        def interrupt(*_: object) -> None:
            launch.stopped = Interrupted()

        usual = signal.getsignal(signal.SIGINT)
        signal.signal(signal.SIGINT, usual if usual == signal.SIG_IGN else interrupt)
        try:
            with on_signal(launch.kill):
                return launch.run(shown.busy, shown.idle if can_ask else None)
        finally:
            signal.signal(signal.SIGINT, usual)
