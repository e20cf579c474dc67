"""What a true search for mirrors has. Options say how a program counts, and what it seeks."""

from __future__ import annotations

from functools import lru_cache
from itertools import product

from .forms import CellLine, Numbers, PointList, TextGrid, grid_of
from .rules import World, is_even, rule, turn, turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PATTERNS, AXES = (TextGrid, Numbers), ("row", "column")
_AS_BITS = str.maketrans("#.O", "101")
_NOTHING = (0, None, -1)
_FOUND = ("function", "loop")


class MirrorsWorld(World):
    visits = 300

    def __init__(self) -> None:
        self.rules = RULES

    def view(self, form: Any) -> Any:
        return grid_of(form) if type(form) is PointList and len(form) > 8 else form


def _apart(a: Any, b: Any) -> int:
    return bin(a ^ b).count("1") if type(a) is int else sum(map(str.__ne__, a, b))


@lru_cache(5000)
def _mismatches(pattern: Any, axis: str) -> dict[int, int]:
    """For each line, by the rows before it, how many cells differ across it."""
    rows = pattern
    if type(pattern) is TextGrid and is_even(pattern):
        text = pattern if axis == "row" else turned(pattern, "transpose")
        rows = [int(row.translate(_AS_BITS), 2) for row in text]
    elif type(pattern) is TextGrid or axis != "row":
        return {}
    lines = range(1, len(rows)) if len(rows) > 3 else ()
    return {at: sum(map(_apart, rows[at - 1 :: -1], rows[at:])) for at in lines}


def _lines(pattern: Any, axis: str, wanted: int) -> list[int]:
    return [at for at, count in _mismatches(pattern, axis).items() if count == wanted]


def _line(theirs: Any, option: Any, pattern: Any, wanted: int) -> Any:
    axis, (weight, shift), nothing = option
    if not _mismatches(pattern, axis) or wanted not in (0, 1):
        return NotImplemented
    found = [weight * at + shift for at in _lines(pattern, axis, wanted)]
    if type(theirs) is Numbers:
        return Numbers(found) if nothing == 0 and len(theirs) < 4 else NotImplemented
    return found[0] if found else nothing


def _score(pattern: TextGrid, wanted: int) -> Any:
    if not _mismatches(pattern, "row") or wanted not in (0, 1):
        return NotImplemented
    return 100 * sum(_lines(pattern, "row", wanted)) + sum(_lines(pattern, "column", wanted))


_COUNTINGS = list(product(AXES, [(1, 0), (1, -1), (100, 0)], _NOTHING))
_RESULTS = (int, type(None), Numbers)


@rule(PATTERNS, gives=_RESULTS, options=list(product((0, 1), _COUNTINGS)), spans=_FOUND)
def line(world: MirrorsWorld, theirs: Any, option: Any, pattern: Any) -> Any:
    return _line(theirs, option[1], pattern, option[0])


@rule(PATTERNS, (int, bool), gives=_RESULTS, options=_COUNTINGS, spans=_FOUND)
def line_asked(world: MirrorsWorld, theirs: Any, option: Any, pattern: Any, wanted: int) -> Any:
    return _line(theirs, option, pattern, wanted)


@rule(TextGrid, gives=(int, type(None)), options=(0, 1), spans=_FOUND[:1])
def score(world: MirrorsWorld, theirs: Any, wanted: int, pattern: TextGrid) -> Any:
    return _score(pattern, wanted)


@rule(TextGrid, (int, bool), gives=(int, type(None)), options=(0, 1), spans=_FOUND[:1])
def score_asked(world: MirrorsWorld, theirs: Any, first: int, pattern: TextGrid, asked: int) -> Any:
    """Return a pattern's score, where `asked` is the count of smudges, or the part."""
    return _score(pattern, asked - first)


@rule(
    PATTERNS,
    int,
    gives=(int, bool),
    options=list(product(AXES, (0, 1), (None, 0, 1))),
    spans=_FOUND,
)
def mirror(world: MirrorsWorld, theirs: Any, option: Any, pattern: Any, at: int) -> Any:
    """Return how many cells differ across a line, or whether that is just so many."""
    axis, shift, wanted = option
    count = _mismatches(pattern, axis).get(at + shift)
    if not _mismatches(pattern, axis) or (type(theirs) is int) != (wanted is None):
        return NotImplemented
    if wanted is None:
        return NotImplemented if count is None else count
    return count == wanted


@rule(PATTERNS, int, (int, bool), gives=bool, options=list(product(AXES, (0, 1))), spans=_FOUND)
def mirror_asked(
    world: MirrorsWorld, theirs: Any, option: Any, pattern: Any, at: int, wanted: int
) -> Any:
    counts = _mismatches(pattern, option[0])
    return counts.get(at + option[1]) == wanted if counts and wanted in (0, 1) else NotImplemented


@rule(
    (CellLine, int),
    (CellLine, int),
    gives=(int, bool),
    options=(None, 0, 1),
    spans=["function", "value"],
)
def differing(world: MirrorsWorld, theirs: Any, wanted: Any, a: Any, b: Any) -> Any:
    are_rows = type(a) is type(b) and (max(a, b) > 40 if type(a) is int else len(a) == len(b) > 3)
    if not are_rows or (type(theirs) is int) != (wanted is None):
        return NotImplemented
    return _apart(a, b) if wanted is None else _apart(a, b) == wanted


@rule(
    TextGrid,
    int,
    int,
    gives=(int, bool),
    options=list(product(AXES, (None, 0))),
    spans=["function"],
)
def differing_at(
    world: MirrorsWorld, theirs: Any, option: Any, pattern: TextGrid, a: int, b: int
) -> Any:
    """Return the same, for two rows or columns that are given by their numbers."""
    (axis, wanted), is_count = option, type(theirs) is int
    rows = pattern if axis == "row" or not is_even(pattern) else turned(pattern, "transpose")
    if not (0 <= a < len(rows) and 0 <= b < len(rows)) or is_count != (wanted is None):
        return NotImplemented
    return _apart(rows[a], rows[b]) if is_count else rows[a] == rows[b]


RULES = line, line_asked, score, score_asked, mirror, mirror_asked, differing, differing_at, turn
