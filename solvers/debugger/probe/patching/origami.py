"""What a true folding has."""

from __future__ import annotations

from functools import lru_cache

from .forms import IntPair, PointList, TextGrid, Word, grid_of, points_of
from .rules import EXPRESSIONS, World, cell, rule, span, turn, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SHEETS = (PointList, TextGrid)


class OrigamiWorld(World):
    """Each fold is which of a dot's two numbers it changes, and where it lies."""

    visits = 100

    def __init__(self, dots: list[Any], folds: list[Any], size: Any) -> None:
        self.dots, self.axes = PointList(sorted(dots)), {at: axis for axis, at in folds}
        self.counts = len(folds), len(dots)
        spans = [range(size[0]), range(size[1]), range(len(folds))]
        self.ranges = {str(number): true for number, true in enumerate(spans)}
        self.rules = RULES


def _crease(operand: Any) -> int:
    """Return where a fold lies, from its number or its line of the input; or 0."""
    if type(operand) is int:
        return operand
    digits = operand.strip().rpartition("=")[2]
    return int(digits) if digits.isdecimal() else 0


@lru_cache(32)
def _dots(sheet: Any) -> PointList:
    return points_of(sheet) if type(sheet) is TextGrid else PointList(sheet)


def _landed(dot: tuple[int, ...], axis: int, at: int) -> IntPair:
    return IntPair(
        min(value, 2 * at - value) if n == axis else value for n, value in enumerate(dot)
    )


@lru_cache(32)
def _folded(dots: PointList, axis: int, at: int) -> PointList:
    if axis:
        return PointList(sorted({(x, min(y, 2 * at - y)) for x, y in dots}))
    return PointList(sorted({(min(x, 2 * at - x), y) for x, y in dots}))


@rule(
    SHEETS,
    (int, Word),
    gives=SHEETS,
    options=("either", 0, 1),
    spans=["function", "value", "loop", "turn"],
)
def fold(world: OrigamiWorld, theirs: Any, axis: Any, sheet: Any, operand: Any) -> Any:
    """Sheets are folded down the middle, which tells the axis whichever way round they are held."""
    at = _crease(operand)
    if at not in world.axes and not 4 < at < 8:  # those of a small example
        return NotImplemented
    if len(dots := _dots(sheet)) < 5:
        return NotImplemented
    ends = (
        sheet.shape[::-1] if type(sheet) is TextGrid else [max(values) + 1 for values in zip(*dots)]
    )
    central = min((0, 1), key=lambda n: abs(ends[n] - 2 * at - 1))
    if not 1.5 * at < ends[central] <= 2 * at + 3:
        return NotImplemented
    axis = central if axis == "either" else axis
    landed = _folded(dots, axis, at)
    if type(theirs) is PointList or (type(sheet) is PointList and type(theirs) is not TextGrid):
        return landed
    width, height = (at, ends[1]) if axis == 0 else (ends[0], at)
    return grid_of(landed, (height, width))


@rule(
    IntPair,
    (int, Word),
    gives=IntPair,
    options=("either", "swapped", 0, 1),
    spans=["function", "value"],
)
def fold_dot(world: OrigamiWorld, theirs: Any, axis: Any, dot: IntPair, operand: Any) -> Any:
    at = _crease(operand)
    if at not in world.axes:
        return NotImplemented
    return _landed(
        dot, {"either": world.axes[at], "swapped": 1 - world.axes[at]}.get(axis, axis), at
    )


@rule(int, int, gives=int, options=("always", "beyond"), spans=["function", "value"])
def reflect(world: OrigamiWorld, theirs: Any, when: str, value: int, at: int) -> Any:
    if at not in world.axes or not 0 <= value <= 2 * at + 2:
        return NotImplemented
    return 2 * at - value if when == "always" or value > at else value


@rule(int, int, gives=bool, options=("beyond", "before"), spans=["value"])
def side(world: OrigamiWorld, theirs: Any, which: str, value: int, at: int) -> Any:
    if at not in world.axes or value == at:
        return NotImplemented
    return (value > at) == (which == "beyond")


@rule(
    SHEETS,
    (int, Word),
    gives=TextGrid,
    options=[(a, s) for a in (0, 1) for s in ("near", "far", "mirrored")],
    spans=["slice"],
)
def half(world: OrigamiWorld, theirs: Any, which: Any, sheet: Any, operand: Any) -> Any:
    at, (axis, part) = _crease(operand), which
    if (
        type(sheet) is not TextGrid
        or at not in world.axes
        or not at < sheet.shape[1 - axis] <= 2 * at + 1
    ):
        return NotImplemented
    cut = {"near": slice(at), "far": slice(at + 1, None), "mirrored": slice(None, at, -1)}[part]
    return TextGrid(sheet[cut] if axis else [row[cut] for row in sheet])


@rule(gives=PointList, options=("x, y", "y, x"), spans=["function", "value", "loop"])
def dots(world: OrigamiWorld, theirs: Any, order: str) -> Any:
    if type(theirs) is not PointList or not 0.97 < len(theirs) / len(world.dots) < 1.03:
        return NotImplemented
    true = world.dots if order == "x, y" else PointList(sorted(dot[::-1] for dot in world.dots))
    is_unfolded = max(map(max, theirs)) > 0.7 * max(map(max, true))
    return true if is_unfolded else NotImplemented


@rule(Word, gives=int, spans=["function", *EXPRESSIONS])
def crease(world: OrigamiWorld, theirs: Any, _: None, line: Word) -> Any:
    return _crease(line) if "=" in line and _crease(line) in world.axes else NotImplemented


RULES = fold, fold_dot, reflect, side, half, dots, crease, turn, span, cell, whole
