"""What an answer or a printed grid shows by itself, with no program to run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from solvers.debugger.check.mistake import Mistake, MistakeReplay


class Finding(NamedTuple):
    kind: str
    text: str
    fields: Mapping[str, Any] = {}


class Match(NamedTuple):
    """A known mistake, in the variant that gives the user's result."""

    mistake: Mistake
    replay: MistakeReplay
    only: int | None = None  # the part that it explains, if not all of them


@dataclass(frozen=True)
class Judgement:
    """`notes` say what was read, and `summaries` what all of it comes to. `parts` are those judged.

    `matches` are only possibilities, unless one alone `is_telling`.
    """

    is_wrong: bool = False
    notes: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    summaries: Sequence[str] = ()
    matches: Sequence[Match] = ()
    is_telling: bool = True
    as_replay: MistakeReplay | None = None  # the user's own result, as a faulty solve
    parts: Sequence[int] = ()
    complete: bool = True
    line: int = 0  # where the grid that was judged starts
    drawn: object = None  # that grid, to compare with another run's

    @property
    def named(self) -> Match | None:
        """The known mistake that the evidence tells from all others."""
        return self.matches[0] if len(self.matches) == 1 and self.is_telling else None

    def joined(self, other: "Judgement") -> "Judgement":
        """With what another look at the same result found."""
        known = [(finding.kind, finding.fields) for finding in self.findings]
        names = {match.mistake.name for match in self.matches}
        return replace(
            self,
            is_wrong=self.is_wrong or other.is_wrong,
            notes=[*self.notes, *other.notes],
            findings=[*self.findings, *(f for f in other.findings if f[::2] not in known)],
            summaries=[*dict.fromkeys([*self.summaries, *other.summaries])],
            matches=[*self.matches, *(m for m in other.matches if m.mistake.name not in names)],
            is_telling=self.is_telling and other.is_telling,
            as_replay=self.as_replay or other.as_replay,
            parts=sorted({*self.parts, *other.parts}),
            complete=self.complete and other.complete,
        )
