"""What a check finds."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solvers.check.mistake import Mistake, Replay


class Finding(NamedTuple):
    kind: str
    text: str
    fields: dict[str, Any]


class Match(NamedTuple):
    """A known mistake, in the variant that gives the user's result."""

    mistake: Mistake
    replay: Replay
    only: int | None = None  # the part that it explains, if not all of them


@dataclass
class Report:
    """`notes` say, in order, what was read and what it means. `parts` are those judged."""

    verdict: str = "right"
    notes: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    as_replay: Replay | None = None  # the user's own result, as a faulty solve
    reproducer: bytes | None = None
    failing_part: int | None = None
    runs: int = 0
    parts: list[int] = field(default_factory=list)
    complete: bool = True
    reason: str | None = None  # why there is no verdict, or no more than one
    line: int = 0  # where the grid that was judged starts
    drawn: object = None  # that grid, to compare with another run's

    def add(self, other: "Report") -> None:
        """Take in what another look at the same result found."""
        if other.verdict == "wrong" and self.verdict == "right":
            self.verdict = "wrong"
        self.notes += other.notes
        self.parts = sorted({*self.parts, *other.parts})
        self.complete &= other.complete
        known = [(finding.kind, finding.fields) for finding in self.findings]
        self.findings += [f for f in other.findings if (f.kind, f.fields) not in known]
        names = {match.mistake.name for match in self.matches}
        self.matches += [match for match in other.matches if match.mistake.name not in names]
        self.as_replay = self.as_replay or other.as_replay
