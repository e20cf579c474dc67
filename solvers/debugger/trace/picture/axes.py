"""The names that people give to rows and columns."""

import re
from functools import cache

# Each as it is usually written, with whether its first letter is usually the row.
_AXES = {("row", "col"): True, ("x", "y"): False, ("r", "c"): True, ("i", "j"): True}


@cache
def letters_of(first: str, second: str) -> tuple[str, str] | None:
    """For names that differ only in their axis, as `ny` and `nx` do, the letter of each."""
    one, other = first.lower(), second.lower().replace("column", "col")
    for a, b in (pair for axes in _AXES for pair in (axes, axes[::-1])):
        if any(one[: m.start()] + b + one[m.end() :] == other for m in re.finditer(a, one)):
            return a, b
    return None


def usual_axis(letter: str) -> int:
    """1 for a letter that is usually the row, and -1 for a column."""
    axes = next(axes for axes in _AXES if letter in axes)
    return 1 if (letter == axes[0]) == _AXES[axes] else -1
