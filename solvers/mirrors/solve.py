"""Find each pattern's mirrors.

Read as bits, a row is an integer, and the set bits of two rows' XOR are the cells where they
differ. Summing those over the pairs that face each other gives a line's mismatches: none for
part 1, exactly one for part 2. Columns are the rows of the transposed pattern.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solvers.mirrors.facts import Candidate, Finished, Pair, PatternOpened, Scored, Started
from solvers.mirrors.model import Line, Pattern, Valley, facing, integers
from solvers.steps.solver import Work

Counts = dict[Line, int]  # each line's mismatches, in the order in which they were counted


def solve(valley: Valley, rules: "Rules") -> Work[None]:
    """Try every line of every pattern, and total the scores of the mirrors."""
    yield Started()
    totals, irregular = {1: 0, 2: 0}, []
    for pattern in valley.patterns:
        rows, columns = integers(pattern.text), integers(pattern.transposed)
        yield PatternOpened(pattern, rows, columns)
        counts = yield from rules.candidates(rows, "row")
        counts |= yield from rules.candidates(columns, "column")

        for part, wanted in ((1, 0), (2, valley.smudges)):
            lines = tuple(rules.mirrors(pattern, counts, wanted))
            score = rules.score(pattern, lines[0]) if lines else 0
            total = totals[part] = totals[part] + score
            if len(lines) != 1:
                irregular.append((pattern, part, lines))
            yield Scored(part, lines, score, total)
    yield Finished(totals[1], totals[2], irregular)


def count_mismatches(rows: Sequence[int], axis: str) -> Work[Counts]:
    """Count the cells that differ across each line between two rows."""
    counts = {}
    for at in range(1, len(rows)):
        line, mismatches = Line(axis, at), 0
        for near, far in facing(at, len(rows)):
            differing = rows[near] ^ rows[far]
            mismatches += differing.bit_count()
            yield Pair(line, near, far, differing)
        counts[line] = mismatches
        yield Candidate(line, mismatches)
    return counts


def mirrors(pattern: Pattern, counts: Counts, wanted: int) -> list[Line]:
    """Return the lines that have exactly the wanted number of mismatches."""
    return [line for line, mismatches in counts.items() if mismatches == wanted]


def score_line(pattern: Pattern, line: Line) -> int:
    return line.score


class Rules(NamedTuple):
    """The replaceable parts of the algorithm. Replaying a known mistake swaps one of them."""

    candidates: Callable[[Sequence[int], str], Work[Counts]] = count_mismatches
    mirrors: Callable[[Pattern, Counts, int], list[Line]] = mirrors
    score: Callable[[Pattern, Line], int] = score_line
