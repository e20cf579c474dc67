"""Locate where a program crashed or got stuck. These are observations, never proved causes."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from solvers.debugger.check.experiment import Experiment, ProbeMode
from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.result import Result
from solvers.debugger.check.search.survey import Survey
from solvers.debugger.running.run import Refused, Run
from solvers.debugger.trace.traced import Traced, program_of
from solvers.errors import InputError


class CodeLine(NamedTuple):
    """A line of the user's program."""

    file: str
    line: int
    function: str
    source: str

    def __str__(self) -> str:
        return f"{PurePath(self.file).name} line {self.line}"


class Ended(NamedTuple):
    """The line at which the program raised, or was stopped."""

    place: CodeLine
    was_stopped: bool

    @property
    def finding(self) -> Finding:
        return Finding(
            "code", f"It {'was stopped' if self.was_stopped else 'ends'} at {self.place}."
        )


class Recurs(NamedTuple):
    """A loop that returns to the same grids every `period` iterations."""

    place: CodeLine
    period: int

    @property
    def finding(self) -> Finding:
        turns = f"every {self.period} turns" if self.period > 1 else "on every turn"
        return Finding("code", f"The loop at {self.place} comes back to the same grids {turns}.")


class Missed(NamedTuple):
    """The last loop that searched for a match and found none."""

    place: CodeLine

    @property
    def finding(self) -> Finding:
        return Finding("code", f"The last search to match nothing is the loop at {self.place}.")


Located = Ended | Recurs | Missed


def endings(run: Run, survey: Survey) -> Iterator[Located]:
    """Work back from a crash or a hang: the state that recurs, the search that failed, the end."""
    ends = (event[2] for event in run.events if event[0] == "end" and event[1])
    stack: list[tuple[str, int, str]] = next(ends, [])
    if not stack or run.ending == Refused():
        return

    def place(file: str, line: int, function: str) -> CodeLine:
        return CodeLine(file, line, function, survey.line_at(file, line))

    for span, period in survey.recurring.items() if run.stopped else ():
        if any(file == span.file and span.key[2] <= line <= span.key[4] for file, line, _ in stack):
            yield Recurs(place(span.file, span.key[2], span.function), period)
    if (missed := survey.missed) and not run.stopped:
        yield Missed(place(missed.file, missed.key[2], missed.function))
    yield Ended(place(*stack[-1]), bool(run.stopped))


def recorded(lab: Lab, result: Result) -> Traced | None:
    """Return the program's own trace on this input, in which to show a line."""
    run = lab.run(Experiment(result.data, watch=ProbeMode.TRACE), spare=True).run
    try:
        return program_of(run, (), given=result.data)
    except InputError:
        return None
