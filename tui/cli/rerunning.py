"""Record the program again while the viewer is open, at a key or a save."""

import gc
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread

from solvers import InputError
from solvers.caching import clear_run_caches
from solvers.debugger.running.confinement.rules import describe_refusals
from solvers.debugger.running.launcher import Launch
from solvers.debugger.running.run import Run
from solvers.debugger.trace.state import Arrangement
from solvers.debugger.trace.traced import Traced
from tui.cli.inputs import STDIN, path_of
from tui.cli.programs import TraceTarget, launch_for
from tui.cli.watcher import Watcher
from tui.viewer.control.reruns import RunUpdate
from tui.viewer.recordings.programs import recording_of_traced
from tui.viewer.recordings.recording import Recording

_SWITCH_INTERVAL = 0.0002  # seconds that the viewer may wait, while a trace is built
_SYNTAX_PLACE = re.compile(r'^ *File "(.*)", line ([0-9]+)\r?$', re.MULTILINE)  # it has no function
_CANNOT_CONFINE = "flipstep cannot stop this program from sending. R runs it all the same."


class _Superseded(Exception):
    """A newer save has made this run pointless."""


class Rerunner:
    """Runs the program again in the background. One thread hears of saves, and another records.

    A trace changes as it is read, so the two threads never share one: the viewer is given the new
    run at once, and a copy of it is then compared with the run that the viewer has let go.
    """

    def __init__(
        self,
        args: Namespace,
        target: TraceTarget,
        traced: Traced,
        old: Traced | None,
        notes: Sequence[str],
    ) -> None:
        self._args, self._target, self._traced, self._against = args, target, traced, old
        self._notes = notes  # on the old version
        self._may_run, self._has_asked = target.may_run_unasked, False
        self.is_watching: bool = args.watch
        self._send_news: Callable[[RunUpdate], None] = lambda _: None
        self._wanted, self._is_idle, self._is_closed = Event(), Event(), False
        self._is_idle.set()  # while no program runs
        self._launch: Launch | None = None
        self._watcher = Watcher(() if traced.sources else _named_files(args), target.started)
        self._watcher.end_run(target.events)
        self._listener = Thread(target=self._listen, daemon=True)

    def start(self, tell: Callable[[RunUpdate], None]) -> None:
        self._send_news = tell
        Thread(target=self._work, daemon=True).start()
        if self.is_watching:
            self._listener.start()

    def again(self) -> None:
        """Record again at the user's key, which is also their answer if they have been asked."""
        self._may_run = self._may_run or self._has_asked
        self._restart()

    def record_in_full(self, view: str) -> None:
        self._args.show = view

    def _restart(self) -> None:
        self._wanted.set()
        if launch := self._launch:
            launch.cancel()

    def close(self) -> None:
        self._is_closed = True
        self._watcher.close()
        self._restart()
        self._is_idle.wait(3)
        if self._listener.is_alive():
            self._listener.join(3)

    def _listen(self) -> None:
        for saved in self._watcher.saves():
            if saved:
                self._restart()

    def _work(self) -> None:
        if self._notes:
            self._send_news(RunUpdate(" ".join(self._notes)))
        while self._wanted.wait() and not self._is_closed:
            self._wanted.clear()
            with _beside_the_viewer():
                try:
                    self._record()
                except _Superseded:
                    pass
                except (InputError, OSError) as error:
                    self._send_news(
                        RunUpdate(f"{str(error).rstrip('.')}. This is still the last trace.")
                    )
                except Exception as error:  # our own fault, which must not end the watching
                    self._send_news(RunUpdate(f"flipstep failed on this run: {error!r}"))

    def _record(self) -> None:
        if not self._may_run:
            self._has_asked = True
            self._send_news(RunUpdate(_CANNOT_CONFINE))
            return
        self._send_news(RunUpdate("Recording again…"))
        new, before = self._target.record(self._run), self._traced
        if self._against:
            news, beside = _compared(new, self._target.copy_of(self._against), self._args.against)
            self._stop_if_superseded()
            self._send_news(RunUpdate(" ".join([news, *self._notes]), beside(Arrangement())))
            return
        recording = recording_of_traced(new)
        self._stop_if_superseded()
        self._traced = new
        self._send_news(RunUpdate("Recorded again. Comparing…", recording))
        self._stop_if_superseded()
        news, beside = _compared(self._target.copy_of(new), before, "the run before")
        self._send_news(RunUpdate(news, comparison=beside))

    def _stop_if_superseded(self) -> None:
        if self._wanted.is_set() or self._is_closed:
            raise _Superseded

    def _run(self, command: Sequence[str], generator: str | None) -> Run:
        self._is_idle.clear()
        try:
            stdin = self._target.stdin_again()
            self._launch = launch_for(command, self._args, generator, stdin, is_rerun=True)
            self._stop_if_superseded()
            self._watcher.start_run(self._launch.events_so_far)
            run = self._launch.run()
            self._watcher.end_run(run.events)
        finally:
            self._launch = None
            self._is_idle.set()
        self._stop_if_superseded()
        _refuse_unparsed(run)
        return run


def _compared(
    new: Traced, old: Traced, label: str
) -> tuple[str, Callable[[Arrangement], Recording]]:
    from solvers.debugger.check.say.edits import summarise_edit
    from solvers.debugger.compare.comparison import compare_runs  # on demand, for a quick start
    from tui.viewer.recordings.two_runs import recording_against

    comparison = compare_runs(new, old)
    news = f"{describe_refusals(new.refusals)} {summarise_edit(comparison)}".lstrip()
    return news, partial(recording_against, comparison, label=label)


def _named_files(args: Namespace) -> list[str]:
    """Return the files to watch for printed grids: their own, or those that the command names."""
    targets = [str(path_of(name)) for name in args.target if name != STDIN]
    return list(filter(os.path.isfile, [*targets, *args.command]))


def _refuse_unparsed(run: Run) -> None:
    """Raise the syntax error that the user's Python found in one of their files, if it did."""
    said = run.stderr.data[-4000:].decode(errors="replace").strip()
    error, places = said.rpartition("\n")[2], _SYNTAX_PLACE.findall(said)
    if run.failed and places and error.startswith(("SyntaxError", "IndentationError", "TabError")):
        file, line = places[-1]
        if os.path.isfile(file):  # and not a text that the program itself compiled
            raise InputError(error, int(line), file=os.path.basename(file))


@contextmanager
def _beside_the_viewer() -> Iterator[None]:
    """Let the viewer's thread in often; and afterwards, free the runs that it no longer shows."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    gc.disable()
    try:
        yield
    finally:
        clear_run_caches()
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        gc.enable()
        sys.setswitchinterval(usual)
