"""Try very many patches on one input, in batches where the probe can fork."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solvers.debugger.check.experiment import Experiment, Patches, patches_for_plan
from solvers.debugger.check.lab import Job, Lab, Runnable
from solvers.debugger.check.result import Result, judge
from solvers.debugger.running.run import Event, Exited, Output, Refused, Run

_BATCH_SECONDS, _LARGEST_BATCH = 1.0, 100
_LEAST_SECONDS = 0.2  # of CPU, after which a patched program is taken to hang
_START_SECONDS = 0.02  # which a forked run saves


class Trials:
    """Tells which patches make the program pass. What passes here is run again as usual."""

    def __init__(self, lab: Lab, libraries: Sequence[str], control: Result) -> None:
        self._lab, self._libraries = lab, list(libraries)
        self._verdicts: dict[object, Result] = {}
        # It cannot on Windows, or if the command does more than to start one Python.
        job = self._job(control, [()])
        runs = [it for _, run in lab.in_parallel([(0, job)]) for it in _runs_in(run)]
        results = (self._judged(control, run) for run in runs)
        self._can_fork = any(it.values == control.values or it.run.status < 0 for it in results)

    def results(
        self, on: Result, candidates: Sequence[Patches], until: float
    ) -> Iterator[tuple[int, Result]]:
        """Yield each candidate's index with its result, for those that are begun in time."""
        lab = self._lab
        if not self._can_fork:
            experiments = (Experiment(on.data, it) for it in candidates)
            yield from enumerate(lab.run_all(experiments, until - lab.clock()))
            return
        each = max((lab.usual_seconds(on.data) or 0) - _START_SECONDS, 0.01)
        size = max(
            min(int(_BATCH_SECONDS / each), _LARGEST_BATCH, -(-len(candidates) // lab.cores)), 1
        )
        jobs = (
            (start, self._job(on, candidates[start : start + size]))
            for start in range(0, len(candidates), size)
            if lab.clock() < until
        )
        for start, batch in lab.in_parallel(jobs):
            for index, run in enumerate(_runs_in(batch), start):
                yield index, self._judged(on, run)

    def _judged(self, on: Result, run: Run) -> Result:
        """Most patches change nothing or crash, so each output is judged only once."""
        if run.failed and on.run.ending == Refused():  # which a forked run cannot tell from a crash
            run = replace(run, ending=Refused())
        if run.failed:
            run = replace(run, stderr=Output())
        key = on.data, run.failed, run.stdout, run.stderr, repr(run.events)
        if key not in self._verdicts:
            self._verdicts[key] = judge(on.case, on.data, run, self._lab.question)
        return self._verdicts[key]

    def _job(self, on: Result, candidates: Sequence[Patches]) -> Job:
        lab = self._lab
        seconds = max(_LEAST_SECONDS, 3 * (lab.usual_seconds(on.data) or 0))
        plan = lab.watched(Experiment(on.data)).plan(on.case)
        plan |= {"libraries": self._libraries, "seconds": seconds}
        plan["trials"] = [patches_for_plan(it) for it in candidates]

        def run(program: Runnable) -> Run:
            timeout = 2 + seconds * (5 + len(candidates))
            return program.run(on.data, timeout, plan, True, lab.asserts)

        return run


def _runs_in(batch: Run) -> Iterator[Run]:
    states: list[Event] = []
    for event in batch.events:
        if event[0] == "trial":
            _, status, stdout, stderr = event
            yield Run(Exited(status), Output(stdout), Output(stderr), status, states)
            states = []
        elif event[0] == "state":
            states.append(event)
