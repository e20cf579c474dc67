"""What a check finds."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solvers.check.mistake import Mistake, Replay
from solvers.recorder.grid import Grid
from solvers.recorder.traced import Traced
from solvers.steps.trace import Trace


class Finding(NamedTuple):
    kind: str
    text: str
    fields: dict[str, Any]


class Match(NamedTuple):
    """A known mistake, in the variant that gives the user's result."""

    mistake: Mistake
    replay: Replay
    only: int | None = None  # the part that it explains, if not all of them


class Spot(NamedTuple):
    """The step at which the user's own trace first goes wrong, and the grid that is right there."""

    traced: Traced
    trace: Trace
    step: int
    truth: Grid | None


@dataclass
class Report:
    """`notes` say, in order, what was read and what it means. `parts` are those judged.

    `causes` are what the report leads with, the most exact first. `matches` are only possibilities
    unless one alone `is_certain`.
    """

    verdict: str = "right"
    notes: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    is_certain: bool = True
    causes: list[str] = field(default_factory=list)
    ruled_out: list[str] = field(default_factory=list)
    spot: Spot | None = None
    as_replay: Replay | None = None  # the user's own result, as a faulty solve
    reproducer: bytes | None = None
    failing_part: int | None = None
    runs: int = 0
    parts: list[int] = field(default_factory=list)
    complete: bool = True
    reason: str | None = None  # why there is no verdict, or no more than one
    line: int = 0  # where the grid that was judged starts
    drawn: object = None  # that grid, to compare with another run's

    @property
    def named(self) -> Match | None:
        """The known mistake that the evidence tells from all others."""
        return self.matches[0] if len(self.matches) == 1 and self.is_certain else None

    @property
    def is_about_place(self) -> bool:
        """Whether what goes wrong is a place in the file, whatever stands there."""
        return any(each.fields["when"] in ("first", "last") for each in self.of_kind("when"))

    def of_kind(self, kind: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == kind]

    def find_cause(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.causes.append(finding.text)

    def retract(self, finding: Finding) -> None:
        self.findings.remove(finding)
        self.causes = [cause for cause in self.causes if cause != finding.text]

    def add(self, other: "Report") -> None:
        """Take in what another look at the same result found."""
        if other.verdict == "wrong" and self.verdict == "right":
            self.verdict = "wrong"
        self.notes += other.notes
        self.causes += [cause for cause in other.causes if cause not in self.causes]
        self.parts = sorted({*self.parts, *other.parts})
        self.complete &= other.complete
        known = [(finding.kind, finding.fields) for finding in self.findings]
        self.findings += [f for f in other.findings if (f.kind, f.fields) not in known]
        names = {match.mistake.name for match in self.matches}
        self.matches += [match for match in other.matches if match.mistake.name not in names]
        self.as_replay = self.as_replay or other.as_replay
