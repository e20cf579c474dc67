"""From the arguments of `flipstep trace` to what they name, run and recorded."""

import os
import re
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from subprocess import DEVNULL

from samples import GENERATORS, PROGRAMS, program_command, sample_file
from solvers import InputError
from solvers.debugger.probe.sources import NOTEBOOK, read_source
from solvers.debugger.running.confinement.rules import OFFLINE
from solvers.debugger.running.enforcer import can_confine, system_means
from solvers.debugger.running.feed import Feed
from solvers.debugger.running.interpreter import users_python
from solvers.debugger.running.launcher import Launch
from solvers.debugger.running.probing import RUN_TASK
from solvers.debugger.running.run import Event, Output, Run
from solvers.debugger.trace import traced
from solvers.debugger.trace.arranging import program_in
from solvers.debugger.trace.traced import Traced
from solvers.words import printable
from tui.cli.inputs import STDIN, label_of, path_of, read_bytes
from tui.cli.output import progress
from tui.system.terminal import is_served

_GENERATOR = re.compile(r"(.+\.py):(.*)")
_ANY_GENERATOR = "?"  # for `FILE.py:`; no generator has this name, so the error lists them all

# Runs a command. The second argument says what is recorded: the generator of that name, the whole
# program if it is "", or only the output if it is None.
Running = Callable[[Sequence[str], str | None], Run]


class TraceTarget:
    """What `flipstep trace` is to record.

    It keeps standard input, so that every run has the same.
    """

    def __init__(self, args: Namespace) -> None:
        self._args = args
        # Of the first run: its command, its start in ns since the epoch, and what it reported.
        self._command: Sequence[str] = ()
        self.started = 0
        self.events: Sequence[Event] = ()
        self._input_bytes = read_bytes(args.input) if args.input else None
        # Another descriptor, since the viewer points the usual one at the keyboard.
        is_fed = sys.stdin and not is_served() and not os.isatty(0)
        self._feed = Feed(os.dup(0)) if is_fed else None

    @property
    def can_repeat(self) -> bool:
        args = self._args
        return not args.printed or bool(args.command) or args.target not in ([], [STDIN])

    @property
    def may_run_unasked(self) -> bool:
        """Whether a further run can be confined, going by the first, or need not be."""
        if self._args.unconfined or not self._command or system_means():
            return True
        has_children = any(event[:2] == ("note", "children") for event in self.events)
        return can_confine(self._command) and not has_children

    def stdin_again(self) -> Feed | int:
        if self._feed and not self._feed.is_whole:
            raise InputError("the piped input was too long to keep, so it cannot be given again")
        return self._feed or DEVNULL

    def record(self, run: Running | None = None) -> Traced:
        """Run the target and return its trace. `run` replaces the launch in the foreground."""
        args, run = self._args, run or self._run
        if args.input not in (None, STDIN) and path_of(args.input).is_file():
            self._input_bytes = read_bytes(args.input)  # it may have been edited too
        target, command, given = args.target, args.command, self._input_bytes
        if args.printed:
            if command and not target:
                return traced.output_of(run(command, None), command[0], given)
            if command or len(target) > 1:
                raise InputError("--printed takes one FILE, or else a program after --")
            name = target[0] if target else STDIN
            if not target and sys.stdin and sys.stdin.isatty():
                raise InputError("--printed needs a FILE, a pipe, or a program after --")
            return traced.text_of(read_bytes(name), label_of(name), given)
        command, generator = self.program()
        if generator:
            return traced.generator_of(run(command, generator), generator, given)
        return traced.program_of(run(command, ""), command, args.focus, given)

    def program(self) -> tuple[list[str], str]:
        """Return the command that runs the Python program, and the generator to record, if any."""
        target, command = self._args.target, self._args.command
        if not target and not command:
            raise InputError("nothing to trace: give a script, or a command after --")
        if not target:
            return command, ""
        script, arguments = target[0], [*target[1:], *command]
        if script in PROGRAMS and not os.path.isfile(script):
            return [sys.executable, *program_command(script, arguments)], ""
        if script in GENERATORS and not os.path.isfile(script):
            file, function = GENERATORS[script]
            return [sys.executable, *RUN_TASK, str(sample_file(file)), *arguments], function
        named = None if os.path.isfile(script) else _GENERATOR.fullmatch(script)
        if not os.path.isfile(script := named[1] if named else script):
            raise InputError("no such file; put a command after --", file=script)
        if named:
            return [users_python(), *RUN_TASK, script, *arguments], named[2] or _ANY_GENERATOR
        if script.endswith(NOTEBOOK):
            try:
                read_source(script)
            except ValueError as error:
                raise InputError(str(error), file=script) from None
            return [users_python(), *RUN_TASK, script, *arguments], ""
        return [users_python(), script, *arguments], ""

    def copy_of(self, original: Traced) -> Traced:
        """Return the same run, built afresh for another thread to read. Frames can be shared."""
        if program := program_in(original.trace):
            run, focus = program.history.log.run, self._args.focus
            with suppress(InputError):  # an old version may lack the function
                return traced.program_of(run, [original.name], focus, self._input_bytes)
            return traced.program_of(run, [original.name], (), self._input_bytes)
        return original

    def _run(self, command: Sequence[str], generator: str | None) -> Run:
        """Run in the foreground, where the program can ask questions and Ctrl-C stops it."""
        self._command, self.started = command, time.time_ns()
        is_inherited = sys.stdin and not is_served()
        stdin = (self._feed or Feed()) if is_inherited else DEVNULL
        can_ask = not is_served() and os.isatty(0) and os.isatty(2)
        launch = launch_for(command, self._args, generator, stdin)
        with closing(_Waiting()) as shown, _on_ctrl_c(launch.interrupt):
            run = launch.run(shown.busy, shown.idle if can_ask else None)
        self.events = run.events
        return run


@contextmanager
def _on_ctrl_c(action: Callable[[], None]) -> Iterator[None]:
    """Make Ctrl-C call `action`, and not end flipstep."""
    usual = signal.getsignal(signal.SIGINT)
    if usual != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: action())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def launch_for(
    command: Sequence[str],
    args: Namespace,
    generator: str | None,
    stdin: Feed | int,
    is_rerun: bool = False,
) -> Launch:
    """Return a launch in the user's folder. A rerun has no terminal and no network."""
    reports_effects = is_rerun or args.watch or args.against is not None
    plan = {
        "focus": args.focus,
        "shown": re.findall(r"\w+", args.show or ""),
        "generator": generator,
        "effects": reports_effects,
    }
    return Launch(
        command,
        args.timeout,
        plan=None if generator is None else plan,
        stdin=stdin,
        confinement=OFFLINE if is_rerun and not args.unconfined else None,
        in_foreground=not is_rerun,
    )


class _Waiting:
    """Shows a bar while the program works, and its output while it is idle, as at a prompt."""

    def __init__(self) -> None:
        self._bar = ExitStack()
        self._report: Callable[[int], None] | None = None

    def busy(self, seconds: int) -> None:
        if self._report is None:
            self._report = self._bar.enter_context(progress("Recording", "seconds"))
        self._report(seconds)

    def idle(self, printed: bytes) -> None:
        self.close()
        lines = Output(printed).text.split("\n")
        print("\n".join(map(printable, lines)), end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        self._bar.close()
        self._report = None
