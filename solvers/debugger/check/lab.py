"""The `Lab`, which runs experiments on a program within one budget of runs and time."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple, Protocol

from solvers import limits
from solvers.debugger.check.case import Case
from solvers.debugger.check.outcome import NoAnswer, Outcome, PartAnswer, Raised, Unreadable
from solvers.debugger.check.result import Question, Result, judge, unknown
from solvers.debugger.running.probing import Plan
from solvers.debugger.running.run import OutOfTime, Run
from solvers.errors import InputError
from solvers.reading import decode, encoding_of

BOM = "\ufeff"
_SMALL = 2500  # bytes
_SPARE_RUNS, _SPARE_SECONDS = 30, 20  # beyond the budget, to finish a proof that has begun


class Runnable(Protocol):
    """The user's program, which can be run on any input."""

    def run(
        self,
        data: bytes,
        timeout: float,
        plan: Plan | None = None,
        stdin: bool = True,
        asserts: bool = True,
    ) -> Run: ...


class Patch(NamedTuple):
    """A change to a run: one `result` of a `span` of code is replaced with a correct value.

    The `rule` computes that value from the span's `operands`. A `slip` is added to each number that
    it gives, as a control: the patch should then cure nothing.
    """

    span: tuple[Any, ...]
    result: tuple[Any, ...]
    rule: str
    operands: tuple[tuple[Any, ...], ...] = ()
    option: Any = None
    slip: int = 0


class ProbeMode(Enum):
    """What the probe reports from a run: the states reached, a survey of spans, or a trace."""

    NOTHING = auto()
    STATES = auto()
    SURVEY = auto()
    TRACE = auto()


class Experiment(NamedTuple):
    """A run to make: an input and any patches. Two that differ only in `repeat` are both run."""

    data: bytes
    patches: tuple[Patch, ...] = ()
    watch: ProbeMode = ProbeMode.NOTHING
    stdin: bool = True
    repeat: int = 0


@dataclass(frozen=True)
class Setup:
    """What a lab is given: the program, its limits, and callbacks.

    `case_of` reads an input as the user's was read. `timeout` is the longest for one run.
    `may_repeat` is asked, with the first result, whether the program may be run again.
    """

    program: Runnable
    case_of: Callable[[bytes], Case]
    timeout: float
    progress: Callable[[int], None] = lambda _: None
    clock: Callable[[], float] = time.monotonic
    may_repeat: Callable[[Result], bool] = lambda _: True


class Lab:
    """Runs each experiment once, caches its result, and compares results with the `first`.

    That is the run on the user's `original` input. Past the budget, a result is unknown.
    """

    def __init__(self, setup: Setup, data: bytes, question: Question) -> None:
        self.setup, self.original, self.question = setup, data, question
        self.case, self.asserts, self.runs = setup.case_of(data), True, 0
        self._cases = {data: self.case}
        self._runs: dict[Experiment, Run] = {}
        self._results: dict[Experiment, Result] = {}
        self._small_seconds = 0.0  # the longest that it has taken to end on a small input
        self._deadline = self._latest = float("inf")
        started = setup.clock()
        self.first = self.run(Experiment(data))
        self.may_repeat = setup.may_repeat(self.first)
        # A build leaves no less time for the rest, and a hang takes at most a third of it.
        spent = min(setup.clock() - started, self.first.run.seconds, limits.CHECK_SECONDS / 3)
        self._deadline = setup.clock() + limits.CHECK_SECONDS - spent
        self._latest = self._deadline + _SPARE_SECONDS

    def ask(self, question: Question) -> None:
        """Read every run afresh, now that more is known of how the program answers."""
        self.question, self._results = question, {}
        self.first = self.run(Experiment(self.original), spare=True)

    def without_asserts(self, data: bytes) -> None:
        """Start again from this input, with Python's assertions left out of every run."""
        self.asserts, self.original, self._runs = False, data, {}
        self.ask(self.question)
        self.case = self.first.case

    def hurry(self, seconds: float) -> None:
        self._deadline = min(self._deadline, self.setup.clock() + seconds)

    @property
    def is_spent(self) -> bool:
        return self.runs >= self.case.edits.RUNS or self.setup.clock() > self._deadline

    @property
    def faults(self) -> dict[str, str]:
        """Why flipstep could not look inside each file that it could not."""
        return dict(fault for run in self._runs.values() for fault in run.faults)

    @property
    def history(self) -> list[Result]:
        """What the program, as it is, has made of each input."""
        return [found for it, found in self._results.items() if it == Experiment(it.data)]

    def run(self, experiment: Experiment, *, spare: bool = False, patience: float = 0) -> Result:
        """Run an experiment. A `spare` run may overdraw the budget, and is waited for longer."""
        if self.question.by_state and experiment.watch is ProbeMode.NOTHING:
            experiment = experiment._replace(watch=ProbeMode.STATES)
        if experiment not in self._results:
            case = None
            if experiment in self._runs or self._affords(experiment, spare):
                case = self.case_of(experiment.data)
            if case is None:
                return unknown(self.case, experiment.data, self.question)
            if experiment not in self._runs:
                self._runs[experiment] = self._start(
                    experiment, case, max(patience, self._patience(experiment, spare))
                )
            run = self._runs[experiment]
            if run.faults:  # flipstep's own failure says nothing of the program
                return unknown(case, experiment.data, self.question)
            self._results[experiment] = judge(case, experiment.data, run, self.question)
        return self._results[experiment]

    def on(self, text: str) -> Result:
        return self.run(Experiment(self.saved(text)))

    def case_of(self, data: bytes) -> Case | None:
        """None if an odd puzzle has made the experiment no puzzle at all."""
        try:
            if data not in self._cases:
                self._cases[data] = self.setup.case_of(data)
        except InputError:
            return None
        return self._cases[data]

    def fresh(self, like: Result, seed: int) -> str:
        return like.case.edits.fresh(like.case.model, Random(seed))

    def saved(self, body: str, ending: str | None = None, newline: str | None = None) -> bytes:
        """Return a text in the user's own encoding, with their line ends and their
        file's ending.
        """
        encoding, lines = encoding_of(self.original), decode(self.original)
        original = self.original.decode(encoding)
        if ending is None:
            ending = "\n" if lines.rstrip().endswith("```") else lines[len(lines.rstrip()) :]
        newline = newline or next(iter(re.findall(r"\r\n|\r|\n", original[:100_000])), "\n")
        text = (body.rstrip("\n") + ending).replace("\n", newline)
        return (BOM + text if original.startswith(BOM) else text).encode(encoding)

    @property
    def part(self) -> int:
        """The first that is wrong; or else the first that the program fails to give."""
        first = self.first
        wrong = [part for part in first.answers if part not in first.right_parts]
        missing = [part for part in self.question.parts if part not in first.answers]
        shown = [
            part
            for part in missing
            if first.outcomes[part] != NoAnswer() or _says(first.outcomes[part])
        ]
        return min(wrong or shown or missing[-1:] or [2])

    def is_right(self, result: Result) -> bool:
        """In every part that the first run gave, and in the one that it failed at."""
        needed = {*self.first.answers, self.part} if self.first.answers else set()
        return result.is_right and needed <= result.right_parts

    def is_better(self, result: Result) -> bool:
        """Return whether the part that failed is right, and all that were right still are."""
        return {self.part, *self.first.right_parts} <= result.right_parts

    def fails(self, result: Result) -> bool:
        """Return whether it is known to fail.

        Silence and slowness only count if they did at first.
        """
        outcome, first = result.outcomes[self.part], self.first.outcomes[self.part]
        if isinstance(outcome, PartAnswer):
            return not outcome.is_right
        is_alike = type(outcome) is type(first) and not isinstance(outcome, Unreadable)
        return is_alike or isinstance(outcome, Raised)

    def fails_alike(self, result: Result) -> bool:
        """As the first run did. One that breaks what worked has met a fair assumption instead."""
        outcome, first = result.outcomes[self.part], self.first.outcomes[self.part]
        if isinstance(outcome, PartAnswer) and isinstance(first, PartAnswer):
            is_same = (
                outcome.is_high == first.is_high and result.run.failed == self.first.run.failed
            )
        else:
            is_same = outcome == first
        return is_same and self.fails(result) and self.first.right_parts <= result.right_parts

    def _is_small(self, experiment: Experiment) -> bool:
        return len(experiment.data) < max(len(self.original) / 3, _SMALL)

    def _affords(self, experiment: Experiment, spare: bool) -> bool:
        if not self.runs:
            return True
        is_quick = self._is_small(experiment) or self.first.run.stopped
        ends = self.setup.clock() + (0 if is_quick else self.first.run.seconds)
        if spare:
            return ends <= self._latest and self.runs < self.case.edits.RUNS + _SPARE_RUNS
        return ends <= self._deadline and self.runs < self.case.edits.RUNS

    def _patience(self, experiment: Experiment, spare: bool) -> float:
        """Experiments often hang, so each gets only a few times as long as others like it took."""
        timeout = self.setup.timeout
        if not self.runs:
            return timeout
        if self._is_small(experiment):
            seconds = max(2 if spare else 0.6, 4 * self._small_seconds)
        elif self.first.run.stopped and not spare:
            seconds = min(timeout, 3)
        else:
            seconds = timeout if spare else min(timeout, max(5, 5 * self.first.run.seconds))
        if experiment.watch is not ProbeMode.NOTHING and not self.first.run.stopped:
            seconds += 4
        is_slowed = experiment.watch is not ProbeMode.NOTHING or (
            experiment.patches and spare and not self._is_small(experiment)
        )
        return min(
            2 * seconds + 1 if is_slowed else seconds, max(self._latest - self.setup.clock(), 1)
        )

    def _start(self, experiment: Experiment, case: Case, patience: float) -> Run:
        plan: Plan | None = None
        if experiment.watch is ProbeMode.TRACE:
            plan = {}
        elif experiment.patches or experiment.watch is not ProbeMode.NOTHING:
            plan = {
                "puzzle": case.puzzle.name,
                "world": case.states.world_of(case.model),
                "patches": [tuple(patch) for patch in experiment.patches],
                "survey": experiment.watch is ProbeMode.SURVEY,
                "states": experiment.watch is ProbeMode.STATES,
            }
        run = self.setup.program.run(
            experiment.data, patience, plan, experiment.stdin, self.asserts
        )
        self.runs += 1
        self.setup.progress(self.runs)
        is_timed = plan is None or run.seconds < 2 * self._small_seconds
        if self._is_small(experiment) and is_timed and not isinstance(run.ending, OutOfTime):
            self._small_seconds = max(self._small_seconds, run.seconds)
        return run


def _says(outcome: Outcome) -> bool:
    return isinstance(outcome, NoAnswer) and bool(outcome.instead)
