"""The facts that the mirrors solver yields, and the state that they build up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solvers.mirrors.model import Line, Pattern, Valley


class Started(NamedTuple):
    """The solver has started."""


class PatternOpened(NamedTuple):
    """Work begins on a pattern, whose rows and columns have been read as integers."""

    pattern: Pattern
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    def integers(self, axis: str) -> tuple[int, ...]:
        return self.rows if axis == "row" else self.columns


class Pair(NamedTuple):
    """Two rows or columns that face each other were compared. `differing` is their XOR."""

    line: Line
    near: int  # the index of the one before the line
    far: int
    differing: int


class Candidate(NamedTuple):
    """Every pair across a line has been compared, and this many cells differ."""

    line: Line
    mismatches: int


class Scored(NamedTuple):
    """A pattern was scored for one part, by the first of the `lines` that qualify."""

    part: int
    lines: tuple[Line, ...]
    score: int
    total: int


class Finished(NamedTuple):
    """The answers, with each (pattern, part, lines) for which there was not exactly one line."""

    part1: int
    part2: int
    irregular: Sequence[tuple[Pattern, int, tuple[Line, ...]]]


class Scan(NamedTuple):
    """The state at one step: the current pattern, its lines so far, and both parts' totals."""

    valley: Valley
    opened: PatternOpened | None = None
    totals: tuple[int, int] = (0, 0)
    #: The lines checked so far, as a linked list of (latest, earlier), which steps can share.
    checked: tuple[Candidate, Any] | None = None

    @property
    def current(self) -> PatternOpened:
        """The current pattern. There is none at the first step or the last."""
        assert self.opened, "this step is not about one pattern"
        return self.opened

    @property
    def counts(self) -> dict[Line, int]:
        """The mismatches of each line checked so far, the latest first."""
        counts, link = {}, self.checked
        while link:
            (line, mismatches), link = link
            counts[line] = mismatches
        return counts


def after(state: Scan, fact: object) -> Scan:
    """Return the state after a fact."""
    match fact:
        case Candidate():
            return Scan(state.valley, state.opened, state.totals, (fact, state.checked))
        case PatternOpened():
            return Scan(state.valley, fact, state.totals)
        case Scored(part=1):
            return state._replace(totals=(fact.total, state.totals[1]))
        case Scored():
            return state._replace(totals=(state.totals[0], fact.total))
        case Finished():
            return Scan(state.valley, None, state.totals)
    return state
