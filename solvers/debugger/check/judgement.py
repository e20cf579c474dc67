"""The `Judgement` of an answer or a printed grid by itself, with no program to run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from solvers.debugger.check.mistake import Mistake, MistakeReplay


class Finding(NamedTuple):
    """One sentence about what is wrong. If it has a `kind`, the JSON lists it with its `fields`."""

    kind: str
    text: str
    fields: Mapping[str, Any] = {}
    #: Whether it sums up the whole fault, and is not just one place where that shows.
    is_summary: bool = False

    def covers(self, other: "Finding") -> bool:
        """Return whether this says all that the other does, if perhaps in other words."""
        if not self.kind:
            return self == other
        return self.kind == other.kind and other.fields.items() <= self.fields.items()


def summary(text: str) -> Finding:
    """Return a finding that sums up a fault in words alone."""
    return Finding("", text, is_summary=True)


class Match(NamedTuple):
    """A known mistake, in the variant that gives the user's result."""

    mistake: Mistake
    replay: MistakeReplay
    only: int | None = None  # the part that it explains, if not all of them


@dataclass(frozen=True)
class Judgement:
    """What an answer or a printed grid shows to be right or wrong."""

    is_wrong: bool = False
    #: Sentences that say what was read.
    notes: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    #: The known mistakes that give the same result.
    matches: Sequence[Match] = ()
    #: False if so many faults give this result that even a lone match is no more than possible.
    is_telling: bool = True
    #: The user's own result, as a faulty solve.
    as_replay: MistakeReplay | None = None
    #: The parts that were judged.
    parts: Sequence[int] = ()
    #: False for a board that is only partly assembled.
    complete: bool = True
    #: The line at which the judged grid starts, and that grid, to compare with another run's.
    line: int = 0
    drawn: object = None

    @property
    def summaries(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_summary]

    @property
    def named(self) -> Match | None:
        """The known mistake that the evidence tells from all others."""
        return self.matches[0] if len(self.matches) == 1 and self.is_telling else None

    def joined(self, other: "Judgement") -> "Judgement":
        """Return this with what another judgement of the same result adds."""
        new = [it for it in other.findings if not any(own.covers(it) for own in self.findings)]
        names = {match.mistake.name for match in self.matches}
        return replace(
            self,
            is_wrong=self.is_wrong or other.is_wrong,
            notes=[*self.notes, *other.notes],
            findings=[*self.findings, *new],
            matches=[*self.matches, *(m for m in other.matches if m.mistake.name not in names)],
            is_telling=self.is_telling and other.is_telling,
            as_replay=self.as_replay or other.as_replay,
            parts=sorted({*self.parts, *other.parts}),
            complete=self.complete and other.complete,
        )
