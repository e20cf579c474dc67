"""What the search for mirrors finds out, and the state that this builds up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solvers.mirrors.model import Line, Pattern, Valley


class Started(NamedTuple):
    pass


class Opened(NamedTuple):
    pattern: Pattern
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    def integers(self, axis: str) -> tuple[int, ...]:
        return self.rows if axis == "row" else self.columns


class Pair(NamedTuple):
    line: Line
    near: int
    far: int
    differing: int


class Candidate(NamedTuple):
    line: Line
    mismatches: int


class Scored(NamedTuple):
    part: int
    lines: tuple[Line, ...]
    score: int
    total: int


class Finished(NamedTuple):
    part1: int
    part2: int
    doubtful: Sequence[tuple[Pattern, int, tuple[Line, ...]]]  # with no line for a part, or several


class Scan(NamedTuple):
    """The state: the pattern in hand, both totals, and the latest count linked to those before."""

    valley: Valley
    opened: Opened | None = None
    totals: tuple[int, int] = (0, 0)
    latest: tuple[Candidate, Any] | None = None

    @property
    def counts(self) -> dict[Line, int]:
        """The mismatches of the pattern's lines so far, the latest first."""
        counts, link = {}, self.latest
        while link:
            (line, counts[line]), link = link
        return counts


def after(scan: Scan, fact: object) -> Scan:
    match fact:
        case Candidate():
            return Scan(scan.valley, scan.opened, scan.totals, (fact, scan.latest))
        case Opened():
            return Scan(scan.valley, fact, scan.totals)
        case Scored(part=1):
            return scan._replace(totals=(fact.total, scan.totals[1]))
        case Scored():
            return scan._replace(totals=(scan.totals[0], fact.total))
        case Finished():
            return Scan(scan.valley, None, scan.totals)
    return scan
