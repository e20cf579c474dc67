"""The `Report`: everything that a check found, as plain data. `say/` puts it into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from solvers.debugger.check.judgement import Judgement
from solvers.debugger.check.proof import Cause, Fact
from solvers.debugger.check.result import Question, Result
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.divergence import Located
from solvers.debugger.check.search.interventions import Patched
from solvers.debugger.trace.traced import Traced


class Verdict(StrEnum):
    """The overall result of a check. It is `UNREADABLE` if there is no verdict."""

    RIGHT = "right"
    WRONG = "wrong"
    CRASHED = "crashed"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Report:
    """The result of a check.

    Without a program there is only a `judgement`. With one, `first` is its run on the input.
    `other` is the run that a `reason` rests on: one that differs, or one on a smaller input.
    `study` is the failing input that experiments were made on, and that `traced` is a trace of.
    """

    verdict: Verdict
    judgement: Judgement = Judgement()  # noqa: RUF009
    first: Result | None = None
    question: Question = Question()  # noqa: RUF009
    cause: Cause | None = None
    seen: Sequence[Fact] = ()
    reason: Reason | None = None
    other: Result | None = None
    prompt: str = ""
    complete: bool = True
    study: Result | None = None
    reproducer: Result | None = None
    failing_part: int = 1
    traced: Traced | None = None
    runs: int = 0
    faults: Mapping[str, str] = field(default_factory=dict)  # flipstep's own, by the user's file

    @property
    def has_line(self) -> bool:
        """Whether it points at a line of the program, which a trace could show."""
        is_patched = self.cause is not None and isinstance(self.cause.claim, Patched)
        return is_patched or any(isinstance(fact, Located) for fact in self.seen)
