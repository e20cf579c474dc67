"""The eight ways to turn and flip a grid.

Each is one small matrix that moves (row, column), measured from the grid's centre. Pixels, edge
labels, composition and inverse all derive from it, because tables typed by hand go wrong.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload

if TYPE_CHECKING:
    from numpy.typing import NDArray

Matrix = tuple[tuple[int, int], tuple[int, int]]
Index = TypeVar("Index", int, "NDArray[Any]")

SIDES = "TRBL"
SIDE_NAMES = ("top", "right", "bottom", "left")
TOP, RIGHT, BOTTOM, LEFT = range(4)
OUTWARD = ((-1, 0), (0, 1), (1, 0), (0, -1))

# Each edge's first and last corner: T and B read left to right, L and R top to bottom.
_ENDS = {"T": ((0, 0), (0, 1)), "R": ((0, 1), (1, 1)), "B": ((1, 0), (1, 1)), "L": ((0, 0), (1, 0))}
_ENDS |= {f"{side}'": (last, first) for side, (first, last) in _ENDS.items()}
EDGES = tuple(_ENDS)


class Orientation(str, Enum):
    """A turn or flip of a grid. Its value is its name, as in `Orientation("flip-lr")`."""

    IDENTITY = "identity"
    CW = "cw"
    HALF = "half"
    CCW = "ccw"
    FLIP_LR = "flip-lr"
    FLIP_TB = "flip-tb"
    TRANSPOSE = "transpose"
    ANTI_TRANSPOSE = "anti-transpose"

    def __str__(self) -> str:
        return str(self.value)

    @overload
    def apply(self, grid: Sequence[str]) -> tuple[str, ...]: ...
    @overload
    def apply(self, grid: NDArray[Any]) -> NDArray[Any]: ...
    def apply(self, grid: Any) -> Any:
        """Return rows of text turned this way, or a view of an array, or of a stack of arrays."""
        (a, b), (c, d) = MATRIX[self]
        if hasattr(grid, "swapaxes"):
            return (grid.swapaxes(-1, -2) if b else grid)[..., :: a + b, :: c + d]
        rows = list(map("".join, zip(*grid))) if b else grid
        return tuple([row[:: c + d] for row in rows[:: a + b]])

    def move(self, row: Index, col: Index, shape: tuple[int, ...]) -> tuple[Index, Index]:
        """Return where a cell of a grid of this shape lands. `inverse.move` undoes that."""
        (a, b), (c, d) = MATRIX[self]
        last_row, last_col = shape[0] - 1, shape[1] - 1
        return (
            a * row + b * col + (a < 0) * last_row + (b < 0) * last_col,
            c * row + d * col + (c < 0) * last_row + (d < 0) * last_col,
        )

    def then(self, other: Orientation) -> Orientation:
        """Return the single orientation that does this one and then the other."""
        (a, b), (c, d) = MATRIX[other]
        (e, f), (g, h) = MATRIX[self]
        return _BY_MATRIX[(a * e + b * g, a * f + b * h), (c * e + d * g, c * f + d * h)]

    @cached_property
    def inverse(self) -> Orientation:
        """The orientation that undoes this one."""
        return next(other for other in Orientation if self.then(other) is Orientation.IDENTITY)

    @cached_property
    def edges(self) -> tuple[str, ...]:
        """What the edges T, R, B and L become; a prime marks one that now reads backwards."""
        names = {ends: edge for edge, ends in _ENDS.items()}
        return tuple(
            names[self.move(*first, (2, 2)), self.move(*last, (2, 2))]
            for first, last in (_ENDS[side] for side in SIDES)
        )


_DEFINITIONS: dict[Orientation, tuple[Matrix, str, str]] = {
    Orientation.IDENTITY: (((1, 0), (0, 1)), "a", "kept as given"),
    Orientation.CW: (((0, 1), (-1, 0)), "rot90(a, -1)", "turned clockwise"),
    Orientation.HALF: (((-1, 0), (0, -1)), "rot90(a, 2)", "turned halfway round"),
    Orientation.CCW: (((0, -1), (1, 0)), "rot90(a)", "turned anticlockwise"),
    Orientation.FLIP_LR: (((1, 0), (0, -1)), "fliplr(a)", "flipped left to right"),
    Orientation.FLIP_TB: (((-1, 0), (0, 1)), "flipud(a)", "flipped top to bottom"),
    Orientation.TRANSPOSE: (((0, 1), (1, 0)), "a.T", "transposed"),
    Orientation.ANTI_TRANSPOSE: (((0, -1), (-1, 0)), "rot90(a, 2).T", "anti-transposed"),
}
MATRIX = {name: matrix for name, (matrix, _, _) in _DEFINITIONS.items()}
NUMPY = {name: spelling for name, (_, spelling, _) in _DEFINITIONS.items()}
PHRASE = {name: phrase for name, (_, _, phrase) in _DEFINITIONS.items()}
_BY_MATRIX = {matrix: name for name, matrix in MATRIX.items()}


def _by_hand() -> tuple[Orientation, ...]:
    turns = [Orientation.IDENTITY]
    for count in range(1, 8):
        turns.append(turns[-1].then(Orientation.FLIP_LR if count == 4 else Orientation.CW))
    return tuple(turns)


# All eight as a hand would try them: three quarter turns, a flip, and three more turns.
TURNS = _by_hand()


def turns_between(before: Any, after: Any) -> tuple[Orientation, ...]:
    """Return every orientation that makes one grid into the other. A symmetric grid has several.

    Both are rows of text, or both are arrays.
    """
    if hasattr(after, "swapaxes"):
        turned = ((turn, turn.apply(before)) for turn in Orientation)
        return tuple(turn for turn, it in turned if it.shape == after.shape and (it == after).all())
    return tuple(turn for turn in Orientation if turn.apply(before) == tuple(after))
