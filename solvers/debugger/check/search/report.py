"""The `Report`: everything that a check found, as plain data. `say/` puts it into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto

from solvers.debugger.check.judgement import Finding, Judgement
from solvers.debugger.check.result import Question, Result
from solvers.debugger.check.search.behaviour import Behaviour
from solvers.debugger.check.search.circumstances import Reason
from solvers.debugger.check.search.divergence import Located
from solvers.debugger.check.search.fix import Fix
from solvers.debugger.trace.traced import Traced


class Verdict(StrEnum):
    """The overall result of a check. It is `UNREADABLE` if there is no verdict."""

    RIGHT = "right"
    WRONG = "wrong"
    CRASHED = "crashed"
    UNREADABLE = "unreadable"


class Section(IntEnum):
    """A part of a report. Each is given as soon as it is known."""

    VERDICT = auto()
    EXAMPLE = auto()
    BEHAVIOUR = auto()
    DONE = auto()


@dataclass(frozen=True)
class Report:
    """The result of a check.

    `section` is the last that is known. Without a program there is only a `judgement`. With one,
    `first` is its run on the input, and `example` the smallest that fails as that does. `other` is
    the run that a `reason` rests on: one that differs, or one on a smaller input. `traced` is a
    trace of the example, or else of `first`.
    """

    verdict: Verdict
    judgement: Judgement = Judgement()  # noqa: RUF009
    section: Section = Section.DONE
    first: Result | None = None
    question: Question = Question()  # noqa: RUF009
    failing_part: int = 1
    example: Result | None = None
    behaviour: Behaviour = Behaviour()  # noqa: RUF009
    fixes: Sequence[Fix] = ()
    #: A function that folds wrongly, though to put it right is not enough.
    suspect: Fix | None = None
    #: Where the program crashed or got stuck.
    endings: Sequence[Located] = ()
    #: A second bug, as the words for what shows it, which real inputs never have.
    oddity: str = ""
    seen: Sequence[Finding] = ()
    ruled_out: Sequence[str] = ()
    sources: Mapping[str, str] = field(default_factory=dict)
    reason: Reason | None = None
    other: Result | None = None
    prompt: str = ""
    complete: bool = True
    traced: Traced | None = None
    runs: int = 0
    faults: Mapping[str, str] = field(default_factory=dict)  # flipstep's own, by the user's file

    @property
    def reproducer(self) -> Result | None:
        """The example, unless it is only the user's own large input."""
        it = self.example
        is_own = it and self.first and it.data == self.first.data
        return it if it and (not is_own or it.case.inputs.is_small(it.case.model)) else None
