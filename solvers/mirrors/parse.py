"""Parse a mirrors input: rectangles of `#` and `.`, separated by blank lines."""

import re
from collections import Counter
from itertools import groupby, pairwise

from solvers import limits
from solvers.errors import InputError
from solvers.mirrors.model import Pattern, Valley
from solvers.reading import Lines, check_row, is_row

TYPICAL_LINE = re.compile(r"[#.]+$|[#.]{3}|.?[#.]{2}")


def parse(lines: Lines) -> Valley:
    """Return the patterns in these lines, or raise InputError."""
    patterns: list[Pattern] = []
    number = 1
    for filled, group in groupby(lines.text, bool):
        rows = tuple(group)
        if filled:
            _check_pattern(rows, number)
            patterns.append(Pattern(len(patterns) + 1, rows))
            limits.require(len(patterns), limits.PATTERNS, "patterns", number)
        number += len(rows)
    if _is_double_spaced(patterns):
        number, line = next(lines.numbered())
        cause = "the file is double-spaced: expected blank lines only between patterns"
        raise InputError(cause, number, line)
    return Valley(tuple(patterns))


def _check_pattern(rows: tuple[str, ...], first: int) -> None:
    """Raise InputError unless the rows, which start on line `first`, make a valid rectangle."""
    if len(set(map(len, rows))) > 1 or not is_row("".join(rows)):
        width = Counter(map(len, rows)).most_common(1)[0][0]
        for number, row in enumerate(rows, first):
            check_row(number, row, width)
    limits.require(len(rows), limits.PATTERN_SIDE, "rows in a pattern", first)
    limits.require(len(rows[0]), limits.PATTERN_SIDE, "columns in a pattern", first)


def _is_double_spaced(patterns: list[Pattern]) -> bool:
    """Return whether these are really single rows, each followed by a stray blank line."""
    if len(patterns) < 5 or any(len(pattern.text) > 1 for pattern in patterns):
        return False
    alike = sum(a.size("column") == b.size("column") for a, b in pairwise(patterns))
    return 2 * alike > len(patterns)
