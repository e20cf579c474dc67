"""What a puzzle's experiments work with: a failing program, and the report on it so far."""

from collections.abc import Callable
from dataclasses import dataclass

from solvers.check.report import Finding, Report
from solvers.check.trial import Trial


@dataclass(frozen=True)
class Lab:
    """`attempt` runs the program on a text. `part` is the first that fails.

    Only a run that passes proves anything: one that fails may have met a fair assumption.
    """

    attempt: Callable[[str], Trial]
    first: Trial
    part: int
    report: Report

    def passes(self, text: str) -> bool:
        return self.attempt(text).right.get(self.part, False)

    def error(self, trial: Trial) -> int | None:
        """By how much the failing part is too high, if it is a number."""
        got, expected = trial.got.get(self.part), trial.case.expected[self.part]
        return got - expected if isinstance(got, int) and isinstance(expected, int) else None

    def only_when(self, when: str, text: str) -> None:
        self.report.find_cause(Finding("when", text, {"when": when}))
