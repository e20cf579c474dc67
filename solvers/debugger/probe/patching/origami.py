"""What a true folding has."""

from __future__ import annotations

from functools import lru_cache

from .forms import IntPair, PointList, TextGrid, Word, grid_of, points_of
from .rules import World, rule, turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SHEETS = (PointList, TextGrid)


class OrigamiWorld(World):
    """Each fold is which of a dot's two numbers it changes, and where it lies."""

    visits = 100

    def __init__(self, dots: list[Any], folds: list[Any]) -> None:
        self.dots, self.axes = PointList(sorted(dots)), {at: axis for axis, at in folds}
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


@rule(gives=PointList, options=("x, y", "y, x"), spans=["function", "value", "loop"])
def dots(world: OrigamiWorld, theirs: Any, order: str) -> Any:
    if type(theirs) is not PointList or not 0.97 < len(theirs) / len(world.dots) < 1.03:
        return NotImplemented
    true = world.dots if order == "x, y" else PointList(sorted(dot[::-1] for dot in world.dots))
    is_unfolded = max(map(max, theirs)) > 0.7 * max(map(max, true))
    return true if is_unfolded else NotImplemented


RULES = fold, fold_dot, dots, turn
