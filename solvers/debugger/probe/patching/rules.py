"""A rule says what a true solve makes of some operands. All puzzles share `turn`."""

from __future__ import annotations

from functools import lru_cache

from ....grids.orientation import Orientation
from .forms import Numbers, Parts, TextGrid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

TURNS = tuple(turn.value for turn in Orientation)  # by name, since options must be marshalled
EXPRESSIONS = ("value", "slice")
ANYWHERE = (*EXPRESSIONS, "function", "loop", "turn", "call")


class Rule:
    """`truth(world, theirs, option, *operands)` is a form, or NotImplemented where it is silent.

    It is asked about results of the kinds that it `gives`, in spans of the kinds in `spans`.
    """

    def __init__(
        self,
        truth: Callable[..., Any],
        takes: Sequence[Any],
        gives: Any,
        options: Sequence[Any],
        spans: Sequence[str],
    ) -> None:
        self.name, self.truth = truth.__name__, truth
        self.takes, self.gives, self.options, self.spans = takes, gives, options, spans

    def fits(self, place: int, form: Any) -> bool:
        return _is_one_of(form, self.takes[place])

    def judges(self, theirs: Any, may_be_missing: bool) -> bool:
        """Return whether it speaks of this result.

        One is missing if it is None, empty or raised.
        """
        is_missing = theirs is None or (type(theirs) is Numbers and not theirs)
        return _is_one_of(theirs, self.gives) or (
            may_be_missing and is_missing and bool(self.takes) and self.gives is not Parts
        )

    def accepts(self, operands: Sequence[Any]) -> bool:
        return all(self.fits(*pair) for pair in enumerate(operands))


def _is_one_of(form: Any, kinds: Any) -> bool:
    return type(form) in kinds if type(kinds) is tuple else type(form) is kinds


def rule(
    *takes: Any, gives: Any, options: Sequence[Any] = (None,), spans: Sequence[str] = ANYWHERE
) -> Callable[[Callable[..., Any]], Rule]:
    return lambda truth: Rule(truth, takes, gives, options, spans)


class World:
    """What is known of the input."""

    rules: Sequence[Rule] = ()
    visits = 60  # for which one span is watched

    def view(self, form: Any) -> Any:
        """Return the form as this puzzle's rules take it."""
        return form

    def carried(self, before: Parts, after: Parts, grid: TextGrid) -> Any:
        """Return an object with this grid, if its helper keeps its other parts in step
        with that.
        """
        return NotImplemented

    def is_turned(self, grid: TextGrid) -> bool:
        """Return whether a true solve might turn a grid of this shape."""
        return True


def is_even(grid: TextGrid) -> bool:
    return len(set(map(len, grid))) == 1 and bool(grid[0])


@lru_cache(20_000)
def turned(grid: TextGrid, name: str) -> TextGrid:
    return TextGrid(Orientation(name).apply(grid))


def is_about_as_large(theirs: Any, grid: TextGrid) -> bool:
    """Return whether a result could be meant as a turn of this grid. One that is missing could."""
    if not is_even(grid) or min(grid.shape) < 3:
        return False
    if type(theirs) is not TextGrid:
        return True
    sides, due = sorted(theirs.shape), sorted(grid.shape)
    is_squared = sides[0] == sides[1] and sides[0] in due  # as if every grid were square
    return is_squared or all(abs(a - b) <= 1 for a, b in zip(sides, due))


@rule(TextGrid, gives=TextGrid, options=TURNS)
def turn(world: World, theirs: Any, name: str, grid: TextGrid) -> Any:
    return (
        turned(grid, name)
        if world.is_turned(grid) and is_about_as_large(theirs, grid)
        else NotImplemented
    )
