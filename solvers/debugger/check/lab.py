"""The `Lab`, which runs experiments on a program, on every core and within one time limit."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Protocol, TypeVar

from solvers import limits
from solvers.debugger.check.case import Case
from solvers.debugger.check.experiment import Experiment, ProbeMode
from solvers.debugger.check.outcome import NoAnswer, Outcome, PartAnswer, Unreadable
from solvers.debugger.check.result import Question, Result, judge, unknown
from solvers.debugger.check.saving import Saving
from solvers.debugger.running.probing import Plan
from solvers.debugger.running.run import Run
from solvers.errors import InputError

_SPARE_SECONDS = 20  # beyond the limit, to confirm what has been found
_LEAST_PATIENCE, _PROBE_PATIENCE = 0.5, 4  # seconds
_FIRST_HANG, _LATER_HANG = 6, 1.5  # seconds, for a small input when none has yet ended


class Runnable(Protocol):
    """The user's program, which can be run on any input, one at a time."""

    def run(
        self,
        data: bytes,
        timeout: float,
        plan: Plan | None = None,
        stdin: bool = True,
        asserts: bool = True,
    ) -> Run: ...


Key = TypeVar("Key")
Job = Callable[[Runnable], Run]


@dataclass(frozen=True)
class Setup:
    """What a lab is given: the program, its limits, and callbacks.

    `case_of` reads an input as the user's was read. `timeout` is the longest for one run.
    `may_repeat` is asked, with the first result, whether the program may be run again.
    `copies` makes more of the program, to run beside it.
    """

    program: Runnable
    case_of: Callable[[bytes], Case]
    timeout: float
    progress: Callable[[int], None] = lambda _: None
    clock: Callable[[], float] = time.monotonic
    may_repeat: Callable[[Result], bool] = lambda _: True
    copies: Callable[[], Sequence[Runnable]] = tuple


class Lab:
    """Runs each experiment once, caches its result, and compares results with the `first`.

    That is the run on the user's `original` input. Past the time limit, a result is unknown.
    """

    def __init__(self, setup: Setup, data: bytes, question: Question) -> None:
        self.setup, self.original, self.question = setup, data, question
        self.case, self.saving, self.clock = setup.case_of(data), Saving.of(data), setup.clock
        self.asserts, self.runs = True, 0
        self._cases = {data: self.case}
        self._runs: dict[Experiment, Run] = {}
        self._results: dict[Experiment, Result] = {}
        self.deadline, started = float("inf"), self.clock()
        self.first = self.run(Experiment(data))
        self.may_repeat = setup.may_repeat(self.first)
        # A build leaves no less time for the rest, and a hang takes at most a third of it.
        spent = min(self.clock() - started, self.first.run.seconds, limits.CHECK_SECONDS / 3)
        self.deadline = self.clock() + limits.CHECK_SECONDS - spent

    def ask(self, question: Question) -> None:
        """Read every run afresh, now that more is known of how the program answers."""
        self.question, self._results = question, {}
        self.first = self.run(Experiment(self.original), spare=True)

    def without_asserts(self, data: bytes) -> None:
        """Start again from this input, with Python's assertions left out of every run."""
        self.asserts, self.original, self._runs = False, data, {}
        self.ask(self.question)
        self.case = self.first.case

    @property
    def faults(self) -> dict[str, str]:
        """Why flipstep could not look inside each file that it could not."""
        return dict(fault for run in self._runs.values() for fault in run.faults)

    @cached_property
    def _programs(self) -> list[Runnable]:
        return [self.setup.program, *self.setup.copies()]

    @property
    def cores(self) -> int:
        return len(self._programs)

    def case_of(self, data: bytes) -> Case | None:
        """Return None if an odd puzzle has made the experiment no puzzle at all."""
        try:
            if data not in self._cases:
                self._cases[data] = self.setup.case_of(data)
        except InputError:
            return None
        return self._cases[data]

    def on(self, text: str) -> Result:
        """Run on a text that is saved as the user's file is."""
        return self.run(Experiment(self.saving.saved(text)))

    def run(self, experiment: Experiment, *, spare: bool = False) -> Result:
        """Run an experiment. A `spare` run may go a little past the time limit."""
        experiment = self.watched(experiment)
        for _, job in self._jobs([experiment], self.deadline + spare * _SPARE_SECONDS):
            self._runs[experiment] = job(self.setup.program)
            self._count()
        return self._result(experiment)

    def run_all(self, experiments: Iterable[Experiment], seconds: float) -> list[Result]:
        """Return the results, in order, of as many experiments as can be begun in the time."""
        begun, until = list[Experiment](), min(self.clock() + seconds, self.deadline)

        def noted() -> Iterator[Experiment]:
            for experiment in map(self.watched, experiments):
                begun.append(experiment)
                yield experiment

        for experiment, run in self.in_parallel(self._jobs(noted(), until)):
            self._runs[experiment] = run
        return [self._result(it) for it in dict.fromkeys(begun) if it in self._runs]

    def in_parallel(self, jobs: Iterable[tuple[Key, Job]]) -> Iterator[tuple[Key, Run]]:
        """Yield each job's run as it ends. The next job is made while the others are running."""
        idle = list(self._programs)
        running: dict[Future[Run], tuple[Key, Runnable]] = {}

        def ended() -> Iterator[tuple[Key, Run]]:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                key, program = running.pop(future)
                idle.append(program)
                self._count()
                yield key, future.result()

        with ThreadPoolExecutor(len(idle)) as pool:
            for key, job in jobs:
                finished = [] if idle else list(ended())
                program = idle.pop()
                running[pool.submit(job, program)] = key, program
                yield from finished
            while running:
                yield from ended()

    def watched(self, experiment: Experiment) -> Experiment:
        """Return the experiment with whatever the probe must report for it to be judged."""
        needs_states = self.question.by_state and experiment.watch is ProbeMode.NOTHING
        return experiment._replace(watch=ProbeMode.STATES) if needs_states else experiment

    def usual_seconds(self, data: bytes) -> float | None:
        """Return the longest that the program has taken to end on inputs of about this size."""
        peers = (
            run.seconds
            for it, run in self._runs.items()
            if len(data) <= 2 * len(it.data) <= 4 * len(data) and not run.stopped
            if it.watch in (ProbeMode.NOTHING, ProbeMode.STATES)
        )
        return max(peers, default=None)

    def _count(self) -> None:
        self.runs += 1
        self.setup.progress(self.runs)

    def _result(self, experiment: Experiment) -> Result:
        run, data = self._runs.get(experiment), experiment.data
        if run is None or run.faults:  # flipstep's own failure says nothing of the program
            return unknown(self.case_of(data) or self.case, data, self.question)
        if experiment not in self._results:
            self._results[experiment] = judge(self._cases[data], data, run, self.question)
        return self._results[experiment]

    def _jobs(
        self, experiments: Iterable[Experiment], until: float
    ) -> Iterator[tuple[Experiment, Job]]:
        for it in experiments:
            if it not in self._runs:
                if self.clock() > until:
                    return
                if case := self.case_of(it.data):
                    plan = it.plan(case) if it.is_probed else None
                    yield it, partial(self._start, it, plan, self._patience(it))

    def _start(self, it: Experiment, plan: Plan | None, seconds: float, program: Runnable) -> Run:
        return program.run(it.data, seconds, plan, it.stdin, self.asserts)

    def _patience(self, experiment: Experiment) -> float:
        """Experiments often hang, so each gets only a few times as long as others like it took."""
        timeout, usual = self.setup.timeout, self.usual_seconds(experiment.data)
        if not self.runs or experiment.data == self.original:
            seconds = timeout if usual is None else max(5, 5 * usual)
        elif usual is not None:
            seconds = max(_LEAST_PATIENCE, 4 * usual)
        elif not self.first.run.stopped:
            seconds = max(_LATER_HANG, 3 * self.first.run.seconds)
        else:
            hangs = sum(bool(run.stopped) for run in self._runs.values())
            seconds = _FIRST_HANG if hangs <= 2 else _LATER_HANG
        seconds = min(seconds, timeout)
        if experiment.is_probed:
            is_watched = experiment.watch is not ProbeMode.NOTHING
            seconds = 2 * seconds + (_PROBE_PATIENCE if is_watched else 1) * (usual is not None)
        return min(seconds, max(self.deadline + _SPARE_SECONDS - self.clock(), 1))

    @property
    def part(self) -> int:
        """The first that is wrong; or else the first that the program fails to give."""
        first = self.first
        wrong = [part for part in first.answers if part not in first.right_parts]
        missing = [part for part in self.question.parts if part not in first.answers]
        shown = [part for part in missing if _is_attempted(first.outcomes[part])]
        return min(wrong or shown or missing[-1:] or [2])

    def is_right(self, result: Result) -> bool:
        """Return whether it is right in every part that the first run gave or failed at."""
        needed = {*self.first.answers, self.part} if self.first.answers else set()
        return result.is_right and needed <= result.right_parts

    def passes(self, result: Result) -> bool:
        """Return whether the part that failed is right, and all that were right still are."""
        is_better = {self.part, *self.first.right_parts} <= result.right_parts
        return is_better or self.is_right(result)

    def fails(self, result: Result) -> bool:
        """Return whether it is known to fail, in any way."""
        outcome = result.outcomes[self.part]
        return not (self.passes(result) or isinstance(outcome, Unreadable))

    def fails_alike(self, result: Result) -> bool:
        """Return whether it has the first run's symptom: a wrong answer, or the same crash."""
        outcome, first = result.outcomes[self.part], self.first.outcomes[self.part]
        if isinstance(outcome, PartAnswer) and isinstance(first, PartAnswer):
            is_same = result.run.failed == self.first.run.failed
        else:
            is_same = outcome == first
        # One that breaks what worked has met a fair assumption instead.
        return is_same and self.fails(result) and self.first.right_parts <= result.right_parts


def _is_attempted(outcome: Outcome) -> bool:
    return outcome != NoAnswer() or (isinstance(outcome, NoAnswer) and bool(outcome.instead))
