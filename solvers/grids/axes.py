"""The names that people give to rows and columns."""

from __future__ import annotations

from functools import cache

# Each as it is usually written, with whether its first letter is usually the row.
_AXES = {("row", "col"): True, ("x", "y"): False, ("r", "c"): True, ("i", "j"): True}


@cache
def letters_of(first: str, second: str) -> tuple[str, str] | None:
    """Return the axis letter of each name, if they differ only in that, as `ny` and `nx` do."""
    one, other = first.lower(), second.lower().replace("column", "col")
    for a, b in (pair for axes in _AXES for pair in (axes, axes[::-1])):
        places = (at for at in range(len(one)) if one.startswith(a, at))
        if any(one[:at] + b + one[at + len(a) :] == other for at in places):
            return a, b
    return None


def usual_axis(letter: str) -> int:
    """Return 1 for a letter that is usually the row, and -1 for a column."""
    axes = next(axes for axes in _AXES if letter in axes)
    return 1 if (letter == axes[0]) == _AXES[axes] else -1


def axes_named(first: str, second: str) -> str:
    """Return "rc" if two names are usually a row and a column, "xy" if the reverse, or else ""."""
    letters = letters_of(first, second)
    return ("rc" if usual_axis(letters[0]) > 0 else "xy") if letters else ""
